//! Numeric constants.

use bumpalo::Bump;
use num_bigint::BigUint;

use super::ast::Const;
use super::scanner::Scanner;
use crate::base::{Diagnostic, Feature};

impl Scanner<'_> {
    /// Reads the longest constant at the position, which holds a digit or `~` and a digit.
    pub fn number<'a>(&mut self, arena: &'a Bump) -> Option<Const<'a>> {
        let start = self.position;
        let sign = if self.eat("~") { "-" } else { "" };
        let (is_word, radix) = self.radix_prefix(sign.is_empty());
        let mut digits = String::from(sign);
        self.digits(radix, &mut digits);
        if is_word {
            let word = u64::from_str_radix(&digits, radix);
            if word.is_err() {
                let error = Diagnostic::error("E0105", "this word constant is too large");
                self.report(error.at(self.span_from(start), "no word type has more than 64 bits"));
            }
            return word.ok().map(Const::Word);
        }
        if let Some(real) = self.rest_of_real(radix, &mut digits) {
            return Some(Const::Real { double: real.parse().ok()?, single: real.parse().ok()? });
        }
        if let Ok(int) = i64::from_str_radix(&digits, radix) {
            return Some(Const::Int(int));
        }
        let magnitude = &digits[sign.len()..];
        let decimal = match radix {
            10 => format!("{sign}{}", magnitude.trim_start_matches('0')),
            _ => format!("{sign}{}", BigUint::parse_bytes(magnitude.as_bytes(), radix)?),
        };
        Some(Const::BigInt(arena.alloc_str(&decimal)))
    }

    /// Skips a prefix such as `0wx`, if a digit follows it. Returns whether it makes a word, and the radix.
    fn radix_prefix(&mut self, unsigned: bool) -> (bool, u32) {
        let start = self.position;
        if self.peek(0) == b'0' {
            let prefixes = [("0wx", true, 16), ("0wb", true, 2), ("0w", true, 10), ("0x", false, 16), ("0b", false, 2)];
            for (prefix, is_word, radix) in prefixes {
                let allowed = (unsigned || !is_word) && (radix != 2 || self.allows(Feature::ExtendedNumConsts));
                if allowed && self.eat(prefix) && self.digit_at(0, radix) {
                    return (is_word, radix);
                }
                self.position = start;
            }
        }
        (false, 10)
    }

    fn digit_at(&self, ahead: usize, radix: u32) -> bool {
        char::from(self.peek(ahead)).is_digit(radix)
    }

    /// Appends a run of digits to `out`, without the underscores between them.
    fn digits(&mut self, radix: u32, out: &mut String) {
        loop {
            let start = self.position;
            self.eat_while(|byte| char::from(byte).is_digit(radix));
            out.push_str(self.text_from(start));
            let end = self.position;
            self.eat_while(|byte| byte == b'_');
            if !(self.digit_at(0, radix) && self.allows(Feature::ExtendedNumConsts)) {
                self.position = end;
                return;
            }
        }
    }

    /// If a fraction or an exponent follows `digits`, the exact value in Rust's decimal notation.
    fn rest_of_real(&mut self, radix: u32, digits: &mut String) -> Option<String> {
        let exponent_letter = match radix {
            10 => b'e',
            16 if self.allows(Feature::HexadecimalReals) => b'p',
            _ => return None,
        };
        let (start, whole_digits) = (self.position, digits.len());
        if self.peek(0) == b'.' && self.digit_at(1, radix) {
            self.position += 1;
            self.digits(radix, digits);
        }
        let fraction_digits = (digits.len() - whole_digits) as i64;
        let mut exponent = 0;
        let negative = self.peek(1) == b'~';
        if self.peek(0).to_ascii_lowercase() == exponent_letter && self.digit_at(1 + usize::from(negative), 10) {
            self.position += 1 + usize::from(negative);
            let mut text = String::new();
            self.digits(10, &mut text);
            let magnitude = i64::from(text.parse().unwrap_or(u32::MAX));
            exponent = if negative { -magnitude } else { magnitude };
        }
        match radix {
            _ if self.position == start => None,
            10 => Some(format!("{digits}e{}", exponent - fraction_digits)),
            _ => binary_to_decimal(digits, exponent - 4 * fraction_digits),
        }
    }
}

/// Writes `hex_digits * 2^exponent` in decimal, so that one routine rounds every real.
fn binary_to_decimal(hex_digits: &str, exponent: i64) -> Option<String> {
    let (sign, magnitude) = hex_digits.split_at(usize::from(hex_digits.starts_with('-')));
    let mantissa = BigUint::parse_bytes(magnitude.as_bytes(), 16)?;
    // Beyond these, the result is zero or infinite anyway.
    let exponent = exponent.clamp(-1100 - mantissa.bits() as i64, 1100);
    Some(match u32::try_from(-exponent) {
        Ok(halvings) => format!("{sign}{}e-{halvings}", mantissa * BigUint::from(5u8).pow(halvings)),
        Err(_) => format!("{sign}{}", mantissa << exponent),
    })
}
