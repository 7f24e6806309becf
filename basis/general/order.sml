datatype order = LESS | EQUAL | GREATER
