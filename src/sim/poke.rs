//! A debugger's change to a world. It is input like any key, so a run with pokes replays exactly.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::actor::Clearance;
use super::motion::Motion;
use super::rules::switches;
use super::terrain::Terrain;
use super::{Actor, EntityId, Event, Timescale, World, co_op};
use crate::content::{Game, Jump, Pose};
use crate::geom::{Direction, Length, Pixel, Speed, Tick, Ticks};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Poke {
    Timescale(Timescale),
    Entity(EntityId, Change),
    SecondPlayerLeaves,
    /// At least 1: only the rules end a game.
    Lives(u8),
    Score(u32),
    Powered(bool),
    /// By the number of its kind.
    Item(u16, bool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    Position(Pixel),
    /// Kept from 1 to the maximum: only the rules kill.
    Health(u16),
    /// Each timer counts the present tick.
    Invincible(Ticks),
    Attack(Ticks),
    /// The ticks of cooldown that are left, or that follow the running attack.
    Cooldown(Ticks),
    Direction(Option<Direction>),
    Speed(Speed),
    /// Thousandths of a pixel a tick, to the right and downwards.
    Across(i32),
    Down(i32),
    Standing(bool),
    /// The ticks after this one on which a press would still jump, and on which the last press still counts.
    Grace(Ticks),
    Buffer(Ticks),
    HasJumpedAgain(bool),
    /// A boss's pose. It lasts for as long as the present one would have.
    Pattern(Pose),
    /// The ticks that are left of a boss's pose, a rest on a path, a shot's flight or the wait for a new life.
    Countdown(Ticks),
    /// The percentage of its path's round trip.
    Phase(u8),
    Switch(bool),
}

impl Change {
    /// In pixels a tick.
    pub const FASTEST: i32 = 60;
}

impl Poke {
    /// Whether this sets what `earlier` set, so that `earlier` need not be kept. A change of timescale is
    /// a line in the log, so each of those is kept.
    pub fn overrides(self, earlier: Self) -> bool {
        match (self, earlier) {
            (Self::Entity(id, change), Self::Entity(earlier_id, earlier)) => {
                id == earlier_id && std::mem::discriminant(&change) == std::mem::discriminant(&earlier)
            }
            (Self::Lives(_), Self::Lives(_)) | (Self::Score(_), Self::Score(_)) => true,
            _ => false,
        }
    }

    /// A poke at someone who is gone, or at a part that they lack, does nothing.
    pub(super) fn apply(self, world: &mut World, game: &Game, events: &mut Vec<Event>) {
        match self {
            Self::Timescale(timescale) => set_timescale(world, timescale, events),
            Self::SecondPlayerLeaves => co_op::leave(world),
            Self::Entity(id, Change::Switch(is_on)) => set_switch(world, id, is_on, game),
            Self::Entity(id, change) => change_entity(world, id, change, game),
            _ if !world.uses_shared_rules() => {}
            Self::Lives(lives) => world.state.carried.lives = lives.max(1),
            Self::Score(score) => world.state.carried.score = score,
            Self::Powered(is_powered) => world.state.carried.is_powered = is_powered,
            Self::Item(number, is_held) => set_item(world, number, is_held, game),
        }
    }
}

fn change_entity(world: &mut World, id: EntityId, change: Change, game: &Game) {
    if let Some(actor) =
        world.players.iter_mut().chain(&mut world.enemies).chain(&mut world.things).find(|actor| actor.id == id)
    {
        change.apply(actor, world.tick, game);
    } else if let (Change::Position(at), Some(index)) = (change, world.terrain.index_of(id)) {
        let mut obstacles = world.terrain.obstacles.clone();
        obstacles[index].at = at.point();
        world.terrain = Arc::new(Terrain::new(obstacles, world.terrain.plan.clone(), game));
        world.forget_clearances();
    }
}

fn set_switch(world: &mut World, id: EntityId, is_on: bool, game: &Game) {
    let is_a_switch = world.entity(id).is_some_and(|entity| game[entity.kind()].switch.is_some());
    if is_a_switch && world.is_switched_on(id) != is_on {
        if is_on {
            switches::set(world, &[id], &[], game);
        } else {
            switches::set(world, &[], &[id], game);
        }
    }
}

fn set_item(world: &mut World, number: u16, is_held: bool, game: &Game) {
    match game.kinds().nth(number.into()).filter(|(_, kind)| kind.item.is_some()) {
        Some((item, _)) if is_held => world.state.carried.give(item),
        Some((item, _)) => world.state.carried.take_away(item),
        None => {}
    }
}

fn speed_of(thousandths: i32) -> Length {
    let most = Change::FASTEST * 1000;
    Length::pixels(thousandths.clamp(-most, most)) / 1000
}

impl Change {
    fn apply(self, actor: &mut Actor, now: Tick, game: &Game) {
        let kind = &game[actor.kind];
        match self {
            Self::Position(at) => {
                actor.at = at.point();
                actor.clearance = Clearance::default();
            }
            Self::Health(health) => actor.health = health.max(1).min(actor.full_health(game)),
            Self::Invincible(ticks) => actor.invincible_until = now + ticks,
            Self::Attack(ticks) if kind.attack.is_some() => {
                let cooldown = actor.attacking_until.max(now).until(actor.cooling_until);
                actor.attacking_until = now + ticks;
                actor.cooling_until = actor.attacking_until + cooldown;
            }
            Self::Cooldown(ticks) if kind.attack.is_some() => {
                actor.cooling_until = actor.attacking_until.max(now) + ticks;
            }
            Self::Direction(heading) if kind.patrol.is_some() => actor.head(heading, game),
            Self::Speed(speed) => actor.speed = speed,
            Self::Cooldown(ticks) if kind.throw.is_some() => actor.cooling_until = now + ticks,
            Self::Across(speed) if actor.keeps_its_speed(game) => actor.motion.velocity.x = speed_of(speed),
            Self::Down(speed) if actor.keeps_its_speed(game) => actor.motion.velocity.y = speed_of(speed),
            Self::Pattern(pose) if kind.patterns.is_some() && Pose::OF_A_BOSS.contains(&pose) => {
                actor.motion.pose = pose
            }
            Self::Countdown(ticks) => actor.motion.countdown.end_on(now + ticks),
            Self::Phase(percent) if kind.path.is_some() => actor.move_to_phase(percent.min(99)),
            _ => {
                if let Some(jump) = &kind.jump {
                    self.apply_to_a_jumper(&mut actor.motion, jump, now);
                }
            }
        }
    }

    fn apply_to_a_jumper(self, motion: &mut Motion, jump: &Jump, now: Tick) {
        match self {
            Self::Standing(true) => {
                motion.pose = Pose::Idle;
                motion.velocity.y = Length::ZERO;
                motion.jump.allowed_until = now.next() + jump.grace_ticks;
            }
            Self::Standing(false) => {
                motion.pose = Pose::Fall;
                motion.jump.allowed_until = Tick::START;
            }
            Self::Grace(Ticks(0)) => motion.jump.allowed_until = Tick::START,
            Self::Grace(ticks) => motion.jump.allowed_until = now + ticks,
            Self::Buffer(Ticks(0)) => motion.jump.wanted_until = Tick::START,
            Self::Buffer(ticks) => motion.jump.wanted_until = now.next() + ticks,
            Self::HasJumpedAgain(has) => motion.jump.has_jumped_again = has,
            _ => {}
        }
    }
}

pub(super) fn set_timescale(world: &mut World, to: Timescale, events: &mut Vec<Event>) {
    if world.began_with_enemies() && to != world.timescale {
        events.push(Event::Timescale { from: world.timescale, to });
        world.timescale = to;
    }
}
