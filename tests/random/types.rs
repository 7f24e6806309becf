//! The types of generated programs.

use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub enum Ty {
    /// In the program, a type variable `'a3` always has a value `w3` in scope.
    Var {
        id: usize,
        equality: bool,
    },
    Con(ConId, Rc<[Ty]>),
    Record(Rc<[(String, Ty)]>),
    Arrow(Rc<Ty>, Rc<Ty>),
}

pub type ConId = usize;

/// What type variables stand for.
pub type Subst = Vec<(Ty, Ty)>;

#[derive(Clone)]
pub struct TyCon {
    pub name: String,
    pub params: Vec<Ty>,
    pub form: Form,
    /// A function from a printer for each parameter to a printer for this type.
    pub show: String,
    pub equality: bool,
    /// Whether its values hold no function, given that its arguments hold none.
    pub first_order: bool,
}

#[derive(Clone)]
pub enum Form {
    /// Constants, the simplest first.
    Scalar(Vec<String>),
    /// The first constructor is not recursive.
    Data(Vec<(String, Option<Ty>)>),
    /// A template that makes a value from one of each parameter.
    Abstract(String),
}

impl Ty {
    pub fn con(id: ConId, args: impl IntoIterator<Item = Ty>) -> Ty {
        Ty::Con(id, args.into_iter().collect())
    }

    pub fn tuple(parts: impl IntoIterator<Item = Ty>) -> Ty {
        Ty::Record(parts.into_iter().zip(1..).map(|(ty, label)| (format!("{label}"), ty)).collect())
    }

    pub fn arrow(from: Ty, to: Ty) -> Ty {
        Ty::Arrow(from.into(), to.into())
    }

    pub fn parts(&self) -> Vec<&Ty> {
        match self {
            Ty::Var { .. } => vec![],
            Ty::Con(_, args) => args.iter().collect(),
            Ty::Record(fields) => fields.iter().map(|field| &field.1).collect(),
            Ty::Arrow(from, to) => vec![from, to],
        }
    }

    pub fn all(&self, holds: &impl Fn(&Ty) -> bool) -> bool {
        holds(self) && self.parts().iter().all(|part| part.all(holds))
    }

    /// Applies `change` to every node, from the leaves up.
    pub fn map(&self, change: &impl Fn(Ty) -> Ty) -> Ty {
        change(match self {
            Ty::Var { .. } => self.clone(),
            Ty::Con(id, args) => Ty::con(*id, args.iter().map(|arg| arg.map(change))),
            Ty::Record(fields) => {
                Ty::Record(fields.iter().map(|(label, ty)| (label.clone(), ty.map(change))).collect())
            }
            Ty::Arrow(from, to) => Ty::arrow(from.map(change), to.map(change)),
        })
    }

    pub fn substitute(&self, subst: &Subst) -> Ty {
        self.map(&|ty| subst.iter().find(|entry| entry.0 == ty).map_or(ty, |entry| entry.1.clone()))
    }

    /// Extends `subst`, for the variables in `params`, so that it turns `self` into `target`.
    pub fn matches(&self, target: &Ty, params: &[Ty], subst: &mut Subst) -> bool {
        if params.contains(self) {
            if let Some(entry) = subst.iter().find(|entry| entry.0 == *self) {
                return entry.1 == *target;
            }
            subst.push((self.clone(), target.clone()));
            return true;
        }
        let same_head = match (self, target) {
            (Ty::Con(a, _), Ty::Con(b, _)) => a == b,
            (Ty::Record(a), Ty::Record(b)) => a.iter().map(|field| &field.0).eq(b.iter().map(|field| &field.0)),
            (Ty::Arrow(..), Ty::Arrow(..)) => true,
            _ => self == target,
        };
        same_head && self.parts().iter().zip(target.parts()).all(|(part, target)| part.matches(target, params, subst))
    }

    pub fn size(&self) -> usize {
        1 + self.parts().iter().map(|part| part.size()).sum::<usize>()
    }

    pub fn text(&self, cons: &[TyCon]) -> String {
        match self {
            Ty::Var { id, equality } => format!("{}a{id}", if *equality { "''" } else { "'" }),
            Ty::Con(id, args) => sequence(args, cons) + &cons[*id].name,
            Ty::Record(fields) if fields.is_empty() => "unit".into(),
            Ty::Record(fields) if is_tuple(fields) => {
                format!("({})", join(fields.iter().map(|field| field.1.text(cons)), " * "))
            }
            Ty::Record(fields) => {
                format!("{{{}}}", join(fields.iter().map(|(label, ty)| format!("{label} : {}", ty.text(cons))), ", "))
            }
            Ty::Arrow(from, to) => format!("({} -> {})", from.text(cons), to.text(cons)),
        }
    }
}

/// The arguments or parameters that stand before a name.
pub fn sequence(tys: &[Ty], cons: &[TyCon]) -> String {
    if tys.is_empty() { String::new() } else { format!("({}) ", join(tys.iter().map(|ty| ty.text(cons)), ", ")) }
}

pub fn pairs(params: &[Ty], args: &[Ty]) -> Subst {
    params.iter().cloned().zip(args.iter().cloned()).collect()
}

fn is_tuple(fields: &[(String, Ty)]) -> bool {
    fields.len() != 1 && fields.first().is_none_or(|field| field.0 == "1")
}

/// A record expression or pattern with these parts, in this order unless it is a tuple.
pub fn record(fields: &[(String, Ty)], parts: impl IntoIterator<Item = String>) -> String {
    if is_tuple(fields) {
        return format!("({})", join(parts, ", "));
    }
    format!("{{{}}}", join(fields.iter().zip(parts).map(|(field, part)| format!("{} = {part}", field.0)), ", "))
}

pub fn join(items: impl IntoIterator<Item = String>, separator: &str) -> String {
    items.into_iter().collect::<Vec<_>>().join(separator)
}

/// Puts the `parts` in the holes of `template`, each of which is written `?`.
pub fn fill(template: &str, parts: impl IntoIterator<Item = String>) -> String {
    let mut parts = parts.into_iter();
    format!("({})", join(template.split('?').map(|text| text.to_owned() + &parts.next().unwrap_or_default()), ""))
}
