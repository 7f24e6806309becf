fun name n =
  case n of
    0 => "zero"
  | 1 => "one"
  | _ => n
