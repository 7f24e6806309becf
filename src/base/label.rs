//! Record labels.

use std::cmp::Ordering;
use std::fmt;

use super::Symbol;

/// Fields are kept in label order: numbers first, by value, then names, by text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Label {
    Number(u32),
    Name(Symbol),
}

impl Label {
    /// The label of a tuple's component, counting from 0.
    pub fn of_position(position: usize) -> Self {
        Label::Number(position as u32 + 1)
    }

    /// Its position among fields that are in label order.
    pub fn position_in<T>(self, fields: &[(Label, T)]) -> Option<usize> {
        // Ordering two names reads their text, so a scan is quicker on all but wide records.
        const FEW: usize = 64;
        match fields.len() {
            ..FEW => fields.iter().position(|field| field.0 == self),
            _ => fields.binary_search_by_key(&self, |field| field.0).ok(),
        }
    }

    /// Whether these sorted labels are those of a tuple: none, or 1 to n with n above 1.
    pub fn form_tuple(labels: impl ExactSizeIterator<Item = Label>) -> bool {
        labels.len() != 1 && labels.enumerate().all(|(position, label)| label == Label::of_position(position))
    }
}

impl Ord for Label {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Label::Number(a), Label::Number(b)) => a.cmp(b),
            (Label::Number(_), Label::Name(_)) => Ordering::Less,
            (Label::Name(_), Label::Number(_)) => Ordering::Greater,
            (Label::Name(a), Label::Name(b)) if a == b => Ordering::Equal,
            (Label::Name(a), Label::Name(b)) => a.as_str().cmp(b.as_str()),
        }
    }
}

impl PartialOrd for Label {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Label::Number(number) => number.fmt(f),
            Label::Name(name) => name.fmt(f),
        }
    }
}
