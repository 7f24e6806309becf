//! The wording of elaboration's longer messages, and of a session's replies.

mod causes;
mod core;
mod flow;
mod matching;
mod mismatch;
mod names;
mod print;
mod reply;
mod unbound;

pub(super) use self::core::undetermined;
pub use self::reply::Reply;
pub(super) use mismatch::{Because, Call};
pub(super) use print::Printer;
pub use print::scalar_name;

/// "no arguments", "1 argument", "2 arguments".
pub(super) fn arguments(count: usize) -> String {
    match count {
        0 => "no arguments".to_string(),
        1 => "1 argument".to_string(),
        _ => format!("{count} arguments"),
    }
}

/// The most items that a message lists.
const LONGEST_LIST: usize = 8;

/// "`a`, `b` and `c`".
pub(super) fn listing<T: std::fmt::Display>(items: impl IntoIterator<Item = T>) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| format!("`{item}`")).collect();
    if items.len() > LONGEST_LIST {
        let more = items.split_off(LONGEST_LIST - 1).len();
        items.push(format!("{more} more"));
    }
    match items.split_last() {
        Some((last, [])) => last.clone(),
        Some((last, others)) => format!("{} and {last}", others.join(", ")),
        None => "nothing".to_string(),
    }
}
