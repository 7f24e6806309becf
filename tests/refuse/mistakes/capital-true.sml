val debug = True
