//! `smlua new`, which writes a small project.

use std::path::Path;
use std::{fs, io};

const FILES: &[(&str, &str)] = &[
    ("main.mlb", include_str!("template/main.mlb")),
    ("greeting.sml", include_str!("template/greeting.sml")),
    ("main.sml", include_str!("template/main.sml")),
    (".gitignore", "/main.lua\n"),
];

/// Fails if the folder exists, so that nothing is overwritten.
pub fn create(folder: &Path) -> io::Result<()> {
    folder.parent().map_or(Ok(()), fs::create_dir_all)?;
    fs::create_dir(folder)?;
    FILES.iter().try_for_each(|(name, text)| fs::write(folder.join(name), text))
}
