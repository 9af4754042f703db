//! The text of a `game.toml`: where a mistake in it is, and changing one number with every other byte kept.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Game, KindId, Problem};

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
    // A newer file has fields that we do not know, and its version is the more useful thing to say.
    if let Some(cause) = toml::from_str(text).ok().and_then(|Header { version }| Game::wrong_version(version)) {
        let line = (1..)
            .zip(text.lines())
            .find_map(|(number, line)| line.trim_start().starts_with("version").then_some(number));
        return Err(Problem { line, ..Problem::error(cause, "update the program, or correct the version") });
    }
    let game: Game = toml::from_str(text).map_err(|error| {
        let cause = error.message().replace(char::is_control, " ");
        let remedy = match cause.split(' ').next() {
            Some("unknown") => "correct its spelling, or delete it",
            Some("missing") => "add it",
            _ => "change the value there",
        };
        Problem { line: error.span().map(|span| line_at(text, span.start)), ..Problem::error(cause, remedy) }
    })?;
    game.checked().map_err(|cause| {
        let line = cause.split('"').nth(1).and_then(|name| line_naming(text, name));
        Problem { line, ..Problem::error(cause, "see docs/making-a-game.md for what goes together") }
    })
}
