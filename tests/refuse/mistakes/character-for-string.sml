val line = "abc" ^ #"\n"
