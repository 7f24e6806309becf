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

  (* Merging in an array allocates nothing, where merging lists makes a cell for each comparison. *)
  fun sortArray greater items =
    let
      open Unchecked
      fun get i = arraySub (items, i)
      fun set (i, x) = arrayUpdate (items, i, x)

      fun insertFrom (start, i, stop) =
        if i < stop then
          let
            val x = get i
            fun sink hole =
              if hole = start then hole
              else
                let val y = get (previous hole)
                in if greater (y, x) then (set (hole, y); sink (previous hole)) else hole end
          in set (sink i, x); insertFrom (start, next i, stop) end
        else ()

      (* The left half moves out of the way. Once it is used up, the rest of the right half is in place. *)
      val left = Table.allocate (Array.length items div 2)
      fun merge (start, middle, stop) =
        let
          val count = subtract (middle, start)
          fun loop (i, x, j, y, hole) =
            if greater (x, y) then
              ( set (hole, y)
              ; let val j = next j
                in
                  if j < stop then loop (i, x, j, get j, next hole)
                  else Table.copyArray (left, i, subtract (count, i), items, next hole)
                end )
            else
              ( set (hole, x)
              ; let val i = next i in if i < count then loop (i, arraySub (left, i), j, y, next hole) else () end )
        in Table.copyArray (items, start, count, left, 0); loop (0, get start, middle, get middle, start) end

      fun sortRange (start, stop) =
        if subtract (stop, start) <= 10 then insertFrom (start, next start, stop)
        else
          let val middle = add (start, subtract (stop, start) div 2)
          in
            sortRange (start, middle);
            sortRange (middle, stop);
            if greater (get (previous middle), get middle) then merge (start, middle, stop) else ()
          end
    in sortRange (0, Array.length items) end

  (* Stable, and linear on a list that is already in order or in reverse order. *)
  fun sort greater list =
    if sorted greater list then list
    else if sorted (not o greater) list then rev list
    else let val items = Table.fromList list in sortArray greater items; Array.foldr op :: [] items end

  fun uniqueSort compare list =
    let
      fun unique (x, []) = [x]
        | unique (x, y :: rest) = if compare (x, y) = EQUAL then unique (x, rest) else x :: unique (y, rest)
    in case sort (fn pair => compare pair = GREATER) list of x :: rest => unique (x, rest) | [] => [] end
end
