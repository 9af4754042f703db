//! A level file as its rows, with every byte kept.
//!
//! Reading never stops at a bad row: it gives a [`Level`] of the good ones *and* all the problems.

mod cells;
mod dialect;
mod game_line;
mod property_lines;
mod recast;
mod row;
mod splice;
#[cfg(test)]
mod tests;
mod thousands;
mod write;

use std::borrow::Cow;
use std::sync::Arc;

use dialect::Dialect;
pub use game_line::named_game;
pub use property_lines::line_of as property_line;
use row::Meaning;
pub use row::{Entry, Type};
pub use splice::{Shift, Splice};
pub use write::plain_cell;

use super::encoding::Encoding;
use super::flaw::{Flaw, Flaws, Problems};
use super::level_checks::{self, MarkerLines};
use super::{Game, Level, Placement, Problem, Props};
use crate::geom::Pixel;

pub const MOST_BYTES: u64 = 64 << 20;
pub const MOST_ROWS: usize = 1_000_000;

#[derive(Clone, Debug)]
pub struct Sheet {
    rows: Vec<Row>,
    envelope: Envelope,
    dialect: Dialect,
}

/// What a file has besides its rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Envelope {
    encoding: Encoding,
    final_newline: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum LineEnd {
    Lf,
    CrLf,
    Cr,
}

impl LineEnd {
    fn text(self) -> &'static str {
        match self {
            Self::Lf => "\n",
            Self::CrLf => "\r\n",
            Self::Cr => "\r",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Row {
    text: Arc<str>,
    end: LineEnd,
    meaning: Meaning,
    /// The position that `text` has. After a [`Shift`] the entry is elsewhere, and the text follows when it is needed.
    written_at: Pixel,
    /// They are put into words only for the few rows that are reported.
    flaws: Flaws,
}

impl Row {
    fn new(text: Arc<str>, end: LineEnd, dialect: Dialect, game: &Game) -> Self {
        let (meaning, flaws) = row::read(&text, dialect, game);
        let written_at = if let Meaning::Entry(entry) = meaning { entry.at } else { Pixel::default() };
        Self { text, end, meaning, written_at, flaws }
    }

    /// As it was read. [`Sheet::text_of`] has any shift since.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether a [`Shift`] can move it by `offset`. A problem points into the text, so that must not change unseen.
    pub fn can_shift(&self, offset: Pixel) -> bool {
        self.flaws.is_empty()
            && self.entry().is_some_and(|entry| (entry.at + offset).within_limit() == entry.at + offset)
    }

    /// A copy at another position. As after a [`Shift`], its text is only written when that is needed.
    pub fn copied_to(&self, at: Pixel) -> Self {
        let mut copy = self.clone();
        if let Meaning::Entry(entry) = &mut copy.meaning {
            entry.at = at;
        }
        copy
    }

    pub fn entry(&self) -> Option<Entry> {
        match self.meaning {
            Meaning::Entry(entry) => Some(entry),
            Meaning::Nothing | Meaning::Prose | Meaning::Broken => None,
        }
    }
}

/// A level, and all that is wrong with the file that it came from, in line order.
#[derive(Clone, Debug)]
pub struct Reading {
    pub level: Level,
    pub problems: Vec<Problem>,
}

impl Reading {
    pub fn first_error(&self) -> Option<&Problem> {
        self.problems.iter().find(|problem| problem.is_error())
    }
}

impl Sheet {
    /// Fails only for what is not text, or is too large to be worth reading.
    pub fn from_bytes(bytes: &[u8], game: &Game) -> Result<Self, Problem> {
        let (encoding, text) = Encoding::decode(bytes)?;
        Self::decoded(&text, encoding, game)
    }

    pub fn from_text(text: &str, game: &Game) -> Result<Self, Problem> {
        Self::decoded(text, Encoding::Utf8, game)
    }

    /// A new file in the plain form.
    pub fn of_entries(entries: &[Entry], game: &Game) -> Self {
        let envelope = Envelope { encoding: Encoding::Utf8, final_newline: true };
        let mut sheet = Self { rows: Vec::new(), envelope, dialect: Dialect::PLAIN };
        sheet.rows = entries.iter().map(|&entry| sheet.row_for(entry, game)).collect();
        sheet
    }

    fn decoded(text: &str, encoding: Encoding, game: &Game) -> Result<Self, Problem> {
        // Never too few, and far sooner counted than the lines themselves.
        let most_lines = 1 + text.bytes().filter(|byte| matches!(byte, b'\n' | b'\r')).count();
        let lines = split_lines(text);
        if most_lines > MOST_ROWS && lines.clone().nth(MOST_ROWS).is_some() {
            return Err(Problem::error("the file has more than 1,000,000 rows, which is the limit", "split the level"));
        }
        let dialect = Dialect::detect(lines.clone().map(|(line, _)| line), game);
        let usual_end = lines.clone().next().and_then(|(_, end)| end).unwrap_or(LineEnd::Lf);
        let final_newline = text.is_empty() || text.ends_with(['\n', '\r']);
        let mut rows = Vec::with_capacity(most_lines.min(MOST_ROWS));
        rows.extend(lines.map(|(line, end)| Row::new(line.into(), end.unwrap_or(usual_end), dialect, game)));
        Ok(Self { rows, envelope: Envelope { encoding, final_newline }, dialect })
    }

    pub fn text_of<'a>(&self, row: &'a Row) -> Cow<'a, str> {
        match row.entry().filter(|entry| entry.at != row.written_at) {
            Some(entry) => self.dialect.moved(&row.text, row.written_at, entry.at).into(),
            None => row.text().into(),
        }
    }

    pub fn to_text(&self) -> String {
        let mut text = String::new();
        for row in &self.rows {
            text.push_str(&self.text_of(row));
            // In a file of mixed line ends, an edit can put an empty LF row after a CR, and the two would read as one.
            let would_merge = row.end == LineEnd::Lf && text.ends_with('\r');
            text.push_str(if would_merge { LineEnd::Cr } else { row.end }.text());
        }
        if let Some(last) = self.rows.last()
            && !self.envelope.final_newline
        {
            text.truncate(text.len() - last.end.text().len());
        }
        text
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.envelope.encoding.encode(&self.to_text())
    }

    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// The index of the first row of a type.
    pub fn index_of(&self, what: Type) -> Option<usize> {
        self.rows.iter().position(|row| row.entry().is_some_and(|entry| entry.what == what))
    }

    pub fn read(&self, game: &Game) -> Reading {
        let mut level = Level { entities: Vec::with_capacity(self.rows.len()), ..Level::empty(game) };
        let mut problems = Problems::default();
        let mut props = Vec::new();
        let mut markers = MarkerLines::default();
        let mut above_entities = true;
        for (line, row) in (1..).zip(&self.rows) {
            match row.meaning {
                Meaning::Nothing => {
                    property_lines::read(&row.text, line, &mut level.properties, game, &mut problems);
                    continue;
                }
                Meaning::Prose if above_entities => continue,
                Meaning::Prose | Meaning::Broken => {}
                Meaning::Entry(Entry { what: Type::Kind(kind), at, pins }) => {
                    let list = if game[kind].prop.is_some() { &mut props } else { &mut level.entities };
                    list.push(Placement { kind, at, pins, line });
                }
                Meaning::Entry(Entry { what: Type::Marker(marker), at, .. }) => match markers[marker as usize] {
                    None => {
                        markers[marker as usize] = Some(line);
                        level.set_marker(marker, at);
                    }
                    Some(first) => problems.add(Flaw::Repeated, line, || {
                        (
                            format!("`{}` is given twice, first on line {first}", marker.name()),
                            "delete one of them".into(),
                        )
                    }),
                },
            }
            above_entities = false;
            if !row.flaws.is_empty() {
                problems.add_row(row.flaws, line, || row::problems(&row.text, self.dialect, game));
            }
        }
        level.props = Props::new(props);
        if above_entities {
            let is_blank = self.rows.iter().all(|row| row.text.chars().all(cells::is_space));
            let cause =
                if is_blank { "the file is empty" } else { "the file has text, but no row that places anything" };
            problems.push(Problem::error(cause, format!("add rows such as `{}`", self.dialect.example(game))));
        } else {
            level_checks::check(&level, markers, game, &mut problems);
        }
        Reading { level, problems: problems.into_list() }
    }

    /// What is wrong with one row by itself, whether or not [`Self::read`] lists that. They have no line.
    pub fn problems_of(&self, row: &Row, game: &Game) -> Vec<Problem> {
        if row.flaws.is_empty() {
            return Vec::new();
        }
        row::problems(&row.text, self.dialect, game).into_iter().map(|(_, problem)| problem).collect()
    }

    /// The first error of a single row, for text that is only part of a level.
    pub fn first_bad_row(&self, game: &Game) -> Option<Problem> {
        let has_entries = self.rows.iter().any(|row| row.entry().is_some());
        let is_title = |row: &Row| has_entries && matches!(row.meaning, Meaning::Nothing | Meaning::Prose);
        let mut rows = (1..).zip(&self.rows).skip_while(|(_, row)| is_title(row));
        rows.find_map(|(line, row)| {
            Some(self.problems_of(row, game).into_iter().find(Problem::is_error)?.on_line(line))
        })
    }

    /// The type of each row that would place something, if the game had that type, with its line.
    pub fn unknown_types(&self) -> impl Iterator<Item = (u32, Cow<'_, str>)> {
        let rows = (1..).zip(&self.rows);
        let unknown = rows.filter(|(_, row)| row.meaning == Meaning::Broken && row.flaws.contains(Flaw::UnknownType));
        unknown
            .filter_map(|(line, row)| Some((line, self.dialect.cells(&row.text).nth(self.dialect.type_column)?.text)))
    }

    /// A new row in this sheet's style.
    pub fn row_for(&self, entry: Entry, game: &Game) -> Row {
        self.row_of_text(&self.dialect.line(entry, &[], game), game)
    }

    /// A new row in this sheet's style that says `entry`, with the extra cells of a row of `source`.
    pub fn row_copied(&self, entry: Entry, source: &Self, original: &Row, game: &Game) -> Row {
        self.row_of_text(&self.dialect.line(entry, &source.dialect.extras(original, game), game), game)
    }

    /// The row at `index` made to say `entry`, or `None` if it already does, or is no entry.
    pub fn row_changed(&self, index: usize, entry: Entry, game: &Game) -> Option<Row> {
        let row = &self.rows[index];
        let old = row.entry().filter(|&old| old != entry)?;
        Some(Row::new(
            self.dialect.rewritten(&row.text, Entry { at: row.written_at, ..old }, entry, game).into(),
            row.end,
            self.dialect,
            game,
        ))
    }

    /// The row at `index` with other text. A row is one line, so line breaks and NULs become spaces.
    pub fn row_retyped(&self, index: usize, text: &str, game: &Game) -> Row {
        Row::new(text.replace(['\r', '\n', '\0'], " ").into(), self.rows[index].end, self.dialect, game)
    }

    fn row_of_text(&self, text: &str, game: &Game) -> Row {
        Row::new(text.into(), self.rows.first().map_or(LineEnd::Lf, |row| row.end), self.dialect, game)
    }

    /// Where new rows go that are neither the player nor a corner.
    pub fn place_for_more(&self, game: &Game) -> usize {
        self.place_for(Type::Marker(super::Marker::Gate), game)
    }

    /// Where a new row of a type goes: the player first, the corners last, and the rest after every other
    /// entity, so that no one's rank among their kind changes.
    pub fn place_for(&self, what: Type, game: &Game) -> usize {
        let is_placed = |row: &Row| matches!(row.meaning, Meaning::Entry(_) | Meaning::Broken);
        let first = self.rows.iter().position(is_placed).unwrap_or(self.rows.len());
        let comes_earlier = |row: &Row| match row.entry().map(|entry| entry.what) {
            Some(own) if own.is_corner() => what == Type::Marker(super::Marker::BottomRight),
            _ => is_placed(row) && !what.is_player(game),
        };
        self.rows.iter().rposition(comes_earlier).map_or(first, |index| index + 1)
    }
}

fn split_lines(mut text: &str) -> impl Iterator<Item = (&str, Option<LineEnd>)> + Clone {
    std::iter::from_fn(move || {
        if text.is_empty() {
            return None;
        }
        let (line, rest) =
            text.split_at(text.bytes().position(|byte| matches!(byte, b'\n' | b'\r')).unwrap_or(text.len()));
        let end = [LineEnd::CrLf, LineEnd::Lf, LineEnd::Cr].into_iter().find(|end| rest.starts_with(end.text()));
        text = &rest[end.map_or(0, |end| end.text().len())..];
        Some((line, end))
    })
}
