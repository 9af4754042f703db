//! Drags one of the selection's handles.

use super::InUse;
use crate::content::sheet::Entry;
use crate::content::{Game, Layers, Placement};
use crate::editor::gesture::Gesture;
use crate::editor::handles::can_link;
use crate::editor::stamp::Names;
use crate::editor::{Editor, Handle, Knob, Pointer, Snapshot};
use crate::geom::Point;

#[derive(Debug)]
pub struct Adjusting {
    knob: Knob,
    /// The rows as they were last proposed.
    changes: Vec<(usize, Entry)>,
}

impl Adjusting {
    pub fn new(knob: Knob) -> Self {
        Self { knob, changes: Vec::new() }
    }

    pub(super) fn drag(&mut self, editor: &mut Editor, gesture: &Gesture, pointer: Pointer) {
        if !gesture.is_drag {
            return;
        }
        let game = editor.document.game();
        let Some(own) = gesture.before.placement(self.knob.row) else { return };
        let changes = if self.knob.handle == Handle::Link {
            linking(own, pointer.at, &gesture.before, game)
        } else {
            vec![(self.knob.row, Entry { pins: self.knob.dragged(own.entry(), pointer, game), ..own.entry() })]
        };
        if changes == self.changes {
            return;
        }
        let what = match self.knob.handle {
            Handle::FarEnd | Handle::Waypoint(_) | Handle::Bend(_) => "path",
            Handle::Phase => "phase",
            Handle::Pause => "pause",
            Handle::Range => "range",
            Handle::Link => "link",
        };
        let name = format!("Change the {what} of {}", game[own.kind].name);
        editor.change_keeping_gesture(|document| document.propose(|document| document.rewrite(name, &changes)));
        self.changes = changes;
    }
}

/// Leads `from` to what is at `at`, which is given a name if it has none. The rows are in ascending order.
fn linking(from: &Placement, at: Point, snapshot: &Snapshot, game: &Game) -> Vec<(usize, Entry)> {
    let mut under =
        snapshot.placed_at(at, Layers::all(), game).into_iter().filter_map(|placed| snapshot.placement(placed.row));
    let Some(to) = under.find(|to| to.line != from.line && can_link(&game[from.kind], &game[to.kind])) else {
        return Vec::new();
    };
    // Something with no name joins the others that a switch already works.
    let shared = from
        .pins
        .to
        .filter(|target| !game[from.kind].exit && target.level().is_none())
        .and_then(|target| target.name());
    let name = to.pins.name.or(shared).unwrap_or_else(|| Names::in_level(&snapshot.level).claim(&game[to.kind].name));
    let mut source = from.entry();
    let mut target = to.entry();
    source.pins.to = Some(name.into());
    target.pins.name = Some(name);
    let mut changes = vec![(from.line as usize - 1, source), (to.line as usize - 1, target)];
    changes.sort_by_key(|&(row, _)| row);
    changes
}

impl Editor {
    /// From a link's handle to the pointer, while it is dragged over nothing that it can lead to.
    pub fn loose_link(&self) -> Option<[Point; 2]> {
        let Some((gesture, InUse::Adjusting(Adjusting { knob, changes }))) = &self.gesture else { return None };
        (knob.handle == Handle::Link && changes.is_empty()).then(|| [knob.at, gesture.to()])
    }
}
