signature ORDERED = sig
  type t
  val compare : t * t -> order
end

(* How often each item has been seen. *)
signature COUNTER = sig
  type item
  type counter

  val empty : counter
  val add : item * counter -> counter

  (* The most frequent first, and ties in the items' order. *)
  val ranking : counter -> (item * int) list
end
