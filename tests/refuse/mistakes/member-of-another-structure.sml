val pairs = List.zip ([1], ["one"])
