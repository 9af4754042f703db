//! A sheet and its undo history, as a changed game reads them.

use std::borrow::Cow;

use super::{Dialect, Row, Sheet, Splice, property_lines};
use crate::content::making::{Named, Rename};
use crate::content::{Game, Pin, PinKey, Property, Target};

impl Sheet {
    /// The same bytes, as another game understands them.
    pub fn reread(&self, game: &Game) -> Self {
        self.recast(None, game)
    }

    /// As `game` understands it, with the new name in every row that has the old one.
    pub fn recast(&self, rename: Option<&Rename>, game: &Game) -> Self {
        let texts: Vec<Cow<str>> = self.rows.iter().map(|row| self.text_after(rename, row)).collect();
        let dialect = Dialect::detect(texts.iter().map(|text| &**text), game);
        let rows = self.rows.iter().zip(texts).map(|(row, text)| Row::new(text.into(), row.end, dialect, game));
        Self { rows: rows.collect(), envelope: self.envelope, dialect }
    }

    /// Does the same to the rows in a change to this sheet. `recast` is what the sheet becomes. It says whether that
    /// could be done, which it cannot if the columns are read differently on either side.
    pub fn recast_splice(&self, splice: &mut Splice, rename: Option<&Rename>, recast: &Self, game: &Game) -> bool {
        for (_, row) in &mut splice.insert {
            *row = Row::new(self.text_after(rename, row).into(), row.end, self.dialect, game);
        }
        splice.sheet.is_none() && self.dialect == recast.dialect
    }

    /// The first line that refers to something.
    pub fn line_naming(&self, named: &Named, game: &Game) -> Option<u32> {
        let kind = game.kind_named(named.name()).filter(|_| matches!(named, Named::Kind(_)));
        // A row may spell a kind by an alias.
        let is_of_kind =
            |row: &Row| kind.is_some_and(|kind| row.entry().is_some_and(|own| own.what == super::Type::Kind(kind)));
        (1..).zip(&self.rows).find(|(_, row)| is_of_kind(row) || self.names(named, row)).map(|(line, _)| line)
    }

    fn names(&self, named: &Named, row: &Row) -> bool {
        match named {
            Named::Kind(name) => {
                let cell = self.dialect.cells(&row.text).nth(self.dialect.type_column);
                let places_something = matches!(row.meaning, super::Meaning::Entry(_) | super::Meaning::Broken);
                places_something && cell.is_some_and(|cell| cell.text.eq_ignore_ascii_case(name))
            }
            Named::Level(file) => row.entry().and_then(|entry| entry.pins.to?.level()) == Some(file),
            Named::Setting(name) => property_lines::property_on(row)
                .is_some_and(|(property, value)| property == Property::Setting && value.eq_ignore_ascii_case(name)),
        }
    }

    fn text_after<'a>(&self, rename: Option<&Rename>, row: &'a Row) -> Cow<'a, str> {
        let mut text = self.text_of(row);
        let Some(Rename { from, to }) = rename.filter(|rename| self.names(&rename.from, row)) else { return text };
        match from {
            Named::Kind(_) => self.dialect.set_column(text.to_mut(), self.dialect.type_column, to),
            Named::Level(_) => {
                let place = row.entry().and_then(|entry| entry.pins.to?.name());
                let target = Target::new(&place.map_or(to.clone(), |place| format!("{to}:{place}")));
                self.dialect.set_pin(text.to_mut(), PinKey::To, target.map(Pin::To));
            }
            Named::Setting(_) => text = property_lines::line_of(Property::Setting, to).into(),
        }
        text
    }
}
