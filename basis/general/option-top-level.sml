datatype 'a option = NONE | SOME of 'a

exception Option

fun getOpt (SOME x, _) = x
  | getOpt (NONE, default) = default

fun isSome (SOME _) = true
  | isSome NONE = false

fun valOf (SOME x) = x
  | valOf NONE = raise Option
