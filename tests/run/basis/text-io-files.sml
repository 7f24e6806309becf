(* Reading by element, count, line and all at once agree, wherever a block of the file ends. *)
fun say text = print (text ^ "\n")
fun show NONE = "NONE" | show (SOME text) = "SOME " ^ String.toString text
fun failure action =
  (action (); "no failure")
  handle IO.Io {function, cause = IO.ClosedStream, ...} => function ^ ": closed"
       | IO.Io {function, cause = OS.SysErr (message, _), ...} => function ^ ": " ^ message
       | Size => "Size"

val path = OS.FileSys.tmpName ()
fun write opener text = let val out = opener path in TextIO.output (out, text); TextIO.closeOut out end

val () = (write TextIO.openOut "one\n\ntwo"; write TextIO.openAppend "\000 three\r\nend")
val ins = TextIO.openIn path
val () = say (show (Option.map str (TextIO.lookahead ins)))
val () = say (show (Option.map str (TextIO.input1 ins)))
val () = say (show (TextIO.inputLine ins) ^ " " ^ show (TextIO.inputLine ins))
val () = say (show (Option.map Int.toString (TextIO.canInput (ins, 2))))
val () = say (String.toString (TextIO.inputN (ins, 5)) ^ "|" ^ TextIO.inputN (ins, 0) ^ "|")
val () = say (failure (fn () => TextIO.inputN (ins, ~1)))
val () = List.app (fn _ => say (show (TextIO.inputLine ins))) [1, 2, 3]
val () = say (Bool.toString (TextIO.endOfStream ins))
val () = (TextIO.closeIn ins; TextIO.closeIn ins; say (show (Option.map str (TextIO.input1 ins))))

val long = CharVector.tabulate (100003, fn i => if i mod 20011 = 20010 then #"\n" else chr (97 + i mod 26)) ^ "\n"
val () = write TextIO.openOut long
fun readsBack step =
  let
    val ins = TextIO.openIn path
    fun loop parts = case step ins of "" => concat (rev parts) | part => loop (part :: parts)
  in
    say (Bool.toString (loop [] = long)); TextIO.closeIn ins
  end
fun one ins = case TextIO.input1 ins of SOME char => str char | NONE => ""
fun line ins = getOpt (TextIO.inputLine ins, "")
val () = List.app readsBack
  [ one, line, TextIO.input, TextIO.inputAll, fn ins => TextIO.inputN (ins, 7001), fn ins => TextIO.inputN (ins, 500000)
  , fn ins => one ins ^ line ins, fn ins => one ins ^ TextIO.inputAll ins ]

val out = TextIO.openOut path
val () = (TextIO.closeOut out; TextIO.closeOut out; TextIO.flushOut out)
val () = say (failure (fn () => TextIO.output (out, "late")))
val () = OS.FileSys.remove path
val () = say (failure (fn () => TextIO.openIn path))

val text = TextIO.openString "12 ~3 x\nrest"
fun scanInt () = show (Option.map Int.toString (TextIO.scanStream (Int.scan StringCvt.DEC) text))
val () = List.app (fn _ => say (scanInt ())) [1, 2, 3]
val () = say (show (TextIO.inputLine text) ^ " " ^ TextIO.inputAll text)
