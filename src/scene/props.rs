//! Draws the decoration behind and in front of a world.

use super::entities::Stamps;
use super::tiling::Tiling;
use super::{Art, Moment, Scene};
use crate::content::{KindId, Layer, Pose};
use crate::geom::{Direction, Length, Point, Rect};

impl Moment<'_> {
    /// The kind and position of each: the level's, and those of the chunks that an endless game has laid.
    pub(super) fn props_in(&self, area: Rect) -> Vec<(KindId, Point)> {
        let game = self.game;
        let own = self.level.props.within(area, game).into_iter().map(|prop| (prop.kind, prop.at.point()));
        let mut props: Vec<(KindId, Point)> = own.collect();
        for (piece, left) in self.world.chunks_beyond(area.min.x, game) {
            for row in &piece.props {
                let at = row.at.point() + Point::new(left, Length::ZERO);
                let kind = game.kind_named(&row.kind).filter(|&kind| Rect::new(at, game[kind].size).overlaps(area));
                props.extend(kind.map(|kind| (kind, at)));
            }
        }
        // A back wall is behind the props that stand before it, whichever was painted first.
        props.sort_by_key(|&(kind, _)| game[kind].tiles.is_none());
        props
    }
}

impl Scene {
    pub(super) fn add_props(
        &mut self,
        layer: Layer,
        props: &[(KindId, Point)],
        tiling: &Tiling,
        moment: Moment,
        art: &Art,
    ) {
        if props.is_empty() || moment.hidden.contains(layer) {
            return;
        }
        let game = moment.game;
        let view = self.view.rect();
        let mut stamps = Stamps::new(view, 0);
        let mut pictures = vec![None; game.kinds().count()];
        for &(id, at) in props.iter().filter(|&&(kind, _)| game[kind].layer() == layer) {
            let kind = &game[id];
            let rect = Rect::new(at, kind.size);
            if !rect.overlaps(view) || tiling.draw(id, rect, |picture, part| stamps.add(picture, part)) {
                continue;
            }
            let picture = *pictures[id.index()].get_or_insert_with(|| {
                let animation = kind.animation.as_ref();
                let frame =
                    animation.and_then(|own| own.frame(Pose::Idle, Direction::Right, false, moment.world.tick()));
                art.id(frame.unwrap_or(kind.picture.facing(Direction::Right)))
            });
            stamps.add(picture, rect);
        }
        self.items.push(stamps.into_item());
    }
}
