fun names (people : {name : string, age : int} list) : string list =
  map #age people
