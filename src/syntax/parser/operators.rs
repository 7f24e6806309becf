//! Infix expressions and patterns, by precedence climbing (section 2.6 of the Definition).

use super::{Parse, Parser};
use crate::base::Diagnostic;
use crate::syntax::ast::{Const, Ident};
use crate::syntax::fixity::Infix;
use crate::syntax::token::{Reserved, Token};

#[derive(Clone, Copy)]
pub(super) struct Operator {
    pub ident: Ident,
    fixity: Infix,
}

/// An expression or a pattern.
pub(super) trait Operand<'a>: Copy {
    /// In a pattern, `=` ends the phrase.
    const EQUALS_IS_OPERATOR: bool;

    fn parse(parser: &mut Parser<'a, '_>) -> Parse<Self>;
    fn join(parser: &Parser<'a, '_>, operator: Ident, operands: [Self; 2]) -> Self;
}

impl<'a> Parser<'a, '_> {
    /// The infix identifier at the position.
    pub(super) fn operator<T: Operand<'a>>(&self) -> Option<Operator> {
        let name = self.value_name_here().filter(|_| T::EQUALS_IS_OPERATOR || !self.at(Reserved::Equals))?;
        Some(Operator { ident: Ident { name, span: self.span() }, fixity: self.fixities.get(name)? })
    }

    /// Operands joined by operators that bind tighter than `outer`, which is to their left.
    pub(super) fn infixed<T: Operand<'a>>(&mut self, outer: Option<Operator>) -> Parse<T> {
        let mut left = self.chain(T::parse)?;
        while let Some(operator) = self.operator::<T>() {
            if outer.is_some_and(|outer| !self.binds_tighter(operator, outer)) {
                break;
            }
            self.deepen()?;
            self.advance();
            let right = self.nested(|parser| parser.infixed(Some(operator)))?;
            left = T::join(self, operator.ident, [left, right]);
        }
        Ok(left)
    }

    /// Whether `right` takes the operand between it and `left`.
    fn binds_tighter(&mut self, right: Operator, left: Operator) -> bool {
        if right.fixity.precedence != left.fixity.precedence {
            return right.fixity.precedence > left.fixity.precedence;
        }
        if right.fixity.to_right != left.fixity.to_right {
            let side = |operator: Operator| {
                if operator.fixity.to_right { "groups to the right" } else { "groups to the left" }
            };
            let message = format!("`{}` and `{}` cannot be mixed", left.ident.name, right.ident.name);
            let error = Diagnostic::error("E0113", message).at(right.ident.span, side(right));
            let help = "they have the same precedence, so add parentheses";
            self.report(error.also(left.ident.span, side(left)).help(help));
        }
        right.fixity.to_right
    }

    /// Fails at an infix identifier that stands where an operand should.
    pub(super) fn missing_operand<T>(&mut self, operator: Operator) -> Parse<T> {
        let Ident { name, span } = operator.ident;
        let help = match (name.as_str(), self.token_at(1)) {
            ("-", Token::Const(Const::Int(_) | Const::Real { .. })) => {
                "a negative number is written with `~`, as in `~1`".into()
            }
            ("-", Token::Alphanumeric(_) | Token::Reserved(Reserved::LeftParen)) => {
                "negation is written `~`, as in `~x`".into()
            }
            _ => format!("`{name}` is infix; write `op {name}` to use it as an ordinary name"),
        };
        let error = Diagnostic::error("E0113", format!("`{name}` has no left operand"));
        self.fail(error.at(span, "expected an operand before this").help(help))
    }
}
