//! The settings that `ann` and `--default-ann` give to a source file, under MLton's names.

use super::{Severity, closest_name};

/// What to make of a doubtful phrase: an error, a warning, or with `None`, nothing.
pub type Reaction = Option<Severity>;

/// A part of Successor ML.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    ConjunctivePats,
    DoDecls,
    ExtendedNumConsts,
    ExtendedTextConsts,
    HexadecimalReals,
    LineComments,
    NestedMatches,
    OptBar,
    OptElse,
    OptSemicolon,
    OrPats,
    PatGuards,
    RecordExtension,
    RecordPunExps,
    RecordUpdate,
    SigWithtype,
    UtfEscapes,
    VectorExps,
    VectorPats,
}

/// Each feature's own switch, then the switches for groups of them.
const SWITCHES: &[(&str, u32)] = &[
    ("allowConjunctivePats", Feature::ConjunctivePats.bit()),
    ("allowDoDecls", Feature::DoDecls.bit()),
    ("allowExtendedNumConsts", Feature::ExtendedNumConsts.bit()),
    ("allowExtendedTextConsts", Feature::ExtendedTextConsts.bit()),
    ("allowHexFloatConsts", Feature::HexadecimalReals.bit()),
    ("allowLineComments", Feature::LineComments.bit()),
    ("allowNestedMatches", Feature::NestedMatches.bit()),
    ("allowOptBar", Feature::OptBar.bit()),
    ("allowOptElse", Feature::OptElse.bit()),
    ("allowOptSemicolon", Feature::OptSemicolon.bit()),
    ("allowOrPats", Feature::OrPats.bit()),
    ("allowPatGuards", Feature::PatGuards.bit()),
    ("allowRecordExtension", Feature::RecordExtension.bit()),
    ("allowRecordPunExps", Feature::RecordPunExps.bit()),
    ("allowRecordUpdate", Feature::RecordUpdate.bit()),
    ("allowSigWithtype", Feature::SigWithtype.bit()),
    ("allowUtfEscapeSequences", Feature::UtfEscapes.bit()),
    ("allowVectorExps", Feature::VectorExps.bit()),
    ("allowVectorPats", Feature::VectorPats.bit()),
    ("allowExtendedConsts", Feature::ExtendedNumConsts.bit() | Feature::ExtendedTextConsts.bit()),
    ("allowVectorExpsAndPats", Feature::VectorExps.bit() | Feature::VectorPats.bit()),
    ("allowSuccessorML", u32::MAX),
];

impl Feature {
    const fn bit(self) -> u32 {
        1 << self as u32
    }

    /// The annotation that switches this feature alone.
    pub fn switch(self) -> &'static str {
        SWITCHES[self as usize].0
    }
}

/// The phrase within which overloading and flexible records must be resolved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResolveScope {
    Dec,
    StrDec,
    TopDec,
    Program,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Annotations {
    features: u32,
    /// The features that an annotation has set, either way.
    switched: u32,
    pub nonexhaustive_bind: Reaction,
    pub nonexhaustive_match: Reaction,
    /// For a handler that does not cover every exception.
    pub nonexhaustive_raise: Reaction,
    /// Whether to keep quiet about a `val` pattern that misses only exceptions.
    pub ignore_nonexhaustive_exn_bind: bool,
    pub ignore_nonexhaustive_exn_match: bool,
    pub ignore_nonexhaustive_exn_raise: bool,
    pub redundant_bind: Reaction,
    pub redundant_match: Reaction,
    pub redundant_raise: Reaction,
    /// For `(a; b)` where `a` is not of type `unit`.
    pub sequence_non_unit: Reaction,
    /// For a `val rec` or `fun` that rebinds a constructor.
    pub valrec_constr: Reaction,
    pub resolve_scope: ResolveScope,
    pub warn_unused: bool,
    /// Whether what the annotated declarations export counts as used.
    pub force_used: bool,
    pub generalize_refutable_val: bool,
}

impl Default for Annotations {
    fn default() -> Self {
        let warn = Some(Severity::Warning);
        Self {
            features: u32::MAX,
            switched: 0,
            nonexhaustive_bind: warn,
            nonexhaustive_match: warn,
            nonexhaustive_raise: None,
            ignore_nonexhaustive_exn_bind: false,
            ignore_nonexhaustive_exn_match: false,
            ignore_nonexhaustive_exn_raise: true,
            redundant_bind: warn,
            redundant_match: warn,
            redundant_raise: warn,
            sequence_non_unit: None,
            valrec_constr: warn,
            resolve_scope: ResolveScope::StrDec,
            warn_unused: false,
            force_used: false,
            generalize_refutable_val: true,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BadAnnotation {
    Unknown { suggestion: Option<&'static str> },
    Value { expected: Vec<&'static str> },
}

impl BadAnnotation {
    pub fn advice(&self) -> Option<String> {
        match self {
            Self::Unknown { suggestion } => suggestion.map(|known| format!("did you mean `{known}`?")),
            Self::Value { expected } if expected[..] == [""] => Some("it takes no value".into()),
            Self::Value { expected } => Some(format!("it takes one of: {}", expected.join(", "))),
        }
    }
}

type Setter = fn(&mut Annotations, &str) -> Result<(), BadAnnotation>;

const BOOLEANS: &[(&str, bool)] = &[("true", true), ("false", false)];
const IGNORES: &[(&str, bool)] = &[("default", false), ("ignore", true)];
const REACTIONS: &[(&str, Reaction)] =
    &[("error", Some(Severity::Error)), ("warn", Some(Severity::Warning)), ("ignore", None)];
const SCOPES: &[(&str, ResolveScope)] = &[
    ("dec", ResolveScope::Dec),
    ("strdec", ResolveScope::StrDec),
    ("topdec", ResolveScope::TopDec),
    ("program", ResolveScope::Program),
];

macro_rules! setting {
    ($name:literal, $field:ident, $choices:expr) => {
        ($name, |annotations, value| choose(value, $choices).map(|chosen| annotations.$field = chosen))
    };
}

const SETTINGS: &[(&str, Setter)] = &[
    setting!("nonexhaustiveBind", nonexhaustive_bind, REACTIONS),
    setting!("nonexhaustiveMatch", nonexhaustive_match, REACTIONS),
    setting!("nonexhaustiveRaise", nonexhaustive_raise, REACTIONS),
    setting!("nonexhaustiveExnBind", ignore_nonexhaustive_exn_bind, IGNORES),
    setting!("nonexhaustiveExnMatch", ignore_nonexhaustive_exn_match, IGNORES),
    setting!("nonexhaustiveExnRaise", ignore_nonexhaustive_exn_raise, IGNORES),
    setting!("redundantBind", redundant_bind, REACTIONS),
    setting!("redundantMatch", redundant_match, REACTIONS),
    setting!("redundantRaise", redundant_raise, REACTIONS),
    setting!("sequenceNonUnit", sequence_non_unit, REACTIONS),
    setting!("valrecConstr", valrec_constr, REACTIONS),
    setting!("resolveScope", resolve_scope, SCOPES),
    setting!("warnUnused", warn_unused, BOOLEANS),
    setting!("forceUsed", force_used, &[("", true)]),
    setting!("generalizeRefutableVal", generalize_refutable_val, BOOLEANS),
];

fn choose<T: Copy>(value: &str, choices: &[(&'static str, T)]) -> Result<T, BadAnnotation> {
    let chosen = choices.iter().find(|(name, _)| *name == value).map(|(_, chosen)| *chosen);
    chosen.ok_or_else(|| BadAnnotation::Value { expected: choices.iter().map(|(name, _)| *name).collect() })
}

impl Annotations {
    pub fn allows(&self, feature: Feature) -> bool {
        self.features & feature.bit() != 0
    }

    /// Whether an annotation asks for the feature, which may then change the meaning of SML '97.
    pub fn requests(&self, feature: Feature) -> bool {
        self.features & self.switched & feature.bit() != 0
    }

    /// Applies an annotation such as `warnUnused true`. One with a prefix such as `mlton:` is for that compiler alone.
    pub fn set(&mut self, annotation: &str) -> Result<(), BadAnnotation> {
        let annotation = match annotation.split_once(':') {
            Some((compiler, rest)) if compiler.trim() == "smlua" => rest.trim(),
            Some(_) => return Ok(()),
            None => annotation.trim(),
        };
        let (name, value) = annotation.split_once(char::is_whitespace).unwrap_or((annotation, ""));
        let value = value.trim();
        if let Some((_, bits)) = SWITCHES.iter().find(|(switch, _)| *switch == name) {
            self.features = if choose(value, BOOLEANS)? { self.features | bits } else { self.features & !bits };
            self.switched |= bits;
            return Ok(());
        }
        if let Some((_, set)) = SETTINGS.iter().find(|(setting, _)| *setting == name) {
            return set(self, value);
        }
        let known = SWITCHES.iter().map(|(name, _)| *name).chain(SETTINGS.iter().map(|(name, _)| *name));
        Err(BadAnnotation::Unknown { suggestion: closest_name(name, known) })
    }
}
