signature DOUBLE = sig
  fun double x = x + x
  val zero = 0
end
