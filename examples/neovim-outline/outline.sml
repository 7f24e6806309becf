(* A Neovim plugin, whose command :Outline [depth] lists a buffer's Markdown headings in the quickfix list.
   Build it with: mkdir -p lua && smlua build --lib --target luajit outline.sml -o lua/outline.lua *)
structure Vim =
struct
  val currentBuffer : unit -> int = Lua.import "vim.api.nvim_get_current_buf"
  val lines : int * int * int * bool -> string list = Lua.import "vim.api.nvim_buf_get_lines"
  val setQuickfix : {bufnr : int, lnum : int, text : string} list -> unit = Lua.import "vim.fn.setqflist"
  val command : string * ({args : string} -> unit) * {nargs : string, desc : string} -> unit =
    Lua.import "vim.api.nvim_create_user_command"
end

structure Export =
struct
  fun headings buffer =
    let
      fun scan ([], _) = []
        | scan (line :: rest, number) =
            case Lua.Pattern.match "^(#+)%s+(.+)" line of
              SOME (marks, title : string) =>
                {line = number, level = size marks, title = title} :: scan (rest, number + 1)
            | NONE => scan (rest, number + 1)
    in scan (Vim.lines (buffer, 0, ~1, false), 1) end

  fun setup (options : {indent : string option} option) =
    let
      val indent = getOpt (Option.mapPartial #indent options, "  ")
      fun outline {args} =
        let
          val (buffer, depth) = (Vim.currentBuffer (), getOpt (Int.fromString args, 6))
          fun item {line, level, title} =
            {bufnr = buffer, lnum = line, text = concat (List.tabulate (level - 1, fn _ => indent)) ^ title}
        in Vim.setQuickfix (map item (List.filter (fn {level, ...} => level <= depth) (headings buffer))) end
    in Vim.command ("Outline", outline, {nargs = "?", desc = "List the headings"}) end
end
