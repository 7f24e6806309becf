fun total (xs : list) = foldl op + 0 xs
