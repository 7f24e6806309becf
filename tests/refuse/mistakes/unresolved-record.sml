fun fullName person = #first person ^ " " ^ #last person
