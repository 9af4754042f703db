//! How things move under gravity.

use crate::content::{Game, SideView};
use crate::geom::{Direction, Factor, Length, Point, Rect};
use crate::sim::rules::Movement;
use crate::sim::solids::Solids;
use crate::sim::{Actor, World, footing};

/// A chaser this near to being under the player keeps its course, and so does not shiver.
const OVERSHOOT: Length = Length::pixels(48);

pub(super) struct Fall {
    pub met_wall: bool,
    pub stands: bool,
}

/// One tick of an actor's velocity and of gravity.
pub(super) fn fall(world: &World, solids: &Solids, actor: &mut Actor, game: &Game, view: &SideView) -> Fall {
    let mut velocity = actor.motion.velocity;
    velocity.y = (velocity.y + view.gravity.length()).min(view.fall_speed.length());
    let stopped = solids.slide(world, actor, velocity, game);
    let stands = stopped.upright && velocity.y > Length::ZERO;
    if stopped.across {
        velocity.x = Length::ZERO;
    }
    if stopped.upright {
        velocity.y = Length::ZERO;
    }
    actor.motion.velocity = velocity;
    Fall { met_wall: stopped.across, stands }
}

fn is_at_edge(world: &World, solids: &Solids, walker: &Actor, stride: Point, game: &Game) -> bool {
    let body = walker.body(game);
    let front = if walker.facing == Direction::Left { body.min.x } else { body.max.x - Length(1) };
    let next_toe = Point::new(front, body.max.y - Length(1)) + stride;
    solids.has_floor(world, body, game) && !solids.has_floor(world, Rect::speck(next_toe), game)
}

impl Movement for SideView {
    fn enemy_pace(&self, _: &World, _: &Game) -> Factor {
        Factor::ONE
    }

    fn facing_towards(&self, offset: Point) -> Option<Direction> {
        Direction::sideways_of(offset.x)
    }

    /// It falls whether or not it goes, and an edge stops it as a wall does.
    fn walk(&self, world: &World, solids: &Solids, enemy: &mut Actor, goes: bool, game: &Game) -> bool {
        let stride = enemy.facing.offset(enemy.speed.step(Factor::ONE));
        let at_edge = goes && is_at_edge(world, solids, enemy, stride, game);
        if goes && !at_edge {
            enemy.heading = Some(enemy.facing);
            enemy.motion.velocity.x = stride.x;
        } else {
            enemy.heading = None;
            enemy.motion.velocity.x = Length::ZERO;
        }
        fall(world, solids, enemy, game, self).met_wall || at_edge
    }

    fn ways_along_the_ground(&self) -> &'static [Direction] {
        &Direction::SIDEWAYS
    }

    fn chase(&self, world: &World, solids: &Solids, enemy: &mut Actor, offset: Point, game: &Game) -> bool {
        if offset.x.abs() > OVERSHOOT {
            enemy.facing = self.facing_towards(offset).unwrap_or(enemy.facing);
        }
        self.walk(world, solids, enemy, true, game)
    }

    fn bounce(&self, player: &mut Actor, _: Rect, speed: Length, _: &Game) -> bool {
        let is_rising = player.motion.velocity.y < Length::ZERO;
        if !is_rising {
            player.launch(speed);
        }
        !is_rising
    }

    /// It takes along whoever stands on it, or whose feet it rises through.
    fn carries(&self, before: Rect, after: Rect, body: Rect) -> bool {
        let is_over = body.min.x < before.max.x && before.min.x < body.max.x;
        is_over && (before.min.y.min(after.min.y)..=before.min.y).contains(&body.max.y)
    }

    fn reach(&self, _: &Actor) -> Length {
        Length::pixels(2)
    }

    fn settle(&self, world: &World, solids: &Solids, actor: &mut Actor, game: &Game) {
        footing::settle(world, solids, actor, game);
    }
}
