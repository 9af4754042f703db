//! A fingerprint of a world's logical values.
//!
//! Recordings store these, so the values, their order and the mixing are a file format. A value may be added only
//! where no stored run can have it.

use super::side::Journey;
use super::{Actor, Obstacle, Outcome, World};
use crate::content::Goal;
use crate::geom::{Direction, Facing, Factor, Point, Rect, Tick};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Checksum(pub u64);

impl Checksum {
    const EMPTY: Self = Self(0x5348_4144_4F57_0001);

    pub fn of_bytes(bytes: &[u8]) -> Self {
        bytes.iter().fold(Self::EMPTY, |sum, &byte| sum.with(byte.into()))
    }

    pub fn of(world: &World) -> Self {
        let outcome = match world.outcome {
            Outcome::Playing => 0,
            Outcome::Won => 1,
            Outcome::Lost => 2,
        };
        let sum = world.terrain.checksum.with(world.tick.0.into()).with(outcome).with(world.timescale.get().into());
        let sum = world.actors().fold(sum, |sum, actor| sum.with(Self::of_actor(actor, world.tick).0 as i64));
        let sum = world.vanished.iter().fold(sum, |sum, id| sum.with(id.0.into()));
        let sum = world.absent_players_health.map_or(sum, |health| sum.with(health.into()));
        if world.journey == Journey::default() { sum } else { sum.with_side_view(world) }
    }

    fn with_side_view(self, world: &World) -> Self {
        let Journey { carried, checkpoint, respawn_at, next_id, .. } = world.journey;
        let lit = checkpoint.map_or(-1, |id| id.0.into());
        let values = [carried.score.into(), carried.lives.into(), carried.is_powered.into(), lit, next_id.into()];
        let sum =
            values.into_iter().chain(world.journey.further_values()).fold(self.with_point(respawn_at), Self::with);
        let sum = world.things.iter().fold(sum, |sum, thing| sum.with(Self::of_actor(thing, world.tick).0 as i64));
        world.actors().chain(&world.things).map(|actor| actor.motion).fold(sum, |sum, motion| {
            let timers = [motion.until, motion.may_jump_until, motion.wants_jump_until].map(|tick| i64::from(tick.0));
            let values =
                [motion.pose as i64, motion.flag as i64 | i64::from(motion.has_jumped_again) << 8, motion.travelled.0]
                    .into_iter()
                    .chain(timers);
            values.fold(sum.with_point(motion.velocity).with_point(motion.path.point()), Self::with)
        })
    }

    pub(super) fn of_terrain(obstacles: &[Obstacle], bounds: Rect, goal: Goal) -> Self {
        let sum = Self::EMPTY.with_point(bounds.min).with_point(bounds.max);
        let sum = match goal {
            Goal::Bosses | Goal::Endless => sum,
            Goal::Gate(gate) => sum.with_point(gate.min).with_point(gate.max),
        };
        obstacles.iter().fold(sum, |sum, obstacle| {
            sum.with(obstacle.id.0.into()).with(obstacle.kind.index() as i64).with_point(obstacle.at)
        })
    }

    /// Small enough to keep for every tick.
    pub fn short(self) -> u16 {
        (self.0 >> 48) as u16
    }

    fn of_actor(actor: &Actor, now: Tick) -> Self {
        // A table, since no branch could predict who moves.
        let heading = [1, 2, 3, 4, 0][actor.heading.map_or(4, |direction| match direction {
            Direction::Left => 0,
            Direction::Right => 1,
            Direction::Up => 2,
            Direction::Down => 3,
        })];
        let faces_left = i64::from(actor.facing == Facing::Left);
        let left = |until| i64::from(now.until(until).0);
        Self::EMPTY
            .with(i64::from(actor.id.0) << 16 | actor.kind.index() as i64)
            .with_point(actor.at)
            .with(actor.speed.step(Factor::ONE).0 << 24 | i64::from(actor.health) << 8 | heading << 1 | faces_left)
            .with(left(actor.invincible_until))
            .with(left(actor.attacking_until) << 32 | left(actor.cooling_until))
    }

    fn with_point(self, point: Point) -> Self {
        self.with(point.x.0).with(point.y.0)
    }

    fn with(self, value: i64) -> Self {
        Self((self.0.rotate_left(29) ^ value as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15))
    }
}
