signature NAMED = sig val name : string end
structure A = struct val name = "a" end
structure B = struct val name = "b" end
functor Loud (X : NAMED) = struct val name = X.name ^ "!" end
