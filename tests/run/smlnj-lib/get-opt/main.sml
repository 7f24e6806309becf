(* Command-line options in their short, long, joined and abbreviated forms. *)
fun row name f = print (name ^ ": " ^ (f () handle e => "raises " ^ exnName e) ^ "\n")
open GetOpt
val options =
  [{short = "vV", long = ["verbose"], desc = NoArg (fn () => "verbose"), help = "Say more"},
   {short = "", long = ["version"], desc = NoArg (fn () => "version"), help = "Say which"},
   {short = "o", long = ["output", "to"], desc = ReqArg (fn file => "output:" ^ file, "FILE"), help = "Write here"},
   {short = "j", long = ["jobs"], desc = OptArg (fn n => "jobs:" ^ Option.getOpt (n, "all"), "N"), help = "Work in parallel"}]
val () = print (usageInfo {header = "usage:", options = options} ^ "\n")
fun parse order line = row line (fn () =>
  let
    val errors = ref 0
    val (found, operands) = getOpt {argOrder = order, options = options, errFn = fn _ => errors := !errors + 1} (String.tokens Char.isSpace line)
  in String.concatWith " " (found @ "|" :: operands @ ["|", Int.toString (!errors)]) end)
val () = app (parse Permute)
  ["a -v b -o out", "-vVoout", "--output=x --to y", "-j -j4 --jobs=2 --jobs 3", "--verb --vers", "--ver", "-x --nothing", "-o", "--verbose=1", "- -v -- -v"]
val () = parse RequireOrder "-v a -v"
val () = parse (ReturnInOrder (fn s => "<" ^ s ^ ">")) "a -v -- -v"
