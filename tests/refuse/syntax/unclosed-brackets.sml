val total = (1 + (2 * 3)
val items = [1, 2)
val sum = total + hd items
