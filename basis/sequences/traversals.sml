(* Anything with elements at 0 to `length - 1`. A monomorphic sequence ignores 'a. `at` checks no bounds. *)
signature INDEXED =
sig
  type 'a sequence
  type 'a item
  val length : 'a sequence -> int
  val at : 'a sequence * int -> 'a item
end

(* The ways to read a vector, an array or a slice from end to end. *)
functor TraversalsFn (Indexed : INDEXED) =
struct
  val length = Indexed.length

  fun foldli f initial sequence =
    let
      val count = length sequence
      fun loop (i, result) =
        if i < count then loop (Unchecked.next i, f (i, Indexed.at (sequence, i), result)) else result
    in loop (0, initial) end

  fun foldri f initial sequence =
    let
      fun loop (i, result) =
        if i >= 0 then loop (Unchecked.previous i, f (i, Indexed.at (sequence, i), result)) else result
    in loop (Unchecked.previous (length sequence), initial) end

  fun findi wanted sequence =
    let
      val count = length sequence
      fun loop i =
        if i < count then
          let val x = Indexed.at (sequence, i)
          in if wanted (i, x) then SOME (i, x) else loop (Unchecked.next i) end
        else NONE
    in loop 0 end

  fun all holds sequence =
    let
      val count = length sequence
      fun loop i = if i < count then holds (Indexed.at (sequence, i)) andalso loop (Unchecked.next i) else true
    in loop 0 end

  fun collate compare (left, right) =
    let
      val (leftCount, rightCount) = (length left, length right)
      val shared = if leftCount < rightCount then leftCount else rightCount
      fun loop i =
        if i < shared then
          case compare (Indexed.at (left, i), Indexed.at (right, i)) of
            EQUAL => loop (Unchecked.next i)
          | unequal => unequal
        else if leftCount < rightCount then LESS
        else if leftCount = rightCount then EQUAL
        else GREATER
    in loop 0 end

  fun foldl f initial sequence = foldli (fn (_, x, result) => f (x, result)) initial sequence
  fun foldr f initial sequence = foldri (fn (_, x, result) => f (x, result)) initial sequence
  fun appi f sequence = Unchecked.repeat (length sequence, fn i => f (i, Indexed.at (sequence, i)))
  fun app f sequence = appi (fn (_, x) => f x) sequence
  fun find wanted sequence = case findi (fn (_, x) => wanted x) sequence of SOME (_, x) => SOME x | NONE => NONE
  fun exists holds sequence = not (all (fn x => not (holds x)) sequence)
end
