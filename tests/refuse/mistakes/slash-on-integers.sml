fun mean xs = foldl op + 0 xs / length xs
