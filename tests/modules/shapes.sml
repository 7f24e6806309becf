(* Each kind of member that a module can export. *)
structure Export =
struct
  datatype shape = Circle of real | Rectangle of {width : real, height : real} | Point
  datatype mode = Fast | Slow
  exception Empty of string

  val version = (1, "beta")
  fun area (Circle radius) = 3.0 * radius * radius
    | area (Rectangle {width, height}) = width * height
    | area Point = 0.0
  fun flip Fast = Slow | flip Slow = Fast
  fun divide (a, b) = if b = 0 then Lua.Err "by zero" else Lua.Ok (a div b, a mod b)
  fun sum (Lua.Varargs numbers) = foldl op+ 0 numbers
  fun total (table : (string, int) Lua.Table.t) = Lua.Table.fold (fn (_, n, sum) => n + sum) 0 table
  val find = List.find
  fun member x = List.exists (fn y => x = y)
  fun ++ (a, b : string) = a ^ b
  fun wide (a, _ : int, _ : int, _ : int, _ : int, _ : int, _ : int, _ : int, _ : int, _ : int, _ : int, _ : int,
            _ : int, _ : int, _ : int, _ : int, _ : int, z) : int = a - z

  structure Stack :>
  sig
    type 'a t
    val new : unit -> 'a t
    val push : 'a t * 'a -> 'a t
    val top : 'a t -> 'a
  end =
  struct
    type 'a t = {items : 'a list ref, name : string}
    fun new () = {items = ref [], name = "stack"}
    fun push (stack as {items, ...} : 'a t, x) = (items := x :: !items; stack)
    fun top ({items, name} : 'a t) = case !items of x :: _ => x | [] => raise Empty name
  end
end
