val SOME id = SOME (fn x => x)
val (other, _) = (fn x => x, ())
val a = (id 1, id "one", other 1, other "one")
