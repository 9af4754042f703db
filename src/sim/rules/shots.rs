//! Throwing, and the flight of shots. A shot meets all the ground that it covers in a tick.

use std::cell::OnceCell;

use super::damage::{Blow, wound_enemy, wound_player};
use crate::content::{Action, Game};
use crate::geom::{Direction, LazyGrid, Length, Point, Rect};
use crate::sim::motion::Countdown;
use crate::sim::refusal::Why;
use crate::sim::solids::Solids;
use crate::sim::{Actor, Controls, Event, World};

const MOST_THINGS: usize = 100_000;

/// Says whether a shot was thrown. A player who can strike too is not refused here.
pub fn throw(world: &mut World, player: &mut Actor, controls: Controls, game: &Game, events: &mut Vec<Event>) -> bool {
    let Some(throw) = &game[player.kind].throw else { return false };
    if !controls.pressed().contains(Action::Attack) {
        return false;
    }
    let refusal = if world.state.carried.allows(throw, game) {
        player.why_it_cannot_attack(world.tick)
    } else {
        Some(Why::CannotThrow(throw.needs.as_ref().and_then(|name| game.kind_named(name))))
    };
    if let Some(why) = refusal {
        if game[player.kind].attack.is_none() {
            events.push(Event::refused(player.who(), Action::Attack, world.tick, why));
        }
        return false;
    }
    shoot(world, player, &throw.shot, player.facing.offset(Length::pixels(1)), game);
    player.cooling_until = world.tick + throw.cooldown_ticks;
    events.push(Event::Attacked(player.who()));
    true
}

/// Makes a shot at the middle of `owner`, flying along `aim`.
pub(super) fn shoot(world: &mut World, owner: &Actor, name: &str, aim: Point, game: &Game) {
    shoot_from(world, owner, owner.body(game).centre(), name, aim, game);
}

pub(super) fn shoot_from(world: &mut World, owner: &Actor, centre: Point, name: &str, aim: Point, game: &Game) {
    let Some(kind) = game.kind_named(name) else { return };
    let Some(part) = &game[kind].shot else { return };
    if world.things.len() >= MOST_THINGS {
        return;
    }
    let at = centre - Rect::new(Point::default(), game[kind].size).centre();
    let mut shot = Actor::new(world.state.new_id(), kind, at, game);
    shot.motion.velocity = aim.scaled_to(part.speed.length());
    shot.motion.countdown =
        Countdown::Flight { ends: world.tick + part.ticks, is_players: game[owner.kind].is_player() };
    let facing = if game.has_four_facings() { Direction::nearest_to(aim) } else { Direction::sideways_of(aim.x) };
    shot.facing = facing.unwrap_or(Direction::Right);
    world.things.push(shot);
}

/// Runs once for each player, and the shots fly only in the first player's turn.
pub fn fly_and_hit(world: &mut World, solids: &Solids, player: &mut Actor, game: &Game, events: &mut Vec<Event>) {
    let now = world.tick;
    let mut spent = Vec::new();
    let mut burnt = Vec::new();
    // Most ticks have no shot that could hit an enemy.
    let enemy_boxes = OnceCell::new();
    for index in 0..world.things.len() {
        let mut shot = world.things[index];
        let Some(part) = &game[shot.kind].shot else { continue };
        // One that a level has placed was never thrown, and ends at once.
        let (ends, is_players) = match shot.motion.countdown {
            Countdown::Flight { ends, is_players } => (ends, is_players),
            _ => (now, false),
        };
        let velocity = shot.motion.velocity;
        let mut from = shot.body(game);
        let mut is_stopped = false;
        if player.is_second_player() {
            from = from.moved(Point::default() - velocity);
        } else {
            is_stopped = solids.slide(world, &mut shot, velocity, game).at_all();
            world.things[index] = shot;
        }
        if is_stopped && is_players {
            solids.for_each_in(world, shot.body(game).expanded(Length(1)), |who, _| {
                if game[who.kind].burns {
                    burnt.push(who);
                }
            });
        }

        let blow = Blow { by: shot.who(), rect: from.union(shot.body(game)), damage: part.damage };
        let has_hit = if is_players {
            let boxes = enemy_boxes.get_or_init(|| boxes_of(&world.enemies, game));
            hit_first_enemy(world, boxes, blow, game, events)
        } else {
            wound_player(player, player.body(game), blow, now, game, events)
        };
        if is_stopped || has_hit || now >= ends {
            spent.push(shot.id);
        }
    }
    events.extend(burnt.iter().copied().map(Event::Opened));
    spent.extend(burnt.iter().map(|who| who.id));
    world.vanish(spent);
}

fn boxes_of(enemies: &[Actor], game: &Game) -> LazyGrid {
    LazyGrid::new(enemies.iter().map(|enemy| enemy.body(game)).collect())
}

/// Says whether there was one. `boxes` are those of all the enemies.
fn hit_first_enemy(world: &mut World, boxes: &LazyGrid, blow: Blow, game: &Game, events: &mut Vec<Event>) -> bool {
    let mut first = None;
    boxes.for_each(blow.rect, |index, _| {
        if world.enemies[index].health > 0 && first.is_none_or(|first| index < first) {
            first = Some(index);
        }
    });
    if let Some(index) = first {
        wound_enemy(world, index, blow, game, events);
    }
    first.is_some()
}
