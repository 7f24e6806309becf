val port = Int.fromString "8080"
val next = port + 1
