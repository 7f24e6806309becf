//! Special constants. Each is overloaded, so its range is checked once its type is known.

use crate::base::{Diagnostic, Lit, Scalar, Span};
use crate::elab::context::Context;
use crate::elab::report::scalar_name;
use crate::elab::typed::LitId;
use crate::elab::types::{Class, Equality, Ty, TyView, Why};
use crate::syntax::ast::Const;

#[derive(Clone, Copy)]
pub struct Literal<'e> {
    id: LitId,
    constant: Const<'e>,
    ty: Ty,
    span: Span,
}

impl<'e> Context<'_, 'e> {
    /// Rules 1 and 33.
    pub(super) fn literal(&mut self, constant: Const<'e>, span: Span) -> (LitId, Ty) {
        let class = match constant {
            Const::Int(_) | Const::BigInt(_) => Class::INT,
            Const::Word(_) => Class::WORD,
            Const::Real { .. } => Class::REAL,
            Const::Char(_) => Class::CHAR,
            Const::String(_) | Const::WideString(_) => Class::STRING,
        };
        let ty = self.types.unknown_with(Equality::None, class);
        let id = self.tables.literals.push(Lit::Int(0));
        self.pending.literals.push(Literal { id, constant, ty, span });
        (id, self.note(ty, span, Why::Literal))
    }

    pub(super) fn settle_literal(&mut self, Literal { id, constant, ty, span }: Literal<'e>) {
        let TyView::Scalar(scalar) = self.types.view(ty) else { return };
        match self.value_of(constant, scalar) {
            Some(value) => self.tables.literals[id] = value,
            None => self.report_out_of_range(scalar, span),
        }
    }

    fn value_of(&self, constant: Const<'e>, scalar: Scalar) -> Option<Lit<'e>> {
        let integer = |value: i128| {
            let fits = scalar.bounds().is_none_or(|(least, greatest)| (least..=greatest).contains(&value));
            fits.then_some(Lit::Int(value as i64))
        };
        let wide = |codes: &mut dyn Iterator<Item = u32>| {
            let bytes: Vec<u8> = codes.flat_map(u32::to_be_bytes).collect();
            Lit::String(self.arena.alloc_slice_copy(&bytes))
        };
        match (constant, scalar) {
            (Const::Int(value), _) => integer(value.into()),
            (Const::Word(value), _) => integer(value.into()),
            (Const::Char(code), _) => integer(code.into()),
            (Const::BigInt(digits), _) => (scalar == Scalar::IntInf).then_some(Lit::BigInt(digits)),
            (Const::Real { double, single }, _) => {
                let value = if scalar == Scalar::Real(32) { single.into() } else { double };
                value.is_finite().then_some(Lit::Real(value.to_bits()))
            }
            (Const::String(bytes), Scalar::String) => Some(Lit::String(bytes)),
            (Const::String(bytes), _) => Some(wide(&mut bytes.iter().map(|&byte| byte.into()))),
            (Const::WideString(text), Scalar::String) => text.narrow.map(Lit::String),
            (Const::WideString(text), _) => {
                let (_, greatest) = Scalar::WideChar.bounds()?;
                let fits = text.codes.iter().all(|&code| i128::from(code) <= greatest);
                fits.then(|| wide(&mut text.codes.iter().copied()))
            }
        }
    }

    fn report_out_of_range(&mut self, scalar: Scalar, span: Span) {
        let name = scalar_name(scalar, self.types.defaults);
        let character = if scalar == Scalar::WideString { Scalar::WideChar } else { Scalar::Char };
        let range = match (scalar.bounds(), scalar) {
            (Some((least, greatest)), _) => format!("the range is {least} to {greatest}").replace('-', "~"),
            (None, Scalar::Real(_)) => "it is too large".to_string(),
            (None, _) => format!("the greatest character is {}", character.bounds().map_or(0, |bounds| bounds.1)),
        };
        let diagnostic = Diagnostic::error("E0315", format!("this constant does not fit in `{name}`")).at(span, range);
        self.report(match scalar {
            Scalar::Int(_) => diagnostic.help("`IntInf.int` holds integers of any size"),
            Scalar::Word(..64) => diagnostic.help("`Word64.word` is wider"),
            Scalar::Char => diagnostic.help("use a string, or `WideChar.char`"),
            Scalar::String => diagnostic.help("write `\\u{...}` for a character in UTF-8, or use `WideString.string`"),
            _ => diagnostic,
        });
    }
}
