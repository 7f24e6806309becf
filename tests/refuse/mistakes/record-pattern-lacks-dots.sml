type person = {name : string, age : int}
fun greet (p : person) = case p of {name} => "Hello, " ^ name
