//! A group of entities that is laid as one: a selection, or a prefab.

use std::collections::{BTreeMap, BTreeSet};

use super::Arrangement;
use super::cells::{grid_of, in_whole_cells};
use super::easel::shape_of;
use crate::content::sheet::{Entry, Sheet, Type};
use crate::content::{Game, Level, Name, Target};
use crate::geom::{Pixel, Point, Rect, Size};

#[derive(Clone, Debug, PartialEq)]
pub struct Stamp {
    /// From its top left. There is at least one.
    entries: Vec<Entry>,
    size: Pixel,
    /// That of its tiles, which it is laid on.
    pub(super) grid: Option<Size>,
}

impl Stamp {
    /// It leaves out the player, the gate and the corners. `None` if nothing else is there.
    pub fn of(entries: impl Iterator<Item = Entry>, game: &Game) -> Option<Self> {
        let can_be_copied = |entry: &Entry| matches!(entry.what, Type::Kind(_)) && !entry.what.is_player(game);
        let mut entries: Vec<Entry> = entries.filter(can_be_copied).collect();
        let area =
            entries.iter().map(|entry| shape_of(entry.what, game).moved(entry.at.point())).reduce(Rect::union)?;
        let grid = grid_of(entries.iter().copied(), game);
        let mut min = area.min.rounded();
        let mut max = area.max.rounded();
        if let Some(cell) = grid {
            min = in_whole_cells(min - Pixel::new(cell.width / 2, cell.height / 2), cell);
            max = in_whole_cells(max + Pixel::new((cell.width - 1) / 2, (cell.height - 1) / 2), cell);
        }
        for entry in &mut entries {
            entry.at = entry.at - min;
        }
        Some(Self { entries, size: max - min, grid })
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    pub fn area(&self) -> Rect {
        Rect { min: Point::default(), max: self.size.point() }
    }

    /// As a level's rows.
    pub fn to_text(&self, game: &Game) -> String {
        Sheet::of_entries(&self.entries, game).to_text()
    }

    /// `flip` is one of the two that make a mirror image.
    pub fn flipped(&self, flip: Arrangement, game: &Game) -> Self {
        let mirrored = |entry: &Entry| {
            let far = self.size - entry.at - shape_of(entry.what, game).max.rounded();
            let at = if flip.is_across() { Pixel::new(far.x, entry.at.y) } else { Pixel::new(entry.at.x, far.y) };
            Entry { at, pins: flip.applied_to(entry, game), ..*entry }
        };
        Self { entries: self.entries.iter().map(mirrored).collect(), ..*self }
    }

    /// A name that is taken gets a number, so that each copy's switches work its own doors.
    pub(super) fn copy_at(&self, corner: Pixel, taken: &mut Names) -> impl Iterator<Item = Entry> {
        let own: BTreeSet<Name> = self.entries.iter().filter_map(|entry| entry.pins.name).collect();
        let renamed: BTreeMap<Name, Name> =
            own.into_iter().map(|name| (name, taken.claim(&name.to_string()))).collect();
        self.entries.iter().map(move |&(mut entry)| {
            entry.at = (entry.at + corner).within_limit();
            entry.pins.name = entry.pins.name.map(|name| renamed[&name]);
            let within_level = entry.pins.to.filter(|target| target.level().is_none()).and_then(Target::name);
            if let Some(&name) = within_level.and_then(|name| renamed.get(&name)) {
                entry.pins.to = Some(name.into());
            }
            entry
        })
    }
}

/// Those that a level's rows have.
#[derive(Clone, Debug, Default)]
pub(super) struct Names {
    taken: BTreeSet<Name>,
    /// For each stem, the last number that was tried.
    numbers: BTreeMap<String, u32>,
}

impl Names {
    pub fn in_level(level: &Level) -> Self {
        Self { taken: level.entities.iter().filter_map(|entity| entity.pins.name).collect(), numbers: BTreeMap::new() }
    }

    /// `wanted` as a name, with a number if it is taken.
    pub fn claim(&mut self, wanted: &str) -> Name {
        const LONGEST_STEM: usize = 30;
        if let Some(name) = Name::new(wanted).filter(|&name| self.taken.insert(name)) {
            return name;
        }
        let stem: String = wanted.chars().filter(char::is_ascii_alphabetic).take(LONGEST_STEM).collect();
        let stem = if stem.is_empty() { "link".into() } else { stem };
        let number = self.numbers.entry(stem.clone()).or_insert(1);
        loop {
            *number += 1;
            if let Some(name) = Name::new(&format!("{stem}-{number}")).filter(|&name| self.taken.insert(name)) {
                return name;
            }
        }
    }
}
