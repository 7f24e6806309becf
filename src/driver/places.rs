//! How a running program names a place in its source.

use std::path::{Path, PathBuf};

use crate::base::{Sources, Span, Symbol};
use crate::elab::typed::{self, MatchSite};

pub struct Places {
    /// Paths start here, so that the output does not depend on where the project is.
    folder: PathBuf,
    /// In order of their starts.
    functions: Vec<(Span, Symbol)>,
}

impl Places {
    pub fn new(root: &Path) -> Self {
        Self { folder: root.parent().map(Path::to_owned).unwrap_or_default(), functions: Vec::new() }
    }

    /// From now on, a place in one of the program's functions is shown with its name.
    pub fn name_functions(&mut self, program: &typed::Program<'_>) {
        self.functions.extend(program.files.iter().flat_map(|file| &file.matches).filter_map(|site| match site {
            MatchSite::Match(rules) => Some((rules.span, rules.name?)),
            _ => None,
        }));
        self.functions.sort_by_key(|(span, _)| span.order());
    }

    /// `file:line`, or `file:line, in function`.
    pub fn describe(&self, span: Span, sources: &Sources) -> String {
        let source = &sources[span.file];
        let path = Path::new(&source.name);
        let shown = path.strip_prefix(&self.folder).ok().filter(|shown| shown.is_relative());
        let shown = shown.or(path.file_name().map(Path::new)).unwrap_or(path).display();
        let line = source.line(span.start);
        let begun = self.functions.partition_point(|(other, _)| other.order() <= span.order());
        let mut in_file = self.functions[..begun].iter().rev().take_while(|(other, _)| other.file == span.file);
        match in_file.find(|(other, _)| span.end <= other.end) {
            Some((_, function)) => format!("{shown}:{line}, in {function}"),
            None => format!("{shown}:{line}"),
        }
    }
}
