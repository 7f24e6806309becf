structure S = struct
  (* The answer (* or not *)
  val answer = 42
end
