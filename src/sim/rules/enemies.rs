//! What walkers, chasers, flyers and bosses decide to do.

use super::Movement;
use super::patterns::{keep_watch, next_pose};
use crate::content::{Game, Linked, Pins, Pose};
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
        next_pose(world, enemy, patterns, to_player, movement, game, events);
        let is_stopped = movement.walk(world, solids, enemy, enemy.motion.pose == Pose::Charge, game);
        if is_stopped && let Countdown::Pattern { ends, .. } = &mut enemy.motion.countdown {
            *ends = world.tick;
        }
    } else if let Some(shoots) = &kind.shoots {
        enemy.facing = Direction::sideways_of(to_player.x).unwrap_or(enemy.facing);
        keep_watch(world, enemy, shoots, to_player, game, events);
        movement.walk(world, solids, enemy, false, game);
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
