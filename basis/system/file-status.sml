(* What LuaFileSystem knows of a file. *)
structure FileStatus :>
sig
  type t

  val ofPath : string -> t
  (* Of a symbolic link itself, not of its target. *)
  val ofLink : string -> t

  (* "file", "directory", "link", "socket", "named pipe", "char device", "block device" or "other". *)
  val kind : t -> string
  (* As "rwxr-x---". *)
  val permissions : t -> string
  val number : t * string -> Primitive.int64
  val time : t * string -> Time.time

  (* Of access, then of modification, to the second. *)
  val setTimes : string * Time.time * Time.time -> unit
end =
struct
  type t = unit ref

  fun query (function : string, path : string) : t = SystemCall.result (_lua "lfs_query" (function, path))

  fun ofPath path = query ("attributes", path)
  fun ofLink path = query ("symlinkattributes", path)

  fun kind (status : t) : string = _lua pure "status_field" (status, "mode")
  fun permissions (status : t) : string = _lua pure "status_field" (status, "permissions")
  fun number (status : t, field : string) : Primitive.int64 = _lua pure "status_field" (status, field)
  fun time field = Time.fromSeconds (_prim "Convert" (number field))

  fun setTimes (path : string, access, modification) =
    let fun seconds time : Primitive.int64 = _prim "Convert" (Time.toSeconds time)
    in SystemCall.check (_lua "lfs_change" ("touch", path, seconds access, seconds modification)) end
end
