val () = print (Number.name ^ " " ^ Renamed.name ^ "\n")
