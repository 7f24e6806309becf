(* Both halves of the stream layer, with their insides still visible to the imperative layer. *)
functor Streams (Parts : STREAM_PARTS) =
struct
  structure Input = StreamInput (Parts)
  structure Output = StreamOutput (Parts)

  structure StreamIO : STREAM_IO =
  struct
    open Input Output

    type elem = Vector.elem
    type vector = Vector.vector
    type reader = PrimIO.reader
    type writer = PrimIO.writer
    type pos = PrimIO.pos
  end
end
