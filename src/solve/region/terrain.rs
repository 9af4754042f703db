//! Sorts a level's obstacles into those that are sure to be in the way, and those that may or may not be.

use super::abilities::{Abilities, Needs};
use super::pockets::{Barrier, Pockets};
use crate::content::{Blocks, Game, Linked};
use crate::geom::{Length, Pixel, Point, Rect, Size};
use crate::sim::{Actor, Obstacle, Who, World};
use crate::solve::Stop;

/// A path is cut into pieces of about this length, so that a slanting one does not count as a rectangle.
const PIECE_OF_PATH: Length = Length::pixels(48);

#[derive(Clone, Copy)]
pub struct Terrain<'a> {
    pub world: &'a World,
    pub game: &'a Game,
    pub needs: &'a Needs,
    pub held: Abilities,
}

/// The room that one size of box has.
pub struct Space {
    pub pockets: Pockets,
    /// What may hold it up but need not be there, with the positions of standing on that.
    pub loose_floors: Vec<(Who, Rect)>,
}

impl Terrain<'_> {
    /// `stride` is the longest step of the box. `starts` are where it may be put, perhaps within a wall.
    pub fn space_for(self, size: Size, stride: Length, starts: &[Point]) -> Result<Space, Stop> {
        let is_side_view = self.game.is_seen_from_the_side();
        let mut barriers = Vec::new();
        let mut loose_floors = Vec::new();
        for obstacle in self.world.all_obstacles() {
            let overlapping = obstacle.rect(self.game).positions_overlapping(size);
            let barrier = match self.game[obstacle.kind].blocks {
                Some(Blocks::Everyone) => Barrier::wall(overlapping),
                Some(Blocks::FromAbove) => Barrier::ledge(overlapping),
                Some(Blocks::Enemies) | None => continue,
            };
            // From above only the end of a step is tested. In any view, a wall lets go of what is within it.
            let can_be_crossed = !is_side_view && overlapping.width().min(overlapping.height()) <= stride;
            if can_be_crossed || self.may_go(obstacle) || starts.iter().any(|&at| barrier.forbids(at)) {
                loose_floors.push((obstacle.who(), top_of(overlapping)));
            } else {
                barriers.push(barrier);
            }
        }
        for thing in self.world.things().iter().filter(|thing| self.game[thing.kind].blocks.is_some()) {
            let top = top_of(Rect::new(Point::default(), self.game[thing.kind].size).positions_overlapping(size));
            for piece in self.places_of(thing) {
                loose_floors.push((thing.who(), Rect { min: piece.min + top.min, max: piece.max + top.max }));
            }
        }
        Ok(Space { pockets: Pockets::new(barriers, self.limits(starts))?, loose_floors })
    }

    /// Whoever starts outside the bounds can move towards them. A side view is open above, and deadly below.
    pub fn limits(self, starts: &[Point]) -> Rect {
        let mut limits = self.world.bounds();
        for &at in starts {
            limits = limits.union(Rect::at(at));
        }
        if let Some(view) = &self.game.side_view {
            limits.min.y = Length::pixels(-2 * Pixel::LIMIT);
            limits.max.y += view.fall_speed.length();
        }
        limits
    }

    fn may_go(self, obstacle: &Obstacle) -> bool {
        let kind = &self.game[obstacle.kind];
        if kind.linked == Some(Linked::Opens) {
            return kind.can_be_used_up() || self.needs.works(self.held, obstacle.id);
        }
        if kind.is_a_boon() || kind.touch.is_some() || kind.trap.is_some() || kind.crumbles.is_some() {
            return kind.can_be_used_up();
        }
        self.needs.has_item(self.held, kind.lock.as_ref(), self.game)
            || (kind.burns && self.needs.can_throw(self.held, self.game))
    }

    /// The positions of something that follows a path, or stays where it is.
    pub fn places_of(self, actor: &Actor) -> Vec<Rect> {
        let kind = &self.game[actor.kind];
        // It lines up with a player wherever they are.
        if kind.missile.is_some() {
            return vec![self.limits(&[actor.at])];
        }
        let waits = kind.linked == Some(Linked::Moves) && !self.needs.works(self.held, actor.id);
        if kind.path.is_none() || waits {
            return vec![Rect::at(actor.at)];
        }
        let mut places = Vec::new();
        for [from, to] in actor.path_legs() {
            let way = to - from;
            let pieces = way.length().0 / PIECE_OF_PATH.0 + 1;
            let at = |piece: i64| from + Point::new(way.x * piece / pieces, way.y * piece / pieces);
            // The margin is for rounding.
            places.extend((0..pieces).map(|piece| Rect::spanning(at(piece), at(piece + 1)).expanded(Length(16))));
        }
        places
    }
}

fn top_of(area: Rect) -> Rect {
    Rect { min: area.min, max: Point::new(area.max.x, area.min.y) }
}
