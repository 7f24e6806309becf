fun describe count = "found " ^ (count + 1) ^ " items"
