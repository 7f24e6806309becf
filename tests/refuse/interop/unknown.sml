val log = Lua.import "print"
val _ = log "hello"
fun send x = Lua.to [x]
val later = Lua.from Lua.none
