fun exnMessage (Fail message) = "Fail: " ^ message
  | exnMessage (SystemError.SysErr (message, _)) = "SysErr: " ^ message
  | exnMessage (IO.Io {function, name, cause}) =
      "Io: " ^ function ^ " \"" ^ name ^ "\" failed with " ^ exnMessage cause
  | exnMessage other = _lua pure "exception_message" other
