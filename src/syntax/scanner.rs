//! A position in a file, and what SML and ML Basis files have in common: white space and comments.

use crate::base::{Annotations, Diagnostic, Feature, FileId, Sources, Span};

/// A file with this many syntax errors is probably not SML, so it is read no further.
pub const MAX_ERRORS: usize = 50;

pub struct Scanner<'s> {
    pub bytes: &'s [u8],
    pub position: usize,
    pub errors: Vec<Diagnostic>,
    file: FileId,
    annotations: &'s Annotations,
    /// Whether `(*)` starts a line comment.
    line_comments: bool,
}

impl<'s> Scanner<'s> {
    pub fn new(sources: &'s Sources, file: FileId, annotations: &'s Annotations) -> Self {
        let line_comments = annotations.requests(Feature::LineComments);
        Self { bytes: sources[file].bytes(), position: 0, errors: Vec::new(), file, annotations, line_comments }
    }

    /// The byte `ahead` of the position, or 0 past the end.
    pub fn peek(&self, ahead: usize) -> u8 {
        self.bytes.get(self.position + ahead).copied().unwrap_or(0)
    }

    pub fn at_end(&self) -> bool {
        self.position >= self.bytes.len()
    }

    pub fn eat(&mut self, text: &str) -> bool {
        let found = self.bytes[self.position..].starts_with(text.as_bytes());
        if found {
            self.position += text.len();
        }
        found
    }

    pub fn eat_while(&mut self, wanted: impl Fn(u8) -> bool) {
        self.position += self.bytes[self.position..].iter().take_while(|byte| wanted(**byte)).count();
    }

    /// Skips the `#!` line that may start a file.
    pub fn skip_script_line(&mut self) {
        if self.position == 0 && self.eat("#!") {
            self.skip_line();
        }
    }

    fn skip_line(&mut self) {
        self.eat_while(|byte| byte != b'\n' && byte != b'\r');
    }

    /// The text from `start` to the position, which the caller knows to be ASCII.
    pub fn text_from(&self, start: usize) -> &'s str {
        str::from_utf8(&self.bytes[start..self.position]).expect("only ASCII was accepted")
    }

    pub fn span_from(&self, start: usize) -> Span {
        Span { file: self.file, start: start as u32, end: self.position as u32 }
    }

    pub fn allows(&self, feature: Feature) -> bool {
        self.annotations.allows(feature)
    }

    pub fn report(&mut self, error: Diagnostic) {
        if self.errors.len() < MAX_ERRORS {
            self.errors.push(error);
        }
    }

    pub fn require(&mut self, feature: Feature, start: usize) {
        if !self.allows(feature) {
            self.report(switched_off(feature, self.span_from(start)));
        }
    }

    /// Skips white space and comments. Returns false if a comment never ends.
    pub fn skip_blanks(&mut self) -> bool {
        loop {
            self.eat_while(is_blank);
            if (self.peek(0), self.peek(1)) != (b'(', b'*') {
                return true;
            }
            if !self.skip_comment() {
                return false;
            }
        }
    }

    fn skip_comment(&mut self) -> bool {
        let start = self.position;
        let mut closed = self.skip_nested_comment();
        // The file is not SML '97, so reading `(*)` as Successor ML does changes the meaning of no such program.
        if !closed && !self.line_comments && self.allows(Feature::LineComments) {
            (self.position, self.line_comments) = (start, true);
            closed = self.skip_nested_comment();
        }
        if !closed {
            let opener = Span { end: start as u32 + 2, ..self.span_from(start) };
            let error = Diagnostic::error("E0102", "this comment is never closed").at(opener, "it starts here");
            self.report(error.help("end it with `*)`; comments nest, so each `(*` inside needs its own"));
        }
        closed
    }

    fn skip_nested_comment(&mut self) -> bool {
        let mut depth = 0;
        while !self.at_end() {
            if self.line_comments && self.eat("(*)") {
                self.skip_line();
            } else if self.eat("(*") {
                depth += 1;
            } else if self.eat("*)") {
                depth -= 1;
            } else {
                self.position += 1;
                self.eat_while(|byte| byte != b'(' && byte != b'*');
            }
            if depth == 0 {
                return true;
            }
        }
        false
    }

    /// Reports and skips the character at the position, which starts no token. In a binary file, it skips the rest.
    pub fn skip_stray_character(&mut self) {
        let start = self.position;
        if self.bytes[start..].iter().take(64).any(|byte| *byte == 0) {
            let error = Diagnostic::error("E0101", "this is not a text file").at(self.span_from(start), "");
            self.report(error.help("it holds zero bytes; if it is source code in UTF-16, save it as UTF-8"));
            self.position = self.bytes.len();
            return;
        }
        let window = &self.bytes[start..self.bytes.len().min(start + 4)];
        let character = window.utf8_chunks().next().and_then(|chunk| chunk.valid().chars().next());
        self.position += character.map_or(1, char::len_utf8);
        let name = match character {
            Some(character) if character.is_ascii_graphic() => format!("`{character}`"),
            Some(character) => format!("the character U+{:04X}", character as u32),
            None => format!("the byte 0x{:02X}", window[0]),
        };
        let help = match character {
            Some('.') => "a real has digits on both sides of its point, and a field is selected with `#name record`",
            Some('“' | '”' | '„') => {
                self.skip_line();
                "write a string between straight quotes, as in \"text\""
            }
            Some(character) if character.is_whitespace() => "replace it with an ordinary space",
            _ => "it may appear only in a string or a comment",
        };
        let error = Diagnostic::error("E0101", format!("{name} cannot be used here"));
        self.report(error.at(self.span_from(start), "").help(help));
        self.eat_while(|byte| !byte.is_ascii());
    }
}

pub fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r')
}

pub fn switched_off(feature: Feature, span: Span) -> Diagnostic {
    Diagnostic::error("E0117", "this Successor ML form is switched off")
        .at(span, "not part of Standard ML '97")
        .help(format!("allow it with the annotation \"{} true\"", feature.switch()))
}
