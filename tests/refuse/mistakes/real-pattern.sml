fun invert 0.0 = 0.0
  | invert x = 1.0 / x
