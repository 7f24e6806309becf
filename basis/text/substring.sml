structure CharSlices = TextSlicesFn (Chars)

structure Substring = CharSlices.Substring
structure CharVectorSlice = CharSlices.Slice

type substring = Substring.substring
