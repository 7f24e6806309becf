//! Equality dictionaries. Every type variable and type name that admits equality has a variable in scope that holds
//! its dictionary, and the dictionary of any other type is built from those.

use rustc_hash::FxHashMap;

use super::Lowerer;
use crate::base::{IdVec, Symbol};
use crate::elab::typed::DatatypeDec;
use crate::system_f::{Dict, DictDef, DictKind, Instance, Stmt, Ty, TyFn, TyKind, TyVar, Var};

/// A dictionary of more nodes than this is given a name, so that repeating it does not repeat its parts.
const MOST_NODES: usize = 40;

#[derive(Default)]
pub struct InScope(IdVec<TyVar, Option<Var>>);

/// The dictionaries built for one use, each with its size as a tree, and the definitions that they need.
#[derive(Default)]
pub struct Built<'f> {
    done: FxHashMap<Ty, (&'f Dict<'f>, usize)>,
    /// Absent within a definition that has parameters, from which nothing can be moved out.
    defs: Option<Vec<DictDef<'f>>>,
}

impl<'f> Lowerer<'_, 'f> {
    /// Runs `build`, and puts the definitions that its dictionaries need in `out`.
    pub(super) fn with_dicts<T>(
        &mut self,
        out: &mut Vec<Stmt<'f>>,
        build: impl FnOnce(&mut Self, &mut Built<'f>) -> T,
    ) -> T {
        let mut built = Built { done: FxHashMap::default(), defs: Some(Vec::new()) };
        let result = build(self, &mut built);
        out.extend(built.defs.filter(|defs| !defs.is_empty()).map(|defs| Stmt::Dicts(self.slice(&defs))));
        result
    }

    pub(super) fn dict(&mut self, ty: Ty, built: &mut Built<'f>) -> &'f Dict<'f> {
        if let Some(&(dict, _)) = built.done.get(&ty) {
            return dict;
        }
        let mut size = 1usize;
        let mut part = |this: &mut Self, ty| {
            let dict = this.dict(ty, built);
            size = size.saturating_add(built.done[&ty].1);
            dict
        };
        let mut kind = match self.types.out.kind(ty) {
            TyKind::Var(name, ty_args) => {
                let dicts = self.each(ty_args.iter().copied(), part);
                DictKind::Instance(Instance { var: self.dict_of(name), ty_args, dicts })
            }
            TyKind::Record(fields) => DictKind::Record(self.each(fields.iter().map(|field| field.1), part)),
            TyKind::Vector(element) => DictKind::Vector(part(self, element)),
            _ => DictKind::Primitive,
        };
        if size > MOST_NODES
            && let Some(defs) = &mut built.defs
        {
            let dict_ty = self.types.out.intern(TyKind::Dict(ty));
            let var = self.temporary(dict_ty);
            defs.push(DictDef { var, ty_params: &[], dict_params: &[], body: self.alloc(Dict { kind, ty }) });
            (kind, size) = (DictKind::Instance(Instance { var, ty_args: &[], dicts: &[] }), 1);
        }
        let dict = self.alloc(Dict { kind, ty });
        built.done.insert(ty, (dict, size));
        dict
    }

    pub(super) fn dict_of(&mut self, name: TyVar) -> Var {
        self.dicts.0.grow_to(name).unwrap_or_else(|| panic!("`{}` has no equality", self.types.out.vars[name].name))
    }

    /// Makes the variable for the dictionary of `name`, which takes one for each of its arguments.
    pub(super) fn bind_dict(&mut self, name: TyVar) -> Var {
        let expansion = self.types.expansion(name);
        let ty = self.dict_ty(expansion);
        let var = self.named(Symbol::new(&format!("eq_{}", self.types.out.vars[name].name)), ty);
        *self.dicts.0.grow_to(name).insert(var)
    }

    fn dict_ty(&mut self, TyFn { params, body }: TyFn<'f>) -> Ty {
        let body = self.types.out.intern(TyKind::Dict(body));
        self.types.quantify(params, params, body)
    }

    pub(super) fn bind_dicts(&mut self, params: &[TyVar]) -> &'f [Var] {
        self.each(params, |this, &param| this.bind_dict(param))
    }

    /// Defines the dictionaries of a group of datatypes.
    pub(super) fn datatype_dicts(&mut self, group: &[DatatypeDec], out: &mut Vec<Stmt<'f>>) {
        let mut comparable = Vec::new();
        for datatype in group.iter().filter(|datatype| datatype.equality) {
            let name = self.types.con(datatype.tycon);
            comparable.push((self.bind_dict(name), self.var(datatype.evidence)));
        }
        let defs = self.each(comparable, |this, (var, evidence)| {
            let TyKind::Datatype { params, result, constructors } = this.types.out.kind(this.vars[evidence].ty) else {
                unreachable!("a datatype is declared with its evidence")
            };
            let (dict_params, mut built) = (this.bind_dicts(params), Built::default());
            let args = this.each(constructors, |this, it| it.arg.map(|arg| this.dict(arg, &mut built)));
            let body = this.alloc(Dict { kind: DictKind::Datatype { evidence, args }, ty: result });
            DictDef { var, ty_params: params, dict_params, body }
        });
        if !defs.is_empty() {
            out.push(Stmt::Dicts(defs));
        }
    }

    /// A variable that holds the dictionary for a type function.
    pub(super) fn function_dict(&mut self, function: TyFn<'f>, out: &mut Vec<Stmt<'f>>) -> Var {
        if let TyKind::Var(name, args) = self.types.out.kind(function.body)
            && args == self.types.as_types(function.params)
        {
            return self.dict_of(name);
        }
        let dict_params = self.bind_dicts(function.params);
        let body = match function.params {
            [] => self.with_dicts(out, |this, built| this.dict(function.body, built)),
            _ => self.dict(function.body, &mut Built::default()),
        };
        let ty = self.dict_ty(function);
        let var = self.temporary(ty);
        out.push(Stmt::Dicts(self.slice(&[DictDef { var, ty_params: function.params, dict_params, body }])));
        var
    }
}
