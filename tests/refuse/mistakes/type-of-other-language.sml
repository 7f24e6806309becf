fun half (x : float) = x / 2.0
