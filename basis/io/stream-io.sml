(* The specification gives this functor no slices, without which a writer cannot be called. As in other compilers,
   it takes them too. *)
functor StreamIO
  (structure PrimIO : PRIM_IO
   structure Vector : MONO_VECTOR
   structure VectorSlice : MONO_VECTOR_SLICE
   structure Array : MONO_ARRAY
   sharing type PrimIO.elem = Vector.elem = VectorSlice.elem = Array.elem
   sharing type PrimIO.vector = Vector.vector = VectorSlice.vector = Array.vector
   sharing type PrimIO.vector_slice = VectorSlice.slice
   sharing type PrimIO.array = Array.array
   val someElem : PrimIO.elem)
  :> STREAM_IO
    where type elem = PrimIO.elem
    where type vector = PrimIO.vector
    where type reader = PrimIO.reader
    where type writer = PrimIO.writer
    where type pos = PrimIO.pos =
let
  structure Layer = Streams
    (structure PrimIO = PrimIO
     structure Vector = Vector
     structure VectorSlice = VectorSlice
     val at = Vector.sub
     fun endsLine _ = false)
in
  Layer.StreamIO
end
