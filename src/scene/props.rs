//! Shows the decoration behind and in front of a world.

use super::Moment;
use super::look::{Choice, Look};
use super::sink::{Owner, Sink, Walk};
use crate::content::{Kind, KindId, Layer, Pose};
use crate::geom::{Direction, Length, Point, Rect};

#[derive(Clone, Copy)]
pub(super) struct PlacedProp {
    pub kind: KindId,
    pub at: Point,
    /// In the level's file. A chunk's have 0.
    pub line: u32,
    choice: Choice,
}

impl Moment<'_> {
    /// The level's, and those of the chunks that an endless game has laid.
    pub(super) fn props_in(&self, area: Rect) -> Vec<PlacedProp> {
        let game = self.game;
        let mut props = Vec::new();
        for row in self.level.props.within(area, game) {
            props.push(PlacedProp {
                kind: row.kind,
                at: row.at.point(),
                line: row.line,
                choice: Choice::of(&row.pins),
            });
        }
        for (piece, left) in self.world.chunks_beyond(area.min.x, game) {
            for row in &piece.props {
                let at = row.at.point() + Point::new(left, Length::ZERO);
                let kind = game.kind_named(&row.kind).filter(|&kind| Rect::new(at, game[kind].size).overlaps(area));
                props.extend(kind.map(|kind| PlacedProp { kind, at, line: 0, choice: Choice::of(&row.pins()) }));
            }
        }
        // A back wall is behind the props that stand before it, whichever was painted first.
        props.sort_by_key(|prop| {
            let kind = &game[prop.kind];
            (kind.order.is_none(), kind.order, kind.tiles.is_none())
        });
        props
    }
}

impl<S: Sink> Walk<'_, S> {
    /// Those behind that have an `order` are not among them.
    pub(super) fn add_props(&mut self, layer: Layer, props: &[PlacedProp]) {
        if props.is_empty() {
            return;
        }
        let moment = self.moment;
        let is_wanted = |kind: &Kind| kind.layer() == layer && moment.draws(kind) && !kind.is_among_the_ordered();
        let wanted: Vec<bool> = moment.game.kinds().map(|(_, kind)| is_wanted(kind)).collect();
        let near = self.view.expanded(moment.game.overhang());
        for prop in props.iter().filter(|prop| wanted[prop.kind.index()]) {
            self.add_prop(prop, near);
        }
    }

    /// Unless its box is outside `near`.
    pub(super) fn add_prop(&mut self, &PlacedProp { kind: id, at, choice, .. }: &PlacedProp, near: Rect) {
        let Self { moment, art, tiling, .. } = *self;
        let kind = &moment.game[id];
        let owner = Owner { kind: id, id: None };
        let rect = Rect::new(at, kind.size);
        if !rect.overlaps(near) || tiling.draw(id, rect, |picture, part| self.sink.add_plain(owner, picture, part)) {
            return;
        }
        let picture = *self.pictures[id.index()].get_or_insert_with(|| {
            let animation = kind.animation.as_ref();
            let frame = animation.and_then(|own| own.frame(Pose::Idle, Direction::Right, false, moment.world.tick()));
            art.id(frame.unwrap_or(kind.picture.facing(Direction::Right)))
        });
        let look = Look::plain(picture).as_chosen(choice, kind, art);
        if look.is_plain() {
            self.sink.add_plain(owner, look.picture, kind.drawn_area(rect));
        } else {
            self.sink.add_posed(owner, look, look.area(kind, rect));
        }
    }
}
