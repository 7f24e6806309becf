fun area {width, height} : int = width * height
val a = area {width = 2, heigth = 3}
