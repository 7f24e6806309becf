//! Structures and functors.

use super::dec::Level;
use super::{Parse, Parser};
use crate::syntax::ast::{FunctorBind, SigExp, SigExpKind, StrBind, StrExp, StrExpKind};
use crate::syntax::token::{Reserved, Token};

/// `: sig`, or `:> sig` if the flag is set.
type Ascription<'a> = (&'a SigExp<'a>, bool);

impl<'a> Parser<'a, '_> {
    pub(super) fn str_bind(&mut self) -> Parse<StrBind<'a>> {
        Ok(StrBind { name: self.module_name("the name of a structure")?, body: self.ascribed_body()? })
    }

    pub(super) fn functor_bind(&mut self) -> Parse<FunctorBind<'a>> {
        let name = self.module_name("the name of a functor")?;
        let start = self.span();
        if !self.at(Reserved::LeftParen) {
            return self.expected("`(` and the functor's parameter");
        }
        self.open();
        let (param, mut param_sig) = if let Token::Alphanumeric(param) = self.token() {
            let param = self.take_ident(param);
            self.expect_or_mend(Reserved::Colon, &[Reserved::Seal], "a functor's parameter is written `Name : SIG`")?;
            (Some(param), self.sig_exp()?)
        } else {
            (None, SigExp { kind: SigExpKind::Sig(self.specs()), span: start })
        };
        self.close()?;
        if param.is_none() {
            param_sig.span = self.since(start);
        }
        Ok(FunctorBind { name, param, param_sig, body: self.ascribed_body()? })
    }

    /// `= body` or `: sig = body`, after the head of a binding.
    fn ascribed_body(&mut self) -> Parse<StrExp<'a>> {
        let ascription = self.ascription()?;
        self.expect(Reserved::Equals)?;
        let body = self.or_placeholder(Self::str_exp, |span| StrExp { kind: StrExpKind::Error, span });
        Ok(match ascription {
            Some((sig, opaque)) => StrExp {
                kind: StrExpKind::Ascription { body: self.alloc(body), sig, opaque },
                span: sig.span.to(body.span),
            },
            None => body,
        })
    }

    fn ascription(&mut self) -> Parse<Option<Ascription<'a>>> {
        let opaque = self.at(Reserved::Seal);
        let sig = self.after(if opaque { Reserved::Seal } else { Reserved::Colon }, Self::sig_exp)?;
        Ok(sig.map(|sig| (sig, opaque)))
    }

    fn str_exp(&mut self) -> Parse<StrExp<'a>> {
        self.nested(|parser| {
            let start = parser.span();
            let mut exp = StrExp { kind: parser.atomic_str_exp()?, span: parser.since(start) };
            while let Some((sig, opaque)) = parser.ascription()? {
                parser.deepen()?;
                let kind = StrExpKind::Ascription { body: parser.alloc(exp), sig, opaque };
                exp = StrExp { kind, span: parser.since(start) };
            }
            Ok(exp)
        })
    }

    fn atomic_str_exp(&mut self) -> Parse<StrExpKind<'a>> {
        match (self.token(), self.reserved_at(1)) {
            (Token::Reserved(Reserved::Struct), _) => self.enclosed_decs(),
            (Token::Reserved(Reserved::Let), _) => {
                let (decs, body) = self.let_in(Level::Structure, Self::str_exp)?;
                Ok(StrExpKind::Let { decs, body })
            }
            (Token::Alphanumeric(name), Some(Reserved::LeftParen)) => {
                let functor = self.take_ident(name);
                let argument = self.functor_argument()?;
                Ok(StrExpKind::App { functor, argument: self.alloc(argument) })
            }
            (Token::Alphanumeric(_) | Token::Long(_), _) => Ok(StrExpKind::Var(self.long_module_name()?)),
            _ => self.expected("`struct` or the name of a structure"),
        }
    }

    /// The declarations in `struct ... end`, or in a functor's parentheses.
    fn enclosed_decs(&mut self) -> Parse<StrExpKind<'a>> {
        let fixities = self.fixities.mark();
        self.open();
        let decs = self.decs(Level::Structure);
        self.fixities.leave(fixities);
        self.close()?;
        Ok(StrExpKind::Struct(decs))
    }

    fn functor_argument(&mut self) -> Parse<StrExp<'a>> {
        let start = self.span();
        if self.reserved_at(1).is_some_and(|word| word != Reserved::Struct && word != Reserved::Let) {
            return Ok(StrExp { kind: self.enclosed_decs()?, span: self.since(start) });
        }
        self.open();
        let argument = self.str_exp()?;
        self.close()?;
        Ok(argument)
    }
}
