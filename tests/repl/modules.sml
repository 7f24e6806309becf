signature ORDERED = sig type t val compare : t * t -> order end;
signature SET = sig
  eqtype set
  type item
  datatype size = Small | Large of set
  exception Missing of item
  val empty : set
  val add : item * set -> set
  val items : set -> item list
  val find : item * set -> item
end;
functor Set (Item : sig eqtype t val compare : t * t -> order end) :> SET where type item = Item.t = struct
  type item = Item.t
  type set = item list
  datatype size = Small | Large of set
  exception Missing of item
  val () = print "applied\n"
  val empty = []
  fun add (x, []) = [x]
    | add (x, y :: ys) = if Item.compare (x, y) = GREATER then y :: add (x, ys) else x :: y :: ys
  fun items set = set
  fun find (x, set) = if List.exists (fn y => x = y) set then x else raise Missing x
end;
structure Ints = Set (type t = int val compare = Int.compare);
val set = foldl Ints.add Ints.empty [3, 1, 2];
(Ints.items set, set = set, set = Ints.empty, Ints.Large set);
Ints.find (7, set) handle Ints.Missing n => ~n;
local structure Words = Set (type t = string val compare = String.compare)
in val words = Words.items (Words.add ("b", Words.add ("a", Words.empty))) end;
structure Outer = struct structure Inner = struct val x = 1 type 'a t = 'a list end val y = "y" end;
open Outer;
Inner.x;
