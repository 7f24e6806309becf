//! `smlua explain`, which prints a section of `docs/errors.md`.

const PAGE: &str = include_str!("../../docs/errors.md");

/// The section for a code such as `E0111`, which may be in lower case or lack its letter.
pub fn section(code: &str) -> Option<String> {
    let number: u16 = code.trim_start_matches(['E', 'e', 'W', 'w']).parse().ok()?;
    let section = PAGE.split("\n### ").skip(1).find(|section| section[1..].starts_with(&format!("{number:04}")))?;
    Some(format!("{}\n", section.split("\n## ").next()?.trim_end()))
}
