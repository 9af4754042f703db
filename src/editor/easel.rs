//! The level as a tool sees it: as it was at the press, whatever the stroke has done since.

use super::cells::Lattice;
use super::snap::NEIGHBOURHOOD;
use super::{Pointer, Selection, Snap, Snapshot};
use crate::content::sheet::Type;
use crate::content::{Blocks, Game, KindId, Layer, Layers};
use crate::geom::{Length, Pixel, Point, Rect};

/// The smallest things are drawn to a floor or a ceiling from this far away.
const LEAST_PULL: Length = Length::pixels(16);

#[derive(Clone, Copy)]
pub(super) struct Easel<'a> {
    pub snapshot: &'a Snapshot,
    pub game: &'a Game,
    /// Neither hidden nor locked.
    pub open: Layers,
}

impl Easel<'_> {
    /// A tile has its own grid. For anything else, the grid goes through where a click would put it.
    pub fn lattice(self, kind: KindId, pointer: Pointer) -> Lattice {
        let size = self.game[kind].size;
        if self.game[kind].is_tile() && !pointer.is_free {
            return Lattice::of_tiles(size);
        }
        Lattice::through(self.place_under(Type::Kind(kind), pointer), size, pointer.at)
    }

    /// Centred on the pointer, snapped, and stood on the ground if that is near.
    pub fn place_under(self, what: Type, pointer: Pointer) -> Pixel {
        let shape = shape_of(what, self.game);
        let wanted = shape.moved(pointer.at - shape.centre());
        // Art is drawn to fit the grid, where the box within it is not.
        let seen = if let Type::Kind(kind) = what { self.game[kind].drawn_area(wanted) } else { wanted };
        let mut at = self.snapped(seen, pointer.snap, &Selection::new()) + (wanted.min - seen.min).rounded();
        let floats = matches!(what, Type::Kind(kind) if self.game[kind].path.is_some() || self.game[kind].is_tile());
        if self.game.is_seen_from_the_side() && !pointer.is_free && !floats {
            let below_pointer = shape.moved(Point::new(at.point().x, wanted.min.y));
            at.y = self.resting_place(below_pointer).map_or(at.y, |top| top.to_pixels() as i32);
        }
        at.within_limit()
    }

    /// `moving` are no neighbours of it.
    pub fn snapped(self, wanted: Rect, snap: Snap, moving: &Selection) -> Pixel {
        let near = self.snapshot.placed_in(wanted.expanded(NEIGHBOURHOOD), Layer::Terrain | Layer::Things, self.game);
        let others = near.into_iter().filter(|placed| !moving.contains(placed.row));
        snap.position(wanted, &others.map(|placed| placed.rect).collect::<Vec<Rect>>())
    }

    /// The top of `wanted` once it stands on the nearest floor, or hangs from the nearest ceiling.
    fn resting_place(self, wanted: Rect) -> Option<Length> {
        let height = wanted.height();
        // Only its middle needs room, so that a tree can stand beside a hill.
        let trunk = wanted.widened(Point::new(wanted.width() * -3 / 8, Length::ZERO));
        let mut floors = Vec::new();
        let mut walls = Vec::new();
        self.snapshot.world.for_obstacles_in(
            trunk.widened(Point::new(Length::ZERO, height + LEAST_PULL)),
            |obstacle, rect| match self.game[obstacle.kind].blocks {
                Some(Blocks::Everyone) => walls.push(rect),
                Some(Blocks::FromAbove) => floors.push(rect),
                _ => {}
            },
        );
        let is_clear = |top: Length| {
            let moved = trunk.moved(Point::new(Length::ZERO, top - trunk.min.y));
            walls.iter().all(|wall| !wall.overlaps(moved))
        };
        let pull = if is_clear(wanted.min.y) { (height / 3).max(LEAST_PULL) } else { height + LEAST_PULL };
        let standing = floors.iter().chain(&walls).map(|floor| floor.min.y - height);
        let hanging = walls.iter().map(|wall| wall.max.y);
        let distance = |top: &Length| (*top - wanted.min.y).abs();
        standing.chain(hanging).filter(|top| distance(top) <= pull && is_clear(*top)).min_by_key(distance)
    }
}

/// Its box at (0, 0).
pub(super) fn shape_of(what: Type, game: &Game) -> Rect {
    match what {
        Type::Kind(kind) => Rect::new(Point::default(), game[kind].size),
        Type::Marker(_) => Rect::new(Point::default(), game.gate.reach).covered_by(game.player().size),
    }
}
