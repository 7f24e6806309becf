unpack [t] (first : t, eq_t : t dict) =
  val first%2 : int64 * string = (1, "a")
  dict %1 for int64 * string = (primitive, primitive)
  pack [int64 * string] (first%2, %1) as exists [t] (t, t dict)
generic [''a] <eq_''a : ''a dict>
  rec member : ''a * ''a list -> bool =
    fn %2 : ''a * ''a list =>
      val %3 : ''a list = %2.2
      case %3 of
      | nil => false
      | :: %4 =>
          val x : ''a = %2.1
          val y : ''a = %4.1
          val rest : ''a list = %4.2
          if (equal<eq_''a>(x, y)) then true else member (x, rest)
  export member as member%2 : forall ''a. ''a dict => ''a * ''a list -> bool
val found : bool = member%2[t]<eq_t> (first, [first])
