//! The text of a `game.toml`: where a mistake in it is, and changing one number with every other byte kept.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::game_checks::Mistake;
use super::{Game, KindId, Problem, quoted};

/// A number among a kind's fields.
#[derive(Clone, Debug, PartialEq)]
pub struct Number {
    /// The keys that lead to it, such as `jump.speed`.
    pub path: String,
    pub value: f64,
    span: Range<usize>,
}

impl Number {
    /// `text` with this number changed.
    pub fn set(&self, text: &str, value: f64) -> String {
        format!("{}{}{}", &text[..self.span.start], (value * 1000.0).round() / 1000.0, &text[self.span.end..])
    }
}

/// In the order in which the file has them.
pub fn numbers_of(text: &str, kind: KindId) -> Vec<Number> {
    numbers_under(text, |table| table.get("kind")?.get_ref().as_array()?.get(kind.index()))
}

/// Those of `[side_view]`, such as gravity.
pub fn numbers_of_world(text: &str) -> Vec<Number> {
    numbers_under(text, |table| table.get("side_view"))
}

fn numbers_under(
    text: &str,
    find: impl for<'a, 't> Fn(&'a DeTable<'t>) -> Option<&'a Spanned<DeValue<'t>>>,
) -> Vec<Number> {
    let mut numbers = Vec::new();
    if let Ok(table) = DeTable::parse(text) {
        find(table.get_ref()).into_iter().for_each(|value| collect(value, "", text, &mut numbers));
    }
    numbers.sort_by_key(|number| number.span.start);
    numbers
}

fn collect(value: &Spanned<DeValue>, path: &str, text: &str, numbers: &mut Vec<Number>) {
    let inner = |key: &str| if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") };
    match value.get_ref() {
        DeValue::Table(table) => {
            table.iter().for_each(|(key, value)| collect(value, &inner(key.get_ref()), text, numbers))
        }
        DeValue::Array(pair) => {
            pair.iter().zip(["width", "height"]).for_each(|(value, side)| collect(value, &inner(side), text, numbers));
        }
        DeValue::Integer(_) | DeValue::Float(_) => {
            let read = text[value.span()].replace('_', "").parse().ok();
            numbers.extend(read.map(|number| Number { path: path.into(), value: number, span: value.span() }));
        }
        _ => {}
    }
}

/// The first line on which `name` stands in quotes, preferring one that gives a kind that name.
pub fn line_naming(text: &str, name: &str) -> Option<u32> {
    let offset = text.find(&format!("name = \"{name}\"")).or_else(|| text.find(&format!("\"{name}\"")))?;
    Some(line_at(text, offset))
}

fn line_at(text: &str, offset: usize) -> u32 {
    text.bytes().take(offset).filter(|&byte| byte == b'\n').count() as u32 + 1
}

pub fn read(text: &str) -> Result<Game, Problem> {
    #[derive(serde::Deserialize)]
    struct Header {
        version: u32,
    }
    let problem = |mistake: Mistake, remedy| Problem {
        line: line_of(text, &mistake.path),
        ..Problem::error(mistake.cause, remedy)
    };
    // A newer file has fields that we do not know, and its version is the more useful thing to say.
    if let Ok(Header { version }) = toml::from_str(text) {
        Game::check_version(version)
            .map_err(|mistake| problem(mistake, "update the program, or correct the version"))?;
    }
    let game: Game = toml::from_str(text).map_err(|error| unreadable(text, &error))?;
    game.checked().map_err(|mistake| problem(mistake, "see docs/making-a-game.md for what goes together"))
}

fn unreadable(text: &str, error: &toml::de::Error) -> Problem {
    let message = in_makers_words(error.message());
    let offset = error.span().map(|span| span.start);
    let remedy = match message.split(' ').next() {
        Some("unknown") => "correct its spelling, or delete it",
        Some("missing") => "add it",
        _ => "change the value there",
    };
    let cause = match offset.and_then(|offset| keys_at(text, offset)) {
        Some(keys) => format!("in {}: {message}", quoted(&keys)),
        None => message,
    };
    Problem { line: offset.map(|offset| line_at(text, offset)), ..Problem::error(cause, remedy) }
}

/// serde names Rust's types, which mean nothing to someone who is writing TOML.
fn in_makers_words(message: &str) -> String {
    let Some((found, expected)) = message.rsplit_once(", expected ") else { return message.into() };
    let expected = match expected {
        "u8" => "a whole number from 0 to 255",
        "a nonzero u8" => "a whole number from 1 to 255",
        "u16" => "a whole number from 0 to 65535",
        "a nonzero u16" => "a whole number from 1 to 65535",
        "u32" => "a whole number from 0 up",
        "i16" | "i32" => "a whole number",
        "f64" => "a number",
        "a boolean" => "`true` or `false`",
        "a string" => "text in quotes",
        "a sequence" => "a list in `[ ]`",
        _ if expected == "a map" || expected.starts_with("struct ") => "a table of fields",
        _ => expected,
    };
    let beginnings = [
        ("invalid type: map", "found a table"),
        ("invalid type: sequence", "found a list"),
        ("invalid type: string", "found the text"),
        ("invalid type: floating point", "found the fraction"),
        ("invalid type: integer", "found the number"),
        ("invalid value: integer", "found the number"),
        ("invalid type: boolean", "found"),
        ("unknown variant", "unknown word"),
    ];
    let reworded = beginnings.into_iter().find_map(|(from, to)| Some(format!("{to}{}", found.strip_prefix(from)?)));
    format!("{}, expected {expected}", reworded.as_deref().unwrap_or(found))
}

/// The line of the deepest part of `path`, such as `kind.3.walk`, that the file has.
fn line_of(text: &str, path: &str) -> Option<u32> {
    let root = DeValue::Table(DeTable::parse(text).ok()?.into_inner());
    let (mut value, mut offset) = (&root, None);
    for step in path.split('.') {
        let inner = match step.parse::<usize>() {
            Ok(index) => value.get(index),
            Err(_) => value.get(step),
        };
        let Some(inner) = inner else { break };
        value = inner.get_ref();
        offset = Some(inner.span().start);
    }
    offset.map(|offset| line_at(text, offset))
}

/// The keys that lead to the innermost value at `offset`, such as `kind.health.points`.
fn keys_at(text: &str, offset: usize) -> Option<String> {
    fn keys_within(value: &Spanned<DeValue>, offset: usize) -> Option<Vec<String>> {
        let inner = match value.get_ref() {
            DeValue::Table(table) => keys_in_table(table, offset),
            DeValue::Array(items) => items.iter().find_map(|item| keys_within(item, offset)),
            _ => None,
        };
        inner.or_else(|| value.span().contains(&offset).then(Vec::new))
    }
    fn keys_in_table(table: &DeTable, offset: usize) -> Option<Vec<String>> {
        table
            .iter()
            .find_map(|(key, value)| Some([vec![key.get_ref().to_string()], keys_within(value, offset)?].concat()))
    }
    keys_in_table(DeTable::parse(text).ok()?.get_ref(), offset).map(|keys| keys.join("."))
}
