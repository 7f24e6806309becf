val greeting = "Hello, " + "world"
