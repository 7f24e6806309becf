//! Making templates out of environments, and fresh instances out of templates.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::Id;
use crate::elab::context::Context;
use crate::elab::env::{Constructors, Env, EnvId, Meaning, Template, ValueKind};
use crate::elab::typed::{Constructor, Datatype, Interface, Var, VarInfo, VarTy};
use crate::elab::types::{Realisation, Ty};

/// What an environment, and each of its members, counts towards the limit on the size of types, in nodes.
const ENV_SIZE: usize = 6;
const ENTRY_SIZE: usize = 2;

/// What replaces the types and variables of an environment.
pub struct Renaming {
    pub types: Realisation,
    pub vars: FxHashMap<Var, Var>,
    /// The environments before this one hold nothing to replace.
    first_env: EnvId,
    envs: FxHashMap<EnvId, EnvId>,
}

impl Renaming {
    pub fn from_env(first_env: EnvId) -> Self {
        Self { types: Realisation::default(), vars: FxHashMap::default(), first_env, envs: FxHashMap::default() }
    }
}

impl Default for Renaming {
    fn default() -> Self {
        Self::from_env(EnvId::from_index(0))
    }
}

/// How many type names and variables the file had made when a phrase began.
#[derive(Clone, Copy)]
pub struct Start {
    pub tycons: usize,
    pub vars: usize,
}

impl Meaning {
    /// The variable that stands for this at run time.
    pub(super) fn var_mut(&mut self) -> Option<&mut Var> {
        match self {
            Meaning::Value(value) => match &mut value.kind {
                ValueKind::Var(var)
                | ValueKind::Constructor(Constructor::Exception(var) | Constructor::Data { evidence: var, .. }) => {
                    Some(var)
                }
                _ => None,
            },
            Meaning::Type(structure) => match &mut structure.constructors {
                Constructors::Datatype(evidence) => Some(evidence),
                _ => None,
            },
            _ => None,
        }
    }
}

impl<'e> Context<'_, 'e> {
    pub(super) fn start(&self) -> Start {
        Start { tycons: self.tycons.len(), vars: self.vars.len() }
    }

    /// A copy of a template with fresh types and variables of its own, and others replaced as `renaming` says.
    pub(super) fn instantiate(&mut self, template: Template<'e>, mut renaming: Renaming) -> Template<'e> {
        let start = self.start();
        if self.types.is_exhausted() {
            let env = self.damaged_env();
            return self.template_since(start, env);
        }
        for &tycon in template.own.types {
            let info = self.types.cons[tycon];
            renaming.types.include(self.types, tycon);
            if info.definition.is_none() {
                let fresh = self.new_tycon(info);
                let tyfn = self.types.tycon_fn(fresh);
                renaming.types.insert(self.types, tycon, tyfn);
            }
        }
        for &var in template.own.vars {
            let VarInfo { name, ty } = self.tables.vars[var];
            let ty = self.realise_var_ty(ty, &mut renaming.types);
            renaming.vars.insert(var, self.new_var(name, ty));
        }
        let env = self.rename_env(template.env, &mut renaming);
        self.template_since(start, env)
    }

    /// The template that owns all the types and variables made since `start`.
    pub(super) fn template_since(&mut self, start: Start, env: EnvId) -> Template<'e> {
        let types = self.arena.alloc_slice_copy(&self.tycons[start.tycons..]);
        Template { own: Interface { types, vars: self.arena.alloc_slice_copy(&self.vars[start.vars..]) }, env }
    }

    fn realise_var_ty(&mut self, ty: VarTy<'e>, realisation: &mut Realisation) -> VarTy<'e> {
        let arena = self.arena;
        let mut realise = |ty| self.types.realise(ty, realisation);
        match ty {
            VarTy::Value(mut scheme) => {
                scheme.body = realise(scheme.body);
                VarTy::Value(scheme)
            }
            VarTy::ExnTag(arg) => VarTy::ExnTag(arg.map(realise)),
            VarTy::Datatype(&Datatype { params, result, constructors }) => {
                let result = realise(result);
                let constructors = constructors.iter().map(|&(name, arg)| (name, arg.map(&mut realise)));
                let constructors = arena.alloc_slice_fill_iter(constructors);
                VarTy::Datatype(arena.alloc(Datatype { params, result, constructors }))
            }
            VarTy::Functor => ty,
        }
    }

    pub(super) fn rename_env(&mut self, env: EnvId, renaming: &mut Renaming) -> EnvId {
        if env < renaming.first_env {
            return env;
        }
        if let Some(&renamed) = renaming.envs.get(&env) {
            return renamed;
        }
        let mut copy = Env::clone(&self.tables.envs[env]);
        self.types.spend(ENV_SIZE + ENTRY_SIZE * copy.len());
        for binding in copy.values_mut() {
            if let Some(var) = binding.meaning.var_mut() {
                *var = renaming.vars.get(var).copied().unwrap_or(*var);
            }
            match &mut binding.meaning {
                Meaning::Value(value) => value.scheme = self.types.realise_fn(value.scheme, &mut renaming.types),
                Meaning::Type(structure) => structure.tyfn = self.types.realise_fn(structure.tyfn, &mut renaming.types),
                Meaning::Structure(inner) => *inner = self.rename_env(*inner, renaming),
                _ => {}
            }
        }
        let renamed = self.new_env(copy);
        renaming.envs.insert(env, renamed);
        renamed
    }

    /// The template of a functor's result: it owns those types and variables of the body that `env` reaches.
    pub(super) fn result_template(&mut self, env: EnvId, start: Start, first_env: EnvId) -> Template<'e> {
        let (mut vars, mut tys) = (Vec::new(), Vec::<Ty>::new());
        let (mut envs, mut seen) = (vec![env], FxHashSet::default());
        while let Some(env) = envs.pop() {
            if env < first_env || !seen.insert(env) {
                continue;
            }
            for mut meaning in self.tables.envs[env].values().map(|binding| binding.meaning) {
                vars.extend(
                    meaning.var_mut().copied().filter(|var| self.vars[start.vars..].binary_search(var).is_ok()),
                );
                match meaning {
                    Meaning::Value(value) => tys.push(value.scheme.body),
                    Meaning::Type(structure) => tys.push(structure.tyfn.body),
                    Meaning::Structure(inner) => envs.push(inner),
                    _ => {}
                }
            }
        }
        vars.sort_unstable();
        vars.dedup();
        for &var in &vars {
            if let VarTy::Datatype(datatype) = self.tables.vars[var].ty {
                tys.extend(datatype.constructors.iter().filter_map(|&(_, arg)| arg));
            }
        }
        let types = self.types.mentioned(tys, &self.tycons[start.tycons..]);
        Template {
            own: Interface { types: self.arena.alloc_slice_copy(&types), vars: self.arena.alloc_slice_copy(&vars) },
            env,
        }
    }
}
