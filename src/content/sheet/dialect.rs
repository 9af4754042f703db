//! How a file separates and orders its columns.

use super::cells::{self, Cell};
use super::row::Type;
use crate::content::Game;

const SEPARATORS: [char; 3] = [',', ';', '\t'];
/// Enough rows to outvote any title, and few enough to look at after every edit.
const VOTING_ROWS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dialect {
    pub(super) separator: char,
    pub(super) type_column: usize,
    pub(super) x_column: usize,
    pub(super) y_column: usize,
}

impl Dialect {
    pub const PLAIN: Self = Self { separator: ',', type_column: 0, x_column: 1, y_column: 2 };

    pub(super) fn detect<'a>(lines: impl Iterator<Item = &'a str> + Clone, game: &Game) -> Self {
        let lines = lines.filter(|line| !is_comment(line) && line.contains(char::is_alphanumeric));
        let declared = lines.clone().next().and_then(declared_separator);
        let separator = declared.unwrap_or_else(|| likeliest_separator(lines.clone().take(VOTING_ROWS), game));
        let plain = Self { separator, ..Self::PLAIN };
        let above_entities = lines.take_while(|line| plain.is_prose(line, game));
        above_entities.filter_map(|line| plain.with_header(line)).last().unwrap_or(plain)
    }

    /// Whether a line could be a title: it names no known type and has no two numbers.
    pub(super) fn is_prose(self, line: &str, game: &Game) -> bool {
        let (types, numbers) = self.census(line, game);
        types == 0 && numbers < 2
    }

    pub(super) fn cells(self, line: &str) -> impl Iterator<Item = Cell<'_>> {
        cells::split(line, self.separator)
    }

    /// The cells that are neither the type, a coordinate nor empty.
    pub(super) fn further_cells(self, line: &str) -> impl Iterator<Item = Cell<'_>> {
        let fixed = [self.type_column, self.x_column, self.y_column];
        let further = self.cells(line).enumerate().filter(move |(column, _)| !fixed.contains(column));
        further.map(|(_, cell)| cell).filter(|cell| !cell.text.is_empty())
    }

    pub(super) fn number(self, text: &str) -> Option<f64> {
        if let Ok(whole) = text.parse::<i32>() {
            return Some(whole.into());
        }
        let plain = text.chars().map(|character| match character {
            '0'..='9' | '+' | '-' | '.' | 'e' | 'E' => Some(character),
            '\u{2212}' => Some('-'),
            ',' if self.separator == ';' => Some('.'),
            _ => None,
        });
        plain.collect::<Option<String>>()?.parse().ok()
    }

    /// How many cells of a line are known types, and how many are numbers.
    fn census(self, line: &str, game: &Game) -> (usize, usize) {
        self.cells(line).fold((0, 0), |(types, numbers), cell| {
            let is_type = Type::named(&cell.text, game).is_some();
            (types + usize::from(is_type), numbers + usize::from(self.number(&cell.text).is_some()))
        })
    }

    fn with_header(self, line: &str) -> Option<Self> {
        let column = |names: &[&str]| {
            names.iter().find_map(|name| self.cells(line).position(|cell| cell.text.eq_ignore_ascii_case(name)))
        };
        Some(Self {
            separator: self.separator,
            type_column: column(&["type", "kind", "entity", "object", "name"])?,
            x_column: column(&["x"])?,
            y_column: column(&["y"])?,
        })
    }
}

/// A spreadsheet puts quotes around a comment that holds a comma.
pub(super) fn is_comment(line: &str) -> bool {
    line.trim_start_matches(|character| cells::is_space(character) || character == '"').starts_with('#')
}

fn declared_separator(line: &str) -> Option<char> {
    let (key, value) = line.trim_start_matches([' ', '"']).split_once('=')?;
    let separator = value.trim_start_matches(' ').chars().next()?;
    (key.trim().eq_ignore_ascii_case("sep") && matches!(separator, ',' | ';' | '\t' | '|')).then_some(separator)
}

/// The separator that finds the most types and coordinates; the comma wins a tie.
fn likeliest_separator<'a>(lines: impl Iterator<Item = &'a str> + Clone, game: &Game) -> char {
    let score = |&separator: &char| -> usize {
        let dialect = Dialect { separator, ..Dialect::PLAIN };
        let censuses = lines.clone().filter(|line| line.contains(separator)).map(|line| dialect.census(line, game));
        censuses.map(|(types, numbers)| 1 + 2 * types.min(1) + 2 * numbers.min(2)).sum()
    };
    SEPARATORS.into_iter().rev().max_by_key(score).unwrap_or(',')
}
