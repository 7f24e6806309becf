(* The numbers of chains that a table may have. Each is the prime nearest to a power of two times the golden ratio, so
   that keys which differ only in their high bits, or which pack two numbers, still spread evenly. *)
structure ChainCounts : sig val atLeast : int -> int end =
struct
  val primes =
    [13, 23, 53, 103, 211, 409, 827, 1657, 3313, 6619, 13259, 26513, 53017, 106033, 212081, 424157, 848321, 1696649,
     3393239, 6786529, 13573039, 27146107, 54292211, 108584407, 217168859, 434337691]

  fun atLeast count = getOpt (List.find (fn prime => prime >= count) primes, count)
end

(* The hash table behind every other: an array of chains that grows fourfold when it holds as many keys as chains. Each
   table stores a `method` to hash and compare its keys, which is () where a functor has fixed them. *)
functor ChainedTableFn (
  type 'k key
  type 'k method
  val hash : 'k method * 'k key -> word
  val same : 'k method * 'k key * 'k key -> bool) =
struct
  datatype ('k, 'a) chain = End | Link of word * 'k key * 'a * ('k, 'a) chain

  datatype ('k, 'a) table =
    Table of {method : 'k method, missing : exn, chains : ('k, 'a) chain array ref, count : int ref}

  fun emptyChains count = Table.generate (ChainCounts.atLeast count, fn _ => End)
  fun slot (chains, code : word) : int = _prim "Convert" (code mod _prim "Convert" (Array.length chains))

  (* The size is only a hint, so a wild one is not honoured. *)
  fun make (method, size, missing) =
    let val size = if size > 50000 then 50000 else size
    in Table {method = method, missing = missing, chains = ref (emptyChains size), count = ref 0} end

  fun numItems (Table {count, ...}) = !count
  fun clear (Table {chains, count, ...}) = (chains := emptyChains (!count); count := 0)

  fun foldChain f (initial, chain) =
    let
      fun loop (result, End) = result
        | loop (result, Link (code, key, value, rest)) = loop (f (code, key, value, result), rest)
    in loop (initial, chain) end

  fun push (chains, code, key, value) =
    let val i = slot (chains, code)
    in Unchecked.arrayUpdate (chains, i, Link (code, key, value, Unchecked.arraySub (chains, i))) end

  (* Most links end one chain and start another, and so need no copy. *)
  fun resize (chains, count) =
    let
      val target = emptyChains count
      fun move End = ()
        | move (link as Link (code, key, value, rest)) =
            let val i = slot (target, code)
            in
              case (rest, Unchecked.arraySub (target, i)) of
                (End, End) => Unchecked.arrayUpdate (target, i, link)
              | (_, chain) => (Unchecked.arrayUpdate (target, i, Link (code, key, value, chain)); move rest)
            end
    in Array.app move (!chains); chains := target end

  (* The chains for a traversal, whose time should follow the keys that there are and not those that there were. *)
  fun denseChains (Table {chains, count, ...}) =
    (if Array.length (!chains) div 16 > !count then resize (chains, 2 * !count) else (); !chains)

  fun findHashed (Table {method, chains = ref chains, ...}, code, key) =
    let
      fun loop End = NONE
        | loop (Link (c, k, value, rest)) = if c = code andalso same (method, key, k) then SOME value else loop rest
    in loop (Unchecked.arraySub (chains, slot (chains, code))) end

  (* Replaces a key's link by what `change` makes of the rest of its chain. *)
  fun relink (Table {method, chains = ref chains, ...}, code, key, change) =
    let
      val i = slot (chains, code)
      fun loop End = End
        | loop (Link (c, k, value, rest)) =
            if c = code andalso same (method, key, k) then change rest else Link (c, k, value, loop rest)
    in Unchecked.arrayUpdate (chains, i, loop (Unchecked.arraySub (chains, i))) end

  fun insertWithi combine (table as Table {method, chains, count, ...}) (key, value) =
    let val code = hash (method, key)
    in
      case findHashed (table, code, key) of
        SOME old =>
          let val value = combine (key, old, value)
          in relink (table, code, key, fn rest => Link (code, key, value, rest)) end
      | NONE =>
          ( if !count >= Array.length (!chains) then resize (chains, 3 * !count) else ()
          ; push (!chains, code, key, value)
          ; count := Unchecked.next (!count) )
    end

  fun find (table as Table {method, ...}) key = findHashed (table, hash (method, key), key)

  fun findAndRemove (table as Table {method, count, ...}) key =
    let
      val code = hash (method, key)
      val found = findHashed (table, code, key)
    in
      if isSome found then (relink (table, code, key, fn rest => rest); count := Unchecked.previous (!count)) else ();
      found
    end

  fun required (_, SOME value) = value
    | required (Table {missing, ...}, NONE) = raise missing

  fun foldi f initial table =
    let fun visit (_, key, value, result) = f (key, value, result)
    in Array.foldl (fn (chain, result) => foldChain visit (result, chain)) initial (denseChains table) end

  fun findKey wanted table =
    let
      val chains = denseChains table
      fun loop (i, End) =
            if i < Array.length chains then loop (Unchecked.next i, Unchecked.arraySub (chains, i)) else NONE
        | loop (i, Link (_, key, _, rest)) = if wanted key then SOME key else loop (i, rest)
    in loop (0, End) end

  fun mapChain f chain =
    let
      fun loop End = End
        | loop (Link (code, key, value, rest)) = Link (code, key, f (key, value), loop rest)
    in loop chain end

  fun mapi f (table as Table {method, missing, count = ref count, ...}) =
    let
      val chains = denseChains table
      val mapped = Table.generate (Array.length chains, fn i => mapChain f (Unchecked.arraySub (chains, i)))
    in Table {method = method, missing = missing, chains = ref mapped, count = ref count} end

  fun modifyi f table = Array.modify (mapChain f) (denseChains table)

  fun chainLength chain = foldChain (fn (_, _, _, count) => Unchecked.next count) (0, chain)

  fun filteri keep (table as Table {chains, count, ...}) =
    let
      val old = denseChains table
      val survivors = ref 0
      fun loop End = End
        | loop (Link (code, key, value, rest)) =
            if keep (key, value) then (survivors := Unchecked.next (!survivors); Link (code, key, value, loop rest))
            else loop rest
    in chains := Table.generate (Array.length old, fn i => loop (Unchecked.arraySub (old, i))); count := !survivors end

  fun bucketSizes (Table {chains, ...}) = Array.foldr (fn (chain, sizes) => chainLength chain :: sizes) [] (!chains)

  fun insert table entry = insertWithi (fn (_, _, value) => value) table entry
  fun insertWith combine table entry = insertWithi (fn (_, old, value) => combine (old, value)) table entry
  fun inDomain table key = isSome (find table key)
  fun lookup table key = required (table, find table key)
  fun remove table key = required (table, findAndRemove table key)
  fun listItems table = foldi (fn (_, value, rest) => value :: rest) [] table
  fun listItemsi table = foldi (fn (key, value, rest) => (key, value) :: rest) [] table
  fun appi f table = foldi (fn (key, value, ()) => f (key, value)) () table
  fun app f table = appi (fn (_, value) => f value) table
  fun map f table = mapi (fn (_, value) => f value) table
  fun fold f initial table = foldi (fn (_, value, result) => f (value, result)) initial table
  fun modify f table = modifyi (fn (_, value) => f value) table
  fun filter keep table = filteri (fn (_, value) => keep value) table
  fun copy table = map (fn value => value) table
end
