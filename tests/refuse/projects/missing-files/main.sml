val two = one + one
