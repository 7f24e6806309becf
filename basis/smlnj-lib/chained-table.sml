(* The hash table behind every other: an array of chains that doubles when it holds as many keys as chains. Each table
   stores a `method` to hash and compare its keys, which is () where a functor has fixed them. *)
functor ChainedTableFn (
  type 'k key
  type 'k method
  val hash : 'k method * 'k key -> word
  val same : 'k method * 'k key * 'k key -> bool) =
struct
  datatype ('k, 'a) chain = End | Link of word * 'k key * 'a * ('k, 'a) chain

  datatype ('k, 'a) table =
    Table of {method : 'k method, missing : exn, chains : ('k, 'a) chain array ref, count : int ref}

  (* The number of chains is odd, so that every bit of a hash counts. *)
  fun emptyChains count = Array.array (count + 1 + count mod 2, End)
  fun slot (chains, code : word) : int = _prim "Convert" (code mod _prim "Convert" (Array.length chains))

  (* The size is only a hint, so a wild one is not honoured. *)
  fun make (method, size, missing) =
    let val size = if size < 6 then 6 else if size > 0x10000 then 0x10000 else size
    in Table {method = method, missing = missing, chains = ref (emptyChains size), count = ref 0} end

  fun numItems (Table {count, ...}) = !count
  fun clear (Table {chains, count, ...}) = (Array.modify (fn _ => End) (!chains); count := 0)

  fun foldChain f (initial, chain) =
    let
      fun loop (result, End) = result
        | loop (result, Link (code, key, value, rest)) = loop (f (code, key, value, result), rest)
    in loop (initial, chain) end

  fun push (chains, code, key, value) =
    let val i = slot (chains, code)
    in Unchecked.arrayUpdate (chains, i, Link (code, key, value, Unchecked.arraySub (chains, i))) end

  fun grow chains =
    let
      val larger = emptyChains (2 * Array.length chains)
      fun move (code, key, value, ()) = push (larger, code, key, value)
    in Array.app (fn chain => foldChain move ((), chain)) chains; larger end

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
          ( if !count >= Array.length (!chains) then chains := grow (!chains) else ()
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

  fun foldi f initial (Table {chains, ...}) =
    let fun visit (_, key, value, result) = f (key, value, result)
    in Array.foldl (fn (chain, result) => foldChain visit (result, chain)) initial (!chains) end

  fun mapChain f chain =
    let
      fun loop End = End
        | loop (Link (code, key, value, rest)) = Link (code, key, f (key, value), loop rest)
    in loop chain end

  fun mapi f (Table {method, missing, chains = ref chains, count = ref count}) =
    let val mapped = Array.tabulate (Array.length chains, fn i => mapChain f (Unchecked.arraySub (chains, i)))
    in Table {method = method, missing = missing, chains = ref mapped, count = ref count} end

  fun modifyi f (Table {chains, ...}) = Array.modify (mapChain f) (!chains)

  fun chainLength chain = foldChain (fn (_, _, _, count) => Unchecked.next count) (0, chain)

  fun filteri keep (Table {chains, count, ...}) =
    let
      fun loop End = End
        | loop (Link (code, key, value, rest)) =
            if keep (key, value) then Link (code, key, value, loop rest) else loop rest
      fun filterChain chain =
        let val kept = loop chain
        in count := !count - chainLength chain + chainLength kept; kept end
    in Array.modify filterChain (!chains) end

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
