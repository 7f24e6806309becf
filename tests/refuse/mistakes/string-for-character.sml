fun isComma c = Char.ord c > 0 andalso c = ","
