//! The comments that hold a level's properties: `# level.name: The Chasm`. Other programs pass over them.

use super::cells::is_space;
use super::{Meaning, Row, Sheet, Splice};
use crate::content::flaw::{Flaw, Problems};
use crate::content::{Game, Properties, Property, quoted};

const PREFIX: &str = "level.";

/// The key after the prefix, and the value. A spreadsheet may put the comment in quotes, and pads its row.
fn key_and_value(line: &str) -> Option<(&str, String)> {
    let line = line.trim_start_matches(is_space);
    let line = line.trim_end_matches(|character| is_space(character) || matches!(character, ',' | ';' | '|'));
    let inner = line.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let (key, value) = inner.unwrap_or(line).strip_prefix('#')?.split_once(':')?;
    let (prefix, key) = key.trim_matches(is_space).split_at_checked(PREFIX.len())?;
    let value = value.trim_matches(is_space);
    let value = if inner.is_some() { value.replace("\"\"", "\"") } else { value.to_owned() };
    prefix.eq_ignore_ascii_case(PREFIX).then_some((key, value))
}

fn property_named(key: &str) -> Option<Property> {
    Property::ALL.into_iter().find(|property| property.name().eq_ignore_ascii_case(key))
}

pub(super) fn property_on(row: &Row) -> Option<(Property, String)> {
    if row.meaning != Meaning::Nothing {
        return None;
    }
    let (key, value) = key_and_value(&row.text)?;
    Some((property_named(key)?, value))
}

pub fn line_of(property: Property, value: &str) -> String {
    format!("# {PREFIX}{}: {}", property.name(), value.replace(char::is_control, " "))
}

/// Takes in a comment, if it is one of these. Of two with one key, the later holds.
pub(super) fn read(text: &str, line: u32, properties: &mut Properties, game: &Game, problems: &mut Problems) {
    let Some((key, value)) = key_and_value(text) else { return };
    let Some(property) = property_named(key) else {
        return problems.add(Flaw::BadProperty, line, || {
            (
                format!("a level has no property {}", quoted(key)),
                "write `name`, `about`, `setting`, `music` or `par`".into(),
            )
        });
    };
    if let Err(allowed) = properties.set(property, &value, game) {
        problems.add(Flaw::BadProperty, line, || {
            (format!("the level's {} cannot be {}", property.name(), quoted(&value)), format!("write {allowed}"))
        });
    }
}

impl Sheet {
    /// The change that gives a property this value, or takes its line out.
    pub fn setting_property(&self, property: Property, value: Option<&str>, game: &Game) -> Splice {
        let is_its_line = |index: &usize| property_on(&self.rows[*index]).is_some_and(|(own, _)| own == property);
        let remove: Vec<usize> = (0..self.rows.len()).filter(is_its_line).collect();
        let first_entry = || self.rows.iter().position(|row| row.entry().is_some()).unwrap_or(self.rows.len());
        let place = remove.first().copied().unwrap_or_else(first_entry);
        let insert = value.map(|value| (place, self.row_of_text(&line_of(property, value), game)));
        Splice { remove, insert: insert.into_iter().collect(), ..Splice::default() }
    }

    /// Each in its plain spelling, with its line end.
    pub(super) fn property_lines(&self) -> String {
        self.rows.iter().filter_map(property_on).map(|(property, value)| line_of(property, &value) + "\n").collect()
    }
}
