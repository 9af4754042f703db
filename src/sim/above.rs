//! One tick of a game seen from above. The rules stand here in the order in which they run.

use super::actor::Clearance;
use super::blow::{Blow, hurt, make_invincible};
use super::poke::set_timescale;
use super::queries::Near;
use super::{Actor, Controls, Event, Mover, Stance, Timescale, World};
use crate::content::{Action, Game};
use crate::geom::{Direction, Factor, Length, Rect};

/// How far an enemy looks down its lane at once.
const LOOK_AHEAD: Length = Length::pixels(256);

pub(super) fn step(world: &mut World, game: &Game, controls: Controls, events: &mut Vec<Event>) {
    // Someone who dies in this tick still finishes it.
    let lives = [0, 1].map(|index| world.players.get(index).is_some_and(|player| player.health > 0));
    let players = (0..lives.len()).filter(|&index| lives[index]);
    for player in players.clone() {
        apply_presses(world, player, controls.of_player(player), game, events);
    }
    let near = move_enemies(world, game, events);
    for player in players.clone() {
        move_player(world, player, controls.of_player(player), game, events);
    }
    for player in players.clone() {
        hit_enemies(world, player, &near, game, events);
    }
    for player in players {
        burn_player(world, player, &near, game, events);
    }
    if near.iter().any(|&index| world.enemies[index].health == 0) {
        world.enemies.retain(|enemy| enemy.health > 0);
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

/// Gives the indices of those who could meet a player in this tick, so that no later rule looks at them all.
fn move_enemies(world: &mut World, game: &Game, events: &mut Vec<Event>) -> Vec<usize> {
    let factor = world.timescale.factor(game);
    let reach = |player: &Actor| player.present_box(world.tick, game).expanded(player.speed.step(Factor::ONE));
    let players = world.players.iter().map(reach).reduce(Rect::union).unwrap_or_default();
    let (near_players, mut near) = (Near::new(players, game.largest_side() * 2), Vec::new());
    let mut enemies = std::mem::take(&mut world.enemies);
    for (index, enemy) in enemies.iter_mut().enumerate() {
        // Standing still is a step of no length, since no branch could predict who moves.
        let distance = enemy.speed.step(factor) * i64::from(enemy.heading.is_some());
        let heading = enemy.heading.unwrap_or(Direction::Left);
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
        if near_players.has(enemy) {
            near.push(index);
        }
    }
    world.enemies = enemies;
    near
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
        for &(trap, rect, damage) in &traps {
            hurt(&mut player, destination, Blow { by: trap, rect, damage }, events);
        }
        world.vanish(traps.iter().map(|(trap, ..)| trap.id).collect());
    }
    world.players[index] = player;
}

fn hit_enemies(world: &mut World, player: usize, near: &[usize], game: &Game, events: &mut Vec<Event>) {
    let (now, player) = (world.tick, &world.players[player]);
    let Some(attack) = game[player.kind].attack.as_ref().filter(|_| player.stance(now) == Stance::Attack) else {
        return;
    };
    let blow = Blow { by: player.who(), rect: player.present_box(now, game), damage: attack.damage };
    for &index in near {
        let enemy = &mut world.enemies[index];
        let body = enemy.body(game);
        if blow.rect.overlaps(body) && !enemy.is_invincible(now) {
            hurt(enemy, body, blow, events);
            make_invincible(enemy, now, game);
        }
    }
}

fn burn_player(world: &mut World, player: usize, near: &[usize], game: &Game, events: &mut Vec<Event>) {
    let (now, index, mut player) = (world.tick, player, world.players[player]);
    let target = player.present_box(now, game);
    for enemy in near.iter().map(|&index| &world.enemies[index]).filter(|enemy| enemy.health > 0) {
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
