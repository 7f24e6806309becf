//! Expressions in the shapes that the optimiser looks for, which chance alone would seldom write.

use crate::generator::{Generator, Operation};
use crate::types::{Ty, record};

impl Generator {
    /// A loop of a few steps from any integer, so that its counter may come to either end of the range.
    pub fn counted_loop(&mut self, ty: &Ty, size: usize) -> String {
        let int = self.named("int", []);
        let (start, initial, steps) = (self.exp(&int, size / 4), self.exp(ty, size / 4), self.rng.u32(..4));
        let (sign, done) = self.pick(&[("+", ">="), ("+", ">"), ("-", "<="), ("-", "<")]);
        let (stride, text, name) = (self.pick(&[1, 1, 2]), self.text(ty), self.name("loop"));
        let head = format!("val {name}From : int = {start} val {name}To = {name}From {sign} {steps}");
        self.repeated(4, |this| {
            let (counter, state) = (this.variable(&int), this.variable(ty));
            let (body, next) = (this.exp(ty, size / 2), format!("{counter} {sign} {stride}"));
            if this.percent(25) {
                return format!(
                    "(let {head} val (i, s) = (ref {name}From, ref ({initial} : {text})) in while not (!i {done} \
                     {name}To) do let val ({counter}, {state}) = (!i, !s) in s := {body}; i := {next} end; !s end)"
                );
            }
            format!(
                "(let {head} fun {name} ({counter} : int, {state} : {text}) = if {counter} {done} {name}To then \
                 {state} else {name} ({next}, {body}) in {name} ({name}From, {initial}) end)"
            )
        })
    }

    /// Arithmetic under a comparison that nearly or just proves it safe.
    pub fn range_test(&mut self, ty: &Ty, size: usize) -> String {
        let int = self.named("int", []);
        let value = self.exp(&int, size / 3);
        let [bound, operand] = [(); 2].map(|()| self.construct(&int, 0));
        let (test, operator) =
            (self.pick(&["<", "<=", ">", ">=", "=", "<>"]), self.pick(&["+", "-", "*", "div", "mod"]));
        let tested = self.variable(&int);
        let [then, otherwise] = [(); 2].map(|()| {
            self.scoped(|this| {
                let result = this.variable(&int);
                let rest = this.exp(ty, size / 3);
                format!("let val {result} = {tested} {operator} {operand} in say (Int.toString {result}); {rest} end")
            })
        });
        format!("(let val {tested} : int = {value} in if {tested} {test} {bound} then {then} else {otherwise} end)")
    }

    /// A local exception that is raised nearby, perhaps from a function, and handled at once.
    pub fn early_exit(&mut self, ty: &Ty, size: usize) -> String {
        let (name, payload) = (self.name("Exit"), self.ty_such_that(Self::is_first_order));
        let body = self.scoped(|this| {
            for result in [ty.clone(), ty.clone(), this.named("int", []), Ty::tuple([])] {
                let holes = vec![this.named("bool", []), payload.clone(), result.clone()];
                this.operations
                    .push(Operation { holes, ..Operation::value(&format!("if ? then raise {name} ? else ?"), result) });
            }
            let helper = if this.percent(50) { this.functions(size) } else { String::new() };
            let ((subject, subject_ty), rest) = (this.subject(size / 3), this.percent(50));
            let bound = this.variable(&subject_ty);
            let result = if rest { this.exp(ty, size / 2) } else { this.counted_loop(ty, size) };
            format!("let {helper} val {bound} = {subject} in {result} end")
        });
        let (text, caught) = (self.text(&payload), self.variable(&payload));
        format!("(let exception {name} of {text} in {body} handle {name} {caught} => {} end)", self.exp(ty, size / 4))
    }

    /// Closures that are made in a loop, share a cell, and are called only after the loop.
    pub fn delayed_closures(&mut self, ty: &Ty, size: usize) -> String {
        let (int, result, name) = (self.named("int", []), self.ty(1), self.name("make"));
        let (start, cell) = (self.exp(&int, 2), self.variable(&self.named("ref", [int.clone()])));
        let function = self.repeated(3, |this| {
            let (counter, own) = (this.variable(&int), this.variable(&this.named("ref", [int.clone()])));
            let (effect, delayed, body) = (this.effect(size / 4), this.effect(size / 4), this.exp(&result, size / 4));
            format!(
                "fun {name} (0 : int, made) = made | {name} ({counter}, made) = let val {own} = ref {counter} in \
                 {effect}; {name} ({counter} - 1, (fn () => ({delayed}; ({counter}, !{own}, {body}))) :: made) end"
            )
        });
        let results = self.named("list", [Ty::tuple([int.clone(), int, result])]);
        let (show, rest) = (self.show(&results), self.exp(ty, size / 4));
        format!(
            "(let val {cell} : int ref = ref {start} {function} in say ({show} (map (fn f => f ()) ({name} (3, [])))); {rest} end)"
        )
    }

    /// A walk over an array whose bounds are right, or nearly so.
    pub fn array_sweep(&mut self, ty: &Ty, size: usize) -> String {
        let (int, element, name) = (self.named("int", []), self.ty_such_that(Self::is_first_order), self.name("sweep"));
        let array_ty = self.named("array", [element.clone()]);
        let (initial, first, array) = (self.exp(&array_ty, size / 4), self.exp(ty, size / 4), self.variable(&array_ty));
        let (slack, offset) = (self.pick(&["", "", " - 1", " + 1"]), self.pick(&["", "", "", " + 1", " - 1"]));
        let end = format!("Array.length {array}{slack}");
        let (start, more, sign) = match self.rng.u32(..4) {
            0 => (end, self.pick(&[">= 0", "> 0", ">= ~1"]).into(), "-"),
            1 => (self.pick(&["0", "1"]).into(), format!("<= {end}"), "+"),
            _ => (self.pick(&["0", "0", "1", "~1"]).into(), format!("< {end}"), "+"),
        };
        let (array_text, text) = (self.text(&array_ty), self.text(ty));
        self.repeated(5, |this| {
            let (index, state, read) = (this.variable(&int), this.variable(ty), this.variable(&element));
            let (written, next) = (this.exp(&element, size / 4), this.exp(ty, size / 4));
            format!(
                "(let val {array} : {array_text} = {initial} fun {name} ({index} : int, {state} : {text}) = if {index} \
                 {more} then let val {read} = Array.sub ({array}, {index}{offset}) in Array.update ({array}, {index}, \
                 {written}); {name} ({index} {sign} 1, {next}) end else {state} in {name} ({start}, {first}) end)"
            )
        })
    }

    /// A function that builds a list as it recurs on another, with effects before and between the elements.
    pub fn list_builder(&mut self, ty: &Ty, size: usize) -> String {
        let (from, to, name) = (self.ty(1), self.ty(1), self.name("build"));
        let [source, target] = [&from, &to].map(|element| self.named("list", [element.clone()]));
        let (input, base) = (self.exp(&source, size / 4), self.exp(&target, 2));
        let clause = self.repeated(6, |this| {
            let head = this.variable(&from);
            let [test, a, b] = [&this.named("bool", []), &to, &to].map(|ty| this.exp(ty, size / 5));
            let rest = format!("{name} rest");
            let body = match this.rng.u32(..5) {
                0 => format!("{a} :: {rest}"),
                1 => format!("if {test} then {a} :: {b} :: {rest} else {rest}"),
                2 => format!("if {test} then {a} :: {rest} else [{b}]"),
                3 => format!("let val others = {rest} in {a} :: others end"),
                _ => format!("{a} :: {rest} handle Overflow => [{b}]"),
            };
            format!("{name} ({head} :: rest) = {body}")
        });
        let [first, second] = [(); 2].map(|()| self.exp(&from, 1));
        let (types, show, built) =
            ([&source, &target].map(|ty| self.text(ty)), self.show(&target), self.variable(&target));
        format!(
            "(let fun {name} ([] : {}) : {} = {base} | {clause} val {built} = {name} ({first} :: {second} :: first \
             {input}) in say ({show} {built}); {} end)",
            types[0],
            types[1],
            self.exp(ty, size / 4)
        )
    }

    /// A list that is gathered and then reversed, and is sometimes also kept where the reversal must not show.
    pub fn accumulator(&mut self, ty: &Ty, size: usize) -> String {
        let (int, element, name) =
            (self.named("int", []), self.ty_such_that(Self::is_first_order), self.name("gather"));
        let list = self.named("list", [element.clone()]);
        let (text, show, given) = (self.text(&list), self.show(&list), self.exp(&list, 2));
        let start = self.pick(&["[], []", "[], []", "[], []", "given, []", "given, given", "!kept, []"]);
        let finish = self.pick(&[
            "rev a",
            "rev (rev a)",
            "List.revAppend (a, b)",
            "List.revAppend (a, rev b)",
            "rev a @ rev b",
            "rev a @ a",
            "List.revAppend (a, a)",
            "(case a of [] => b | _ :: rest => rev rest)",
            "(case a of [] => b | _ :: rest => rev rest @ a)",
            "let val later = fn () => rev a in later () @ later () end",
            "foldl (fn (_, sum) => List.revAppend (a, sum)) b given",
            "(kept := (if null b then a else []); rev a)",
            "((kept := rev a; if null b then raise Div else b) handle Div => a)",
        ]);
        let (counter, step) = self.repeated(4, |this| {
            let counter = this.variable(&int);
            let [test, x] = [&this.named("bool", []), &element].map(|ty| this.exp(ty, size / 4));
            let [then, otherwise] = [(); 2].map(|()| {
                let usual = ["? :: a, b", "? :: a, b", "a, ? :: b", "? :: b, a", "? :: rev a, b", "? :: a, b"];
                let sharing = ["? :: a, a", "(kept := a; ? :: a), b", "? :: !kept, b", "? :: given, b"];
                let args = if this.percent(85) { this.pick(&usual) } else { this.pick(&sharing) };
                format!("{name} ({counter} - 1, {})", args.replace('?', &x))
            });
            (counter, format!("if {test} then {then} else {otherwise}"))
        });
        format!(
            "(let val (given : {text}, kept : {text} ref) = ({given}, ref []) fun {name} (0 : int, a : {text}, b : \
             {text}) = {finish} | {name} ({counter}, a, b) = {step} in app (fn n => say ({show} ({name} (n, \
             {start})))) [4, 3]; say ({show} (given @ !kept)); {} end)",
            self.exp(ty, size / 4)
        )
    }

    /// A record too wide to be unboxed by its type, which a loop and a function make anew at each step.
    pub fn state_record(&mut self, ty: &Ty, size: usize) -> String {
        let (int, name) = (self.named("int", []), self.name("run"));
        let fields = ["p", "q", "r", "s"].map(|label| (label.to_owned(), self.ty_such_that(Self::is_first_order)));
        let state = Ty::Record(fields.clone().into());
        let (text, first) = (self.text(&state), self.exp(&state, size / 5));
        let [step, other] = [(); 2].map(|()| {
            self.repeated(4, |this| {
                let old = this.variable(&state);
                let parts = fields.iter().map(|(label, ty)| match this.percent(50) {
                    true => this.exp(ty, size / 10),
                    false => format!("#{label} {old}"),
                });
                let (new, test) = (record(&fields, parts), this.exp(&this.named("bool", []), 2));
                let unchanged = this.pick(&[&new, &old, &old, &this.simplest(&state)]).clone();
                format!("(fn ({old} : {text}) => if {test} then {new} else {unchanged})")
            })
        });
        let next = self.pick(&[
            "step s",
            "step (other s)",
            "if n mod 2 = 0 then step s else other s",
            "foldl (fn (_, s) => step s) s [n, n]",
        ]);
        let (label, field) = self.pick(&fields);
        let (part, shown) = if self.percent(60) { (format!("#{label}"), field) } else { (String::new(), state) };
        let (show, turns) = (self.show(&shown), self.exp(&int, 2));
        format!(
            "(let val (step, other) = ({step}, {other}) fun {name} (0 : int, s : {text}) = s | {name} (n, s) = \
             {name} (n - 1, {next}) in say ({show} ({part} ({name} ({turns} mod 4, step {first})))); {} end)",
            self.exp(ty, size / 4)
        )
    }

    /// Reads and writes around the ends of a sequence, under a handler for those that miss.
    pub fn guarded_index(&mut self, ty: &Ty, size: usize) -> String {
        let (int, element) = (self.named("int", []), self.ty_such_that(Self::is_first_order));
        let (items, show) = (self.exp(&self.named("list", [element.clone()]), size / 4), self.show(&element));
        let caught = self.pick(&["Subscript", "Subscript", "_", "Chr", "Overflow", "e as Subscript", "Size"]);
        let access = self.pick(&[
            "Array.sub (array, ?)",
            "Vector.sub (Array.vector array, ?)",
            "List.nth (items, ?)",
            "(Array.update (array, ?, hd items); hd items)",
            "(ignore (String.sub (\"abc\", ?)); hd items)",
            "(ignore (chr (? + 254)); hd items)",
        ]);
        let attempt = self.repeated(5, |this| {
            let index = this.variable(&int);
            let position = if this.percent(70) { index.clone() } else { this.exp(&int, size / 4) };
            format!(
                "fn {index} : int => say ({show} ({} handle {caught} => {}))",
                access.replace('?', &position),
                this.exp(&element, size / 4)
            )
        });
        format!(
            "(let val items = first {items} val array = Array.fromList items in app ({attempt}) [0, 1, 3, ~1, 4]; {} \
             end)",
            self.exp(ty, size / 4)
        )
    }

    /// A loop over a matrix, which may also replace the rows that it reads.
    pub fn matrix_sweep(&mut self, ty: &Ty, size: usize) -> String {
        let (int, name) = (self.named("int", []), self.name("sweep"));
        let row = self.exp(&int, 2);
        let (column, steps) = self.repeated(4, |this| {
            let column = this.variable(&int);
            let steps = this.several(1..=3, |this| {
                let step = this.pick(&[
                    "set (row, ?, get (row, ?) + get (0, 0) mod 5)",
                    "set (1, ?, Int.min (get (row, ?), get (2, ?)))",
                    "set (row, 0, ?)",
                    "total := !total + get (row, ?) * get (?, row) mod 7",
                    "let val old = !total in total := get (row, ?); set (2, ?, old) end",
                    "Array.update (rows, ? mod 3, Array.sub (rows, 2))",
                    "Array.update (rows, row, if ? = 1 then spare else Array.sub (rows, row))",
                ]);
                step.replace('?', &column)
            });
            (column, steps.join("; "))
        });
        format!(
            "(let val rows = Array.tabulate (3, fn i => Array.tabulate (3, fn j => 3 * i + j)) val (spare, total, \
             row) = (Array.array (3, 9), ref 0, {row} mod 3) fun get (i, j) = Array.sub (Array.sub (rows, i), j) fun \
             set (i, j, x : int) = Array.update (Array.sub (rows, i), j, x) fun {name} ({column} : int) = if \
             {column} >= Array.length rows then () else ({steps}; {name} ({column} + 1)) in {name} 0; say (showArray \
             (showArray Int.toString) rows ^ Int.toString (!total)); {} end)",
            self.exp(ty, size / 4)
        )
    }
}
