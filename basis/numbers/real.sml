structure Real =
  RealFn
    (type real = real
     val bytes = 8
     val precision = 53
     val maxFinite : real = 1.7976931348623157E308
     val minPos : real = 5E~324
     val minNormalPos : real = 2.2250738585072014E~308)

structure Real64 = Real
structure LargeReal = Real
