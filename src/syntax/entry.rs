//! Cuts text into the entries of a session, each of which ends at a semicolon that is inside nothing.

use bumpalo::Bump;

use super::lexer::token;
use super::scanner::Scanner;
use super::token::{Reserved, Token};
use crate::base::{Annotations, FileId, Sources};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EntryEnd {
    /// Only white space and comments are left.
    NoEntry,
    At(usize),
    /// The text ends first.
    Pending,
}

/// Where the entry that begins at `start` ends.
pub fn entry_end(sources: &Sources, file: FileId, start: usize, annotations: &Annotations) -> EntryEnd {
    let (mut scanner, arena) = (Scanner::new(sources, file, annotations), Bump::new());
    scanner.position = start;
    scanner.skip_script_line();
    let (mut closers, mut is_empty) = (Vec::new(), true);
    while scanner.skip_blanks() {
        if scanner.at_end() {
            return if is_empty { EntryEnd::NoEntry } else { EntryEnd::Pending };
        }
        is_empty = false;
        match token(&mut scanner, &arena, false) {
            Token::Reserved(Reserved::Semicolon) if closers.is_empty() => return EntryEnd::At(scanner.position),
            // A bracket that was left open inside this one is the parser's to report.
            Token::Reserved(word) if word.is_closer() => {
                closers.truncate(closers.iter().rposition(|&closer| closer == word).unwrap_or(0));
            }
            Token::Reserved(word) => closers.extend(word.closer()),
            // More lines cannot mend it, unless it is a string with a gap.
            Token::Error if !scanner.bytes.trim_ascii_end().ends_with(b"\\") => {
                return EntryEnd::At(scanner.bytes.len());
            }
            _ => {}
        }
    }
    EntryEnd::Pending
}
