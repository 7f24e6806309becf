val () = print (
  (*) *) "block\n" (*
  "line\n" (* *) (*) *) *)
)
