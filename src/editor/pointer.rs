//! The pointer, and what lies under it.

use super::snapshot::Placed;
use super::{Editor, Knob, Snap, Snapshot};
use crate::content::{Game, Goal, Marker};
use crate::geom::{Length, Point, Rect};

/// In pixels of the screen: half the side of a handle.
pub(super) const HANDLE_REACH: i64 = 7;
/// How far a press can miss a selected entity, and still take hold of it.
const SELECTION_REACH: i64 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pointer {
    pub at: Point,
    /// How much of the world one pixel of the screen shows.
    pub screen_pixel: Length,
    /// Shift: add to the selection, or paint a straight line.
    pub extends: bool,
    /// Alt: select the entity beneath, or take up its kind as ink.
    pub picks_beneath: bool,
    /// Ctrl: tiles leave their grid, and nothing is drawn to the ground.
    pub is_free: bool,
    /// The right button.
    pub erases: bool,
    pub snap: Snap,
}

/// What a press would take hold of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grip {
    Row(usize),
    Marker(Marker),
    Knob(Knob),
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
        Rect::at(centre).expanded(screen_pixel * HANDLE_REACH)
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
    /// Handles come before the entities, and the rest of the gate after them.
    pub fn grip_at(&self, pointer: Pointer) -> Option<Grip> {
        let game = self.document.game();
        let snapshot = &self.snapshot;
        let is_under =
            |knob: &Knob| Rect::speck(knob.at).expanded(pointer.screen_pixel * HANDLE_REACH).contains(pointer.at);
        if let Some(knob) = self.knobs(pointer.screen_pixel).into_iter().rfind(is_under) {
            return Some(Grip::Knob(knob));
        }
        for marker in snapshot.shown_markers().rev() {
            if snapshot.handle_of(marker, pointer.screen_pixel, game).contains(pointer.at) {
                return Some(Grip::Marker(marker));
            }
        }
        let rows = snapshot.placed_at(pointer.at, self.kit.open_layers(), game);
        let is_on_gate = snapshot.shows_gate() && snapshot.level.gate_area(game).contains(pointer.at);
        if is_on_gate && rows.iter().all(|placed| game[placed.kind].prop.is_some()) {
            return Some(Grip::Marker(Marker::Gate));
        }
        if let Some(row) = self.row_among(&rows, pointer) {
            return Some(Grip::Row(row));
        }
        // Far out, a selection looks solid and is mostly gaps.
        let around = Rect::speck(pointer.at).expanded(pointer.screen_pixel * SELECTION_REACH);
        let near = snapshot.placed_in(around, self.kit.open_layers(), game);
        near.into_iter().map(|placed| placed.row).find(|&row| self.document.selection().contains(row)).map(Grip::Row)
    }

    /// `rows` are from the front to the back.
    fn row_among(&self, rows: &[Placed], pointer: Pointer) -> Option<usize> {
        let selected = rows.iter().position(|placed| self.document.selection().contains(placed.row)).unwrap_or(0);
        let depth = if pointer.picks_beneath {
            selected + 1
        } else if pointer.extends {
            0
        } else {
            selected
        };
        rows.get(depth % rows.len().max(1)).map(|placed| placed.row)
    }
}
