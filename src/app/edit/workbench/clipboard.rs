//! Making copies of entities.

use std::task::Poll;

use super::Workbench;
use crate::app::common::notices::Notices;
use crate::content::Problem;
use crate::editor::{Document, Edit, Snap, Tool};
use crate::geom::{Pixel, Rect, Size};
use crate::platform::jobs::Job;
use crate::profile::Snapping;

/// About 4,000 rows. More are read in the background.
const MOST_BYTES_PASTED_AT_ONCE: usize = 64 << 10;

pub(super) struct Pasting {
    /// Of the document that the edit is for.
    revision: u64,
    job: Job<Result<Edit, Problem>>,
}

impl Workbench {
    /// Takes out the selected entities, and gives their rows.
    pub fn cut(&mut self) -> String {
        let text = self.editor.document().copy();
        self.editor.change(|document| document.select(document.selected().map(|(row, _)| row).collect()));
        self.editor.apply(Document::delete);
        text
    }

    pub fn duplicate(&mut self, cell: Size, notices: &mut Notices) {
        // Whole cells, so that what was on the grid stays on it, and enough of them to be seen.
        let enough = |side: i32| side * ((15 + side) / side);
        let steps = self.editor.document().steps_done();
        self.editor.apply(|document| document.duplicate(Pixel::new(enough(cell.width), enough(cell.height))));
        if self.editor.document().steps_done() == steps {
            notices.info("A level has one player, one gate and two corners, so there is nothing to duplicate.");
        }
    }

    pub fn paste(&mut self, ctx: &egui::Context, text: String, snapping: Snapping, notices: &mut Notices) {
        let target = if std::mem::take(&mut self.pastes_in_place) { None } else { self.paste_target(snapping) };
        let offset_for = move |corner: Pixel| target.map_or_else(Pixel::default, |target| target - corner);
        self.editor.cancel_gesture();
        if text.len() <= MOST_BYTES_PASTED_AT_ONCE {
            let pasted = self.editor.document().paste(&text, offset_for);
            return self.take_pasted(pasted, notices);
        }
        let revision = self.editor.document().revision();
        let document = self.editor.document().detached();
        self.pasting = Some(Pasting { revision, job: Job::spawn(ctx, move |_| document.paste(&text, offset_for)) });
    }

    /// Adds the rows of a long paste, once they have been read.
    pub(super) fn finish_pasting(&mut self, notices: &mut Notices) {
        let Some(Pasting { revision, job }) = &self.pasting else { return };
        let Poll::Ready(pasted) = job.poll() else { return };
        let was_edited = *revision != self.editor.document().revision();
        self.pasting = None;
        match pasted {
            Some(_) if was_edited => notices.error("Nothing was pasted, because the level was edited meanwhile."),
            Some(pasted) => self.take_pasted(pasted, notices),
            None => notices.error("Nothing was pasted. The work ended in a fault; standard error says where."),
        }
    }

    fn take_pasted(&mut self, pasted: Result<Edit, Problem>, notices: &mut Notices) {
        match pasted {
            Ok(edit) => {
                self.editor.kit.tool = Tool::Select;
                self.editor.apply(|_| edit);
            }
            Err(problem) => {
                let line = problem.line.map(|line| format!(" On line {line} of the clipboard,")).unwrap_or_default();
                notices.error(format!("Nothing was pasted.{line} {problem}"));
            }
        }
    }

    /// Where the top left of what is pasted goes. With the pointer elsewhere, it keeps its own coordinates.
    fn paste_target(&self, snapping: Snapping) -> Option<Pixel> {
        if !self.pointer_is_on_canvas {
            return None;
        }
        let at = self.pointer?;
        let snap = Snap { grid: snapping.to_grid.then_some(snapping.cell), edges_within: None };
        Some(snap.position(Rect::spanning(at, at), &[]))
    }
}
