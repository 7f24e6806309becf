fun each f = print (String.concatWith " " (map (fn i => f i handle e => "!" ^ exnName e) [~1, 0, 1, 2, 300]) ^ "\n")
val flags = Array.fromList [false, true]
val words = Vector.fromList ["a", "b"]
val most = valOf Int.maxInt

val () = each (fn i => Bool.toString (Array.sub (flags, i)) handle Subscript => "-")
val () = each (fn i => Vector.sub (words, i) handle Subscript => "-")
val () = each (fn i => (Array.update (flags, i, i = 0); "set") handle Subscript => "-")
val () = each (fn i => str (String.sub ("xy", i)) handle Subscript => "-")
val () = each (fn i => Int.toString (ord (chr i)) handle Chr => "-")
val () = each (fn i => Int.toString (List.nth ([5, 6], i)) handle Subscript => "-")

(* Other exceptions pass by, to the handler that they are for. *)
val () = each (fn i => Vector.sub (words, ord (chr i)) handle Subscript => "-")
val () = each (fn i => (Vector.sub (words, ord (chr i)) handle Chr => "chr") handle Subscript => "-")
val () = each (fn i => Vector.sub (words, 2 div i) handle Subscript => "-")
val () = each (fn i => Bool.toString (most + i > 0) handle Overflow => "-")

(* The failure is in a function that is called. *)
fun far (0, i) = Vector.sub (words, i)
  | far (n, i) = far (n - 1, i) ^ "'"
val () = each (fn i => far (2, i) handle Subscript => "-")

exception Odd of int and Large
fun search (0w0, i) = if i > 9 then raise Large else if i mod 2 = 1 then raise Odd i else "even"
  | search (n : word, i) = search (n - 0w1, i) ^ "'"
val () = each (fn i => search (0w2, i) handle _ => "-")
val () = each (fn i => search (0w2, i) handle Odd _ => "odd" | e => exnName e)
val () = each (fn i => search (0w2, i) handle e => (print "+"; raise e))
val () = each (fn i => search (0w2, 4 div i) handle _ => "-")

(* Nothing reads the exception, so it need not be made, though a jump passes it. *)
val () = each (fn i => (if i > 0 then raise Odd i else "even") handle _ => "-")
