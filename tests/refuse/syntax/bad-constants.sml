val path = "C:\data"
val letter = #"ab"
val other = 'a'
val half = .5
val quoted = “text”
val word = 0w18446744073709551616
val surrogate = "\u{D800}"
