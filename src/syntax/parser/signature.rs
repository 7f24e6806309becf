//! Signatures and specifications.

use super::{Parse, Parser};
use crate::base::Feature;
use crate::syntax::ast::{LongId, SigBind, SigExp, SigExpKind, Spec, TypeDesc, ValDesc, WhereType};
use crate::syntax::token::{Reserved, Token};

impl<'a> Parser<'a, '_> {
    pub(super) fn sig_bind(&mut self) -> Parse<SigBind<'a>> {
        let name = self.module_name("the name of a signature")?;
        self.expect(Reserved::Equals)?;
        Ok(SigBind { name, sig: self.sig_exp()? })
    }

    pub(super) fn sig_exp(&mut self) -> Parse<SigExp<'a>> {
        let start = self.span();
        let kind = match self.token() {
            Token::Alphanumeric(name) => SigExpKind::Var(self.take_ident(name)),
            Token::Reserved(Reserved::Sig) => self.nested(|parser| {
                parser.open();
                let specs = parser.specs();
                parser.close().map(|()| SigExpKind::Sig(specs))
            })?,
            _ => return self.expected("`sig` or the name of a signature"),
        };
        let sig = SigExp { kind, span: self.since(start) };
        let mut realisations = Vec::new();
        while self.at(Reserved::Where)
            || !realisations.is_empty() && self.at(Reserved::And) && self.reserved_at(1) == Some(Reserved::Type)
        {
            self.advance();
            self.expect(Reserved::Type)?;
            let (params, name) = (self.ty_vars()?, self.long_type_name()?);
            self.expect(Reserved::Equals)?;
            realisations.push(WhereType { params, name, ty: self.ty()? });
        }
        if realisations.is_empty() {
            return Ok(sig);
        }
        let kind = SigExpKind::Where { sig: self.alloc(sig), realisations: self.slice(&realisations) };
        Ok(SigExp { kind, span: self.since(start) })
    }

    pub(super) fn specs(&mut self) -> &'a [Spec<'a>] {
        let mut specs = Vec::new();
        loop {
            while self.eat(Reserved::Semicolon) {}
            if self.at_end_of_declarations() || self.at_module_declaration() {
                return self.slice(&specs);
            }
            specs.extend(self.or_skip(Self::spec));
        }
    }

    /// Whether a declaration follows that shows the signature to lack its `end`.
    fn at_module_declaration(&self) -> bool {
        use Reserved::*;
        match self.reserved_at(0) {
            Some(Signature | Functor) => true,
            Some(Structure) => matches!(self.reserved_at(2), Some(Equals | Seal)) && self.is_outdented(),
            _ => false,
        }
    }

    fn spec(&mut self) -> Parse<Spec<'a>> {
        use Reserved::*;
        let start = self.span();
        Ok(if self.eat(Val) {
            Spec::Val(self.separated(And, Self::val_desc)?)
        } else if self.eat(Type) {
            Spec::Type(self.separated(And, |parser| {
                let desc = parser.type_desc()?;
                Ok(TypeDesc { definition: parser.after(Equals, Self::ty)?, ..desc })
            })?)
        } else if self.eat(Eqtype) {
            Spec::Eqtype(self.separated(And, Self::type_desc)?)
        } else if self.eat(Datatype) {
            match self.replication()? {
                Some((name, original)) => Spec::Replication { name, original },
                None => Spec::Datatype(self.datatypes(Some(Feature::SigWithtype))?),
            }
        } else if self.eat(Exception) {
            Spec::Exception(self.separated(And, Self::con_bind)?)
        } else if self.eat(Structure) {
            Spec::Structure(self.separated(And, |parser| {
                let name = parser.module_name("the name of a structure")?;
                parser.expect(Colon)?;
                Ok(SigBind { name, sig: parser.sig_exp()? })
            })?)
        } else if self.eat(Include) {
            self.include_spec()?
        } else if self.eat(Sharing) {
            if self.eat(Type) {
                Spec::SharingType(self.equation(Self::long_type_name)?)
            } else {
                Spec::SharingStructure(self.equation(Self::long_module_name)?)
            }
        } else {
            let error = self.unexpected("a specification");
            let error = error.at(start, "expected a word such as `val` or `type`");
            return self.fail(match self.at(Fun) {
                true => error.help("a function is specified by its type, as in `val double : int -> int`"),
                false => error,
            });
        })
    }

    fn val_desc(&mut self) -> Parse<ValDesc<'a>> {
        let name = self.value_name("the name of a value")?;
        if !self.eat(Reserved::Colon) {
            return self.fail(self.unexpected("`:`").help("a signature gives only a type, as in `val size : int`"));
        }
        Ok(ValDesc { name, ty: self.bound_ty() })
    }

    fn type_desc(&mut self) -> Parse<TypeDesc<'a>> {
        Ok(TypeDesc { params: self.ty_vars()?, name: self.type_name()?, definition: None })
    }

    fn include_spec(&mut self) -> Parse<Spec<'a>> {
        let mut sigs = vec![self.sig_exp()?];
        if matches!(sigs[0].kind, SigExpKind::Var(_)) {
            while let Token::Alphanumeric(name) = self.token() {
                let name = self.take_ident(name);
                sigs.push(SigExp { kind: SigExpKind::Var(name), span: name.span });
            }
        }
        Ok(Spec::Include(self.slice(&sigs)))
    }

    /// Two or more names with `=` between them.
    fn equation(&mut self, name: fn(&mut Self) -> Parse<LongId<'a>>) -> Parse<&'a [LongId<'a>]> {
        match self.separated(Reserved::Equals, name)? {
            [_] => self.expected("`=`"),
            names => Ok(names),
        }
    }
}
