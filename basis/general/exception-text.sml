val exnName : exn -> string = _lua pure "exception_name"

fun exnMessage (Fail message) = "Fail: " ^ message
  | exnMessage other = exnName other
