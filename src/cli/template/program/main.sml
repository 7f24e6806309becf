val name =
  case CommandLine.arguments () of
    [] => "world"
  | first :: _ => first

val () = print (Greeting.to name ^ "\n")
