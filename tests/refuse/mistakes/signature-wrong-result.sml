structure Parse : sig val number : string -> int option end = struct
  fun number text = Real.fromString text
end
