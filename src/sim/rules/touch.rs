//! Stomps and touches. Each looks at all the ground that was covered in the tick, so none is skipped over.

use super::damage::{Blow, wound_enemy, wound_player};
use super::{Movement, standing_at};
use crate::content::{Game, Touch};
use crate::geom::{Length, Rect};
use crate::sim::{Actor, Event, Who, World};

/// A player who was no deeper than this in an enemy's top is above it.
const DEEPEST_STOMP: Length = Length::pixels(24);

/// `from` is where the player was before moving. Coming down from above an enemy's middle is a stomp.
pub fn meet_enemies(world: &mut World, player: &mut Actor, from: Rect, game: &Game, events: &mut Vec<Event>) {
    let swept = from.union(player.body(game));
    let is_falling = player.at.y > from.min.y;
    for index in 0..world.enemies.len() {
        let enemy = &world.enemies[index];
        let body = enemy.body(game);
        if player.health == 0 || enemy.health == 0 || !body.overlaps(swept) {
            continue;
        }
        let kind = &game[enemy.kind];
        let is_above = from.max.y <= body.min.y + (body.height() / 2).min(DEEPEST_STOMP);
        if kind.stompable && is_above {
            if is_falling && let Some(jump) = &game[player.kind].jump {
                wound_enemy(world, index, Blow { by: player.who(), rect: swept, damage: 1 }, game, events);
                player.launch(jump.stomp_speed.length());
                events.push(Event::Jumped(player.who()));
            }
        } else if let Some(touch) = &kind.touch {
            let blow = Blow { by: enemy.who(), rect: body, damage: touch.hurt };
            wound_player(player, swept, blow, world.tick, game, events);
        }
    }
}

/// Obstacles and things, in the order of their ids.
pub fn meet_things(
    world: &mut World,
    player: &mut Actor,
    from: Rect,
    movement: &impl Movement,
    game: &Game,
    events: &mut Vec<Event>,
) {
    let swept = from.union(player.body(game));
    let mut taken = Vec::new();
    for (who, rect, touch) in touched_in(world, swept, game) {
        wound_player(player, swept, Blow { by: who, rect, damage: touch.hurt }, world.tick, game, events);
        if player.health == 0 {
            break;
        }
        if let Some(speed) = touch.bounce
            && movement.bounce(player, rect, speed.length(), game)
        {
            events.push(Event::Jumped(player.who()));
        }
        if touch.checkpoint {
            super::lives::reach_checkpoint(world, who, standing_at(rect, game), events);
        }
        // A cure is left lying until it is needed.
        let is_cure = touch.heal > 0 && player.health < game[player.kind].full_health();
        if touch.collect > 0 || touch.power_up || is_cure {
            grant(world, player, who, touch, game);
            taken.push(who.id);
            events.push(if touch.power_up || is_cure { Event::Gained(who) } else { Event::Collected(who) });
        }
    }
    world.vanish(taken);
}

fn touched_in<'a>(world: &World, area: Rect, game: &'a Game) -> Vec<(Who, Rect, &'a Touch)> {
    let mut touched = Vec::new();
    let mut add = |who: Who, rect: Rect| {
        if let Some(touch) = &game[who.kind].touch {
            touched.push((who, rect, touch));
        }
    };
    world.for_obstacles_in(area, |obstacle, rect| add(obstacle.who(), rect));
    for thing in &world.things {
        if thing.body(game).overlaps(area) {
            add(thing.who(), thing.body(game));
        }
    }
    touched.sort_unstable_by_key(|(who, ..)| who.id);
    touched
}

fn grant(world: &mut World, player: &mut Actor, what: Who, touch: &Touch, game: &Game) {
    let carried = &mut world.state.carried;
    carried.add_score(touch.collect.into());
    carried.is_powered |= touch.power_up;
    player.health = player.health.saturating_add(touch.heal).min(game[player.kind].full_health());
    // An endless game has no save point to remember them at, and no end to them.
    if touch.collect > 0 && game.endless().is_none() {
        world.collected.push(what.id);
    }
}
