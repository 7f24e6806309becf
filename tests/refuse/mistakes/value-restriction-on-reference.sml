val cache = ref []
val () = cache := [1]
val () = cache := ["one"]
