(* The top-level values that belong to List. A recursive call under `::` compiles to a loop. *)

exception Empty

fun null [] = true
  | null (_ :: _) = false

fun hd (x :: _) = x
  | hd [] = raise Empty

fun tl (_ :: rest) = rest
  | tl [] = raise Empty

fun app (f : 'a -> unit) list =
  let
    fun loop [] = ()
      | loop (x :: rest) = (f x; loop rest)
  in loop list end

fun map f list =
  let
    fun loop [] = []
      | loop (x :: rest) = f x :: loop rest
  in loop list end

fun foldl f initial list =
  let
    fun loop ([], result) = result
      | loop (x :: rest, result) = loop (rest, f (x, result))
  in loop (list, initial) end

fun foldr f initial list =
  let
    fun loop [] = initial
      | loop (x :: rest) = f (x, loop rest)
  in loop list end

fun length list = foldl (fn (_, count) => _prim "AddUnchecked" (count, 1 : int)) 0 list

fun rev list = foldl op :: [] list

fun op @ (front, []) = front
  | op @ (front, back) =
      let
        fun loop ([], back) = back
          | loop (x :: rest, back) = x :: loop (rest, back)
      in loop (front, back) end
