signature LIST =
sig
  datatype list = datatype list
  exception Empty

  val null : 'a list -> bool
  val length : 'a list -> int
  val @ : 'a list * 'a list -> 'a list
  val hd : 'a list -> 'a
  val tl : 'a list -> 'a list
  val last : 'a list -> 'a
  val getItem : 'a list -> ('a * 'a list) option
  val nth : 'a list * int -> 'a
  val take : 'a list * int -> 'a list
  val drop : 'a list * int -> 'a list
  val rev : 'a list -> 'a list
  val concat : 'a list list -> 'a list
  val revAppend : 'a list * 'a list -> 'a list
  val app : ('a -> unit) -> 'a list -> unit
  val map : ('a -> 'b) -> 'a list -> 'b list
  val mapPartial : ('a -> 'b option) -> 'a list -> 'b list
  val find : ('a -> bool) -> 'a list -> 'a option
  val filter : ('a -> bool) -> 'a list -> 'a list
  val partition : ('a -> bool) -> 'a list -> 'a list * 'a list
  val foldl : ('a * 'b -> 'b) -> 'b -> 'a list -> 'b
  val foldr : ('a * 'b -> 'b) -> 'b -> 'a list -> 'b
  val exists : ('a -> bool) -> 'a list -> bool
  val all : ('a -> bool) -> 'a list -> bool
  val tabulate : int * (int -> 'a) -> 'a list
  val collate : ('a * 'a -> order) -> 'a list * 'a list -> order
end

structure List : LIST =
struct
  datatype list = datatype list
  exception Empty = Empty

  val null = null
  val length = length
  val op @ = op @
  val hd = hd
  val tl = tl
  val rev = rev
  val app = app
  val map = map
  val foldl = foldl
  val foldr = foldr

  fun last [] = raise Empty
    | last [x] = x
    | last (_ :: rest) = last rest

  fun getItem [] = NONE
    | getItem (x :: rest) = SOME (x, rest)

  fun take (list, count) =
    let
      fun loop (_, 0) = []
        | loop (x :: rest, count) = x :: loop (rest, Unchecked.previous count)
        | loop ([], _) = raise Subscript
    in if count < 0 orelse count > Bounds.maxLen then raise Subscript else loop (list, count) end

  fun drop (list, count) =
    let
      fun loop (i, list) =
        if i < count then (case list of _ :: rest => loop (Unchecked.next i, rest) | [] => raise Subscript) else list
    in if count < 0 orelse count > Bounds.maxLen then raise Subscript else loop (0, list) end

  fun nth (list, i) = case drop (list, i) of x :: _ => x | [] => raise Subscript

  fun concat lists =
    let
      fun loop (x :: rest, lists) = x :: loop (rest, lists)
        | loop ([], []) = []
        | loop ([], [final]) = final
        | loop ([], list :: lists) = loop (list, lists)
    in loop ([], lists) end

  fun revAppend (front, back) = foldl op :: back front

  fun mapPartial f list =
    let
      fun loop [] = []
        | loop (x :: rest) = case f x of SOME y => y :: loop rest | NONE => loop rest
    in loop list end

  fun find wanted list =
    let
      fun loop [] = NONE
        | loop (x :: rest) = if wanted x then SOME x else loop rest
    in loop list end

  fun filter keep list =
    let
      fun loop [] = []
        | loop (x :: rest) = if keep x then x :: loop rest else loop rest
    in loop list end

  (* With the others set aside, the kept ones are built front to back by a loop. *)
  fun partition keep list =
    let
      val others = ref []
      val kept = filter (fn x => keep x orelse (others := x :: !others; false)) list
    in (kept, rev (!others)) end

  fun exists holds list =
    let
      fun loop [] = false
        | loop (x :: rest) = holds x orelse loop rest
    in loop list end

  fun all holds list =
    let
      fun loop [] = true
        | loop (x :: rest) = holds x andalso loop rest
    in loop list end

  fun tabulate (count, f) =
    let fun loop i = if i < count then f i :: loop (Unchecked.next i) else []
    in Bounds.checkSize (count, Bounds.maxLen); loop 0 end

  fun collate compare (left, right) =
    let
      fun loop ([], []) = EQUAL
        | loop ([], _ :: _) = LESS
        | loop (_ :: _, []) = GREATER
        | loop (x :: xs, y :: ys) = case compare (x, y) of EQUAL => loop (xs, ys) | unequal => unequal
    in loop (left, right) end
end
