//! Declarations of the Core, and whole programs.

use crate::generator::{Generator, Operation};
use crate::types::{ConId, Form, Ty, TyCon, fill, join, sequence};

/// A function of a recursive group. `call` has a hole for the counter, if there is one, and for each parameter.
struct Function {
    call: String,
    params: Vec<Ty>,
    result: Ty,
}

impl Generator {
    pub fn program(&mut self) -> String {
        let decs = self.several(10..=24, |this| {
            let known = this.operations.len();
            let dec = this.removable(|this| match this.rng.u32(..100) {
                0..20 => this.datatypes(),
                20..27 => this.exception(),
                27..42 => this.total_value(20),
                42..50 => this.sealed_structure(),
                50..56 => this.functor(),
                _ => this.functions(40),
            });
            let mut lines = vec![dec];
            for operation in this.operations.split_at(known).1.to_vec() {
                let uses = if operation.holes.is_empty() { 1..=1 } else { 1..=3 };
                lines.extend(this.several(uses, |this| this.removable(|this| this.report(&operation))));
            }
            join(lines.into_iter().filter(|line| !line.is_empty()).map(|line| line + "\n"), "")
        });
        join(decs, "")
    }

    pub fn removable(&mut self, write: impl FnOnce(&mut Self) -> String) -> String {
        let (pruned, text) = (self.next_is_pruned(), write(self));
        if pruned { String::new() } else { text }
    }

    fn report(&mut self, operation: &Operation) -> String {
        let (exp, ty) = self.use_of(operation, 12);
        format!("val () = say (attempt (fn () => {} {exp}))", self.show(&ty))
    }

    pub fn local_dec(&mut self, size: usize) -> String {
        self.removable(|this| match this.rng.u32(..100) {
            0..20 if size > 2 => this.functions(size * 2),
            20..25 => this.exception(),
            25..27 => this.datatypes(),
            27..42 => {
                let contents = this.ty_such_that(Self::is_first_order);
                let (initial, ty) = (this.exp(&contents, size), this.named("ref", [contents]));
                format!("val {} : {} = ref {initial}", this.variable(&ty), this.text(&ty))
            }
            roll => {
                let (subject, ty) = this.subject(size);
                format!("val {} = {subject}", this.pattern(&ty, 2, roll > 94))
            }
        })
    }

    /// An expression that raises nothing.
    pub fn total(&mut self, ty: &Ty, size: usize) -> String {
        format!("{} handle _ => {}", self.exp(ty, size), self.simplest(ty))
    }

    pub fn total_value(&mut self, size: usize) -> String {
        let ty = self.ty(3);
        let ty = if self.percent(25) { self.named("ref", [ty]) } else { ty };
        let value = self.total(&ty, size);
        format!("val {} : {} = {value}", self.pattern(&ty, 1, false), self.text(&ty))
    }

    pub fn constructor_text(&self, (name, arg): &(String, Option<Ty>)) -> String {
        arg.as_ref().map_or(name.clone(), |arg| format!("{name} of {}", self.text(arg)))
    }

    pub fn exception(&mut self) -> String {
        let name = self.name("E");
        if self.percent(15) {
            let (original, arg) = self.pick(&self.exceptions.clone());
            self.exceptions.push((format!("Alias{name}"), arg));
            return format!("exception Alias{name} = {original}");
        }
        let exn = self.named("exn", []);
        let wanted = |this: &Self, ty: &Ty| this.is_first_order(ty) && ty.all(&|part| *part != exn);
        let exception = (name, self.percent(60).then(|| self.ty_such_that(wanted)));
        self.exceptions.push(exception.clone());
        format!("exception {}", self.constructor_text(&exception))
    }

    /// One datatype or two mutually recursive ones, with their printers.
    pub fn datatypes(&mut self) -> String {
        let params = self.several(0..=2, |this| this.ty_var(false));
        let count = if self.percent(15) { 2 } else { 1 };
        let group = self.several(count..=count, |this| {
            let name = this.name("t");
            let (params, form, show) = (params.clone(), Form::Data(vec![]), format!("show_{name}"));
            this.new_con(TyCon { name, params, form, show, equality: true, first_order: true })
        });
        let outer = std::mem::replace(&mut self.ty_vars, params.clone());
        let constructors: Vec<_> = group.iter().map(|_| self.datatype_constructors(&group, &params)).collect();
        self.ty_vars = outer;

        let int = self.named("int", []);
        let args = constructors.iter().flatten().filter_map(|constructor| constructor.1.as_ref());
        let args: Vec<_> =
            args.map(|arg| arg.substitute(&params.iter().map(|p| (p.clone(), int.clone())).collect())).collect();
        let equality = args.iter().all(|arg| self.admits_equality(arg));
        let first_order = args.iter().all(|arg| self.is_first_order(arg));
        let (mut binds, mut printers) = (vec![], vec![]);
        for (&id, constructors) in group.iter().zip(constructors) {
            let alternatives = join(constructors.iter().map(|it| self.constructor_text(it)), " | ");
            binds.push(format!("{}{} = {alternatives}", sequence(&params, &self.cons), self.cons[id].name));
            printers.push(self.datatype_printer(id, &group, &constructors));
            self.cons[id] = TyCon { form: Form::Data(constructors), equality, first_order, ..self.cons[id].clone() };
        }
        self.visible.extend(group);
        format!("datatype {} fun {}", join(binds, " and "), join(printers, " and "))
    }

    fn datatype_constructors(&mut self, group: &[ConId], params: &[Ty]) -> Vec<(String, Option<Ty>)> {
        // How many constructors of each sort: with no argument, with one that is not recursive, and recursive.
        let shapes =
            [(3, 0, 0), (1, 0, 0), (0, 1, 0), (0, 1, 0), (1, 1, 0), (1, 1, 0), (1, 0, 1), (0, 2, 0), (0, 1, 1)];
        let any = (self.rng.usize(..5), self.rng.usize(1..4), self.rng.usize(..3));
        let (nullary, plain, recursive) = if self.percent(70) { self.pick(&shapes) } else { any };
        let mut args = vec![None; nullary];
        args.extend(self.several(plain..=plain, |this| Some(this.ty(2))));
        args.extend(self.several(recursive..=recursive, |this| {
            let nested = this.percent(15);
            let args = params.iter().map(|it| if nested { Ty::tuple([it.clone(), it.clone()]) } else { it.clone() });
            let itself = Ty::con(this.pick(group), args);
            Some(match this.rng.u32(..7) {
                0 => itself,
                1 => this.named("list", [itself]),
                2 => Ty::tuple([this.ty(1), this.named("option", [itself])]),
                3 => Ty::tuple([itself.clone(), this.ty(1), itself]),
                4 => Ty::tuple([itself, this.ty(1)]),
                _ => Ty::tuple([this.ty(2), itself]),
            })
        }));
        let mut name = || {
            let prefix = self.pick(&["A", "B", "C"]);
            self.name(prefix)
        };
        args.into_iter().map(|arg| (name(), arg)).collect()
    }

    fn datatype_printer(&self, id: ConId, group: &[ConId], constructors: &[(String, Option<Ty>)]) -> String {
        let TyCon { params, show, .. } = &self.cons[id];
        let special = |ty: &Ty| match ty {
            // Printing a nested datatype would take polymorphic recursion.
            Ty::Con(id, args) if group.contains(id) && **args != **params => Some("unseen".into()),
            _ => params.iter().position(|param| param == ty).map(|index| format!("s{index}")),
        };
        let rules = constructors.iter().map(|(name, arg)| match arg {
            Some(arg) => format!("{name} a => group [\"{name}\", {} a]", self.printer(arg, &special)),
            None => format!("{name} => \"{name}\""),
        });
        let printers = join((0..params.len()).map(|index| format!(" s{index}")), "");
        format!("{show}{printers} v = case v of {}", join(rules, " | "))
    }

    /// A function, or a group of recursive ones, perhaps polymorphic.
    pub fn functions(&mut self, size: usize) -> String {
        let count = self.pick(&[0, 0, 0, 1, 1, 2]);
        let ty_vars = self.several(count..=count, |this| {
            let equality = this.percent(30);
            this.ty_var(equality)
        });
        let (calls, members) = self.pick(&[(0, 1), (0, 1), (1, 1), (1, 1), (2, 1), (1, 2), (1, 3)]);
        let cost = self.cost;
        let (group, binds) = self.repeated(1 + 4 * calls * calls, |this| {
            this.ty_vars.extend(ty_vars.clone());
            let result = this.ty(2);
            let result = if this.percent(20) { this.named("list", [result]) } else { result };
            let group = this.several(members..=members, |this| this.function_head(&ty_vars, &result, calls > 0));
            let binds =
                group.iter().map(|function| this.clauses(function, &group, ty_vars.len(), calls, size / members));
            let binds = join(binds, " and ");
            (group, binds)
        });
        let cost = (std::mem::replace(&mut self.cost, cost) - cost) / self.repeats;
        for Function { call, params, result } in group {
            let counter = self.pick(&["2", "4", "hide 0", "hide 3", "hide 4"]);
            let template = if calls > 0 { call.replacen('?', &format!("({counter})"), 1) } else { call };
            let mut operation = Operation { template, params: ty_vars.clone(), holes: params, result, cost };
            self.operations.push(operation.clone());
            // A curried function may also be applied in part.
            if let Some(template) = operation.template.strip_suffix(" ?")
                && let Some(last) = operation.holes.pop()
            {
                let (template, result) = (format!("({template})"), Ty::arrow(last, operation.result));
                self.operations.push(Operation { template, result, ..operation });
            }
        }
        format!("fun {}{binds}", sequence(&ty_vars, &self.cons))
    }

    fn function_head(&mut self, ty_vars: &[Ty], result: &Ty, counts: bool) -> Function {
        let mut params = ty_vars.to_vec();
        params.extend(self.several(1..=3, |this| if this.percent(25) { result.clone() } else { this.ty(2) }));
        let (name, holes) = (self.name("f"), vec!["?"; params.len() + usize::from(counts)]);
        let call = if self.percent(50) { holes.join(" ") } else { format!("({})", holes.join(", ")) };
        Function { call: format!("{name} {call}"), params, result: result.clone() }
    }

    /// The first `witnesses` parameters give a value of each type variable. Each clause makes at most so many `calls`.
    fn clauses(
        &mut self,
        function: &Function,
        group: &[Function],
        witnesses: usize,
        calls: usize,
        size: usize,
    ) -> String {
        let count = self.rng.usize(1..=3) + usize::from(calls > 0);
        let clauses = (0..count).map(|index| {
            self.scoped(|this| {
                let (is_base, mut patterns) = (calls > 0 && index == 0, vec![]);
                if is_base {
                    patterns.push("0".into());
                } else if calls > 0 {
                    let counter = this.variable(&this.named("int", []));
                    this.recursive_calls = this.several(calls..=calls, |this| {
                        let callee = &group[this.rng.usize(..group.len())];
                        let call = callee.call.replacen('?', &format!("({counter} - 1)"), 1);
                        Operation { holes: callee.params.clone(), ..Operation::value(&call, callee.result.clone()) }
                    });
                    patterns.push(format!("({counter} : int)"));
                }
                for (position, ty) in function.params.iter().enumerate() {
                    let refutable = !is_base && index + 1 < count && this.percent(60);
                    let witness = if position < witnesses { this.simplest(ty) + " as " } else { String::new() };
                    patterns.push(format!("(({witness}{}) : {})", this.pattern(ty, 3, refutable), this.text(ty)));
                }
                let (head, body) = (fill(&function.call, patterns), this.exp(&function.result, size / count));
                this.recursive_calls.clear();
                format!("{} : {} = {body}", &head[1..head.len() - 1], this.text(&function.result))
            })
        });
        join(clauses, "\n  | ")
    }
}
