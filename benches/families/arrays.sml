(* Arrays, vectors and their slices. *)

fun array n = Array.tabulate (n, number)
fun vector n = Vector.tabulate (n, number)

val () = job "Array.array" (fn n => fn () => Array.sub (Array.array (n, 1), n - 1))

val () = job "Array.tabulate" (fn n => fn () => Array.sub (array n, n - 1))

val () = job "Array.sub, update" (fn n =>
  let val a = array n
      fun shift i = if i < n then (Array.update (a, i - 1, Array.sub (a, i)); shift (i + 1)) else Array.sub (a, 0)
  in fn () => shift 1
  end)

val () = job "Array.foldl" (fn n =>
  let val a = array n in fn () => Array.foldl op+ 0 a end)

val () = job "Array.modifyi" (fn n =>
  let val a = array n in fn () => (Array.modifyi (fn (i, x) => (x + i) mod 1009) a; Array.sub (a, 1)) end)

val () = job "Array.copy" (fn n =>
  let val (a, b) = (array n, Array.array (n, 0))
  in fn () => (Array.copy {src = a, dst = b, di = 0}; Array.sub (b, 1))
  end)

val () = job "Array.findi" (fn n =>
  let val a = array n in fn () => case Array.findi (fn (_, x) => x < 0) a of SOME (i, _) => i | NONE => n end)

val () = job "Vector.map" (fn n =>
  let val v = vector n in fn () => Vector.sub (Vector.map (fn x => x + 1) v, 1) end)

val () = job "Vector.concat" (fn n =>
  let val v = vector n in fn () => Vector.sub (Vector.concat [v, v], n + 1) end)

val () = job "Vector.update" (fn n =>
  let val v = vector n in fn () => Vector.sub (Vector.update (v, 0, 5), 1) end)

val () = job "ArraySlice.foldl" (fn n =>
  let val a = array n in fn () => ArraySlice.foldl op+ 0 (ArraySlice.slice (a, 2, NONE)) end)

val () = job "VectorSlice.vector" (fn n =>
  let val v = vector n in fn () => Vector.sub (VectorSlice.vector (VectorSlice.slice (v, 2, NONE)), 0) end)

val () = job "Array2.tabulate, fold" (fn n => fn () =>
  let val grid = Array2.tabulate Array2.RowMajor (n div 5, 5, op+)
  in Array2.fold Array2.RowMajor op+ 0 grid
  end)

val () = job "Word8Array.vector" (fn n =>
  let val a = Word8Array.tabulate (n, Word8.fromInt o number) in fn () => Word8Vector.length (Word8Array.vector a) end)
