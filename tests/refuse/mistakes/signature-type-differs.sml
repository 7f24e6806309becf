signature KEY = sig type t val zero : t end
structure Key : KEY where type t = int = struct
  type t = string
  val zero = ""
end
