structure Real32 =
  RealFn
    (type real = Primitive.real32
     val bytes = 4
     val precision = 24
     val maxFinite : real = 3.4028235E38
     val minPos : real = 1E~45
     val minNormalPos : real = 1.1754944E~38)
