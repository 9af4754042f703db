//! Shots, stomps and touches. Each looks at all the ground that was covered in the tick, so none is skipped over.

use std::cell::OnceCell;

use super::{Flag, Platforms, motion, standing_at};
use crate::content::Game;
use crate::geom::{Facing, LazyGrid, Length, Point, Rect, Tick};
use crate::sim::blow::{Blow, hurt, make_invincible};
use crate::sim::{Actor, EntityId, Event, World};

/// A graze this shallow does not hurt a player, since no picture fills the corners of its box.
const GRAZE: Length = Length::pixels(6);
const MOST_THINGS: usize = 100_000;

/// Makes a shot at the middle of `owner`, flying along `aim`.
pub(super) fn shoot(world: &mut World, owner: &Actor, name: &str, aim: Point, game: &Game) {
    let Some((kind, part)) = game.kind_named(name).and_then(|kind| Some((kind, game[kind].shot.as_ref()?))) else {
        return;
    };
    if world.things.len() >= MOST_THINGS {
        return;
    }
    let at = owner.body(game).centre() - Rect::new(Point::default(), game[kind].size).centre();
    let mut shot = Actor::new(EntityId(world.journey.next_id), kind, at, game);
    world.journey.next_id = world.journey.next_id.saturating_add(1);
    let length = aim.distance_squared(Point::default()).isqrt().max(1);
    let scaled =
        |part_of_aim: Length| Length((i128::from(part_of_aim.0) * i128::from(part.speed.length().0) / length) as i64);
    shot.motion.velocity = Point::new(scaled(aim.x), scaled(aim.y));
    shot.motion.until = world.tick + part.ticks;
    shot.motion.flag = if game[owner.kind].is_player() { Flag::ThrownByPlayer } else { Flag::None };
    shot.facing = if aim.x < Length::ZERO { Facing::Left } else { Facing::Right };
    world.things.push(shot);
}

/// Runs once for each player, and the shots fly only in the first run.
pub(super) fn move_shots(
    world: &mut World,
    platforms: &Platforms,
    player: &mut Actor,
    fly: bool,
    game: &Game,
    events: &mut Vec<Event>,
) {
    let (now, mut burnt) = (world.tick, Vec::new());
    // Most ticks have no shot that could hit an enemy.
    let enemy_boxes = OnceCell::new();
    for index in 0..world.things.len() {
        let mut shot = world.things[index];
        let Some(part) = &game[shot.kind].shot else { continue };
        let (from, velocity) = (shot.body(game), shot.motion.velocity);
        let mut is_spent = fly && motion::slide(world, platforms, &mut shot, velocity, game).contains(&true);
        let covered =
            if fly { from.union(shot.body(game)) } else { from.union(from.moved(Point::default() - velocity)) };
        let blow = Blow { by: shot.who(), rect: covered, damage: part.damage };
        if is_spent && shot.motion.flag == Flag::ThrownByPlayer {
            world.for_obstacles_in(shot.body(game).expanded(Length(1)), |obstacle, _| {
                burnt.extend(game[obstacle.kind].burns.then_some(obstacle.id))
            });
        }
        if shot.motion.flag != Flag::ThrownByPlayer {
            is_spent |= wound_player(player, player.body(game), blow, now, game, events);
        } else {
            let boxes =
                enemy_boxes.get_or_init(|| LazyGrid::new(world.enemies.iter().map(|enemy| enemy.body(game)).collect()));
            if let Some(enemy) = first_living_enemy(world, boxes, blow.rect) {
                wound_enemy(world, enemy, blow, game, events);
                is_spent = true;
            }
        }
        if is_spent {
            shot.motion.until = now;
        }
        world.things[index] = shot;
    }
    world.things.retain(|thing| game[thing.kind].shot.is_none() || now < thing.motion.until);
    world.vanish(burnt);
}

/// The index of the first that overlaps `area`. `boxes` are those of all the enemies.
fn first_living_enemy(world: &World, boxes: &LazyGrid, area: Rect) -> Option<usize> {
    let mut first = None;
    boxes.for_each(area, |index, _| {
        if world.enemies[index].health > 0 && first.is_none_or(|first| index < first) {
            first = Some(index);
        }
    });
    first
}

/// `from` is where the player was before moving. Coming down from above an enemy's middle is a stomp.
pub(super) fn touch_enemies(world: &mut World, player: &mut Actor, from: Rect, game: &Game, events: &mut Vec<Event>) {
    let (swept, is_falling) = (from.union(player.body(game)), player.at.y > from.min.y);
    for index in 0..world.enemies.len() {
        let enemy = world.enemies[index];
        let (kind, body) = (&game[enemy.kind], enemy.body(game));
        if player.health == 0 || enemy.health == 0 || !body.overlaps(swept) {
            continue;
        }
        let is_above = from.max.y <= body.min.y + (body.height() / 2).min(Length::pixels(24));
        if let Some(jump) = game[player.kind].jump.as_ref().filter(|_| kind.stompable && is_falling && is_above) {
            wound_enemy(world, index, Blow { by: player.who(), rect: swept, damage: 1 }, game, events);
            launch(player, jump.stomp_speed.length());
        } else if let Some(touch) = kind.touch.as_ref().filter(|_| !(kind.stompable && is_above)) {
            wound_player(
                player,
                swept,
                Blow { by: enemy.who(), rect: body, damage: touch.hurt },
                world.tick,
                game,
                events,
            );
        }
    }
}

pub(super) fn touch_obstacles(world: &mut World, player: &mut Actor, from: Rect, game: &Game, events: &mut Vec<Event>) {
    let (swept, full) = (from.union(player.body(game)), game[player.kind].full_health());
    let mut touched = Vec::new();
    world.for_obstacles_in(swept, |obstacle, rect| {
        touched.extend(game[obstacle.kind].touch.as_ref().map(|touch| (obstacle.who(), rect, touch)));
    });
    let things = world.things.iter().filter(|thing| thing.body(game).overlaps(swept));
    touched.extend(things.filter_map(|thing| Some((thing.who(), thing.body(game), game[thing.kind].touch.as_ref()?))));
    touched.sort_unstable_by_key(|(who, ..)| who.id);
    let mut taken = Vec::new();
    for (who, rect, touch) in touched {
        wound_player(player, swept, Blow { by: who, rect, damage: touch.hurt }, world.tick, game, events);
        if player.health == 0 {
            break;
        }
        let journey = &mut world.journey;
        if let Some(speed) = touch.bounce.filter(|_| player.motion.velocity.y >= Length::ZERO) {
            launch(player, speed.length());
        }
        if touch.checkpoint {
            journey.checkpoint = Some(who.id);
            journey.respawn_at = standing_at(rect, game);
        }
        // A cure is left lying until it is needed.
        if touch.collect > 0 || touch.power_up || (touch.heal > 0 && player.health < full) {
            journey.carried.score = journey.carried.score.saturating_add(touch.collect.into());
            journey.carried.is_powered |= touch.power_up;
            player.health = player.health.saturating_add(touch.heal).min(full);
            taken.push(who.id);
        }
        // An endless game has no save point to remember them at, and no end to them.
        if touch.collect > 0 && game.endless().is_none() {
            world.collected.push(who.id);
        }
    }
    world.vanish(taken);
}

fn launch(player: &mut Actor, speed: Length) {
    (player.motion.velocity.y, player.motion.flag, player.motion.may_jump_until) = (-speed, Flag::None, Tick::START);
}

/// Says whether the blow landed.
fn wound_player(player: &mut Actor, target: Rect, blow: Blow, now: Tick, game: &Game, events: &mut Vec<Event>) -> bool {
    let lands = blow.damage > 0
        && player.health > 0
        && !player.is_invincible(now)
        && blow.rect.overlaps(target.expanded(-GRAZE));
    if lands {
        hurt(player, target, blow, events);
        make_invincible(player, now, game);
    }
    lands
}

fn wound_enemy(world: &mut World, index: usize, blow: Blow, game: &Game, events: &mut Vec<Event>) {
    let enemy = &mut world.enemies[index];
    if !enemy.is_invincible(world.tick) {
        hurt(enemy, enemy.body(game), blow, events);
        make_invincible(enemy, world.tick, game);
        let reward = game[enemy.kind].score.filter(|_| enemy.health == 0).unwrap_or(0);
        world.journey.carried.score = world.journey.carried.score.saturating_add(reward.into());
    }
}
