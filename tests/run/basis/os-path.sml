structure P = OS.Path
fun quoted text = "\"" ^ text ^ "\""
fun attempt f = quoted (f ()) handle P.Path => "Path" | P.InvalidArc => "InvalidArc"
fun row cells = print (String.concatWith " " cells ^ "\n")

fun describe path =
  row [ quoted path, "arcs", String.concatWith "," (map quoted (#arcs (P.fromString path)))
      , "again", attempt (fn () => P.toString (P.fromString path)), "parent", quoted (P.getParent path)
      , "dir", quoted (P.dir path), "file", quoted (P.file path), "base", quoted (P.base path)
      , "ext", getOpt (P.ext path, "-"), "canonical", quoted (P.mkCanonical path) ]
val () = app describe
  [ "", "/", "//a", "a", "/a", "a/", "a///", "a/b", "a/b/", ".", "..", "a/.", "a/..", "/..", "../../a/../b", ".login"
  , "/.login", "a.", "a.b.c", ".news/comp", "d.e/f.g" ]

val () = app (fn (path, relativeTo) => row [path, relativeTo, attempt (fn () => P.mkRelative {path = path, relativeTo = relativeTo})])
  [ ("a/b", "/c/d"), ("/", "/a/b/c"), ("/a/b/", "/a/c"), ("/a/b", "/a/c/"), ("/", "/"), ("/", "/.."), ("/a/b/../c", "/a/d")
  , ("/a/b", "/c/d"), ("/c/d/a/b", "/c/d"), ("/a", "b") ]

val () = row (map (fn pair => attempt (fn () => P.concat pair)) [("a", "b"), ("a/", "b"), ("/", "b"), ("", "b"), ("a/b", "../c"), ("a", "/b")])
val () = row (map attempt
  [ fn () => P.mkAbsolute {path = "../x", relativeTo = "/a/b"}, fn () => P.mkAbsolute {path = "x", relativeTo = "a"}
  , fn () => P.joinDirFile {dir = "/", file = "a"}, fn () => P.joinDirFile {dir = "a", file = "b/c"}
  , fn () => P.joinDirFile {dir = "a", file = ""}, fn () => P.joinBaseExt {base = "a", ext = SOME ""}
  , fn () => P.toString {isAbs = false, vol = "", arcs = ["", "a"]}, fn () => P.toString {isAbs = true, vol = "", arcs = ["a/b"]} ])
