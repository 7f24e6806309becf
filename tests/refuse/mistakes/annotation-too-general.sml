fun increment (x : 'a) : 'a = x + 1
