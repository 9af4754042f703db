//! Takes out what the pointer passes over. A stroke keeps to the layer of the first thing that it meets.

use rustc_hash::FxHashSet;

use super::Painter;
use super::brush::steps;
use crate::content::sheet::Type;
use crate::content::{Layer, Layers};
use crate::editor::easel::Easel;
use crate::editor::stroke::Piece;
use crate::editor::{Kit, Pointer, Refusal, Stroke};
use crate::geom::{Pixel, Point, Rect};

#[derive(Debug)]
pub struct Eraser {
    layer: Option<Layer>,
    last: Point,
    cut: Vec<Piece>,
    known: FxHashSet<(usize, Pixel)>,
}

impl Eraser {
    pub fn new(kit: &Kit, easel: Easel, pointer: Pointer) -> Self {
        let of_the_ink = match kit.ink {
            Type::Kind(kind) if kit.tool.uses_ink() => Some(easel.game[kind].layer()),
            _ => None,
        };
        let layer = layer_under(pointer.at, of_the_ink, easel);
        Self { layer, last: pointer.at, cut: Vec::new(), known: FxHashSet::default() }
    }
}

impl Painter for Eraser {
    fn stroke(&mut self, easel: Easel, pointer: Pointer) -> Result<Stroke, Refusal> {
        for at in steps(self.last, pointer.at) {
            let Some(piece) = piece_at(at, self.layer.map_or(easel.open, Layers::only), easel) else { continue };
            self.layer = Some(easel.game[piece.kind].layer());
            if self.known.insert((piece.row, piece.rect.min.rounded())) {
                self.cut.push(piece);
            }
        }
        self.last = pointer.at;
        Ok(Stroke::Cut(self.cut.clone()))
    }
}

/// `preferred` if that has anything here, and otherwise that of the frontmost thing.
pub(super) fn layer_under(at: Point, preferred: Option<Layer>, easel: Easel) -> Option<Layer> {
    let preferred = preferred.filter(|&layer| piece_at(at, easel.open & layer, easel).is_some());
    preferred.or_else(|| Some(easel.game[piece_at(at, easel.open, easel)?.kind].layer()))
}

/// The frontmost. A level needs its player, so that is never one.
pub(super) fn piece_at(at: Point, layers: Layers, Easel { snapshot, game, .. }: Easel) -> Option<Piece> {
    let placed = snapshot.placed_at(at, layers, game).into_iter().find(|placed| !game[placed.kind].is_player())?;
    placed.pieces(game.tile_of(placed.kind), game).find(|piece| piece.rect.overlaps(Rect::speck(at)))
}
