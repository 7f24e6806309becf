(* The checks that sequences make on their arguments. None can overflow. *)
structure Bounds =
struct
  (* The most elements in a Lua table's array part, and the most bytes in a result of string.rep. *)
  val maxLen = 0x7FFFFFFF

  fun checkSize (count : int, limit) = if count < 0 orelse count > limit then raise Size else ()

  fun checkIndex (length : int, i) = if i < 0 orelse i >= length then raise Subscript else ()

  fun checkRange (length, start, count) =
    if start < 0 orelse start > length orelse count < 0 orelse count > Unchecked.subtract (length, start)
    then raise Subscript
    else ()

  (* The number of elements in a valid range, where NONE reaches to the end. *)
  fun count (length, start, SOME count) = (checkRange (length, start, count); count)
    | count (length, start, NONE) =
        if start < 0 orelse start > length then raise Subscript else Unchecked.subtract (length, start)
end
