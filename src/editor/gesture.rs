//! A gesture goes from a press to its release, with any tool, and is one step of the history.

use std::sync::Arc;

use super::tools::InUse;
use super::{Document, Edit, Editor, Pointer, Selection, Snapshot};
use crate::geom::{Pixel, Point, Rect};

/// In pixels of the screen: how far a press must move to be a drag.
const DRAG_THRESHOLD: i64 = 4;

#[derive(Debug)]
pub(super) struct Gesture {
    pub from: Point,
    /// `None` until the tool has acted on the press.
    latest: Option<Pointer>,
    pub is_drag: bool,
    /// The level and the selection as they were at the press.
    pub before: Arc<Snapshot>,
    pub selected_before: Selection,
    /// The place for which an edit was last proposed, so that a pointer that has not left it costs nothing.
    proposed: Option<Pixel>,
    /// In a large level, how far the selection has been dragged. The document follows on release.
    pub previewed: Option<Pixel>,
}

impl Gesture {
    pub fn to(&self) -> Point {
        self.latest.map_or(self.from, |pointer| pointer.at)
    }

    /// Between the press and the pointer, once it is a drag.
    pub fn area(&self) -> Option<Rect> {
        self.is_drag.then(|| Rect::spanning(self.from, self.to()))
    }

    /// Shows an edit for `place`, in place of the last one that was proposed.
    pub fn propose(&mut self, editor: &mut Editor, place: Pixel, edit: impl FnOnce(&Document) -> Edit) {
        if self.proposed.replace(place) != Some(place) {
            editor.change_keeping_gesture(|document| document.propose(edit));
        }
    }
}

impl Editor {
    pub fn press(&mut self, pointer: Pointer) {
        self.catch_up();
        self.cancel_gesture();
        let gesture = Gesture {
            from: pointer.at,
            latest: None,
            is_drag: false,
            before: self.snapshot.clone(),
            selected_before: self.document.selection().clone(),
            proposed: None,
            previewed: None,
        };
        self.gesture = Some((gesture, InUse::press(self, pointer)));
        self.drag(pointer);
    }

    pub fn drag(&mut self, pointer: Pointer) {
        let has_moved = |(gesture, _): &mut (Gesture, InUse)| gesture.latest != Some(pointer);
        let Some((mut gesture, mut tool)) = self.gesture.take_if(has_moved) else { return };
        gesture.latest = Some(pointer);
        if gesture.from.walk_to(pointer.at) > pointer.screen_pixel * DRAG_THRESHOLD {
            gesture.is_drag = true;
        }
        tool.drag(self, &mut gesture, pointer);
        self.gesture = Some((gesture, tool));
    }

    pub fn release(&mut self, pointer: Pointer) {
        self.drag(pointer);
        let Some((gesture, tool)) = self.gesture.take() else { return };
        self.document.commit();
        tool.release(self, gesture, pointer);
    }

    /// Puts back what the gesture under way has changed, and says whether there was one.
    pub fn cancel_gesture(&mut self) -> bool {
        let Some((gesture, _)) = self.gesture.take() else { return false };
        self.document.withdraw();
        self.document.select(gesture.selected_before);
        self.snapshot = gesture.before;
        true
    }

    pub fn is_in_gesture(&self) -> bool {
        self.gesture.is_some()
    }

    pub fn is_dragging(&self) -> bool {
        self.gesture.as_ref().is_some_and(|(gesture, _)| gesture.is_drag)
    }
}
