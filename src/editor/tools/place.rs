//! Places one thing with a click, and a row of them with a drag.

use super::snapped;
use crate::content::sheet::Type;
use crate::editor::gesture::Gesture;
use crate::editor::{Editor, Pointer, Selection};
use crate::geom::{Pixel, Point, Rect};

const MOST_IN_A_ROW: i32 = 2000;

#[derive(Clone, Copy, Debug)]
pub struct Placing {
    what: Type,
    first: Pixel,
}

impl Placing {
    pub fn press(editor: &Editor, what: Type, pointer: Pointer) -> Self {
        Self { what, first: editor.place_under(what, pointer).min.rounded() }
    }

    pub(in crate::editor) fn drag(self, editor: &mut Editor, gesture: &mut Gesture, mut pointer: Pointer) {
        let places = match self.what {
            Type::Kind(kind) if !editor.document.is_unique(self.what) => {
                let size = editor.document.game()[kind].size.diagonal().rounded();
                row_of(self.first, size, (pointer.at - gesture.from).rounded())
            }
            _ if gesture.is_drag => {
                // It is in the level by now, and would snap to its own edges.
                pointer.snap.edges_within = None;
                vec![editor.place_under(self.what, pointer).min.rounded()]
            }
            _ => vec![self.first],
        };
        gesture.propose(editor, places, |document, places| document.place(self.what, places));
    }
}

impl Editor {
    /// Where the place tool would put `what`, centred on the pointer and snapped.
    pub fn place_under(&self, what: Type, pointer: Pointer) -> Rect {
        let game = self.document.game();
        let diagonal = match what {
            Type::Kind(kind) => game[kind].size.diagonal(),
            Type::Marker(_) => game.gate.reach.diagonal() + game.player().size.diagonal(),
        };
        let shape = Rect { min: Point::default(), max: diagonal };
        let wanted = shape.moved(pointer.at - shape.centre());
        shape.moved(snapped(wanted, pointer.snap, &self.snapshot, &Selection::new(), game).point())
    }
}

/// Boxes of `size` side by side from `first`, along whichever axis the pointer has gone further on.
fn row_of(first: Pixel, size: Pixel, dragged: Pixel) -> Vec<Pixel> {
    let (step, distance, length) = if dragged.x.abs() >= dragged.y.abs() {
        (Pixel::new(size.x * dragged.x.signum(), 0), dragged.x.abs(), size.x)
    } else {
        (Pixel::new(0, size.y * dragged.y.signum()), dragged.y.abs(), size.y)
    };
    let more = ((distance + length / 2) / length).min(MOST_IN_A_ROW);
    (0..=more).map(|rank| (first + Pixel::new(step.x * rank, step.y * rank)).within_limit()).collect()
}
