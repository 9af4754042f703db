//! A player's presses, steps and attack.

use crate::content::{Action, Game, Pose, TopView};
use crate::geom::{Direction, Factor, Length, Point};
use crate::sim::poke::set_timescale;
use crate::sim::refusal::Why;
use crate::sim::rules::damage::{Blow, hurt, wound_enemy};
use crate::sim::rules::shots;
use crate::sim::solids::Solids;
use crate::sim::{Actor, Controls, Event, Mover, Stance, Timescale, World};

/// A player who has been thrown gets control back below this speed.
const SLOWEST_THROW: Length = Length::pixels(1);

/// The attack key throws if it can, and otherwise strikes.
pub(super) fn apply_presses(world: &mut World, index: usize, controls: Controls, game: &Game, events: &mut Vec<Event>) {
    let now = world.tick;
    let player = &world.players[index];
    if player.cooling_until == now && game[player.kind].attack.is_some() {
        events.push(Event::Recovered(player.who()));
    }
    if controls.pressed().is_empty() {
        return;
    }
    for (action, change) in [(Action::Faster, 1), (Action::Slower, -1)] {
        if !controls.pressed().contains(action) {
            continue;
        }
        let before = world.timescale;
        set_timescale(world, Timescale::from(before.get() + change), events);
        if world.timescale == before {
            let why = if world.began_with_enemies() { Why::TimescaleAtItsLimit } else { Why::NothingToSlow };
            events.push(Event::refused(world.players[index].who(), action, now, why));
        }
    }
    let mut player = world.players[index];
    let has_thrown = shots::throw(world, &mut player, controls, game, events);
    if controls.pressed().contains(Action::Attack)
        && let Some(attack) = &game[player.kind].attack
    {
        match player.why_it_cannot_attack(now) {
            None => {
                player.attacking_until = now + attack.ticks;
                player.cooling_until = player.attacking_until + attack.cooldown_ticks;
                events.push(Event::Attacked(player.who()));
            }
            Some(_) if has_thrown => {}
            Some(why) => events.push(Event::refused(player.who(), Action::Attack, now, why)),
        }
    }
    world.players[index] = player;
}

pub(super) fn walk(
    world: &mut World,
    solids: &Solids,
    index: usize,
    controls: Controls,
    view: &TopView,
    game: &Game,
    events: &mut Vec<Event>,
) {
    let mut player = world.players[index];
    let before = player.at;
    let is_thrown = player.motion.pose == Pose::Jump;
    if is_thrown {
        fly_back(world, solids, &mut player, game);
    } else if view.diagonal {
        step_any_way(world, solids, &mut player, controls, view, game);
    } else {
        step_one_way(world, solids, &mut player, controls, view, game);
    }
    if spring_traps(world, &mut player, game, events) {
        player.at = before;
    }
    if world.uses_shared_rules() && !is_thrown {
        player.motion.velocity = player.at - before;
        player.motion.pose = if player.heading.is_some() { Pose::Run } else { Pose::Idle };
    }
    world.players[index] = player;
}

/// A step that does not fit is not taken at all.
fn step_one_way(world: &World, solids: &Solids, player: &mut Actor, controls: Controls, view: &TopView, game: &Game) {
    player.heading = controls.direction();
    let Some(direction) = player.heading else { return };
    if view.four_facings || direction.is_sideways() {
        player.facing = direction;
    }
    let body = player.body(game);
    let distance = player.speed.step(Factor::ONE);
    let destination = body.moved(direction.offset(distance));
    let strays = world.leash(player, game).is_some_and(|leash| leash.room_for(player.at, direction) < distance);
    let is_refused = world.refuses(body, direction, distance, Mover::Player, game)
        || solids.refuse(body, destination, Mover::Player, game);
    if !strays && !is_refused {
        player.at = destination.min;
    }
}

/// At the same speed in all eight directions, and along a wall that is in the way.
fn step_any_way(world: &World, solids: &Solids, player: &mut Actor, controls: Controls, view: &TopView, game: &Game) {
    let mut way = Point::default();
    for direction in Direction::ALL {
        if controls.held().contains(direction.into()) {
            way = way + direction.offset(Length::pixels(1));
        }
    }
    player.heading = Direction::nearest_to(way);
    if !controls.held().contains(player.facing.into()) {
        player.facing = view.facing_for(way).unwrap_or(player.facing);
    }
    let stride = way.scaled_to(player.speed.step(Factor::ONE));
    solids.slide(world, player, stride, game);
}

fn fly_back(world: &World, solids: &Solids, player: &mut Actor, game: &Game) {
    let velocity = player.motion.velocity;
    solids.slide(world, player, velocity, game);
    player.heading = None;
    player.motion.velocity = Point::new(velocity.x * 7 / 8, velocity.y * 7 / 8);
    if player.motion.velocity.length() < SLOWEST_THROW {
        player.motion.pose = Pose::Idle;
    }
}

/// Each trap under the player hurts them and vanishes. Says whether there was one.
fn spring_traps(world: &mut World, player: &mut Actor, game: &Game, events: &mut Vec<Event>) -> bool {
    let body = player.body(game);
    let mut blows = Vec::new();
    world.for_obstacles_in(body, |obstacle, rect| {
        if let Some(trap) = game[obstacle.kind].trap {
            blows.push(Blow { by: obstacle.who(), rect, damage: trap.damage });
        }
    });
    if blows.is_empty() {
        return false;
    }
    blows.sort_unstable_by_key(|blow| blow.by.id);
    for &blow in &blows {
        hurt(player, body, blow, events);
    }
    world.vanish(blows.iter().map(|blow| blow.by.id).collect());
    true
}

pub(super) fn hit_enemies(world: &mut World, index: usize, near: &[usize], game: &Game, events: &mut Vec<Event>) {
    let player = &world.players[index];
    let Some(attack) = &game[player.kind].attack else { return };
    if player.stance(world.tick) != Stance::Attack {
        return;
    }
    let blow = Blow { by: player.who(), rect: player.present_box(world.tick, game), damage: attack.damage };
    for &enemy in near {
        if blow.rect.overlaps(world.enemies[enemy].body(game)) {
            wound_enemy(world, enemy, blow, game, events);
        }
    }
}
