unpack [t] (zero : t, next : t -> t) =
  val zero%2 : int64 = 0
  rec next%2 : int64 -> int64 = fn n : int64 => Add[int64](n, 1)
  pack [int64] (zero%2, next%2) as exists [t] (t, t -> t)
val one : t = next zero
