structure StreamFailure :
sig
  (* Raises `IO.Io` for a stream's name, a function and a cause, without nesting one `IO.Io` in another. *)
  val fail : string * string * exn -> 'a
end =
struct
  fun fail (name, function, IO.Io {cause, ...}) = fail (name, function, cause)
    | fail (name, function, cause) = raise IO.Io {name = name, function = function, cause = cause}
end
