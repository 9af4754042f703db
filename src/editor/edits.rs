//! The edits that a designer can make. Each only describes a change; the document applies it.

use bit_set::BitSet;

use super::cells::{grid_of, in_whole_cells};
use super::{Document, Edit, Selection, Snapshot};
use crate::content::sheet::{Entry, MOST_ROWS, Row, Sheet, Shift, Splice, Type};
use crate::content::{KindId, Moves, Pin, PinKey, Problem, Property, count};
use crate::geom::Pixel;

impl Document {
    /// `Wall`, `3 Walls`, or `5 entities`, for the name of a step.
    pub fn describe(&self, types: impl Iterator<Item = Type>) -> String {
        let types: Vec<Type> = types.collect();
        self.describe_many(types.len(), types.into_iter())
    }

    /// Likewise, where `types` has at least one for each type among the `number`.
    pub fn describe_many(&self, number: usize, mut types: impl Iterator<Item = Type>) -> String {
        let Some(first) = types.next() else { return "row".into() };
        let name = first.name(self.game());
        if number == 1 {
            name.into()
        } else if types.all(|what| what == first) {
            count(number, name)
        } else {
            count(number, "entity")
        }
    }

    pub fn describe_selection(&self) -> String {
        self.describe(self.selected().map(|(_, entry)| entry.what))
    }

    /// `kinds` says for each of the game's whether it is wanted.
    pub(super) fn rows_of_kinds(&self, kinds: &[bool]) -> Selection {
        let is_wanted =
            |row: &Row| matches!(row.entry(), Some(Entry { what: Type::Kind(kind), .. }) if kinds[kind.index()]);
        self.sheet().rows().iter().enumerate().filter(|(_, row)| is_wanted(row)).map(|(index, _)| index).collect()
    }

    /// Gives rows new meanings. They are in ascending order.
    pub(super) fn rewrite(&self, name: String, changes: &[(usize, Entry)]) -> Edit {
        let mut splice = Splice::default();
        for &(index, entry) in changes {
            if let Some(row) = self.sheet().row_changed(index, entry, self.game()) {
                splice.replace(index, row);
            }
        }
        Edit::new(name, splice)
    }

    /// `None` takes it out.
    pub fn set_property(&self, property: Property, value: Option<&str>) -> Edit {
        let splice = self.sheet().setting_property(property, value, self.game());
        Edit::new(format!("Change the level's {}", property.name()), splice).selecting(Selection::new())
    }

    /// Rewrites each selected row that `change` gives a new meaning.
    pub fn change_selected(&self, verb: &str, mut change: impl FnMut(usize, &mut Entry)) -> Edit {
        let mut splice = Splice::default();
        for (index, mut entry) in self.selected() {
            change(index, &mut entry);
            entry.at = entry.at.within_limit();
            if let Some(row) = self.sheet().row_changed(index, entry, self.game()) {
                splice.replace(index, row);
            }
        }
        Edit::new(format!("{verb} {}", self.describe_selection()), splice)
    }

    pub fn move_by(&self, offset: Pixel) -> Edit {
        self.moving("Move", offset)
    }

    pub fn nudge(&self, offset: Pixel) -> Edit {
        self.moving("Nudge", offset).in_run("nudge")
    }

    fn moving(&self, verb: &str, offset: Pixel) -> Edit {
        let rows = self.selection();
        if offset == Pixel::default()
            || rows.is_empty()
            || !rows.iter().all(|row| self.sheet().rows()[row].can_shift(offset))
        {
            return self.change_selected(verb, |_, entry| entry.at = entry.at + offset);
        }
        let shift = Some(Shift { rows: BitSet::clone(rows), offset });
        Edit::new(format!("{verb} {}", self.describe_selection()), Splice { shift, ..Splice::default() })
    }

    pub fn set_kind(&self, kind: KindId) -> Edit {
        self.change_selected("Change the kind of", |_, entry| {
            if matches!(entry.what, Type::Kind(_)) {
                entry.what = Type::Kind(kind);
                let kept = entry.what.pin_keys(self.game());
                for key in !kept {
                    entry.pins.clear(key);
                }
            }
        })
    }

    pub fn set_pin(&self, key: PinKey, pin: Option<Pin>) -> Edit {
        let verb = format!("{} {} of", if pin.is_some() { "Pin" } else { "Unpin" }, key.name());
        self.change_selected(&verb, |_, entry| match pin {
            Some(pin) if entry.what.pin_keys(self.game()).contains(key) => entry.pins.set(pin),
            _ => entry.pins.clear(key),
        })
    }

    /// Writes down what the seed has rolled for the selection, so that every seed gives the same.
    pub fn pin_rolls(&self, snapshot: &Snapshot) -> Edit {
        self.change_selected("Pin the rolls of", |row, entry| {
            if let Some(actor) = snapshot.actor(row)
                && entry.what.is_rolled(self.game())
            {
                entry.pins.set(Pin::Moves(Moves(actor.heading)));
                entry.pins.set(if actor.heading.is_some() {
                    Pin::Speed(actor.speed)
                } else {
                    Pin::Faces(actor.facing)
                });
            }
        })
    }

    pub fn delete(&self) -> Edit {
        let splice = Splice { remove: self.selection().iter().collect(), ..Splice::default() };
        Edit::new(format!("Delete {}", self.describe_selection()), splice).selecting(Selection::new())
    }

    pub fn retype_row(&self, index: usize, text: &str) -> Edit {
        let mut splice = Splice::default();
        if self.sheet().rows().get(index).is_some_and(|row| self.sheet().text_of(row) != text) {
            splice.replace(index, self.sheet().row_retyped(index, text, self.game()));
        }
        Edit::new(format!("Retype line {}", index + 1), splice)
    }

    /// Whether a level has at most one of a type.
    fn is_unique(&self, what: Type) -> bool {
        matches!(what, Type::Marker(_)) || what.is_player(self.game())
    }

    /// Moves the one of a unique type, or adds it if the level has none.
    pub fn put(&self, what: Type, at: Pixel) -> Edit {
        let sheet = self.sheet();
        let game = self.game();
        let own = sheet.index_of(what).and_then(|index| Some((index, sheet.rows()[index].entry()?)));
        match own {
            Some((index, entry)) => self
                .rewrite(format!("Move {}", what.name(game)), &[(index, Entry { at, ..entry })])
                .selecting([index].into()),
            None => self.add("Place", vec![(what, sheet.row_for(Entry::new(what, at), game))]),
        }
    }

    /// Tiles go a whole cell, however short `offset` is.
    pub fn duplicate(&self, offset: Pixel) -> Edit {
        let grid = grid_of(self.selected().map(|(_, entry)| entry), self.game());
        let offset = grid.map_or(offset, |cell| Pixel::new(cell.width, cell.height));
        self.add_copies(
            "Duplicate",
            self.sheet(),
            self.selection().iter().map(|index| &self.sheet().rows()[index]),
            offset,
        )
    }

    /// The selection as plain CSV.
    pub fn copy(&self) -> String {
        self.sheet().plain_rows(self.selection().iter().map(|index| &self.sheet().rows()[index]), self.game())
    }

    /// Adds the rows of CSV text. `offset_for` is given their top left corner, and says how far to move them.
    pub fn paste(&self, text: &str, offset_for: impl FnOnce(Pixel) -> Pixel) -> Result<Edit, Problem> {
        let source = Sheet::from_text(text, self.game())?;
        if let Some(problem) = source.first_bad_row(self.game()) {
            return Err(problem);
        }
        let places = source.rows().iter().filter_map(Row::entry).filter(|entry| self.has_room_for(entry.what));
        let corner = places.map(|entry| entry.at).reduce(Pixel::min);
        let corner = corner.ok_or_else(|| {
            Problem::error(
                "the text has no row that this level can take",
                "a level has one player, one gate and two corners",
            )
        })?;
        let offset = offset_for(corner);
        let grid = grid_of(source.rows().iter().filter_map(Row::entry), self.game());
        Ok(self.add_copies(
            "Paste",
            &source,
            source.rows().iter(),
            grid.map_or(offset, |cell| in_whole_cells(offset, cell)),
        ))
    }

    /// Takes on what the file holds now.
    pub fn reload(&self, sheet: Sheet) -> Edit {
        Edit::new("Reload from disk", self.sheet().splice_to(sheet)).selecting(Selection::new())
    }

    /// For a level that has gone into a game's folder, which says whose it is.
    pub fn drop_game_line(&self) -> Edit {
        let without = self.sheet().clone().without_game_line();
        Edit::new("Move into the copy of the game", self.sheet().splice_to(without)).selecting(Selection::new())
    }

    fn has_room_for(&self, what: Type) -> bool {
        !self.is_unique(what) || self.sheet().index_of(what).is_none()
    }

    fn add_copies<'a>(&self, verb: &str, source: &Sheet, rows: impl Iterator<Item = &'a Row>, offset: Pixel) -> Edit {
        let copies = rows.filter_map(|row| {
            let entry = row.entry().filter(|entry| self.has_room_for(entry.what))?;
            let moved = Entry { at: (entry.at + offset).within_limit(), ..entry };
            Some((entry.what, self.sheet().row_copied(moved, source, row, self.game())))
        });
        self.add(verb, copies.collect())
    }

    fn add(&self, verb: &str, mut rows: Vec<(Type, Row)>) -> Edit {
        // A file past the limit could be saved and never opened again.
        rows.truncate(MOST_ROWS - self.sheet().rows().len());
        let name = format!("{verb} {}", self.describe(rows.iter().map(|&(what, _)| what)));
        let mut known_places: Vec<(Type, usize)> = Vec::new();
        let mut place_for = |what: Type| match known_places.iter().find(|(known, _)| *known == what) {
            Some(&(_, place)) => place,
            None => {
                known_places.push((what, self.sheet().place_for(what, self.game())));
                known_places[known_places.len() - 1].1
            }
        };
        let order = |what: Type| (!what.is_player(self.game()), what.is_corner());
        let mut placed: Vec<_> = rows.into_iter().map(|(what, row)| ((place_for(what), order(what)), row)).collect();
        placed.sort_by_key(|&(place, _)| place);
        let insert: Vec<_> =
            placed.into_iter().enumerate().map(|(earlier, ((place, _), row))| (place + earlier, row)).collect();
        let selection = insert.iter().map(|&(index, _)| index).collect();
        Edit::new(name, Splice { insert, ..Splice::default() }).selecting(selection)
    }
}
