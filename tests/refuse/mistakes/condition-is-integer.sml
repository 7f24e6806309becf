fun any xs = if length xs then "yes" else "no"
