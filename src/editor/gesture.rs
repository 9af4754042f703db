//! A gesture goes from a press to its release, with any tool, and is one step of the history.

use std::sync::Arc;

use super::tools::InUse;
use super::{Document, Edit, Editor, Pointer, Selection, Snapshot};
use crate::geom::{Pixel, Point, Rect};

/// In pixels of the screen: how far a press must move to be a drag.
const DRAG_THRESHOLD: i64 = 4;

#[derive(Debug)]
pub(super) struct Gesture {
    pub tool: InUse,
    pub from: Point,
    to: Point,
    pub is_drag: bool,
    /// The level and the selection as they were at the press.
    pub before: Arc<Snapshot>,
    pub selected_before: Selection,
    /// What was last proposed, so that a pointer that has not left its snapped place costs nothing.
    proposed: Vec<Pixel>,
    /// In a large level, how far the selection has been dragged. The document follows on release.
    pub previewed: Option<Pixel>,
}

impl Gesture {
    /// Between the press and the pointer, once it is a drag.
    pub fn area(&self) -> Option<Rect> {
        self.is_drag.then(|| Rect::spanning(self.from, self.to))
    }

    /// Shows an edit for `places`, in place of the last one that was proposed.
    pub fn propose(&mut self, editor: &mut Editor, places: Vec<Pixel>, edit: impl FnOnce(&Document, &[Pixel]) -> Edit) {
        if places != self.proposed {
            editor.change_keeping_gesture(|document| document.propose(|document| edit(document, &places)));
            self.proposed = places;
        }
    }
}

impl Editor {
    pub fn press(&mut self, pointer: Pointer) {
        self.catch_up();
        self.cancel_gesture();
        let before = self.snapshot.clone();
        let selected_before = self.document.selection().clone();
        self.gesture = Some(Gesture {
            tool: InUse::press(self, pointer),
            from: pointer.at,
            to: pointer.at,
            is_drag: false,
            before,
            selected_before,
            proposed: Vec::new(),
            previewed: None,
        });
        self.drag(pointer);
    }

    pub fn drag(&mut self, pointer: Pointer) {
        let Some(mut gesture) = self.gesture.take() else { return };
        gesture.to = pointer.at;
        if gesture.from.walk_to(pointer.at) > pointer.screen_pixel * DRAG_THRESHOLD {
            gesture.is_drag = true;
        }
        gesture.tool.drag(self, &mut gesture, pointer);
        self.gesture = Some(gesture);
    }

    pub fn release(&mut self, pointer: Pointer) {
        self.drag(pointer);
        let Some(gesture) = self.gesture.take() else { return };
        self.document.commit();
        gesture.tool.release(self, gesture, pointer);
    }

    /// Puts back what the gesture under way has changed, and says whether there was one.
    pub fn cancel_gesture(&mut self) -> bool {
        let Some(gesture) = self.gesture.take() else { return false };
        self.document.withdraw();
        self.document.select(gesture.selected_before);
        self.snapshot = gesture.before;
        true
    }

    pub fn is_in_gesture(&self) -> bool {
        self.gesture.is_some()
    }
}
