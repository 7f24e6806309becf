fun both f = (f 1, f "one")
