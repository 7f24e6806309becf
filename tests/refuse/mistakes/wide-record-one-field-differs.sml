type config = {host : string, port : int, user : string, retries : int, timeout : real, verbose : bool, tags : string list}
val defaults = {host = "", port = 80, user = "", retries = 3, timeout = 1.5, verbose = false, tags = [1]}
fun connect (c : config) = #host c
val host = connect defaults
