(* Rules 62 to 84, and section 3.5. *)
signature A = sig end and A = sig end
signature B = sig val x : int val x : int end
signature C = sig type t include sig type t end end
signature D = sig type t = int end where type t = string
signature E = sig type 'a t end where type t = int
signature F = sig eqtype t end where type t = real
signature G = sig datatype t = T end where type t = int * int
signature H = sig end where type t = int
signature I = sig type t type u = int sharing type t = u end
signature J = sig type t type 'a u sharing type t = u end
signature K = sig type t sharing type t = order end
signature L = sig val nil : int end
signature M = sig exception E of 'a end
