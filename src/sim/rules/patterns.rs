//! The rounds of an enemy that rests, warns and attacks.

use strum::IntoEnumIterator;

use super::{Movement, shots};
use crate::content::{Assault, Game, Kind, Patterns, Pose, Rain, Shoots};
use crate::geom::{Direction, Length, Point, Tick, Ticks};
use crate::sim::motion::Countdown;
use crate::sim::{Actor, Event, World};

impl Actor {
    /// For one with `armour`, about how long it is until a blow can hurt it.
    pub fn ticks_until_dazed(&self, now: Tick, game: &Game) -> Option<Ticks> {
        let kind = &game[self.kind];
        let (Some(patterns), Some(_)) = (&kind.patterns, kind.armour) else { return None };
        let attacks = attacks_of(self, kind);
        let coming = attacks.iter().cycle().skip(self.turn().into()).take(attacks.len());
        let rounds = coming.take_while(|&&assault| assault != Assault::Charge).count() as u32;
        let rest = rest_of(self, patterns, kind).0;
        let warning = patterns.warning_ticks.0;
        let left = self.motion.countdown.end().map_or(rest, |ends| now.until(ends).0);
        let charge = patterns.charge.ticks.0;
        let after_warning = rounds.saturating_mul(rest.saturating_add(warning)).saturating_add(charge);
        Some(Ticks(match self.motion.pose {
            Pose::Dazed => 0,
            Pose::Charge => left,
            Pose::Idle => left.saturating_add(warning).saturating_add(after_warning),
            _ => left.saturating_add(after_warning),
        }))
    }
}

fn rest_of(boss: &Actor, patterns: &Patterns, kind: &Kind) -> Ticks {
    kind.phase_at(boss.health).map_or(patterns.rest_ticks, |phase| phase.rest_ticks)
}

/// Those of its present phase or, before any, all that it has.
fn attacks_of(boss: &Actor, kind: &Kind) -> Vec<Assault> {
    match kind.phase_at(boss.health) {
        Some(phase) => phase.attacks.clone(),
        None => Assault::iter().filter(|&assault| kind.can_make(assault)).collect(),
    }
}

pub(super) fn next_pose(
    world: &mut World,
    boss: &mut Actor,
    patterns: &Patterns,
    to_player: Point,
    movement: &impl Movement,
    game: &Game,
    events: &mut Vec<Event>,
) {
    let kind = &game[boss.kind];
    let now = world.tick;
    let rest = rest_of(boss, patterns, kind);
    let Countdown::Pattern { ends, turn } = boss.motion.countdown else {
        boss.motion.countdown = Countdown::Pattern { ends: now + rest, turn: 0 };
        return;
    };
    if now < ends {
        return;
    }
    let attacks = attacks_of(boss, kind);
    let turn = usize::from(turn) % attacks.len();
    let (pose, ticks) = match (boss.motion.pose, kind.armour) {
        (Pose::Idle, _) => {
            events.push(Event::Warned(boss.who()));
            (attacks[turn].warning(), patterns.warning_ticks)
        }
        (Pose::BeforeCharge, _) => (Pose::Charge, patterns.charge.ticks),
        (Pose::Charge, Some(armour)) => (Pose::Dazed, armour.dazed_ticks),
        (Pose::Charge | Pose::Dazed, _) => (Pose::Idle, rest),
        _ => {
            loose(world, boss, patterns, to_player, movement, game);
            events.push(Event::Fired(boss.who()));
            (Pose::Idle, rest)
        }
    };
    let turn = if pose == Pose::Idle { (turn + 1) % attacks.len() } else { turn };
    boss.motion.pose = pose;
    boss.motion.countdown = Countdown::Pattern { ends: now + ticks, turn: turn as u8 };
}

/// The attack that its pose has warned of.
fn loose(
    world: &mut World,
    boss: &Actor,
    patterns: &Patterns,
    to_player: Point,
    movement: &impl Movement,
    game: &Game,
) {
    let kind = &game[boss.kind];
    match (boss.motion.pose, &kind.ring, &kind.wave, &kind.rain) {
        (Pose::BeforeVolley, ..) => fire_volley(world, boss, patterns, to_player, game),
        (Pose::BeforeRing, Some(ring), ..) => fire_ring(world, boss, &ring.shot, game),
        (Pose::BeforeWave, _, Some(wave), _) => send_waves(world, boss, &wave.shot, movement, game),
        (Pose::BeforeRain, .., Some(rain)) => call_rain(world, boss, rain, to_player, game),
        _ => {}
    }
}

fn fire_volley(world: &mut World, boss: &Actor, patterns: &Patterns, to_player: Point, game: &Game) {
    let across_its_line = if boss.facing.is_sideways() { Direction::Up } else { Direction::Left };
    for rank in 0..patterns.volley.count {
        let aside = Length::pixels(i32::from(patterns.volley.spread) * i32::from(rank));
        shots::shoot(world, boss, &patterns.volley.shot, to_player + across_its_line.offset(aside), game);
    }
}

fn fire_ring(world: &mut World, boss: &Actor, shot: &str, game: &Game) {
    for (x, y) in [(1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1)] {
        shots::shoot(world, boss, shot, Point::new(Length::pixels(x), Length::pixels(y)), game);
    }
}

fn send_waves(world: &mut World, boss: &Actor, shot: &str, movement: &impl Movement, game: &Game) {
    let Some(kind) = game.kind_named(shot) else { return };
    let half_height = Length::pixels(game[kind].size.height) / 2;
    let on_the_ground = boss.feet(game) - Point::new(Length::ZERO, half_height);
    for way in movement.ways_along_the_ground() {
        shots::shoot_from(world, boss, on_the_ground, shot, way.offset(Length::pixels(1)), game);
    }
}

/// Over the player, and then to their right and left in turn.
fn call_rain(world: &mut World, boss: &Actor, rain: &Rain, to_player: Point, game: &Game) {
    let body = boss.body(game);
    let over_player = Point::new(body.centre().x + to_player.x, body.min.y - Length::pixels(rain.height.into()));
    for rank in 0..i32::from(rain.count) {
        let places_aside = if rank % 2 == 1 { (rank + 1) / 2 } else { -rank / 2 };
        let from = over_player + Point::new(Length::pixels(places_aside * i32::from(rain.spread)), Length::ZERO);
        shots::shoot_from(world, boss, from, &rain.shot, Direction::Down.offset(Length::pixels(1)), game);
    }
}

/// One tick of an enemy with `shoots`. Once it has warned, it shoots whether or not the player is still in sight.
pub(super) fn keep_watch(
    world: &mut World,
    enemy: &mut Actor,
    shoots: &Shoots,
    to_player: Point,
    game: &Game,
    events: &mut Vec<Event>,
) {
    if enemy.motion.countdown.end().is_some_and(|ends| world.tick < ends) {
        return;
    }
    let centre = enemy.body(game).centre();
    let is_in_range = to_player.distance_squared(Point::default()) <= enemy.range_or(shoots.range).squared();
    let mut wait = Ticks(0);
    if enemy.motion.pose == Pose::BeforeVolley {
        shots::shoot(world, enemy, &shoots.shot, to_player, game);
        events.push(Event::Fired(enemy.who()));
        enemy.motion.pose = Pose::Idle;
        wait = shoots.rest_ticks;
    } else if is_in_range && world.is_in_sight(centre, centre + to_player, game) {
        enemy.motion.pose = Pose::BeforeVolley;
        wait = shoots.warning_ticks;
    }
    enemy.motion.countdown = Countdown::Rest { ends: world.tick + wait };
}
