//! One tick of a game seen from above. The rules stand here in the order in which they run.

use super::actor::Clearance;
use super::blow::{Blow, hurt, make_invincible};
use super::poke::set_timescale;
use super::queries::Near;
use super::{Controls, Event, Mover, Stance, Timescale, World};
use crate::content::{Action, Game};
use crate::geom::{Factor, Length};

/// How far an enemy looks down its lane at once.
const LOOK_AHEAD: Length = Length::pixels(256);

pub(super) fn step(world: &mut World, game: &Game, controls: Controls, events: &mut Vec<Event>) {
    // Someone who dies in this tick still finishes it.
    let lives = [0, 1].map(|index| world.players.get(index).is_some_and(|player| player.health > 0));
    let players = (0..lives.len()).filter(|&index| lives[index]);
    let controls = |player: usize| controls.of_player(player);

    for player in players.clone() {
        apply_presses(world, player, controls(player), game, events);
    }
    move_enemies(world, game, events);
    for player in players.clone() {
        move_player(world, player, controls(player), game, events);
    }
    for player in players.clone() {
        hit_enemies(world, player, game, events);
    }
    for player in players {
        burn_player(world, player, game, events);
    }
}

fn apply_presses(world: &mut World, player: usize, controls: Controls, game: &Game, events: &mut Vec<Event>) {
    for (action, change) in [(Action::Faster, 1), (Action::Slower, -1)] {
        if controls.pressed().has(action) {
            set_timescale(world, Timescale::from(world.timescale.get() + change), events);
        }
    }
    let player = &mut world.players[player];
    if controls.pressed().has(Action::Attack)
        && player.stance(world.tick) == Stance::Idle
        && let Some(attack) = &game[player.kind].attack
    {
        player.attacking_until = world.tick + attack.ticks;
        player.cooling_until = player.attacking_until + attack.cooldown_ticks;
    }
}

fn move_enemies(world: &mut World, game: &Game, events: &mut Vec<Event>) {
    let factor = world.timescale.factor(game);
    let mut enemies = std::mem::take(&mut world.enemies);
    for enemy in &mut enemies {
        let Some(heading) = enemy.heading else { continue };
        let distance = enemy.speed.step(factor);
        if distance <= enemy.clearance.0 {
            enemy.at = enemy.at + heading.offset(distance);
            enemy.clearance.0 -= distance;
        } else if world.refuses(enemy.body(game), heading, distance, Mover::Enemy, game) {
            enemy.head(Some(heading.reversed()));
            events.push(Event::Rebound(enemy.who()));
        } else {
            enemy.at = enemy.at + heading.offset(distance);
            enemy.clearance = Clearance(world.room(enemy.body(game), heading, LOOK_AHEAD, Mover::Enemy, game));
        }
    }
    world.enemies = enemies;
}

fn move_player(world: &mut World, index: usize, controls: Controls, game: &Game, events: &mut Vec<Event>) {
    let mut player = world.players[index];
    let mut destination = player.body(game);
    player.heading = controls.direction();
    if let Some(direction) = player.heading {
        player.facing = direction.facing().unwrap_or(player.facing);
        let distance = player.speed.step(Factor::ONE);
        let strays = world.leash(&player, game).is_some_and(|leash| leash.room_for(player.at, direction) < distance);
        if !strays && !world.refuses(destination, direction, distance, Mover::Player, game) {
            destination = destination.moved(direction.offset(distance));
        }
    }

    let mut traps = Vec::new();
    world.for_obstacles_in(destination, |obstacle, rect| {
        traps.extend(game[obstacle.kind].trap.map(|trap| (obstacle.who(), rect, trap.damage)));
    });
    if traps.is_empty() {
        player.at = destination.min;
    } else {
        traps.sort_unstable_by_key(|(trap, ..)| trap.id);
        for (trap, rect, damage) in traps {
            hurt(&mut player, destination, Blow { by: trap, rect, damage }, events);
            world.vanished.push(trap.id);
        }
        world.vanished.sort_unstable();
    }
    world.players[index] = player;
}

fn hit_enemies(world: &mut World, player: usize, game: &Game, events: &mut Vec<Event>) {
    let (now, player) = (world.tick, &world.players[player]);
    let Some(attack) = game[player.kind].attack.as_ref().filter(|_| player.stance(now) == Stance::Attack) else {
        return;
    };
    let blow = Blow { by: player.who(), rect: player.present_box(now, game), damage: attack.damage };
    let mut killed = false;
    let near = Near::new(blow.rect, game.largest_side());
    for enemy in world.enemies.iter_mut().filter(|enemy| near.has(enemy)) {
        let body = enemy.body(game);
        if blow.rect.overlaps(body) && !enemy.is_invincible(now) {
            hurt(enemy, body, blow, events);
            make_invincible(enemy, now, game);
            killed |= enemy.health == 0;
        }
    }
    if killed {
        world.enemies.retain(|enemy| enemy.health > 0);
    }
}

fn burn_player(world: &mut World, player: usize, game: &Game, events: &mut Vec<Event>) {
    let (now, index, mut player) = (world.tick, player, world.players[player]);
    let target = player.present_box(now, game);
    if player.is_invincible(now) {
        return;
    }
    let near = Near::new(target, game.largest_side() * 2);
    for enemy in world.enemies.iter().filter(|enemy| near.has(enemy)) {
        if player.is_invincible(now) || player.health == 0 {
            break;
        }
        // A fire that is aimed at one player burns the other too.
        if let Some((_, rect)) = world.fire_of(enemy, game)
            && rect.overlaps(target)
            && let Some(fire) = &game[enemy.kind].fire
        {
            hurt(&mut player, target, Blow { by: enemy.who(), rect, damage: fire.damage }, events);
            make_invincible(&mut player, now, game);
        }
    }
    world.players[index] = player;
}
