functor Storey$this (Ground : STATE) :> STATE =
struct
  structure Below = Storey$last (Ground)

  datatype t = Resting of Below.t | Moving of Below.t * int

  fun make n =
    if n mod 3 = 0 then Resting (Below.make (n + 1))
    else Moving (Below.make (n + 2), n)

  fun step (Resting below) = Moving (below, $this)
    | step (Moving (below, speed)) =
        if speed > 50 then Resting (Below.step below)
        else Moving (Below.step below, speed + 1)

  fun value (Resting below) = Below.value below
    | value (Moving (below, speed)) = mix (Below.value below, speed)
end

