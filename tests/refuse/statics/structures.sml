(* Rules 51 to 61, 85 and 86, and section 3.5. *)
structure A = Absent
val quiet = A.anything
structure B = struct end and B = struct end
structure C = Unknown (struct end)
structure D : MISSING = struct end
functor F () = struct datatype t = T end and F () = struct datatype t = T end
structure E = F ()
structure G = F ()
val generative = [E.T, G.T]
functor H (X : sig type t end) = struct val n : X.t = 1 end
structure I = H (struct type 'a t = 'a end)
structure J = X
