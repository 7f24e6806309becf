structure Sort :> sig
  (* A stable merge sort. *)
  val by : ('a * 'a -> order) -> 'a list -> 'a list
end = struct
  fun merge _ ([], ys) = ys
    | merge _ (xs, []) = xs
    | merge compare (x :: xs, y :: ys) =
        if compare (x, y) = GREATER then y :: merge compare (x :: xs, ys)
        else x :: merge compare (xs, y :: ys)

  fun by compare items =
    case length items div 2 of
      0 => items
    | half => merge compare (by compare (List.take (items, half)), by compare (List.drop (items, half)))
end
