structure Colour = struct datatype t = Red | Green end
fun name (c : Colour.t) = case c of Red => "red" | _ => "green"
