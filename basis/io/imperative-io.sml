signature IMPERATIVE_IO =
sig
  structure StreamIO : STREAM_IO

  type vector = StreamIO.vector
  type elem = StreamIO.elem
  type instream
  type outstream

  val input : instream -> vector
  val input1 : instream -> elem option
  val inputN : instream * int -> vector
  val inputAll : instream -> vector
  val canInput : instream * int -> int option
  val lookahead : instream -> elem option
  val closeIn : instream -> unit
  val endOfStream : instream -> bool

  val output : outstream * vector -> unit
  val output1 : outstream * elem -> unit
  val flushOut : outstream -> unit
  val closeOut : outstream -> unit

  val mkInstream : StreamIO.instream -> instream
  val getInstream : instream -> StreamIO.instream
  val setInstream : instream * StreamIO.instream -> unit

  val mkOutstream : StreamIO.outstream -> outstream
  val getOutstream : outstream -> StreamIO.outstream
  val setOutstream : outstream * StreamIO.outstream -> unit
  val getPosOut : outstream -> StreamIO.out_pos
  val setPosOut : outstream * StreamIO.out_pos -> unit
end

(* TextIO and BinIO do not come from this functor: they reach the stream layer only when a program asks for it. *)
functor ImperativeIO
  (structure StreamIO : STREAM_IO
   structure Vector : MONO_VECTOR
   structure Array : MONO_ARRAY
   sharing type StreamIO.elem = Vector.elem = Array.elem
   sharing type StreamIO.vector = Vector.vector = Array.vector) : IMPERATIVE_IO =
struct
  structure StreamIO = StreamIO

  type vector = StreamIO.vector
  type elem = StreamIO.elem
  datatype instream = In of StreamIO.instream ref
  datatype outstream = Out of StreamIO.outstream ref

  fun mkInstream stream = In (ref stream)
  fun getInstream (In current) = !current
  fun setInstream (In current, stream) = current := stream

  fun advance (stream, (data, rest)) = (setInstream (stream, rest); data)

  fun input stream = advance (stream, StreamIO.input (getInstream stream))
  fun inputN (stream, count) = advance (stream, StreamIO.inputN (getInstream stream, count))
  fun inputAll stream = advance (stream, StreamIO.inputAll (getInstream stream))

  fun input1 stream =
    case StreamIO.input1 (getInstream stream) of
      SOME step => SOME (advance (stream, step))
    | NONE => (ignore (input stream); NONE)

  fun canInput (stream, count) = StreamIO.canInput (getInstream stream, count)
  fun lookahead stream = Option.map #1 (StreamIO.input1 (getInstream stream))
  fun endOfStream stream = StreamIO.endOfStream (getInstream stream)

  (* What the closed stream still holds is finite, and is passed over. *)
  fun closeIn stream = (StreamIO.closeIn (getInstream stream); ignore (inputAll stream))

  fun output (Out current, vector) = StreamIO.output (!current, vector)
  fun output1 (Out current, elem) = StreamIO.output1 (!current, elem)
  fun flushOut (Out current) = StreamIO.flushOut (!current)
  fun closeOut (Out current) = StreamIO.closeOut (!current)

  fun mkOutstream stream = Out (ref stream)
  fun getOutstream (stream as Out current) = (flushOut stream; !current)
  fun setOutstream (stream as Out current, target) = (flushOut stream; current := target)
  fun getPosOut (Out current) = StreamIO.getPosOut (!current)
  fun setPosOut (Out current, pos) = current := StreamIO.setPosOut pos
end
