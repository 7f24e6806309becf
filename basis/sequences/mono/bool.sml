structure BoolSequences = MonoSequencesFn (type elem = bool)

structure BoolVector = BoolSequences.Vector
structure BoolVectorSlice = BoolSequences.VectorSlice
structure BoolArray = BoolSequences.Array
structure BoolArraySlice = BoolSequences.ArraySlice
structure BoolArray2 = BoolSequences.Array2
