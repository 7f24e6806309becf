fun differ (a, b) = a != b
fun both (a, b) = a && b
