fun member (x : 'a, xs : 'a list) = List.exists (fn y => y = x) xs
