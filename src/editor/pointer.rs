//! The pointer, and what lies under it.

use super::{Editor, Snap, Snapshot};
use crate::content::{Game, Goal, Marker};
use crate::geom::{Length, Point, Rect};

/// In pixels of the screen: half the side of a handle.
const HANDLE_REACH: i64 = 7;
/// How far a press can miss a selected entity, and still take hold of it.
const SELECTION_REACH: i64 = 2;

#[derive(Clone, Copy, Debug)]
pub struct Pointer {
    pub at: Point,
    /// How much of the world one pixel of the screen shows.
    pub screen_pixel: Length,
    /// Shift: add to the selection.
    pub extends: bool,
    /// Alt: take the entity beneath.
    pub picks_beneath: bool,
    pub snap: Snap,
}

/// What a press would take hold of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grip {
    Row(usize),
    Marker(Marker),
}

impl Snapshot {
    /// The ground that a marker's picture or handle covers.
    pub fn marker_area(&self, marker: Marker, screen_pixel: Length, game: &Game) -> Rect {
        if marker == Marker::Gate { self.level.gate_area(game) } else { self.handle_of(marker, screen_pixel, game) }
    }

    /// Where a marker is taken hold of, whatever lies under it. The bottom right one is where the player's box ends.
    pub fn handle_of(&self, marker: Marker, screen_pixel: Length, game: &Game) -> Rect {
        let mut centre = self.level.marker(marker, game).point();
        if marker == Marker::BottomRight {
            centre = centre + game.player().size.diagonal();
        }
        Rect::spanning(centre, centre).expanded(screen_pixel * HANDLE_REACH)
    }

    /// From the back to the front.
    pub fn shown_markers(&self) -> impl DoubleEndedIterator<Item = Marker> {
        Marker::ALL.into_iter().filter(|&marker| marker != Marker::Gate || self.shows_gate())
    }

    /// A gate that is not the goal shows only if the file places one.
    pub fn shows_gate(&self) -> bool {
        self.level.gate.is_some() || matches!(self.world.goal(), Goal::Gate(_))
    }
}

impl Editor {
    /// A marker's handle comes before the entities, and the rest of the gate after them.
    pub fn grip_at(&self, pointer: Pointer) -> Option<Grip> {
        let game = self.document.game();
        let snapshot = &self.snapshot;
        for marker in snapshot.shown_markers().rev() {
            if snapshot.handle_of(marker, pointer.screen_pixel, game).contains(pointer.at) {
                return Some(Grip::Marker(marker));
            }
        }
        if let Some(row) = self.row_under(pointer) {
            return Some(Grip::Row(row));
        }
        if snapshot.shows_gate() && snapshot.level.gate_area(game).contains(pointer.at) {
            return Some(Grip::Marker(Marker::Gate));
        }
        // Far out, a selection looks solid and is mostly gaps.
        let near = snapshot.rows_in(Rect::speck(pointer.at).expanded(pointer.screen_pixel * SELECTION_REACH), game);
        let (row, _) = near.into_iter().find(|&(row, _)| self.document.selection().contains(row))?;
        Some(Grip::Row(row))
    }

    fn row_under(&self, pointer: Pointer) -> Option<usize> {
        let rows = self.snapshot.rows_at(pointer.at, self.document.game());
        let selected = rows.iter().position(|&row| self.document.selection().contains(row)).unwrap_or(0);
        let depth = if pointer.picks_beneath {
            selected + 1
        } else if pointer.extends {
            0
        } else {
            selected
        };
        rows.get(depth % rows.len().max(1)).copied()
    }
}
