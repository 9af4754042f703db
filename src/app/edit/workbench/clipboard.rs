//! Making copies of entities.

use super::Workbench;
use crate::app::common::notices::Notices;
use crate::editor::{Document, Snap, Tool};
use crate::geom::{Pixel, Rect, Size};
use crate::profile::Snapping;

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

    pub fn paste(&mut self, text: &str, snapping: Snapping, notices: &mut Notices) {
        let target = if std::mem::take(&mut self.pastes_in_place) { None } else { self.paste_target(snapping) };
        self.editor.cancel_gesture();
        match self.editor.document().paste(text, |corner| target.map_or_else(Pixel::default, |target| target - corner))
        {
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
