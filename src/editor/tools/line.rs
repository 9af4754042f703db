//! Paints or erases a straight line of cells from the press to the pointer.

use super::Painter;
use super::shape::Shape;
use crate::content::KindId;
use crate::content::sheet::MOST_ROWS;
use crate::editor::easel::Easel;
use crate::editor::{Pointer, Refusal, Stroke};

#[derive(Debug)]
pub struct Line(Shape);

impl Line {
    pub fn new(kind: KindId, easel: Easel, pointer: Pointer) -> Self {
        Self(Shape::new(kind, easel, pointer))
    }
}

impl Painter for Line {
    fn stroke(&mut self, easel: Easel, pointer: Pointer) -> Result<Stroke, Refusal> {
        let cells = self.0.first.line_to(self.0.lattice.cell_under(pointer.at));
        if cells.len() > MOST_ROWS {
            return Err(Refusal::TooMany);
        }
        Ok(self.0.stroke(cells.map(|cell| [cell, cell]), easel))
    }
}
