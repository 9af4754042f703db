//! Moving boxes so that they land flush, and never pass through anything however fast they go.

use super::{Actor, Mover, Who, World};
use crate::content::{Blocks, Game};
use crate::geom::{Direction, LazyGrid, Length, Point, Rect};

/// The things that block, where they are now. It is made anew once any of them has moved or gone.
pub(super) struct Solids {
    boxes: LazyGrid,
    things: Vec<Who>,
}

/// On which axes a move was cut short.
#[derive(Clone, Copy)]
pub(super) struct Stopped {
    pub across: bool,
    pub upright: bool,
}

impl Stopped {
    pub fn at_all(self) -> bool {
        self.across || self.upright
    }
}

impl Solids {
    pub fn of(world: &World, game: &Game) -> Self {
        let blocking = world.things.iter().filter(|thing| game[thing.kind].blocks.is_some());
        let (things, boxes) = blocking.map(|thing| (thing.who(), thing.body(game))).unzip();
        Self { boxes: LazyGrid::new(boxes), things }
    }

    /// Visits the obstacles and the things that block, where they overlap `area`.
    pub fn for_each_in(&self, world: &World, area: Rect, mut visit: impl FnMut(Who, Rect)) {
        world.for_obstacles_in(area, |obstacle, rect| visit(obstacle.who(), rect));
        self.boxes.for_each(area, |index, rect| visit(self.things[index], rect));
    }

    /// Whether a thing refuses a step from one box to another. One that is overlapped already does not.
    pub fn refuse(&self, from: Rect, to: Rect, mover: Mover, game: &Game) -> bool {
        let mut is_refused = false;
        self.boxes.for_each(to, |index, rect| {
            is_refused |= mover.is_blocked_by(self.things[index].kind, game) && !rect.overlaps(from);
        });
        is_refused
    }

    pub fn has_floor(&self, world: &World, body: Rect, game: &Game) -> bool {
        self.clear_way(world, body, Direction::Down, Length(1), Mover::Player, game) == Length::ZERO
    }

    /// Moves across, and then up or down.
    pub fn slide(&self, world: &World, actor: &mut Actor, by: Point, game: &Game) -> Stopped {
        let sideways = if by.x < Length::ZERO { Direction::Left } else { Direction::Right };
        let upright = if by.y < Length::ZERO { Direction::Up } else { Direction::Down };
        Stopped {
            across: self.advance(world, actor, sideways, by.x.abs(), game),
            upright: self.advance(world, actor, upright, by.y.abs(), game),
        }
    }

    /// Says whether it was stopped short.
    fn advance(&self, world: &World, actor: &mut Actor, direction: Direction, distance: Length, game: &Game) -> bool {
        if distance == Length::ZERO {
            return false;
        }
        let allowed = match room_within_edges(world, actor, direction, game) {
            Some(room) => distance.min(room.max(Length::ZERO)),
            None => distance,
        };
        let mover = if game[actor.kind].is_enemy() { Mover::Enemy } else { Mover::Player };
        let way = self.clear_way(world, actor.body(game), direction, allowed, mover, game);
        actor.at = actor.at + direction.offset(way);
        way < distance
    }

    /// How far `from` can go, up to `distance`. The whole way is looked at, not only where it ends.
    fn clear_way(
        &self,
        world: &World,
        from: Rect,
        direction: Direction,
        distance: Length,
        mover: Mover,
        game: &Game,
    ) -> Length {
        let swept = from.union(from.moved(direction.offset(distance)));
        let mut way = distance;
        self.for_each_in(world, swept, |who, rect| {
            let stops = match game[who.kind].blocks {
                Some(Blocks::Everyone) => true,
                Some(Blocks::Enemies) => mover != Mover::Player,
                Some(Blocks::FromAbove) => direction == Direction::Down,
                None => false,
            };
            if stops && !rect.overlaps(from) {
                way = way.min(from.gap_to(rect, direction));
            }
        });
        way
    }
}

/// How far the bounds, and the view that two players share, let `actor` go. `None` where they are open.
fn room_within_edges(world: &World, actor: &Actor, direction: Direction, game: &Game) -> Option<Length> {
    if let Some(endless) = game.endless() {
        let is_held_up = direction == Direction::Down && game[actor.kind].is_enemy() && !endless.deadly_floor;
        return is_held_up.then(|| world.ground(game).max.y - actor.body(game).max.y);
    }
    if game.is_seen_from_the_side() && !direction.is_sideways() {
        return None;
    }
    let mut room = world.bounds().room_for(actor.at, direction);
    if game[actor.kind].is_player()
        && let Some(leash) = world.leash(actor, game)
    {
        room = room.min(leash.room_for(actor.at, direction));
    }
    Some(room)
}
