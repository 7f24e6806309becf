fun swap pair = (#2 pair, #1 pair)
