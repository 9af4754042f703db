//! What all the tools that paint share: the preview, and putting a stroke into the level.

use std::sync::{Arc, Weak};

use super::{InUse, Painter, Tool, painter};
use crate::editor::easel::Easel;
use crate::editor::gesture::Gesture;
use crate::editor::snapshot::MOST_FOLLOWED_LIVE;
use crate::editor::{Editor, Kit, Lag, Pointer, Refusal, Snapshot, Stroke};
use crate::geom::Rect;

#[derive(Debug)]
pub struct Painting {
    painter: Box<dyn Painter>,
    /// Of the sheet at the press.
    rows: usize,
    latest: Result<Stroke, Refusal>,
    /// Whether the level has the stroke already. A large one is only previewed until the release.
    is_live: bool,
}

impl Painting {
    pub(super) fn new(painter: Box<dyn Painter>, editor: &Editor) -> Self {
        Self { painter, rows: editor.document.sheet().rows().len(), latest: Ok(Stroke::Lay(Vec::new())), is_live: true }
    }

    pub(super) fn drag(&mut self, editor: &mut Editor, gesture: &Gesture, pointer: Pointer) {
        let game = editor.document.game().clone();
        let easel = Easel { snapshot: &gesture.before, game: &game, open: editor.kit.open_layers() };
        let stroke = self.painter.stroke(easel, pointer).and_then(|stroke| stroke.checked(self.rows, easel));
        if stroke == self.latest {
            return;
        }
        let live =
            stroke.as_ref().ok().filter(|stroke| stroke.count() <= MOST_FOLLOWED_LIVE && !gesture.before.is_large());
        editor.change_keeping_gesture(|document| match live {
            Some(stroke) => document.propose(|document| document.paint(stroke, easel)),
            None => document.withdraw(),
        });
        self.is_live = live.is_some();
        self.latest = stroke;
    }

    pub(super) fn release(self, editor: &mut Editor) {
        let (Ok(stroke), false) = (self.latest, self.is_live) else { return };
        let edit = editor.document.paint(&stroke, editor.easel());
        if !edit.splice.is_empty() {
            editor.document.apply(edit);
            editor.follow_in_background(Lag::Painted(stroke));
        }
    }
}

/// What a press would paint, with all that this follows from.
#[derive(Debug)]
pub struct Hover {
    snapshot: Weak<Snapshot>,
    kit: Kit,
    pointer: Pointer,
    stroke: Result<Stroke, Refusal>,
}

impl Editor {
    /// Works out the preview for a pointer with no button down. `None` is one that is off the canvas.
    pub fn hover_at(&mut self, pointer: Option<Pointer>) {
        let last = self.hover.take();
        if self.gesture.is_some() || self.next_snapshot.is_some() {
            return;
        }
        let Some(pointer) = pointer else { return };
        self.hover = last.filter(|last| self.still_holds(last, pointer)).or_else(|| {
            let easel = self.easel();
            let stroke = painter(&self.kit, easel, pointer)?.stroke(easel, pointer);
            let stroke = stroke.and_then(|stroke| stroke.checked(self.document.sheet().rows().len(), easel));
            Some(Hover { snapshot: Arc::downgrade(&self.snapshot), kit: self.kit.clone(), pointer, stroke })
        });
    }

    fn still_holds(&self, hover: &Hover, pointer: Pointer) -> bool {
        let game = self.document.game();
        let is_unchanged = hover.snapshot.as_ptr() == Arc::as_ptr(&self.snapshot) && hover.kit == self.kit;
        // A fill of tiles is the same from any of its cells, and can be the dearest to work out.
        let is_in_same_fill = || {
            let mut runs = hover.stroke.iter().flat_map(Stroke::runs);
            self.kit.tool == Tool::Fill
                && hover.pointer == Pointer { at: hover.pointer.at, ..pointer }
                && runs.any(|run| run.entry.what.is_tile(game) && run.area(game).overlaps(Rect::speck(pointer.at)))
        };
        is_unchanged && (hover.pointer == pointer || is_in_same_fill())
    }

    /// A stroke that the snapshot does not have: one that is under way, on its way, or would follow from a press.
    pub fn preview(&self) -> Option<Result<&Stroke, Refusal>> {
        let stroke = match (&self.gesture, &self.next_snapshot) {
            (Some((_, InUse::Painting(painting))), _) if !painting.is_live => &painting.latest,
            (Some(_), _) => return None,
            (None, Some((Lag::Painted(stroke), _))) => return Some(Ok(stroke)),
            (None, _) => &self.hover.as_ref()?.stroke,
        };
        Some(stroke.as_ref().map_err(|&refusal| refusal))
    }

    /// That of the gesture under way, whether or not the level has it yet.
    pub fn stroke_in_hand(&self) -> Option<&Stroke> {
        if let Some((_, InUse::Painting(painting))) = &self.gesture { painting.latest.as_ref().ok() } else { None }
    }
}
