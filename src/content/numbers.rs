//! The numbers in the text of a `game.toml`, and changing one of them with every other byte kept.

use std::ops::Range;

use serde_json::Value;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::{Game, KindId, View};

#[derive(Clone, Debug, PartialEq)]
pub struct Number {
    /// The keys that lead to it, such as `jump.speed`.
    pub path: String,
    pub value: f64,
    /// `speed = 15` does not show whether 14.5 would do.
    pub takes_fraction: bool,
    span: Range<usize>,
}

impl Number {
    /// `text` with this number changed.
    pub fn set(&self, text: &str, value: f64) -> String {
        format!("{}{}{}", &text[..self.span.start], (value * 1000.0).round() / 1000.0, &text[self.span.end..])
    }
}

/// In the order in which the file has them. `game` is what `text` reads as.
pub fn of_kind(text: &str, game: &Game, kind: KindId) -> Vec<Number> {
    let Ok(file) = DeTable::parse(text) else { return Vec::new() };
    let written = file.get_ref().get("kind").and_then(|kinds| kinds.get_ref().get(kind.index()));
    numbers_in(written, serde_json::to_value(&game[kind]))
}

/// Those of `[side_view]` or `[top_view]`, such as gravity.
pub fn of_world(text: &str, game: &Game) -> Vec<Number> {
    let Ok(file) = DeTable::parse(text) else { return Vec::new() };
    match game.view() {
        View::Above(view) => numbers_in(file.get_ref().get("top_view"), serde_json::to_value(view)),
        View::Side(view) => numbers_in(file.get_ref().get("side_view"), serde_json::to_value(view)),
    }
}

/// The file says where each number is, and the typed value says what it is.
fn numbers_in(written: Option<&Spanned<DeValue>>, typed: serde_json::Result<Value>) -> Vec<Number> {
    let mut numbers = Vec::new();
    if let (Some(written), Ok(typed)) = (written, typed) {
        collect(written, &typed, "", &mut numbers);
    }
    numbers.sort_by_key(|number| number.span.start);
    numbers
}

fn collect(written: &Spanned<DeValue>, typed: &Value, path: &str, numbers: &mut Vec<Number>) {
    let inner = |key: &str| if path.is_empty() { key.to_owned() } else { format!("{path}.{key}") };
    match written.get_ref() {
        DeValue::Table(table) => {
            for (key, value) in table {
                let key: &str = key.get_ref();
                collect(value, &typed[key], &inner(key), numbers);
            }
        }
        DeValue::Array(size) => {
            for (index, (value, side)) in size.iter().zip(["width", "height"]).enumerate() {
                collect(value, &typed[index], &inner(side), numbers);
            }
        }
        _ => {
            if let Some(value) = typed.as_f64() {
                numbers.push(Number { path: path.into(), value, takes_fraction: typed.is_f64(), span: written.span() });
            }
        }
    }
}
