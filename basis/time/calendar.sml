(* The Gregorian calendar, extended to all years. Days count from 1 January 1970, and months from 0. *)
structure Calendar :
sig
  val toDays : {year : Int64.int, month : Int64.int, day : Int64.int} -> Int64.int
  val fromDays : Int64.int -> {year : Int64.int, month : Int64.int, day : Int64.int}
end =
struct
  (* Years start in March here, so that a leap day comes last. This is 1 March of the year 0. *)
  val origin : Int64.int = ~719468

  fun yearStart year : Int64.int = origin + 365 * year + year div 4 - year div 100 + year div 400

  (* From March on, every five months have 153 days. *)
  fun monthStart month : Int64.int = (153 * month + 2) div 5

  fun toDays {year, month, day} = yearStart (year + (month - 2) div 12) + monthStart ((month - 2) mod 12) + day - 1

  fun fromDays days =
    let
      (* 400 years have 146097 days. The estimate is right or one too low. *)
      val estimate = (days - origin) * 400 div 146097
      val year = if yearStart (estimate + 1) <= days then estimate + 1 else estimate
      val dayOfYear = days - yearStart year
      val month = (5 * dayOfYear + 2) div 153
    in
      {year = year + (month + 2) div 12, month = (month + 2) mod 12, day = dayOfYear - monthStart month + 1}
    end
end
