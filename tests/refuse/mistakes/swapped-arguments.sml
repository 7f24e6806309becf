val doubled = map [1, 2, 3] (fn x => 2 * x)
