signature DATE =
sig
  datatype weekday = Mon | Tue | Wed | Thu | Fri | Sat | Sun
  datatype month = Jan | Feb | Mar | Apr | May | Jun | Jul | Aug | Sep | Oct | Nov | Dec

  type date

  exception Date

  val date :
    {year : int, month : month, day : int, hour : int, minute : int, second : int, offset : Time.time option} -> date

  val year : date -> int
  val month : date -> month
  val day : date -> int
  val hour : date -> int
  val minute : date -> int
  val second : date -> int
  val weekDay : date -> weekday
  val yearDay : date -> int
  val offset : date -> Time.time option
  val isDst : date -> bool option

  val localOffset : unit -> Time.time

  val fromTimeLocal : Time.time -> date
  val fromTimeUniv : Time.time -> date
  val toTime : date -> Time.time

  val compare : date * date -> order

  val fmt : string -> date -> string
  val toString : date -> string
  val scan : (char, 'a) StringCvt.reader -> (date, 'a) StringCvt.reader
  val fromString : string -> date option
end

structure Date :> DATE =
struct
  datatype weekday = Mon | Tue | Wed | Thu | Fri | Sat | Sun
  datatype month = Jan | Feb | Mar | Apr | May | Jun | Jul | Aug | Sep | Oct | Nov | Dec

  exception Date

  (* A local date that came from a time keeps that time, since clocks repeat an hour when daylight saving ends. *)
  datatype zone = West of Time.time | Local | LocalAt of Int64.int

  (* `month` and `weekDay` index the vectors below. *)
  type date =
    {year : int, month : int, day : int, hour : int, minute : int, second : int, weekDay : int, zone : zone}

  val months = Vector.fromList [Jan, Feb, Mar, Apr, May, Jun, Jul, Aug, Sep, Oct, Nov, Dec]
  val monthNames =
    Vector.fromList
      ["January", "February", "March", "April", "May", "June", "July", "August", "September", "October", "November",
       "December"]
  val weekDays = Vector.fromList [Sun, Mon, Tue, Wed, Thu, Fri, Sat]
  val weekDayNames = Vector.fromList ["Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"]

  fun indexWhere test vector = Option.map #1 (Vector.findi (fn (_, x) => test x) vector)

  val wide = Int64.fromInt
  val narrow = Int64.toInt

  (* The seconds since 1970 that the fields would stand for in UTC. They may be out of their ranges. *)
  fun clockSeconds (year, month, day, hour, minute, second) =
    Calendar.toDays {year = wide year, month = wide month, day = wide day} * 86400
    + wide hour * 3600 + wide minute * 60 + wide second

  fun clockSecondsOf ({year, month, day, hour, minute, second, ...} : date) =
    clockSeconds (year, month, day, hour, minute, second)

  fun fromClockSeconds (seconds, zone) : date =
    let
      val days = seconds div 86400
      val rest = narrow (seconds mod 86400)
      val {year, month, day} = Calendar.fromDays days
    in
      {year = narrow year, month = narrow month, day = narrow day, hour = rest div 3600, minute = rest div 60 mod 60,
       second = rest mod 60, weekDay = narrow ((days + 4) mod 7), zone}
    end

  fun inRange f x = f x handle Overflow => raise Date

  fun normalise {year, month, day, hour, minute, second, offset} =
    let
      val seconds = clockSeconds (year, valOf (indexWhere (fn m => m = month) months), day, hour, minute, second)
    in
      case offset of
        NONE => fromClockSeconds (seconds, Local)
      | SOME west =>
          let val wholeDays = LargeInt.quot (Time.toSeconds west, 86400) * 86400
          in
            fromClockSeconds (seconds + Int64.fromLarge wholeDays, West (Time.- (west, Time.fromSeconds wholeDays)))
          end
    end

  fun date fields = inRange normalise fields

  fun year (d : date) = #year d
  fun month (d : date) = Vector.sub (months, #month d)
  fun day (d : date) = #day d
  fun hour (d : date) = #hour d
  fun minute (d : date) = #minute d
  fun second (d : date) = #second d
  fun weekDay (d : date) = Vector.sub (weekDays, #weekDay d)
  fun offset (d : date) = case #zone d of West t => SOME t | _ => NONE

  fun yearDay ({year, month, day, ...} : date) =
    narrow ((clockSeconds (year, month, day, 0, 0, 0) - clockSeconds (year, 0, 1, 0, 0, 0)) div 86400)

  val zoneAt : Int64.int -> (Int64.int * bool) option = _lua "local_zone_at"

  fun westAt seconds = case zoneAt seconds of SOME (west, _) => west | NONE => raise Date

  (* The time of a local date. The zone's offset depends on the answer, so a first guess finds the right period. *)
  fun localSeconds (d : date) =
    case #zone d of
      LocalAt seconds => seconds
    | _ => let val clock = clockSecondsOf d in clock + westAt (clock + westAt clock) end

  fun isDst (d : date) =
    case #zone d of
      West _ => NONE
    | _ => Option.map #2 (zoneAt (localSeconds d)) handle Date => NONE

  fun toSeconds t = Int64.fromLarge (Time.toNanoseconds t div 1000000000)
  fun fromSeconds seconds = Time.fromSeconds (Int64.toLarge seconds)

  fun localOffset () = fromSeconds (westAt (toSeconds (Time.now ())))

  fun fromTimeUniv t = inRange (fn t => fromClockSeconds (toSeconds t, West Time.zeroTime)) t

  fun fromTimeLocal t =
    let val seconds = inRange toSeconds t
    in inRange fromClockSeconds (seconds - westAt seconds, LocalAt seconds) end

  fun toTime (d : date) =
    case #zone d of
      West t => Time.+ (fromSeconds (clockSecondsOf d), t)
    | _ => fromSeconds (localSeconds d)

  fun compare (a, b) =
    let fun fields ({year, month, day, hour, minute, second, ...} : date) = [year, month, day, hour, minute, second]
    in List.collate Int.compare (fields a, fields b) end

  fun zoneName (d : date) : string =
    case #zone d of
      West t => if t = Time.zeroTime then "UTC" else ""
    | _ => _lua "local_zone_name" (localSeconds d) handle Date => ""

  fun abbreviate name = String.substring (name, 0, 3)

  (* The number is from 0 to 99. *)
  fun twoDigits (n : int) : string = _lua pure "string_char" (ord #"0" + n div 10, ord #"0" + n mod 10)

  fun week (d, daysSinceItsStart) = twoDigits ((yearDay d + 7 - daysSinceItsStart) div 7)

  (* As `strftime` in the C locale. A short text is cheaper to extend than to join from a list. *)
  fun fmt format d =
    let
      fun expand (i, text, earlier) =
        if i >= size format then (if null earlier then text else concat (rev (text :: earlier)))
        else if size text > 200 then expand (i, "", text :: earlier)
        else
          let val (c, next) = (Chars.at (format, i), Unchecked.next i)
          in
            if c = #"%" andalso next < size format
            then expand (Unchecked.next next, text ^ field (Chars.at (format, next), d), earlier)
            else expand (next, text ^ str c, earlier)
          end
    in
      expand (0, "", [])
    end

  and field (letter, d as {year, month, day, hour, minute, second, weekDay, ...} : date) =
    case letter of
      #"a" => abbreviate (Vector.sub (weekDayNames, weekDay))
    | #"A" => Vector.sub (weekDayNames, weekDay)
    | #"b" => abbreviate (Vector.sub (monthNames, month))
    | #"B" => Vector.sub (monthNames, month)
    | #"c" => fmt "%a %b " d ^ StringCvt.padLeft #" " 2 (Int.toString day) ^ fmt " %X %Y" d
    | #"d" => twoDigits day
    | #"H" => twoDigits hour
    | #"I" => twoDigits ((hour + 11) mod 12 + 1)
    | #"j" => StringCvt.padLeft #"0" 3 (Int.toString (yearDay d + 1))
    | #"m" => twoDigits (month + 1)
    | #"M" => twoDigits minute
    | #"p" => if hour < 12 then "AM" else "PM"
    | #"S" => twoDigits second
    | #"U" => week (d, weekDay)
    | #"w" => Int.toString weekDay
    | #"W" => week (d, (weekDay + 6) mod 7)
    | #"x" => fmt "%m/%d/%y" d
    | #"X" => fmt "%H:%M:%S" d
    | #"y" => twoDigits (year mod 100)
    | #"Y" => Int.toString year
    | #"Z" => zoneName d
    | other => str other

  fun toString d = fmt "%a %b %d %H:%M:%S %Y" d

  (* In this picture of the text, `0` stands for a digit and `?` for anything. *)
  val picture = "??? ??? 00 00:00:00 0000"

  fun fits (#"0", c) = Char.isDigit c
    | fits (wanted, c) = wanted = #"?" orelse wanted = c

  fun parse text : date option =
    let
      fun name start names = indexWhere (fn full => abbreviate full = String.substring (text, start, 3)) names
      fun number (start, length) = valOf (Int.fromString (String.substring (text, start, length)))
    in
      case (name 0 weekDayNames, name 4 monthNames) of
        (SOME weekDay, SOME month) =>
          SOME {year = number (20, 4), month, day = number (8, 2), hour = number (11, 2), minute = number (14, 2),
                second = number (17, 2), weekDay, zone = Local}
      | _ => NONE
    end

  fun scan getc source =
    let
      fun read ([], found, rest) = Option.map (fn d => (d, rest)) (parse (implode (rev found)))
        | read (wanted :: others, found, source) =
            case getc source of
              SOME (c, rest) => if fits (wanted, c) then read (others, c :: found, rest) else NONE
            | NONE => NONE
    in
      read (explode picture, [], StringCvt.skipWS getc source)
    end

  fun fromString text = StringCvt.scanString scan text
end
