;; 1 + 2;
print (Int.toString it ^ "\n");
val x = 4; x * x;
print (Int.toString it ^ "\n")
