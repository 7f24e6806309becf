datatype ring = End | Link of ring ref
exception Big of unit list * ring
val cell = ref End
val () = cell := Link cell
val () = raise Big (List.tabulate (100000, ignore), !cell)
