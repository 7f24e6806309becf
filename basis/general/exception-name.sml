val exnName : exn -> string = _lua pure "exception_name"
