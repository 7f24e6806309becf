val add = _prim "Add"
