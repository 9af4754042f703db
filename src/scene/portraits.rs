//! The pictures that the tiles of a level are put together from, for whoever draws them elsewhere.

use std::collections::BTreeMap;

use super::tiling::Tiling;
use super::{Art, Moment, PictureId};
use crate::content::Placement;
use crate::geom::{Pixel, Point, Rect};

/// Rows are looked at in blocks of about this size, since a [`Tiling`] is for one view.
const BLOCK: i32 = 256;

/// One row's pictures, each with its place from the row's top left.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Portrait(pub Vec<(PictureId, [Point; 2])>);

impl Moment<'_> {
    /// By line, for each row whose kind has `tiles`.
    pub fn portraits(self, art: &Art) -> BTreeMap<u32, Portrait> {
        let game = self.game;
        let mut blocks: BTreeMap<[i32; 2], Vec<&Placement>> = BTreeMap::new();
        for row in self.level.entities.iter().chain(self.level.props.all()) {
            if game[row.kind].tiles.is_some() {
                let Pixel { x, y } = row.at;
                blocks.entry([x.div_euclid(BLOCK), y.div_euclid(BLOCK)]).or_default().push(row);
            }
        }
        let mut portraits = BTreeMap::new();
        for rows in blocks.into_values() {
            let view = rows.iter().map(|row| row.rect(game)).fold(rows[0].rect(game), Rect::union);
            let tiling = Tiling::of(self, view, &self.props_in(Tiling::surroundings(view, game)), art);
            for row in rows {
                let corner = row.at.point();
                let mut parts = Vec::new();
                let add = |picture, part: Rect| parts.push((picture, [part.min - corner, part.max - corner]));
                if tiling.draw(row.kind, row.rect(game), add) {
                    portraits.insert(row.line, Portrait(parts));
                }
            }
        }
        portraits
    }
}
