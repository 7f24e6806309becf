structure Number = struct val name = "two" end
