//! A fingerprint of a world's logical values.
//!
//! Recordings store these, so the values, their order and the mixing are a file format. A value may be added only
//! where no stored run can have it.

use super::motion::{Countdown, Motion};
use super::{Actor, LevelState, Obstacle, Outcome, World};
use crate::content::{Goal, Pose};
use crate::geom::{Direction, Factor, Point, Rect, Tick};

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
        let mut sum = world.terrain.checksum.with(world.tick.0.into()).with(outcome).with(world.timescale.get().into());
        for actor in world.actors() {
            sum = sum.with_actor(actor, world.tick);
        }
        for id in &world.vanished {
            sum = sum.with(id.0.into());
        }
        if let Some(health) = world.absent_players_health {
            sum = sum.with(health.into());
        }
        if world.uses_shared_rules() {
            sum = sum.with_shared_rules(world).with_version_2(world);
        }
        sum
    }

    /// Frozen: version 1 recordings of side views have just this.
    fn with_shared_rules(self, world: &World) -> Self {
        let mut sum = self.with_state(&world.state);
        for thing in &world.things {
            sum = sum.with_actor(thing, world.tick);
        }
        for actor in world.actors().chain(&world.things) {
            sum = sum.with_motion(&actor.motion);
        }
        sum
    }

    /// Adds nothing for a world that uses nothing of `game.toml`'s version 2.
    fn with_version_2(self, world: &World) -> Self {
        let mut sum = self;
        for actor in world.actors().chain(&world.things) {
            match actor.facing {
                Direction::Left | Direction::Right => {}
                Direction::Up => sum = sum.with(actor.id.0.into()).with(1),
                Direction::Down => sum = sum.with(actor.id.0.into()).with(2),
            }
        }
        for switch in &world.switches.on {
            sum = sum.with(switch.0.into());
        }
        for crumbling in &world.crumbling {
            sum = sum.with(crumbling.id.0.into()).with(crumbling.falls_on.0.into());
        }
        for shield in world.players.iter().filter_map(|player| player.shield) {
            sum = sum.with(shield.get().into());
        }
        if let Some(pull) = world.state.pull {
            sum = sum.with(pull.magnet.index() as i64).with(pull.until.0.into());
        }
        for word in world.state.carried.later_items.into_iter().filter(|&word| word != 0) {
            sum = sum.with(word as i64);
        }
        if world.state.carried.extra_health > 0 {
            sum = sum.with(world.state.carried.extra_health.into());
        }
        if let Some(target) = world.state.leaves_for {
            sum = sum.with(Self::of_bytes(target.to_string().as_bytes()).0 as i64);
        }
        sum
    }

    fn with_state(self, state: &LevelState) -> Self {
        let carried = &state.carried;
        let mut sum = self
            .with_point(state.respawn_at)
            .with(carried.score.into())
            .with(carried.lives.into())
            .with(carried.is_powered.into())
            .with(state.checkpoint.map_or(-1, |id| id.0.into()))
            .with(state.next_id.into());
        let talk = state.talk.map_or(0, |talk| i64::from(talk.speaker.id.0) << 16 | i64::from(talk.line + 1));
        let saved = state.saved.map_or(0, |saved| saved.items as i64 ^ i64::from(saved.score) << 20);
        let chunks = state.chunks;
        let rare = [chunks.laid_to.0, chunks.count.into(), chunks.last.into(), talk, saved, carried.items as i64];
        for value in rare.into_iter().chain(carried.seen.map(i64::from)) {
            if value != 0 {
                sum = sum.with(value);
            }
        }
        sum
    }

    fn with_motion(self, motion: &Motion) -> Self {
        let (ends, flag) = match motion.countdown {
            Countdown::None => (Tick::START, 0),
            Countdown::Respawn { ends } | Countdown::Rest { ends } => (ends, 0),
            Countdown::Pattern { ends, turn } if motion.pose == Pose::Idle => (ends, 2 * i64::from(turn)),
            Countdown::Pattern { ends, .. } => (ends, 0),
            Countdown::Flight { ends, is_players } => (ends, if is_players { 3 } else { 0 }),
        };
        let jump = motion.jump;
        self.with_point(motion.velocity)
            .with_point(motion.path.track.far_end.point())
            .with(motion.pose as i64)
            .with(flag | i64::from(jump.is_held) | i64::from(jump.has_jumped_again) << 8)
            .with(motion.path.travelled.0)
            .with(ends.0.into())
            .with(jump.allowed_until.0.into())
            .with(jump.wanted_until.0.into())
    }

    fn with_actor(self, actor: &Actor, now: Tick) -> Self {
        self.with(Self::of_actor(actor, now).0 as i64)
    }

    pub(super) fn of_terrain(obstacles: &[Obstacle], bounds: Rect, goal: Goal) -> Self {
        let sum = Self::EMPTY.with_point(bounds.min).with_point(bounds.max);
        let sum = match goal {
            Goal::Bosses | Goal::Exit | Goal::Endless => sum,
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
        let faces_left = i64::from(actor.facing == Direction::Left);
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
