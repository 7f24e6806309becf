(* Dates format as in the C locale, and convert to and from times in any zone. Timers do not run backwards. *)
fun line s = print (s ^ "\n")
fun utc seconds = Date.fromTimeUniv (Time.fromSeconds seconds)
val () = app (line o Date.fmt "%c|%x|%X|%j %U %W %w|%I %p|%Z|%q%" o utc) [0, ~1, 951782400, 1704628800, 253402300799, ~11644473600]

val east = Date.date {year = 2020, month = Date.Jan, day = 3, hour = 0, minute = 0, second = 0, offset = SOME (Time.fromSeconds ~90000)}
val () = line (Date.toString east ^ " " ^ Time.toString (valOf (Date.offset east)))
val () = line (Date.toString (utc (IntInf.pow (10, 30))) handle Date.Date => "Date")

(* Every 20 minutes on days when North America and Europe change their clocks. *)
val instants = List.concat (map (fn start => List.tabulate (72, fn i => Time.fromSeconds (start + 1200 * Int.toLarge i)))
                                [1710028800, 1711843200, 1729987200, 1730592000])
fun rebuilt d = Date.date {year = Date.year d, month = Date.month d, day = Date.day d, hour = Date.hour d,
                           minute = Date.minute d, second = Date.second d, offset = NONE}
fun survives t =
  let val d = Date.fromTimeLocal t
  in Date.toTime d = t andalso Date.compare (Date.fromTimeLocal (Date.toTime (rebuilt d)), d) = EQUAL end
val () = line (Bool.toString (List.all survives instants))

val () = line (Time.fmt 12 (valOf (Time.fromString "~12345678901234.0000000019")))
val cpu = Timer.startCPUTimer () and wall = Timer.startRealTimer ()
val () = line (Bool.toString (List.all (fn t => Time.>= (t, Time.zeroTime)) [#usr (Timer.checkCPUTimer cpu), Timer.checkRealTimer wall]))
val () = line (Bool.toString (Date.year (Date.fromTimeUniv (Time.now ())) >= 2020))
