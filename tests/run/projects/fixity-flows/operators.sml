infix 1 |>
fun x |> f = f x
