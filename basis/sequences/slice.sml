(* What all slices share. A slice is its base, its start and its length, so making one allocates nothing. *)
functor SliceFn (Base : INDEXED) =
struct
  type 'a slice = 'a Base.sequence * int * int

  fun at ((whole, start, _) : 'a slice, i) = Base.at (whole, Unchecked.add (start, i))

  structure Traversals = TraversalsFn (
    type 'a sequence = 'a slice
    type 'a item = 'a Base.item
    fun length ((_, _, count) : 'a slice) = count
    val at = at)
  open Traversals

  fun base (slice : 'a slice) = slice
  fun isEmpty slice = length slice = 0
  fun sub (slice, i) = (Bounds.checkIndex (length slice, i); at (slice, i))
  fun full whole = (whole, 0, Base.length whole)
  fun slice (whole, start, count) = (whole, start, Bounds.count (Base.length whole, start, count))

  fun subslice ((whole, start, available) : 'a slice, offset, count) =
    let val count = Bounds.count (available, offset, count)
    in (whole, Unchecked.add (start, offset), count) end

  fun getItem ((whole, start, count) : 'a slice) =
    if count = 0 then NONE else SOME (Base.at (whole, start), (whole, Unchecked.next start, Unchecked.previous count))
end
