signature LIST_SORT =
sig
  val sort : ('a * 'a -> bool) -> 'a list -> 'a list
  val uniqueSort : ('a * 'a -> order) -> 'a list -> 'a list
  val sorted : ('a * 'a -> bool) -> 'a list -> bool
end

structure ListMergeSort : LIST_SORT =
struct
  fun sorted greater list =
    let
      fun loop (x :: (rest as y :: _)) = not (greater (x, y)) andalso loop rest
        | loop _ = true
    in loop list end

  (* Stable, and linear on a list that is already in order or in reverse order. *)
  fun sort greater list =
    let
      fun merge (left as x :: xs, right as y :: ys) =
            if greater (x, y) then y :: merge (left, ys) else x :: merge (xs, right)
        | merge ([], right) = right
        | merge (left, []) = left

      (* Extends a run, held backwards, while `greater` of each neighbouring pair is `falling`. *)
      fun extend (falling, x, run, list as y :: rest) =
            if greater (x, y) = falling then extend (falling, y, x :: run, rest) else (x :: run, list)
        | extend (_, x, run, []) = (x :: run, [])

      fun runs (x :: y :: rest) =
            let
              val falling = greater (x, y)
              val (run, rest) = extend (falling, y, [x], rest)
            in (if falling then run else rev run) :: runs rest end
        | runs short = [short]

      fun mergePairs (a :: b :: rest) = merge (a, b) :: mergePairs rest
        | mergePairs short = short

      fun mergeAll [] = []
        | mergeAll [run] = run
        | mergeAll several = mergeAll (mergePairs several)
    in mergeAll (runs list) end

  fun uniqueSort compare list =
    let
      fun unique (x, []) = [x]
        | unique (x, y :: rest) = if compare (x, y) = EQUAL then unique (x, rest) else x :: unique (y, rest)
    in case sort (fn pair => compare pair = GREATER) list of x :: rest => unique (x, rest) | [] => [] end
end
