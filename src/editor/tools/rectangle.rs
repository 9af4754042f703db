//! Paints or erases a block of cells from the press to the pointer.

use super::Painter;
use super::shape::Shape;
use crate::content::KindId;
use crate::editor::easel::Easel;
use crate::editor::{Pointer, Refusal, Stroke};

#[derive(Debug)]
pub struct Rectangle(Shape);

impl Rectangle {
    pub fn new(kind: KindId, easel: Easel, pointer: Pointer) -> Self {
        Self(Shape::new(kind, easel, pointer))
    }
}

impl Painter for Rectangle {
    fn stroke(&mut self, easel: Easel, pointer: Pointer) -> Result<Stroke, Refusal> {
        Ok(self.0.stroke([[self.0.first, self.0.lattice.cell_under(pointer.at)]], easel))
    }
}
