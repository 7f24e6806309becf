signature ORD_KEY =
sig
  type ord_key
  val compare : ord_key * ord_key -> order
end

signature HASH_KEY =
sig
  type hash_key
  val hashVal : hash_key -> word
  val sameKey : hash_key * hash_key -> bool
end
