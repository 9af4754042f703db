//! Selects with a click or a marquee, and moves what it has taken hold of.

use super::InUse;
use crate::content::sheet::Type;
use crate::content::{Game, Marker, Placement};
use crate::editor::cells::{grid_of, in_whole_cells};
use crate::editor::easel::Easel;
use crate::editor::gesture::Gesture;
use crate::editor::{Editor, Grip, Pointer, Selection, Snapshot};
use crate::geom::{Pixel, Rect, Size};

#[derive(Clone, Copy, Debug)]
pub enum Selecting {
    /// With the tile that it began on, which a click selects.
    Marquee(Option<usize>),
    /// With its box as it was at the press, and the grid of any tiles that move with it.
    Row(usize, Rect, Option<Size>),
    Marker(Marker, Rect),
}

impl Selecting {
    pub fn press(editor: &mut Editor, grip: Option<Grip>, pointer: Pointer) -> Self {
        let game = editor.document.game().clone();
        let row = match grip {
            Some(Grip::Row(row)) => row,
            Some(Grip::Marker(marker)) => {
                let row = editor.document.sheet().index_of(Type::Marker(marker));
                editor.document.select(row.into_iter().collect());
                return Self::Marker(marker, box_of(marker, &editor.snapshot, &game));
            }
            Some(Grip::Knob(_)) | None => return Self::Marquee(None),
        };
        let Some(placement) = editor.snapshot.placement(row) else { return Self::Marquee(None) };
        let is_selected = editor.document.selection().contains(row);
        if !editor.drag_would_move(Grip::Row(row)) {
            return Self::Marquee(Some(row));
        }
        let keeps_others = pointer.extends || (is_selected && !pointer.picks_beneath);
        let mut selection = if keeps_others { editor.document.selection().clone() } else { Selection::new() };
        selection.insert(row);
        editor.document.select(selection);
        Self::Row(row, placement.rect(&game), grid_of(editor.document.selected().map(|(_, entry)| entry), &game))
    }

    pub(super) fn drag(self, editor: &mut Editor, gesture: &mut Gesture, pointer: Pointer) {
        match self {
            Self::Marquee(_) => select_within(editor, gesture, pointer),
            _ if !gesture.is_drag => {}
            Self::Row(_, rect, grid) => {
                let offset = match grid {
                    Some(cell) if !pointer.is_free => in_whole_cells((pointer.at - gesture.from).rounded(), cell),
                    _ => dragged_to(rect, editor, gesture, pointer) - rect.min.rounded(),
                };
                if gesture.before.is_large() {
                    gesture.previewed = Some(offset);
                } else {
                    gesture.propose(editor, offset, |document| document.move_by(offset));
                }
            }
            Self::Marker(marker, rect) => {
                let at = right_way_out(marker, dragged_to(rect, editor, gesture, pointer), &gesture.before);
                gesture.propose(editor, at, |document| document.put(Type::Marker(marker), at));
            }
        }
    }

    pub(super) fn release(self, editor: &mut Editor, gesture: Gesture, pointer: Pointer) {
        if let Some(offset) = gesture.previewed {
            editor.apply(|document| document.move_by(offset));
        }
        // Only now is it known that the press was a click, and not the start of a drag.
        if let Self::Row(row, ..) | Self::Marquee(Some(row)) = self
            && !gesture.is_drag
        {
            let mut selection = if pointer.extends { gesture.selected_before } else { Selection::new() };
            selection.toggle(row);
            editor.document.select(selection);
        }
    }
}

impl Editor {
    /// Terrain covers so much that a marquee could begin nowhere else. It moves once it has been selected.
    pub fn drag_would_move(&self, grip: Grip) -> bool {
        let Grip::Row(row) = grip else { return true };
        let is_tile = |placement: &Placement| self.document.game()[placement.kind].is_tile();
        self.document.selection().contains(row) || !self.snapshot.placement(row).is_some_and(is_tile)
    }

    pub fn marquee(&self) -> Option<Rect> {
        if let Some((gesture, InUse::Selecting(Selecting::Marquee(_)))) = &self.gesture { gesture.area() } else { None }
    }
}

fn box_of(marker: Marker, snapshot: &Snapshot, game: &Game) -> Rect {
    let level = &snapshot.level;
    match marker {
        Marker::Gate => level.gate_area(game),
        Marker::TopLeft => Rect::at(level.top_left.point()),
        Marker::BottomRight => Rect::new(level.bottom_right.point(), game.player().size),
    }
}

fn select_within(editor: &mut Editor, gesture: &Gesture, pointer: Pointer) {
    let mut selection = if pointer.extends { gesture.selected_before.clone() } else { Selection::new() };
    if let Some(area) = gesture.area() {
        let within = gesture.before.placed_in(area, editor.kit.open_layers(), editor.document.game());
        selection.extend(within.into_iter().map(|placed| placed.row));
    }
    editor.document.select(selection);
}

/// Where the drag has brought a box, once that has snapped.
fn dragged_to(rect: Rect, editor: &Editor, gesture: &Gesture, pointer: Pointer) -> Pixel {
    let easel = Easel { snapshot: &gesture.before, ..editor.easel() };
    easel.snapped(rect.moved(pointer.at - gesture.from), pointer.snap, editor.document.selection())
}

/// Keeps a corner from being dragged past the other one.
fn right_way_out(marker: Marker, at: Pixel, snapshot: &Snapshot) -> Pixel {
    let top_left = snapshot.level.top_left;
    let bottom_right = snapshot.level.bottom_right;
    match marker {
        Marker::Gate => at,
        Marker::TopLeft => at.min(bottom_right),
        Marker::BottomRight => at.max(top_left),
    }
}
