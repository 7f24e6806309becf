structure Export =
struct
  exception Found of int
  fun down (0, bottom) : int = bottom ()
    | down (n, bottom) = 1 + down (n - 1, bottom)
  fun guarded (0, bottom) : int = bottom ()
    | guarded (n, bottom) =
        1 + (guarded (n - 1, bottom) handle Found found => if n = 1000 then found else raise Found found)
  fun give n : int = raise Found n
  fun attempt f : string = f () handle Lua.Error problem => "caught " ^ Lua.toString problem
end
