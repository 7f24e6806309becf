val known = secret
