//! String and character constants.

use bumpalo::Bump;

use super::ast::{Const, WideText};
use super::scanner::{Scanner, is_blank};
use crate::base::{Diagnostic, Feature};

/// One character of a constant.
#[derive(Clone, Copy)]
enum Unit {
    Code(u32),
    /// From `\u{}`, which a narrow string holds as UTF-8.
    Unicode(char),
}

impl Unit {
    fn code(self) -> u32 {
        match self {
            Unit::Code(code) => code,
            Unit::Unicode(character) => character as u32,
        }
    }
}

impl Scanner<'_> {
    /// Reads a string from its opening quote. `None` means that it has been reported.
    pub fn string<'a>(&mut self, arena: &'a Bump) -> Option<Const<'a>> {
        let units = self.units()?;
        let narrow = narrow_bytes(&units).map(|bytes| &*arena.alloc_slice_copy(&bytes));
        Some(match narrow {
            Some(bytes) if bytes.len() == units.len() => Const::String(bytes),
            _ => {
                let codes = arena.alloc_slice_fill_iter(units.iter().map(|unit| unit.code()));
                Const::WideString(arena.alloc(WideText { codes, narrow }))
            }
        })
    }

    /// Reads a character constant from its `#`.
    pub fn character<'a>(&mut self) -> Option<Const<'a>> {
        let start = self.position;
        self.position += 1;
        let units = self.units()?;
        if let [unit] = units[..] {
            return Some(Const::Char(unit.code()));
        }
        let mut error = Diagnostic::error("E0104", "a character constant must hold exactly one character")
            .at(self.span_from(start), format!("this holds {}", units.len()));
        if !self.bytes[start..self.position].is_ascii() {
            error = error.note("a `char` is one byte, and UTF-8 takes several for a character outside ASCII");
        }
        self.report(error.help("without the `#`, it is a string"));
        None
    }

    fn units(&mut self) -> Option<Vec<Unit>> {
        let start = self.position;
        let (mut units, mut sound) = (Vec::new(), true);
        self.position += 1;
        loop {
            let (here, byte) = (self.position, self.peek(0));
            if self.at_end() || byte == b'\n' || byte == b'\r' {
                let error = Diagnostic::error("E0103", "this string is never closed")
                    .at(self.span_from(start), "the line ends before the closing `\"`")
                    .help("write a line break as `\\n`; to continue, end this line and start the next with `\\`");
                self.report(error);
                return None;
            }
            self.position += 1;
            match byte {
                b'"' => return sound.then_some(units),
                b'\\' => {
                    if let Err(help) = self.escape(&mut units) {
                        let error = Diagnostic::error("E0104", "this escape sequence is not valid");
                        self.report(error.at(self.span_from(here), "").help(help));
                        sound = false;
                    }
                }
                _ if byte.is_ascii_control() && byte != b'\t' => {
                    let error = Diagnostic::error("E0104", "a string cannot hold a raw control character");
                    self.report(error.at(self.span_from(here), "").help(format!("write it as `\\{byte:03}`")));
                    sound = false;
                }
                _ => {
                    if !byte.is_ascii() && self.bytes[here - 1].is_ascii() {
                        self.require(Feature::ExtendedTextConsts, here);
                    }
                    units.push(Unit::Code(byte.into()));
                }
            }
        }
    }

    /// Reads what follows a backslash. An error is advice on how to write it.
    fn escape(&mut self, units: &mut Vec<Unit>) -> Result<(), &'static str> {
        let (start, letter) = (self.position - 1, self.peek(0));
        if is_blank(letter) {
            self.eat_while(is_blank);
            return self.eat("\\").then_some(()).ok_or("a gap of white space must end with another `\\`");
        }
        if self.eat("u{") {
            let digits = self.position;
            self.eat_while(|byte| byte.is_ascii_hexdigit());
            let scalar = u32::from_str_radix(self.text_from(digits), 16).ok().and_then(char::from_u32);
            let scalar = scalar.filter(|_| self.eat("}"));
            units.push(Unit::Unicode(scalar.ok_or("`\\u{}` takes a Unicode scalar value, in hexadecimal")?));
            self.require(Feature::UtfEscapes, start);
            return Ok(());
        }
        if letter.is_ascii_graphic() && !letter.is_ascii_digit() {
            self.position += 1;
        }
        let code = match letter {
            b'a' => 7,
            b'b' => 8,
            b't' => 9,
            b'n' => 10,
            b'v' => 11,
            b'f' => 12,
            b'r' => 13,
            b'"' | b'\\' => letter.into(),
            b'^' if (b'@'..=b'_').contains(&self.peek(0)) => {
                self.position += 1;
                (self.bytes[self.position - 1] - b'@').into()
            }
            b'^' => return Err("`\\^` takes a character from `@` to `_`"),
            b'0'..=b'9' => self.fixed_digits(3, 10).ok_or("a decimal escape has three digits, as in `\\027`")?,
            b'u' => self.fixed_digits(4, 16).ok_or("`\\u` takes four hexadecimal digits")?,
            b'U' => {
                self.require(Feature::ExtendedTextConsts, start);
                self.fixed_digits(8, 16).ok_or("`\\U` takes eight hexadecimal digits")?
            }
            _ => return Err("write a backslash as `\\\\`; other escapes are `\\n`, `\\t`, `\\\"` and `\\ddd`"),
        };
        units.push(Unit::Code(code));
        Ok(())
    }

    fn fixed_digits(&mut self, count: usize, radix: u32) -> Option<u32> {
        (0..count).try_fold(0, |code, _| {
            let digit = char::from(self.peek(0)).to_digit(radix)?;
            self.position += 1;
            Some(code * radix + digit)
        })
    }
}

fn narrow_bytes(units: &[Unit]) -> Option<Vec<u8>> {
    let mut bytes = Vec::with_capacity(units.len());
    for unit in units {
        match *unit {
            Unit::Code(code) => bytes.push(code.try_into().ok()?),
            Unit::Unicode(character) => bytes.extend(character.encode_utf8(&mut [0; 4]).bytes()),
        }
    }
    Some(bytes)
}
