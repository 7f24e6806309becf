(* Fn and Either. *)
fun row name f = print (name ^ ": " ^ (f () handle e => "raises " ^ exnName e) ^ "\n")
fun ints list = "[" ^ String.concatWith "," (map Int.toString list) ^ "]"
val () = row "Fn" (fn () => ints [Fn.id 1, Fn.const 2 (), Fn.apply (~, 3), Fn.curry op - 9 5, Fn.uncurry Fn.const (5, 0), Fn.flip op - (1, 7), Fn.repeat 3 (fn i => i * 2) 1])
val () = row "repeat" (fn () => Fn.repeat ~1 Fn.id "")
val values = [Either.INL 1, Either.INR "ab", Either.INL 3]
val () = row "partition" (fn () => let val (numbers, words) = Either.partition values in ints numbers ^ concat words end)
val () = row "map" (fn () => ints (map (Either.proj o Either.map (~, size)) values))
val () = row "fold" (fn () => ints (map (Either.fold (op +, fn (s, n) => size s * n) 10) values))
val () = row "failure" (fn () => LibBase.failure {module = "M", func = "f", msg = "why"} handle Fail message => message)
