datatype shape = Dot | Circle of int | Box of {width : int, height : int, filled : bool}
fun area Dot = 0 | area (Box {width, height, ...}) = width * height
fun zip [] [] = [] | zip (x :: xs) (y :: ys) = (x, y) :: zip xs ys
val solid = fn Box {filled = true, ...} => 1 | Dot => 0 | Circle _ => 0
val short = fn [] => 0 | [_] => 1 | _ :: _ :: _ :: _ => 3
val number = fn (0, _) => "zero" | (1, _) => "one" | (_, "") => "empty"
val letter = fn SOME #"a" => 1 | NONE => 0
val cell = fn ref (SOME x) => x
val vector = fn #[] => 0 | #[x] => x
val failure = fn Fail message => message
fun sign n = case n of (_ if n > 0) => 1 | (_ if n <= 0) => 0
val first :: _ = [1]
