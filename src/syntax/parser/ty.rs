//! Types.

use super::{Parse, Parser};
use crate::base::{Feature, Span, sym};
use crate::syntax::ast::{Ident, LongId, Ty, TyKind};
use crate::syntax::token::{Reserved, Token};

impl<'a> Parser<'a, '_> {
    pub(super) fn ty(&mut self) -> Parse<Ty<'a>> {
        self.nested(|parser| {
            let domain = parser.product_ty()?;
            let Some(range) = parser.after(Reserved::Arrow, Self::ty)? else { return Ok(domain) };
            Ok(Ty { kind: TyKind::Arrow(parser.alloc(domain), range), span: domain.span.to(range.span) })
        })
    }

    /// The type that a binding or specification gives a name.
    pub(super) fn bound_ty(&mut self) -> Ty<'a> {
        self.or_placeholder(Self::ty, |span| Ty { kind: TyKind::Error, span })
    }

    fn at_star(&self) -> bool {
        matches!(self.token(), Token::Symbolic(name) if name == sym!("*"))
    }

    fn product_ty(&mut self) -> Parse<Ty<'a>> {
        let first = self.chain(Self::applied_ty)?;
        if !self.at_star() {
            return Ok(first);
        }
        let mut components = vec![first];
        while self.at_star() {
            self.advance();
            components.push(self.chain(Self::applied_ty)?);
        }
        Ok(Ty { kind: TyKind::Tuple(self.slice(&components)), span: self.since(first.span) })
    }

    fn applied_ty(&mut self) -> Parse<Ty<'a>> {
        let start = self.span();
        let mut ty = match self.token() {
            Token::TyVar(name) => Ty { kind: TyKind::Var(self.take_ident(name)), span: start },
            Token::Reserved(Reserved::LeftBrace) => Ty { kind: self.record_ty()?, span: self.since(start) },
            Token::Reserved(Reserved::LeftParen) => {
                self.open();
                let args = self.separated(Reserved::Comma, Self::ty)?;
                self.close()?;
                match args {
                    [only] => Ty { kind: only.kind, span: self.since(start) },
                    _ if self.at_type_name() => self.apply_ty(args, start)?,
                    _ => {
                        let error = self.unexpected("a type constructor");
                        return self.fail(error.help("the type of a tuple is written with `*`, as in `int * string`"));
                    }
                }
            }
            _ if self.at_type_name() => self.apply_ty(&[], start)?,
            _ => return self.expected("a type"),
        };
        while self.at_type_name() {
            self.deepen()?;
            ty = self.apply_ty(self.slice(&[ty]), start)?;
        }
        Ok(ty)
    }

    fn apply_ty(&mut self, args: &'a [Ty<'a>], start: Span) -> Parse<Ty<'a>> {
        let name = self.long_type_name()?;
        Ok(Ty { kind: TyKind::Con { args, name: self.alloc(name) }, span: self.since(start) })
    }

    fn record_ty(&mut self) -> Parse<TyKind<'a>> {
        self.open();
        let typed = |parser: &mut Self| {
            parser.expect_or_mend(
                Reserved::Colon,
                &[Reserved::Equals],
                "a record type is written `{name : string}`",
            )?;
            parser.ty()
        };
        let rows = self.rows(
            |parser, _, _| typed(parser),
            |parser, dots| {
                parser.require(Feature::RecordExtension, dots);
                typed(parser)
            },
        )?;
        Ok(TyKind::Record { fields: rows.fields, rest: rows.rest })
    }

    fn at_type_name(&self) -> bool {
        matches!(self.token(), Token::Alphanumeric(_) | Token::Symbolic(_) | Token::Long(_)) && !self.at_star()
    }

    pub(super) fn type_name(&mut self) -> Parse<Ident> {
        match self.token() {
            Token::Alphanumeric(name) | Token::Symbolic(name) if !self.at_star() => Ok(self.take_ident(name)),
            _ => self.expected_name("the name of a type"),
        }
    }

    pub(super) fn long_type_name(&mut self) -> Parse<LongId<'a>> {
        self.long_or(Self::type_name)
    }

    /// Nothing, `'a`, or `('a, 'b)`.
    pub(super) fn ty_vars(&mut self) -> Parse<&'a [Ident]> {
        let ty_var = |parser: &mut Self| match parser.token() {
            Token::TyVar(name) => Ok(parser.take_ident(name)),
            _ => parser.expected("a type variable"),
        };
        match (self.token(), self.token_at(1)) {
            (Token::TyVar(_), _) => ty_var(self).map(|only| self.slice(&[only])),
            (Token::Reserved(Reserved::LeftParen), Token::TyVar(_)) => self.bracketed(ty_var),
            _ => Ok(&[]),
        }
    }
}
