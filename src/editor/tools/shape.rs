//! What the line, the rectangle and the fill share: each marks out cells, which are then painted or erased.

use super::eraser::layer_under;
use crate::content::{KindId, Layer};
use crate::editor::cells::{Cell, Lattice};
use crate::editor::easel::Easel;
use crate::editor::{Pointer, Run, Stroke};

#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub kind: KindId,
    pub lattice: Lattice,
    /// Under the press.
    pub first: Cell,
    /// With the right button, the layer that it erases.
    pub erases: Option<Layer>,
}

impl Shape {
    pub fn new(kind: KindId, easel: Easel, pointer: Pointer) -> Self {
        let lattice = easel.lattice(kind, pointer);
        let own = easel.game[kind].layer();
        let erases = pointer.erases.then(|| layer_under(pointer.at, Some(own), easel).unwrap_or(own));
        Self { kind, lattice, first: lattice.cell_under(pointer.at), erases }
    }

    /// Each block is two opposite corners.
    pub fn stroke(&self, blocks: impl IntoIterator<Item = [Cell; 2]>, easel: Easel) -> Stroke {
        let runs = blocks.into_iter().map(|[one, other]| Run::block(self.kind, self.lattice, one, other));
        match self.erases {
            Some(layer) => Stroke::Wipe(layer, runs.map(|run| run.area(easel.game)).collect()),
            None => Stroke::Lay(runs.collect()),
        }
    }
}
