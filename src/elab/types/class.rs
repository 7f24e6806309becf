//! Overloading classes (Appendix E).

use super::{Builtin, Kind, Ty, Types};
use crate::base::{Defaults, Scalar};

/// The families of scalar types that an unknown may stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Class(u8);

impl Class {
    pub const INT: Class = Class(1);
    pub const WORD: Class = Class(2);
    pub const REAL: Class = Class(4);
    pub const CHAR: Class = Class(8);
    pub const STRING: Class = Class(16);
    pub const WORD_INT: Class = Class(Self::INT.0 | Self::WORD.0);
    pub const REAL_INT: Class = Class(Self::INT.0 | Self::REAL.0);
    pub const NUMBER: Class = Class(Self::WORD_INT.0 | Self::REAL.0);
    pub const ORDERED: Class = Class(Self::NUMBER.0 | Self::CHAR.0 | Self::STRING.0);
    /// Any type at all, scalar or not.
    pub const ANY: Class = Class(u8::MAX);

    pub fn of(scalar: Scalar) -> Class {
        match scalar {
            Scalar::Int(_) | Scalar::IntInf => Class::INT,
            Scalar::Word(_) => Class::WORD,
            Scalar::Real(_) => Class::REAL,
            Scalar::Char | Scalar::WideChar => Class::CHAR,
            Scalar::String | Scalar::WideString => Class::STRING,
        }
    }

    pub fn intersect(self, other: Class) -> Option<Class> {
        Some(Class(self.0 & other.0)).filter(|class| class.0 != 0)
    }

    /// The members that admit equality.
    pub fn with_equality(self) -> Option<Class> {
        if self == Class::ANY { Some(self) } else { self.intersect(Class(!Class::REAL.0)) }
    }

    pub fn is_narrower_than(self, other: Class) -> bool {
        self.0.count_ones() < other.0.count_ones()
    }

    pub fn default(self, defaults: Defaults) -> Scalar {
        [defaults.int, defaults.word, Scalar::Real(64), Scalar::Char]
            .into_iter()
            .find(|&scalar| self.intersect(Class::of(scalar)).is_some())
            .unwrap_or(Scalar::String)
    }
}

impl Types<'_> {
    /// The class of a scalar type or of an unknown, and `ANY` for the rest.
    pub(in crate::elab) fn class_of(&self, ty: Ty) -> Class {
        match self.shape(ty) {
            Kind::Unknown { class, .. } => class,
            Kind::Con(tycon, _) if let Some(Builtin::Scalar(scalar)) = self.cons[tycon].builtin => Class::of(scalar),
            _ => Class::ANY,
        }
    }

    /// Gives each overloaded constant and operator that is still undecided the default of its class.
    pub(in crate::elab) fn default_overloading(&mut self) {
        for ty in std::mem::take(&mut self.unsettled.overloaded) {
            let ty = self.head(ty);
            if let Kind::Unknown { class, .. } = self.kind(ty) {
                self.link(ty, self.scalar(class.default(self.defaults)), None);
            }
        }
    }
}
