(* Functional input streams. What a reader has given is kept as a chain of chunks, and a stream is a place in one of
   them, so advancing allocates nothing. An empty chunk, other than the first, records an end of stream. *)
functor StreamInput (Parts : STREAM_PARTS) =
struct
  open Parts

  datatype state = Active | Truncated | Closed

  datatype source = Source of
    { reader : PrimIO.reader
    , readVec : (int -> Vector.vector) option
    , readVecNB : (int -> Vector.vector option) option
    , state : state ref }

  datatype chunk = Chunk of
    {data : Vector.vector, size : int, start : PrimIO.pos option, next : chunk option ref, source : source}

  type instream = chunk * int

  val empty = Vector.fromList []

  fun chunk (source, start, data) =
    Chunk {data = data, size = Vector.length data, start = start, next = ref NONE, source = source}

  fun sameChunk (Chunk a, Chunk b) = #next a = #next b

  fun fields (Source {reader = PrimIO.RD fields, ...}) = fields

  fun fail (source, function, cause) = StreamFailure.fail (#name (fields source), function, cause)

  (* A stream that reads through the two functions, and gives `reader` back to `getReader`. *)
  fun over (reader, readVec, readVecNB, data) : instream =
    (chunk (Source {reader = reader, readVec = readVec, readVecNB = readVecNB, state = ref Active}, NONE, data), 0)

  fun mkInstream (reader, data) =
    let val PrimIO.RD {readVec, readVecNB, ...} = PrimIO.augmentReader reader
    in over (reader, readVec, readVecNB, data) end

  (* The stream that meets the end which this empty chunk records. *)
  fun justBefore (ending as Chunk {source, start, ...}) : instream =
    (Chunk {data = empty, size = 0, start = start, next = ref (SOME ending), source = source}, 0)

  (* The following chunk, read by `read` if need be; NONE if `read` declines. *)
  fun extend (Chunk {next, source as Source {state, ...}, ...}, function, read) =
    case (!next, !state) of
      (NONE, Active) =>
        let
          val {getPos, chunkSize, ...} = fields source
          val (start, data) =
            (Option.map (fn getPos => getPos ()) getPos, read (source, chunkSize))
            handle cause => fail (source, function, cause)
        in
          next := Option.map (fn data => chunk (source, start, data)) data; !next
        end
    | (NONE, _) => SOME (chunk (source, NONE, empty))
    | (known, _) => known

  fun following (chunk, function) =
    let
      fun read (Source {readVec = SOME readVec, ...}, size) = SOME (readVec size)
        | read _ = raise IO.BlockingNotSupported
    in
      valOf (extend (chunk, function, read))
    end

  (* The same place, as one with an element after it, or else the place just past an end of stream. *)
  fun settle (stream as (chunk as Chunk {size, ...}, index), function) : instream =
    if index < size then stream else (following (chunk, function), 0)

  fun part (data, size, from, upto) =
    if upto - from = size then data else VectorSlice.vector (VectorSlice.slice (data, from, SOME (upto - from)))

  fun input stream =
    let val (chunk as Chunk {data, size, ...}, index) = settle (stream, "input")
    in (part (data, size, index, size), (chunk, size)) end

  fun input1AfterChunk chunk =
    case following (chunk, "input1") of
      Chunk {size = 0, ...} => NONE
    | next as Chunk {data, ...} => SOME (Vector.sub (data, 0), (next, 1))

  fun input1 (chunk as Chunk {data, size, ...}, index) =
    if index < size then SOME (at (data, index), (chunk, Unchecked.next index)) else input1AfterChunk chunk

  (* Reads until `stop (data, index, taken)` names a place in a chunk, and passes an end of stream only if `passEnd`. *)
  fun inputUntil (stream, function, passEnd, stop) =
    let
      fun finish (parts, rest) = (Vector.concat (rev parts), rest)
      fun loop (stream, parts, taken) =
        case settle (stream, function) of
          past as (Chunk {size = 0, ...}, _) => finish (parts, if passEnd then past else stream)
        | (chunk as Chunk {data, size, ...}, index) =>
            case stop (data, index, taken) of
              NONE => loop ((chunk, size), part (data, size, index, size) :: parts, taken + (size - index))
            | SOME upto =>
                if null parts then (part (data, size, index, upto), (chunk, upto))
                else finish (part (data, size, index, upto) :: parts, (chunk, upto))
    in
      loop (stream, [], 0)
    end

  fun inputN (stream, count) =
    if count < 0 then raise Size
    else if count = 0 then (empty, stream)
    else
      inputUntil (stream, "inputN", true, fn (data, index, taken) =>
        if count - taken <= Vector.length data - index then SOME (index + (count - taken)) else NONE)

  fun inputAll stream = inputUntil (stream, "inputAll", true, fn _ => NONE)

  fun canInput ((chunk as Chunk {size, ...}, index), count) =
    let
      fun atMost available = if available < count then available else count
      fun read (Source {readVecNB = SOME readVecNB, ...}, size) = readVecNB size
        | read _ = raise IO.NonblockingNotSupported
    in
      if count < 0 then raise Size
      else if index < size then SOME (atMost (size - index))
      else Option.map (fn Chunk {size, ...} => atMost size) (extend (chunk, "canInput", read))
    end

  fun endOfStream stream = case settle (stream, "endOfStream") of (Chunk {size, ...}, _) => size = 0

  fun closeIn ((Chunk {source as Source {state, ...}, ...}, _) : instream) =
    if !state = Closed then ()
    else (state := Closed; #close (fields source) () handle cause => fail (source, "closeIn", cause))

  fun checkActive (source as Source {state, ...}, function) =
    if !state = Active then () else fail (source, function, IO.ClosedStream)

  fun getReader (stream as (Chunk {source as Source {reader, state, ...}, ...}, _)) =
    (checkActive (source, "getReader"); state := Truncated; (reader, #1 (inputAll stream)))

  (* Positions are abstract, so one inside a chunk is found by reading up to it again. *)
  fun filePosIn (Chunk {size, start, next, source as Source {readVec, ...}, ...}, index) =
    let
      fun skip (readVec, count) =
        if count = 0 then ()
        else case Vector.length (readVec count) of 0 => () | got => skip (readVec, count - got)
      fun locate (getPos, setPos, readVec) =
        case (index < size, start, !next) of
          (false, _, NONE) => getPos ()
        | (false, _, SOME (Chunk {start = SOME start, ...})) => start
        | (true, SOME start, _) =>
            let val saved = getPos ()
            in setPos start; skip (readVec, index); getPos () before setPos saved end
        | _ => raise IO.RandomAccessNotSupported
    in
      checkActive (source, "filePosIn");
      (case (fields source, readVec) of
         ({getPos = SOME getPos, setPos = SOME setPos, ...}, SOME readVec) => locate (getPos, setPos, readVec)
       | _ => raise IO.RandomAccessNotSupported)
      handle cause => fail (source, "filePosIn", cause)
    end
end
