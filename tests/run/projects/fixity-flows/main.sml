val () = 1 + 2 |> Int.toString |> (fn text => print (text ^ "\n"))
