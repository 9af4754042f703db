//! Selects with a click or a marquee, and moves what it has taken hold of.

use super::{InUse, snapped};
use crate::content::sheet::Type;
use crate::content::{Game, Marker};
use crate::editor::gesture::Gesture;
use crate::editor::{Editor, Grip, Pointer, Selection, Snapshot};
use crate::geom::{Pixel, Rect};

#[derive(Clone, Copy, Debug)]
pub enum Selecting {
    Marquee,
    /// With its box as it was at the press.
    Holding(Grip, Rect),
}

impl Selecting {
    pub fn press(editor: &mut Editor, pointer: Pointer) -> Self {
        let Some(grip) = editor.grip_at(pointer) else { return Self::Marquee };
        let document = &editor.document;
        let mut selection = Selection::new();
        let row = match grip {
            Grip::Row(row) => {
                if pointer.extends || (document.selection().contains(row) && !pointer.picks_beneath) {
                    selection = document.selection().clone();
                }
                Some(row)
            }
            Grip::Marker(marker) => document.sheet().index_of(Type::Marker(marker)),
        };
        selection.extend(row);
        editor.document.select(selection);
        Self::Holding(grip, box_of(grip, &editor.snapshot, editor.document.game()))
    }

    pub(in crate::editor) fn drag(self, editor: &mut Editor, gesture: &mut Gesture, pointer: Pointer) {
        match self {
            Self::Marquee => select_within(editor, gesture, pointer),
            Self::Holding(grip, rect) if gesture.is_drag => move_held(editor, gesture, grip, rect, pointer),
            Self::Holding(..) => {}
        }
    }

    pub(in crate::editor) fn release(self, editor: &mut Editor, gesture: Gesture, pointer: Pointer) {
        if let Some(offset) = gesture.previewed {
            editor.apply(|document| document.move_by(offset));
        }
        // Only now is it known that the press was a click, and not the start of dragging the whole selection.
        if let Self::Holding(Grip::Row(row), _) = self
            && !gesture.is_drag
        {
            let mut selection = if pointer.extends { gesture.selected_before } else { Selection::new() };
            selection.toggle(row);
            editor.document.select(selection);
        }
    }
}

impl Editor {
    pub fn marquee(&self) -> Option<Rect> {
        let gesture = self.gesture.as_ref()?;
        match gesture.tool {
            InUse::Select(Selecting::Marquee) => gesture.area(),
            _ => None,
        }
    }
}

fn box_of(grip: Grip, snapshot: &Snapshot, game: &Game) -> Rect {
    let level = &snapshot.level;
    match grip {
        Grip::Row(row) => snapshot.placement(row).map(|entity| entity.rect(game)).unwrap_or_default(),
        Grip::Marker(Marker::Gate) => level.gate_area(game),
        Grip::Marker(Marker::TopLeft) => Rect::spanning(level.top_left.point(), level.top_left.point()),
        Grip::Marker(Marker::BottomRight) => Rect::new(level.bottom_right.point(), game.player().size),
    }
}

fn select_within(editor: &mut Editor, gesture: &Gesture, pointer: Pointer) {
    let mut selection = if pointer.extends { gesture.selected_before.clone() } else { Selection::new() };
    if let Some(area) = gesture.area() {
        selection.extend(gesture.before.rows_in(area, editor.document.game()).into_iter().map(|(row, _)| row));
    }
    editor.document.select(selection);
}

fn move_held(editor: &mut Editor, gesture: &mut Gesture, grip: Grip, rect: Rect, pointer: Pointer) {
    let wanted = rect.moved(pointer.at - gesture.from);
    let at = snapped(wanted, pointer.snap, &gesture.before, editor.document.selection(), editor.document.game());
    let offset = at - rect.min.rounded();
    match grip {
        Grip::Row(_) if editor.is_large() => gesture.previewed = Some(offset),
        Grip::Row(_) => gesture.propose(editor, vec![at], |document, _| document.move_by(offset)),
        Grip::Marker(marker) => {
            let at = right_way_out(marker, at, &gesture.before);
            gesture.propose(editor, vec![at], |document, places| document.place(Type::Marker(marker), places));
        }
    }
}

/// Keeps a corner from being dragged past the other one.
fn right_way_out(marker: Marker, at: Pixel, snapshot: &Snapshot) -> Pixel {
    let top_left = snapshot.level.top_left;
    let bottom_right = snapshot.level.bottom_right;
    match marker {
        Marker::Gate => at,
        Marker::TopLeft => Pixel::new(at.x.min(bottom_right.x), at.y.min(bottom_right.y)),
        Marker::BottomRight => Pixel::new(at.x.max(top_left.x), at.y.max(top_left.y)),
    }
}
