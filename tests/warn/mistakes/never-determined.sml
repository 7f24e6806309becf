val reverse = foldl op :: []
