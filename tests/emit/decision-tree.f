rec pick : bool * int64 list -> int64 =
  fn %1 : bool * int64 list =>
    val %2 : int64 list = %1.2
    case %2 of
    | nil =>
        val %3 : bool = %1.1
        if %3 then 0 else jump point%1()
    | :: %4 =>
        val %5 : int64 list = %4.2
        case %5 of
        | nil =>
            val x : int64 = %4.1
            x
        | :: %6 =>
            val %7 : bool = %1.1
            if %7 then jump point%1()
            else
              val %8 : int64 = %4.1
              case %8 of
              | 0 =>
                  val %9 : int64 = %6.1
                  jump point%2(%9)
              | _ =>
                  val %10 : int64 = %6.1
                  case %10 of
                  | 0 => jump point%2(%8)
                  | _ => jump point%1()
              join point%2(x%2 : int64) = x%2
    join point%1() = -1
