val SOME excused = SOME (fn Fail message => message)
val twice = fn _ => 1 | _ => 2
val reported = fn (Div, true) => 1
val partial = 1 handle Div => 2
