val factorial = fn 0 => 1 | n => n * factorial (n - 1)
