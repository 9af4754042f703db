//! What walkers, chasers, flyers and bosses decide to do.

use super::{Movement, shots};
use crate::content::{Game, Linked, Patterns, Pins, Pose};
use crate::geom::{Direction, Length, Point};
use crate::sim::motion::Countdown;
use crate::sim::solids::Solids;
use crate::sim::{Actor, Event, World};

/// Gives a newly placed actor what its parts and its cells say.
pub fn set_up(mut actor: Actor, pins: Pins, game: &Game) -> Actor {
    let kind = &game[actor.kind];
    actor.motion.range = pins.range;
    if let Some(speed) = kind.usual_speed() {
        actor.speed = pins.speed.unwrap_or(speed);
        actor.facing = pins.faces.unwrap_or(Direction::Left);
        actor.begin_path(pins);
        actor.motion.path.is_halted = kind.linked == Some(Linked::Moves);
    }
    actor
}

/// All but those that patrol.
pub fn move_all(world: &mut World, solids: &Solids, movement: &impl Movement, game: &Game, events: &mut Vec<Event>) {
    let mut enemies = std::mem::take(&mut world.enemies);
    for enemy in &mut enemies {
        if game[enemy.kind].patrol.is_none() {
            move_one(world, solids, enemy, movement, game, events);
        }
    }
    world.enemies = enemies;
}

fn move_one(
    world: &mut World,
    solids: &Solids,
    enemy: &mut Actor,
    movement: &impl Movement,
    game: &Game,
    events: &mut Vec<Event>,
) {
    let kind = &game[enemy.kind];
    let centre = enemy.body(game).centre();
    let Some(&player) = world.nearest_player(centre, game) else { return };
    let to_player = player.body(game).centre() - centre;

    if kind.path.is_some() {
        enemy.follow_path(movement.enemy_pace(world, game), world.tick);
        enemy.facing = movement.facing_towards(enemy.motion.velocity).unwrap_or(enemy.facing);
        return;
    }
    if to_player.x.abs() > game.wake_range() || to_player.y.abs() > Length::pixels(game.view_size().y) {
        return;
    }
    if let Some(patterns) = &kind.patterns {
        if enemy.motion.pose == Pose::Idle {
            enemy.facing = movement.facing_towards(to_player).unwrap_or(enemy.facing);
        }
        next_pose(world, enemy, patterns, to_player, game);
        let is_stopped = movement.walk(world, solids, enemy, enemy.motion.pose == Pose::Charge, game);
        if is_stopped && let Countdown::Pattern { ends, .. } = &mut enemy.motion.countdown {
            *ends = world.tick;
        }
    } else if let Some(chase) = &kind.chase {
        let is_in_range = to_player.distance_squared(Point::default()) <= enemy.range_or(chase.range).squared();
        enemy.motion.pose = Pose::Idle;
        if player.health == 0 || !is_in_range {
            movement.walk(world, solids, enemy, false, game);
        } else if !movement.chase(world, solids, enemy, to_player, game) {
            enemy.motion.pose = Pose::Run;
        }
    } else {
        enemy.motion.pose = if kind.walk.is_some() { Pose::Run } else { Pose::Idle };
        if movement.walk(world, solids, enemy, kind.walk.is_some(), game) {
            enemy.facing = enemy.facing.reversed();
            events.push(Event::Rebound(enemy.who()));
        }
    }
}

/// Rest, warn, charge; rest, warn, shoot; and round again.
fn next_pose(world: &mut World, boss: &mut Actor, patterns: &Patterns, to_player: Point, game: &Game) {
    let now = world.tick;
    let Countdown::Pattern { ends, is_volley_next } = boss.motion.countdown else {
        boss.motion.countdown = Countdown::Pattern { ends: now + patterns.rest_ticks, is_volley_next: false };
        return;
    };
    if now < ends {
        return;
    }
    let last = boss.motion.pose;
    if last == Pose::BeforeVolley {
        fire_volley(world, boss, patterns, to_player, game);
    }
    let (pose, ticks) = match last {
        Pose::Idle if is_volley_next => (Pose::BeforeVolley, patterns.warning_ticks),
        Pose::Idle => (Pose::BeforeCharge, patterns.warning_ticks),
        Pose::BeforeCharge => (Pose::Charge, patterns.charge.ticks),
        _ => (Pose::Idle, patterns.rest_ticks),
    };
    boss.motion.pose = pose;
    boss.motion.countdown = Countdown::Pattern { ends: now + ticks, is_volley_next: last == Pose::Charge };
}

fn fire_volley(world: &mut World, boss: &Actor, patterns: &Patterns, to_player: Point, game: &Game) {
    let across_its_line = if boss.facing.is_sideways() { Direction::Up } else { Direction::Left };
    for rank in 0..patterns.volley.count {
        let aside = Length::pixels(i32::from(patterns.volley.spread) * i32::from(rank));
        shots::shoot(world, boss, &patterns.volley.shot, to_player + across_its_line.offset(aside), game);
    }
}
