//! Writes out the definitions marked `-- inline` where they are used.
//!
//! They let one algorithm serve every target at the speed of code written for each: with
//! `local function limb_low(s) return s & 0xFFFFFFF end -- inline`, `limb_low(a + b)` becomes `(a + b) & 0xFFFFFFF`.

use super::source::{Definition, Runtime, Token, tokens};

const OPEN: Token = Token { space: "", text: "(" };
const CLOSE: Token = Token { space: "", text: ")" };

pub fn expand(runtime: &Runtime, mut rest: &[Token]) -> Vec<Token> {
    let mut out: Vec<Token> = Vec::new();
    while let Some((&name, after)) = rest.split_first() {
        rest = after;
        let before = out.last().map_or("", |token| token.text);
        let is_called = after.first().is_some_and(|next| next.text == "(");
        let inlined = |definition: &&Definition| definition.is_inline() && (is_called || !definition.is_function);
        let Some(definition) = runtime.get(name.text).filter(inlined).filter(|_| !matches!(before, "." | ":")) else {
            out.push(name);
            continue;
        };
        let mut value = tokens(definition.text);
        if definition.is_function {
            let (args, after) = arguments(after);
            (value, rest) = (substitute(&value, &args), after);
        }
        let mut value = expand(runtime, &value);
        if !stands_alone(before, rest.first()) {
            value = as_operand(value);
        }
        value[0].space = name.space;
        out.extend(value);
    }
    out
}

/// The body of `(params) return body end`, with arguments for parameters.
fn substitute(function: &[Token], args: &[&[Token]]) -> Vec<Token> {
    let (params, body) = arguments(function);
    let body = &body[1..body.len() - 1];
    for (param, arg) in params.iter().zip(args) {
        let uses = body.iter().filter(|token| token.text == param[0].text).count();
        assert!(uses == 1 || arg.len() == 1, "internal error: `{}` would not be evaluated once", arg[0].text);
    }
    let replace = |token: &Token| {
        let position = params.iter().position(|param| param[0].text == token.text);
        let mut value = position.map_or(vec![*token], |position| as_operand(args[position].to_vec()));
        value[0].space = token.space;
        value
    };
    body.iter().flat_map(replace).collect()
}

/// Each token with the count of brackets around it.
fn with_depths(tokens: &[Token]) -> impl Iterator<Item = (&Token, usize)> {
    tokens.iter().scan(0, |depth, token| {
        *depth -= usize::from(matches!(token.text, ")" | "]" | "}"));
        let around = *depth;
        *depth += usize::from(matches!(token.text, "(" | "[" | "{"));
        Some((token, around))
    })
}

/// The items of the list in parentheses that starts `tokens`, and what follows it.
fn arguments(tokens: &[Token]) -> (Vec<&[Token]>, &[Token]) {
    let (mut items, mut start) = (Vec::new(), 1);
    for (at, (token, depth)) in with_depths(tokens).enumerate().skip(1) {
        if depth == 0 || depth == 1 && token.text == "," {
            items.push(&tokens[std::mem::replace(&mut start, at + 1)..at]);
        }
        if depth == 0 {
            break;
        }
    }
    (items, &tokens[start..])
}

fn is_operator(token: &Token) -> bool {
    let is_part = token.text.starts_with(|first: char| first.is_ascii_alphanumeric() || "_\"'()[]".contains(first));
    matches!(token.text, "and" | "or" | "not") || !is_part && token.text != "."
}

fn as_operand(mut tokens: Vec<Token>) -> Vec<Token> {
    if with_depths(&tokens).any(|(token, depth)| depth == 0 && is_operator(token)) {
        tokens[0].space = "";
        return [&[OPEN], &tokens[..], &[CLOSE]].concat();
    }
    tokens
}

/// Whether an expression between these tokens is no operand of another.
fn stands_alone(before: &str, after: Option<&Token>) -> bool {
    let ends = |next: &Token| matches!(next.text, "," | ")" | "]" | "}") || next.is_word() && !is_operator(next);
    matches!(before, "=" | "(" | "[" | "," | "if" | "elseif" | "while" | "return") && after.is_none_or(ends)
}
