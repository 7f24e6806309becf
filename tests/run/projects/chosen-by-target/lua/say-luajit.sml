val () = print "this file is for LuaJIT alone\n"
