(* Rules 62 to 84. *)
fun line s = print (s ^ "\n")
signature ITEM = sig type t val show : t -> string end
signature KEY = sig include ITEM eqtype id val id : t -> id end
signature ALL = sig
  structure A : ITEM and B : KEY
  type 'a pair = 'a * 'a and both = A.t * B.t
  datatype mark = Yes of A.t | No
  datatype flag = datatype bool
  exception Bad of mark
  sharing type A.t = B.t
end where type B.id = string
structure Item = struct type t = int type id = string val show = Int.toString val id = show end
structure All :> ALL where type A.t = int = struct
  structure A = Item and B = Item
  type 'a pair = 'a * 'a and both = int * int
  datatype mark = No | Yes of int
  datatype flag = datatype bool
  exception Bad of mark
end
val (x, y) : All.both = (1, 2) : int All.pair
val () = line (All.A.show x ^ All.B.id y ^ Bool.toString All.true)
val () = line ((raise All.Bad (All.Yes 3)) handle All.Bad (All.Yes n) => All.B.show n)
functor Join (structure L : sig structure In : ITEM val v : In.t end
              structure R : sig structure In : ITEM type other end
              sharing L = R) =
  struct val text = R.In.show L.v end
structure J = Join (structure L = struct structure In = Item val v = 4 end
                    structure R = struct structure In = Item type other = unit end)
val () = line J.text
functor Same (type t eqtype u sharing type t = u) = struct fun same (a : t, b) = a = b end
structure Strings = Same (type t = string type u = string)
val () = line (Bool.toString (Strings.same ("a", "a")))
structure Orders :> sig datatype t = LESS | EQUAL | GREATER end where type t = order = struct
  datatype t = datatype order
end
val () = line (case Int.compare (1, 2) of Orders.LESS => "less" | _ => "not less")
