fun push (x : int, xs) = x @ [1]
