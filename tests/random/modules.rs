//! Signatures, structures and functors.

use crate::generator::{Generator, Operation};
use crate::types::{ConId, Form, Ty, TyCon, join, pairs, sequence};

/// A signature with a type `t`, ways to make and print one, an exception `E`, and some values.
struct Signature {
    /// Stands for `t` in the types of the values.
    t: ConId,
    exception: Option<Ty>,
    values: Vec<(String, Ty)>,
}

/// Replaces a type constructor by a type over its parameters.
struct Realisation {
    con: ConId,
    params: Vec<Ty>,
    body: Ty,
}

impl Signature {
    fn realise(&self, realisation: &Realisation) -> Signature {
        let change = |ty: Ty| match &ty {
            Ty::Con(id, args) if *id == realisation.con => {
                realisation.body.substitute(&pairs(&realisation.params, args))
            }
            _ => ty,
        };
        let values = self.values.iter().map(|(name, ty)| (name.clone(), ty.map(&change))).collect();
        Signature { t: self.t, exception: self.exception.clone(), values }
    }
}

impl Generator {
    pub fn sealed_structure(&mut self) -> String {
        let (name, signature) = (self.name("S"), self.signature());
        let text =
            format!("structure {name} :> sig {} end =\n{}", self.specs(&signature), self.structure(&signature, "").0);
        self.open(&name, &signature);
        text
    }

    /// A functor and its applications. Its parameter also specifies a copy of some datatype.
    pub fn functor(&mut self) -> String {
        let (name, param) = (self.name("F"), self.signature());
        let own = |id: &&ConId| self.cons[**id].name.starts_with('t') && self.stands_alone(**id);
        let candidates: Vec<_> = self.visible.iter().filter(own).copied().collect();
        let original = self.rng.choice(candidates);
        let datatype = original.map(|original| self.datatype_parameter(original));
        let param_specs = self.specs(&param) + datatype.as_ref().map_or("", |datatype| &datatype.1);

        let (t, result_specs, body, result) = self.scoped(|this| {
            let t = this.open("X", &param);
            this.visible.extend(datatype.as_ref().map(|datatype| datatype.0));
            let result = this.signature();
            (t, this.specs(&result), this.structure(&result, "").0, result)
        });
        let mut lines = vec![format!("functor {name} (X : sig {param_specs} end) :> sig {result_specs} end =\n{body}")];
        for _ in 0..self.rng.u32(1..=2) {
            let replication = original.map(|id| format!("datatype d = datatype {}", self.cons[id].name));
            let (applied, (argument, body)) =
                (self.name("S"), self.structure(&param, &replication.unwrap_or_default()));
            lines.push(format!("structure {applied} = {name} ({argument})"));
            let mut result = result.realise(&Realisation { con: t, params: self.cons[t].params.clone(), body });
            if let (Some(original), Some((copy, _))) = (original, &datatype) {
                result = result.realise(&self.renaming(*copy, original));
            }
            self.open(&applied, &result);
        }
        join(lines, "\n")
    }

    /// Whether the datatype's constructors name no datatype declared with it, other than itself.
    fn stands_alone(&self, id: ConId) -> bool {
        let Form::Data(constructors) = &self.cons[id].form else { return false };
        let apart = |ty: &Ty| !matches!(ty, Ty::Con(other, _) if other.abs_diff(id) == 1);
        constructors.iter().filter_map(|constructor| constructor.1.as_ref()).all(|arg| arg.all(&apart))
    }

    /// The type `X.d` with the constructors of `original`, and its specification.
    fn datatype_parameter(&mut self, original: ConId) -> (ConId, String) {
        let con = self.cons[original].clone();
        let show = format!("({}unseen)", "fn _ => ".repeat(con.params.len()));
        let copy = self.new_con(TyCon { name: "d".into(), show, ..con.clone() });
        let rename = |ty: Ty| match ty {
            Ty::Con(id, args) if id == original => Ty::Con(copy, args),
            other => other,
        };
        let constructors = self.constructors(&Ty::con(original, con.params.clone())).into_iter();
        let constructors: Vec<_> = constructors.map(|(name, arg)| (name, arg.map(|arg| arg.map(&rename)))).collect();
        let alternatives = join(constructors.iter().map(|it| self.constructor_text(it)), " | ");
        self.cons[copy].name = "X.d".into();
        self.cons[copy].form =
            Form::Data(constructors.into_iter().map(|(name, arg)| (format!("X.{name}"), arg)).collect());
        (copy, format!(" datatype {}d = {alternatives}", sequence(&con.params, &self.cons)))
    }

    fn renaming(&self, from: ConId, to: ConId) -> Realisation {
        let params = self.cons[to].params.clone();
        Realisation { con: from, body: Ty::con(to, params.clone()), params }
    }

    fn signature(&mut self) -> Signature {
        let (params, equality) = (self.several(0..=1, |this| this.ty_var(false)), self.percent(50));
        let (form, show) = (Form::Abstract(String::new()), String::new());
        let t = self.new_con(TyCon { name: "t".into(), params, form, show, equality, first_order: false });
        let exception = self.percent(50).then(|| self.named("int", []));
        let values = self.scoped(|this| {
            this.visible.extend([t; 3]);
            this.several(1..=4, |this| (this.name("v"), Ty::arrow(this.ty(2), this.ty(2))))
        });
        Signature { t, exception, values }
    }

    fn specs(&self, signature: &Signature) -> String {
        let TyCon { params, equality, .. } = &self.cons[signature.t];
        let (keyword, t) = (if *equality { "eqtype" } else { "type" }, sequence(params, &self.cons) + "t");
        let seed = params.first().map_or("unit".into(), |param| self.text(param));
        let printer = join(params.iter().map(|param| format!("({} -> string) -> ", self.text(param))), "");
        let exception = self.constructor_text(&("E".into(), signature.exception.clone()));
        let values = signature.values.iter().map(|(name, ty)| format!("val {name} : {}", self.text(ty)));
        format!(
            "{keyword} {t} val make : {seed} -> {t} val show : {printer}{t} -> string exception {exception} {}",
            join(values, " ")
        )
    }

    /// A structure that matches `signature` and also has the declarations `extra`, and what it defines `t` as.
    fn structure(&mut self, signature: &Signature, extra: &str) -> (String, Ty) {
        let TyCon { params, equality, .. } = self.cons[signature.t].clone();
        let body = self.scoped(|this| {
            this.ty_vars.extend(params.clone());
            let int: Vec<_> = params.iter().map(|param| (param.clone(), this.named("int", []))).collect();
            this.ty_such_that(|this, ty| !equality || this.admits_equality(&ty.substitute(&int)))
        });
        let seed = params.first().map_or("()".into(), |param| self.simplest(param));
        let printer = self.printer(&body, &|ty| params.contains(ty).then(|| "s".into()));
        let mut lines = vec![
            format!("type {}t = {} {extra}", sequence(&params, &self.cons), self.text(&body)),
            format!("fun make {seed} = {}", self.simplest(&body)),
            format!("fun show {}v = {printer} v", "s ".repeat(params.len())),
            format!("exception {}", self.constructor_text(&("E".into(), signature.exception.clone()))),
        ];
        let realised = signature.realise(&Realisation { con: signature.t, params, body: body.clone() });
        self.scoped(|this| {
            this.exceptions.push(("E".into(), signature.exception.clone()));
            lines.extend(this.several(0..=3, |this| {
                this.removable(|this| match this.rng.u32(..5) {
                    0 => this.datatypes(),
                    1 => this.total_value(8),
                    2 => format!("val () = {} handle _ => ()", this.effect(4)),
                    _ => this.functions(15),
                })
            }));
            for (name, ty) in &realised.values {
                lines.push(format!("val {name} : {} = {}", this.text(ty), this.total(ty, 14)));
            }
        });
        (format!("struct\n  {}\nend", join(lines, "\n  ")), body)
    }

    /// Brings the components of the structure `name` into scope, and gives its type `t`.
    fn open(&mut self, name: &str, signature: &Signature) -> ConId {
        let con = self.cons[signature.t].clone();
        let form = Form::Abstract(format!("{name}.make {}", if con.params.is_empty() { "()" } else { "?" }));
        let t = self.new_con(TyCon { name: format!("{name}.t"), form, show: format!("{name}.show"), ..con });
        self.visible.push(t);
        self.exceptions.push((format!("{name}.E"), signature.exception.clone()));
        for (value, ty) in signature.realise(&self.renaming(signature.t, t)).values {
            let Ty::Arrow(from, to) = ty else { continue };
            let call = Operation::value(&format!("{name}.{value} ?"), (*to).clone());
            self.operations.push(Operation { holes: vec![(*from).clone()], cost: 150, ..call });
        }
        t
    }
}
