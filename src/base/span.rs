//! Places in source files.

use super::define_id;

define_id!(
    /// A source file of the current compilation.
    pub FileId
);

/// A range of bytes in one file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// Orders places by file, and then by where they start.
    pub fn order(self) -> (FileId, u32) {
        (self.file, self.start)
    }

    /// From the start of `self` to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { end: last.end, ..self }
    }
}
