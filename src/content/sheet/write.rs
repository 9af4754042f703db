//! Writes rows: new ones, changed ones, and the plain form.

use std::borrow::Cow;

use super::cells::{self, Cell};
use super::{Dialect, Entry, Row, Sheet, Type};
use crate::content::{Game, Marker, Pin, PinKey, PinKeys, Pins};
use crate::geom::Pixel;

impl Dialect {
    /// A new line for `entry`, with `extras` after its pins.
    pub(super) fn line(self, entry: Entry, extras: &[Cow<str>], game: &Game) -> String {
        let mut cells = vec![String::new(); self.type_column.max(self.x_column).max(self.y_column) + 1];
        cells[self.type_column] = entry.what.name(game).into();
        cells[self.x_column] = entry.at.x.to_string();
        cells[self.y_column] = entry.at.y.to_string();
        cells.extend(entry.pins.iter().map(|pin| cells::written(&pin.to_string(), self.separator).into_owned()));
        cells.extend(extras.iter().map(|extra| cells::written(extra, self.separator).into_owned()));
        cells.join(self.separator.encode_utf8(&mut [0; 4]))
    }

    pub(super) fn example(self, game: &Game) -> String {
        self.line(Entry::new(Type::Kind(game.player_id()), Pixel::new(120, 300)), &[], game)
    }

    /// `line`, which says `old`, changed to say `new`. Cells that mean the same keep their bytes.
    pub(super) fn rewritten(self, line: &str, old: Entry, new: Entry, game: &Game) -> String {
        let mut line = self.moved(line, old.at, new.at);
        if old.what != new.what {
            self.set_column(&mut line, self.type_column, new.what.name(game));
        }
        for key in PinKeys::all().iter().filter(|&key| old.pins.get(key) != new.pins.get(key)) {
            self.set_pin(&mut line, key, new.pins.get(key));
        }
        line
    }

    pub(super) fn moved(self, line: &str, from: Pixel, to: Pixel) -> String {
        let mut line = line.to_owned();
        for (column, from, to) in [(self.x_column, from.x, to.x), (self.y_column, from.y, to.y)] {
            if from != to {
                self.set_column(&mut line, column, &to.to_string());
            }
        }
        line
    }

    pub(super) fn set_column(self, line: &mut String, column: usize, text: &str) {
        let span = self.cells(line).nth(column).map(|cell| cell.span);
        if let Some(span) = span {
            line.replace_range(span, text);
        }
    }

    pub(super) fn set_pin(self, line: &mut String, key: PinKey, pin: Option<Pin>) {
        let has_key = |cell: &Cell| PinKey::of_cell(&cell.text).is_some_and(|(own, _)| own == key);
        let existing: Vec<_> =
            self.further_cells(line).filter(has_key).map(|cell| (cell.span, cell.start..cell.end)).collect();
        let last_fixed = self.type_column.max(self.x_column).max(self.y_column);
        let fixed_end = self.cells(line).nth(last_fixed).map_or(0, |cell| cell.end);
        let text = pin.map(|pin| cells::written(&pin.to_string(), self.separator).into_owned());
        if let (Some(text), []) = (&text, existing.as_slice()) {
            let end = self.cells(line).filter(|cell| !cell.text.is_empty()).last().map_or(line.len(), |cell| cell.end);
            line.insert_str(end, &format!("{}{text}", self.separator));
        }
        for (span, whole) in existing.into_iter().rev() {
            match &text {
                Some(text) if text.starts_with('"') => line.replace_range(whole, text),
                Some(text) => line.replace_range(span, text),
                // Taking the whole cell out would shift the columns that a header names.
                None if whole.end < fixed_end => line.replace_range(span, ""),
                None => line.replace_range(whole.start - self.separator.len_utf8()..whole.end, ""),
            }
        }
    }

    /// The cells of a row that say nothing to us, and are kept for whoever wrote them.
    pub(super) fn extras<'a>(self, row: &'a Row, game: &Game) -> Vec<Cow<'a, str>> {
        if row.flaws.is_empty() {
            return Vec::new();
        }
        let Some(entry) = row.entry() else { return Vec::new() };
        let is_pin = |text: &str| PinKey::of_cell(text).is_some_and(|(key, _)| entry.what.pin_keys(game).contains(key));
        self.further_cells(&row.text).map(|cell| cell.text).filter(|text| !is_pin(text)).collect()
    }
}

/// `text` as a cell of the plain form, which is one line.
pub fn plain_cell(text: &str) -> Cow<'_, str> {
    if text.contains(char::is_control) {
        return cells::written(&text.replace(char::is_control, " "), ',').into_owned().into();
    }
    cells::written(text, ',')
}

impl Sheet {
    /// The cells of one of its rows that are not pins.
    pub fn extras_of<'a>(&self, row: &'a Row, game: &Game) -> Vec<Cow<'a, str>> {
        self.dialect.extras(row, game)
    }

    /// The form that the Java games read: the player first, both corners last, commas and LF.
    pub fn plain_form(&self, game: &Game) -> String {
        let is_player = |row: &&Row| row.entry().is_some_and(|entry| entry.what.is_player(game));
        let is_middle = |row: &&Row| row.entry().is_some_and(|entry| !entry.what.is_corner()) && !is_player(row);
        let corners = [(Marker::TopLeft, game.bounds.top_left), (Marker::BottomRight, game.bounds.bottom_right)];
        let corners = corners.map(|(corner, default)| match self.index_of(Type::Marker(corner)) {
            Some(index) => self.rows[index].clone(),
            None => self.row_for(Entry::new(Type::Marker(corner), default), game),
        });
        let rows = self.rows.iter().filter(is_player).chain(self.rows.iter().filter(is_middle)).chain(&corners);
        self.property_lines() + &self.plain_rows(rows, game)
    }

    /// Some of this sheet's rows as plain CSV text.
    pub fn plain_rows<'a>(&self, rows: impl Iterator<Item = &'a Row>, game: &Game) -> String {
        let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
        let mut record = csv::ByteRecord::new();
        let mut number = itoa::Buffer::new();
        for row in rows {
            let Some(entry) = row.entry() else { continue };
            record.clear();
            record.push_field(entry.what.name(game).as_bytes());
            record.push_field(number.format(entry.at.x).as_bytes());
            record.push_field(number.format(entry.at.y).as_bytes());
            if entry.pins != Pins::default() {
                record.extend(entry.pins.iter().map(|pin| pin.to_string()));
            }
            for extra in self.dialect.extras(row, game) {
                record.push_field(extra.as_bytes());
            }
            writer.write_byte_record(&record).expect("memory takes any row");
        }
        let bytes = writer.into_inner().expect("memory takes any row");
        String::from_utf8(bytes).expect("text was written")
    }
}
