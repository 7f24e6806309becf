do print "é"
val digit = fn | (0 | 1) => true | n if n > 9 => false | _ => (true;)
val {a, ... = rest} = let val a = 1 in {a, b = #[1]} end
val changed = {rest where b = #[]}
signature S = sig datatype t = T withtype u = t end
val () = if true then ()
