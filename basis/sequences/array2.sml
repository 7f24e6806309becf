signature ARRAY2 =
sig
  eqtype 'a array
  type 'a region = {base : 'a array, row : int, col : int, nrows : int option, ncols : int option}
  datatype traversal = RowMajor | ColMajor

  val array : int * int * 'a -> 'a array
  val fromList : 'a list list -> 'a array
  val tabulate : traversal -> int * int * (int * int -> 'a) -> 'a array
  val sub : 'a array * int * int -> 'a
  val update : 'a array * int * int * 'a -> unit
  val dimensions : 'a array -> int * int
  val nCols : 'a array -> int
  val nRows : 'a array -> int
  val row : 'a array * int -> 'a vector
  val column : 'a array * int -> 'a vector
  val copy : {src : 'a region, dst : 'a array, dst_row : int, dst_col : int} -> unit
  val appi : traversal -> (int * int * 'a -> unit) -> 'a region -> unit
  val app : traversal -> ('a -> unit) -> 'a array -> unit
  val foldi : traversal -> (int * int * 'a * 'b -> 'b) -> 'b -> 'a region -> 'b
  val fold : traversal -> ('a * 'b -> 'b) -> 'b -> 'a array -> 'b
  val modifyi : traversal -> (int * int * 'a -> 'a) -> 'a region -> unit
  val modify : traversal -> ('a -> 'a) -> 'a array -> unit
end

(* A two-dimensional array is an array of rows, which Lua indexes faster than it multiplies. This structure leaves
   the type open so that a monomorphic array admits equality even where its elements do not. *)
structure Grid : ARRAY2 =
struct
  type 'a array = {rows : 'a array array, width : int}
  type 'a region = {base : 'a array, row : int, col : int, nrows : int option, ncols : int option}
  datatype traversal = RowMajor | ColMajor

  fun nRows ({rows, ...} : 'a array) = Array.length rows
  fun nCols ({width, ...} : 'a array) = width
  fun dimensions grid = (nRows grid, nCols grid)

  fun sub ({rows, ...} : 'a array, i, j) = Array.sub (Array.sub (rows, i), j)
  fun update ({rows, ...} : 'a array, i, j, x) = Array.update (Array.sub (rows, i), j, x)

  fun rowAt ({rows, ...} : 'a array, i) = Unchecked.arraySub (rows, i)
  fun at (grid, i, j) = Unchecked.arraySub (rowAt (grid, i), j)
  fun set (grid, i, j, x) = Unchecked.arrayUpdate (rowAt (grid, i), j, x)

  fun row ({rows, ...} : 'a array, i) = Array.vector (Array.sub (rows, i))

  fun column (grid, j) =
    (Bounds.checkIndex (nCols grid, j); Table.freeze (Table.generate (nRows grid, fn i => at (grid, i, j))))

  fun ofRows (height, width, makeRow) =
    ( Bounds.checkSize (height, Bounds.maxLen)
    ; Bounds.checkSize (width, if height = 0 then Bounds.maxLen else Bounds.maxLen div height)
    ; {rows = Table.generate (height, makeRow), width = width} )

  fun array (height, width, x) = ofRows (height, width, fn _ => Table.generate (width, fn _ => x))

  fun fromList lists =
    let
      val rows = Array.fromList (map Array.fromList lists)
      val width = case lists of [] => 0 | first :: _ => length first
    in if Array.all (fn cells => Array.length cells = width) rows then {rows = rows, width = width} else raise Size end

  fun tabulate RowMajor (height, width, f) = ofRows (height, width, fn i => Table.generate (width, fn j => f (i, j)))
    | tabulate ColMajor (height, width, f) =
        let val grid = ofRows (height, width, fn _ => Table.allocate width)
        in Unchecked.repeat (width, fn j => Unchecked.repeat (height, fn i => set (grid, i, j, f (i, j)))); grid end

  fun whole grid = {base = grid, row = 0, col = 0, nrows = NONE, ncols = NONE}

  fun extent ({base, row, col, nrows, ncols} : 'a region) =
    (Bounds.count (nRows base, row, nrows), Bounds.count (nCols base, col, ncols))

  fun foldRange (start, count, f, initial) =
    let
      val stop = Unchecked.add (start, count)
      fun loop (i, result) = if i < stop then loop (Unchecked.next i, f (i, result)) else result
    in loop (start, initial) end

  fun foldi order f initial (region as {base, row, col, ...} : 'a region) =
    let
      val (height, width) = extent region
      fun visit (i, j, result) = f (i, j, at (base, i, j), result)
      fun alongRow (i, result) = foldRange (col, width, fn (j, result) => visit (i, j, result), result)
      fun downColumn (j, result) = foldRange (row, height, fn (i, result) => visit (i, j, result), result)
    in
      case order of
        RowMajor => foldRange (row, height, alongRow, initial)
      | ColMajor => foldRange (col, width, downColumn, initial)
    end

  fun appi order f region = foldi order (fn (i, j, x, ()) => f (i, j, x)) () region
  fun modifyi order f (region : 'a region) = appi order (fn (i, j, x) => set (#base region, i, j, f (i, j, x))) region
  fun fold order f initial grid = foldi order (fn (_, _, x, result) => f (x, result)) initial (whole grid)
  fun app order f grid = appi order (fn (_, _, x) => f x) (whole grid)
  fun modify order f grid = modifyi order (fn (_, _, x) => f x) (whole grid)

  fun copy {src as {base, row, col, ...} : 'a region, dst, dst_row, dst_col} =
    let
      val (height, width) = extent src
      fun copyRow i = Table.copyArray (rowAt (base, row + i), col, width, rowAt (dst, dst_row + i), dst_col)
    in
      Bounds.checkRange (nRows dst, dst_row, height);
      Bounds.checkRange (nCols dst, dst_col, width);
      (* Within one array, a row must be read before it is overwritten. *)
      Unchecked.repeat (height, fn i => copyRow (if dst_row <= row then i else height - 1 - i))
    end
end

structure Array2 :> ARRAY2 where type traversal = Grid.traversal = Grid
