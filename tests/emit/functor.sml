functor Twice (Step : sig type t val step : t -> t end) = struct
  datatype result = Done of Step.t
  fun run x = Done (Step.step (Step.step x))
end
structure Square = Twice (type t = int fun step n : int = n * n)
val Square.Done sixteen = Square.run 2
