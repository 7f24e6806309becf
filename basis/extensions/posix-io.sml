structure PosixIO =
struct
  local
    fun missing name argument = Unavailable.function ("Posix.IO." ^ name) argument

    fun withFile (descriptor, operation) = Descriptors.asSystemCall (fn () => operation (Descriptors.file descriptor))

    fun reader make {fd, name, initBlkMode} =
      if initBlkMode then make (Descriptors.file fd, name) else missing "initBlkMode = false" ()

    fun writer make {fd, name, appendMode = _ : bool, initBlkMode, chunkSize : int} =
      if initBlkMode then make (Descriptors.file fd, name, chunkSize) else missing "initBlkMode = false" ()
  in
    type file_desc = Descriptors.t
    type pid = PosixProcess.pid

    datatype whence = SEEK_SET | SEEK_CUR | SEEK_END
    datatype open_mode = datatype PosixFileSys.open_mode

    fun close descriptor = withFile (descriptor, fn file => File.close (file, "close"))

    fun readVec (descriptor, count) =
      withFile (descriptor, fn file => Byte.stringToBytes (File.readAtMost (file, "readVec", count)))

    fun readArr (descriptor, slice) =
      let
        val (array, start, count) = Word8ArraySlice.base slice
        val bytes = readVec (descriptor, count)
      in
        Word8Array.copyVec {src = bytes, dst = array, di = start}; Word8Vector.length bytes
      end

    fun writeVec (descriptor, slice) =
      withFile (descriptor, fn file =>
        ( File.write (file, "writeVec", Byte.unpackStringVec slice)
        ; File.flush (file, "writeVec")
        ; Word8VectorSlice.length slice ))

    fun writeArr (descriptor, slice) = writeVec (descriptor, Word8VectorSlice.full (Word8ArraySlice.vector slice))

    fun lseek (descriptor, offset, whence) =
      let val origin = case whence of SEEK_SET => File.Start | SEEK_CUR => File.Here | SEEK_END => File.End
      in withFile (descriptor, fn file => File.seek (file, "lseek", origin, offset)) end

    fun mkBinReader options = reader BinLayers.reader options
    fun mkTextReader options = reader TextLayers.reader options
    fun mkBinWriter options = writer BinLayers.writer options
    fun mkTextWriter options = writer TextLayers.writer options

    fun pipe () : {infd : file_desc, outfd : file_desc} = missing "pipe" ()
    fun dup (descriptor : file_desc) : file_desc = missing "dup" descriptor
    fun dup2 (descriptors : {old : file_desc, new : file_desc}) : unit = missing "dup2" descriptors
    fun fsync (descriptor : file_desc) : unit = missing "fsync" descriptor
  end
end
