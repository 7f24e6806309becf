val row = [1, 2, "three", 4]
