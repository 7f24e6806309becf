val secret = 1
