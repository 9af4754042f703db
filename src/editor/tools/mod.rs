//! The tools, each in a file that says what a press, a drag and a release do with it.

mod place;
mod select;

use super::gesture::Gesture;
use super::snap::NEIGHBOURHOOD;
use super::{Editor, Pointer, Selection, Snap, Snapshot};
use crate::content::Game;
use crate::content::sheet::Type;
use crate::geom::{Pixel, Rect};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Select,
    Place(Type),
}

/// What a tool remembers from the press to the release.
#[derive(Clone, Copy, Debug)]
pub(super) enum InUse {
    Select(select::Selecting),
    Place(place::Placing),
}

impl InUse {
    pub fn press(editor: &mut Editor, pointer: Pointer) -> Self {
        match editor.tool {
            Tool::Select => Self::Select(select::Selecting::press(editor, pointer)),
            Tool::Place(what) => Self::Place(place::Placing::press(editor, what, pointer)),
        }
    }

    pub fn drag(self, editor: &mut Editor, gesture: &mut Gesture, pointer: Pointer) {
        match self {
            Self::Select(selecting) => selecting.drag(editor, gesture, pointer),
            Self::Place(placing) => placing.drag(editor, gesture, pointer),
        }
    }

    /// What the drag proposed has been committed by now.
    pub fn release(self, editor: &mut Editor, gesture: Gesture, pointer: Pointer) {
        match self {
            Self::Select(selecting) => selecting.release(editor, gesture, pointer),
            Self::Place(_) => {}
        }
    }
}

fn snapped(wanted: Rect, snap: Snap, snapshot: &Snapshot, moving: &Selection, game: &Game) -> Pixel {
    let near = snapshot.rows_in(wanted.expanded(NEIGHBOURHOOD), game);
    let neighbours: Vec<Rect> =
        near.into_iter().filter(|(row, _)| !moving.contains(*row)).map(|(_, rect)| rect).collect();
    snap.position(wanted, &neighbours)
}
