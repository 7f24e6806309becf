datatype tree = Leaf | Node of tree * 'a * 'a list
