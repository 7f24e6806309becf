signature GET_OPT =
sig
  datatype 'a arg_order = RequireOrder | Permute | ReturnInOrder of string -> 'a
  datatype 'a arg_descr =
    NoArg of unit -> 'a
  | ReqArg of (string -> 'a) * string
  | OptArg of (string option -> 'a) * string
  type 'a opt_descr = {short : string, long : string list, desc : 'a arg_descr, help : string}

  val usageInfo : {header : string, options : 'a opt_descr list} -> string
  val getOpt :
    {argOrder : 'a arg_order, options : 'a opt_descr list, errFn : string -> unit}
    -> string list -> 'a list * string list
end

structure GetOpt :> GET_OPT =
struct
  datatype 'a arg_order = RequireOrder | Permute | ReturnInOrder of string -> 'a
  datatype 'a arg_descr =
    NoArg of unit -> 'a
  | ReqArg of (string -> 'a) * string
  | OptArg of (string option -> 'a) * string
  type 'a opt_descr = {short : string, long : string list, desc : 'a arg_descr, help : string}

  (* An option's lines of the usage table: its short forms, its long forms and its help. *)
  fun usageRows ({short, long, desc, help} : 'a opt_descr) =
    let
      val (afterShort, afterLong) =
        case desc of
          NoArg _ => ("", "")
        | ReqArg (_, name) => (" " ^ name, "=" ^ name)
        | OptArg (_, name) => ("[" ^ name ^ "]", "[=" ^ name ^ "]")
      val shorts = String.concatWith ", " (map (fn c => "-" ^ str c ^ afterShort) (explode short))
      val longs = String.concatWith ", " (map (fn name => "--" ^ name ^ afterLong) long)
      val lines = String.fields (fn c => c = #"\n") help
    in (shorts, longs, hd lines) :: map (fn line => ("", "", line)) (tl lines) end

  fun usageInfo {header, options} =
    let
      val rows = List.concat (map usageRows options)
      fun padder column =
        StringCvt.padRight #" " (foldl (fn (row, width) => Int.max (size (column row), width)) 0 rows)
      val (padShorts, padLongs) = (padder #1, padder #2)
      fun line (shorts, longs, help) = concat ["  ", padShorts shorts, "  ", padLongs longs, "  ", help, "\n"]
    in concat (header :: "\n" :: map line rows) end

  fun getOpt {argOrder, options : 'a opt_descr list, errFn} arguments =
    let
      fun fail (message, rest) = (errFn message : unit; (NONE, rest))

      (* What an option yields, and the arguments left. `attached` is text joined to its name. *)
      fun apply (shown, matches : 'a opt_descr list, attached, rest) =
        case (map #desc matches, attached, rest) of
          ([], _, _) => fail ("unrecognized option `" ^ shown ^ "'", rest)
        | ([NoArg make], NONE, _) => (SOME (make ()), rest)
        | ([NoArg _], SOME _, _) => fail ("option `" ^ shown ^ "' does not allow an argument", rest)
        | ([ReqArg (make, _)], SOME text, _) => (SOME (make text), rest)
        | ([ReqArg (make, _)], NONE, text :: rest) => (SOME (make text), rest)
        | ([ReqArg (_, name)], NONE, []) => fail ("option `" ^ shown ^ "' requires an argument " ^ name, rest)
        | ([OptArg (make, _)], _, _) => (SOME (make attached), rest)
        | _ =>
            let val header = "option `" ^ shown ^ "' is ambiguous; could be one of:"
            in fail (usageInfo {header = header, options = matches}, rest) end

      (* A long option may be shortened to any prefix that no other has. *)
      fun longOption (argument, rest) =
        let
          val (name, value) = Substring.splitl (fn c => c <> #"=") (Substring.extract (argument, 2, NONE))
          val name = Substring.string name
          fun named fits = List.filter (fn {long, ...} => List.exists fits long) options
          val matches = case named (fn long => long = name) of [] => named (String.isPrefix name) | exact => exact
        in apply ("--" ^ name, matches, Option.map (Substring.string o #2) (Substring.getc value), rest) end

      (* An argument in error is kept among the operands, and so is "--". *)
      fun finish (results, operands, rest) =
        case argOrder of
          ReturnInOrder wrap => (List.revAppend (results, map wrap rest), rev operands)
        | _ => (rev results, List.revAppend (operands, rest))

      fun loop (results, operands, []) = finish (results, operands, [])
        | loop (results, operands, rest as "--" :: _) = finish (results, operands, rest)
        | loop (results, operands, argument :: rest) =
            if String.isPrefix "--" argument then
              case longOption (argument, rest) of
                (SOME result, rest) => loop (result :: results, operands, rest)
              | (NONE, rest) => loop (results, argument :: operands, rest)
            else if size argument > 1 andalso String.isPrefix "-" argument then
              shortOption (results, operands, argument, 1, rest)
            else
              case argOrder of
                RequireOrder => finish (results, operands, argument :: rest)
              | Permute => loop (results, argument :: operands, rest)
              | ReturnInOrder wrap => loop (wrap argument :: results, operands, rest)

      (* What follows the letter at `i` is its argument, or else more short options. *)
      and shortOption (results, operands, argument, i, rest) =
        let
          fun from start = String.extract (argument, start, NONE)
          val (letter, isLast) = (String.sub (argument, i), i + 1 = size argument)
          val matches = List.filter (fn {short, ...} => Char.contains short letter) options
          val takesArgument = case matches of [{desc = NoArg _, ...}] => false | [_] => true | _ => false
          val attached = if takesArgument andalso not isLast then SOME (from (i + 1)) else NONE
          val (results, operands, rest) =
            case apply ("-" ^ str letter, matches, attached, rest) of
              (SOME result, rest) => (result :: results, operands, rest)
            | (NONE, rest) => (results, "-" ^ from i :: operands, rest)
        in
          if isLast orelse takesArgument then loop (results, operands, rest)
          else if String.sub (argument, i + 1) = #"-" then loop (results, operands, "-" ^ from (i + 1) :: rest)
          else shortOption (results, operands, argument, i + 1, rest)
        end
    in loop ([], [], arguments) end
end
