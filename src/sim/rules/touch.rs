//! Stomps and touches. Each looks at all the ground that was covered in the tick, so none is skipped over.

use super::damage::{Blow, graze, make_invincible, wound_enemy, wound_player};
use super::spin::beads;
use super::{Movement, standing_at};
use crate::content::{Game, Pose, Touch};
use crate::geom::{Direction, Length, Rect};
use crate::sim::{Actor, Event, Mover, Who, World};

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
                let has_hurt =
                    wound_enemy(world, index, Blow { by: player.who(), rect: swept, damage: 1 }, game, events);
                player.launch(jump.stomp_speed.length());
                events.push(Event::Jumped(player.who(), player.feet(game)));
                if !has_hurt && let Some(speed) = kind.throws_off {
                    throw_off(world, index, player, speed.length(), game);
                }
            }
        } else if let Some(touch) = &kind.touch
            && enemy.motion.pose != Pose::Dazed
        {
            let blow = Blow { by: enemy.who(), rect: body, damage: touch.hurt };
            wound_player(player, swept, blow, world.tick, game, events);
        }
    }
}

/// To the side that they are on, unless a wall there would drop them straight back.
fn throw_off(world: &mut World, index: usize, player: &mut Actor, speed: Length, game: &Game) {
    let head = world.enemies[index].body(game);
    let body = player.body(game);
    let nearer = Direction::sideways_of(body.centre().x - head.centre().x).unwrap_or(Direction::Left);
    let has_room = world.room(body, nearer, head.width(), Mover::Player, game) == head.width();
    player.motion.velocity.x = if has_room { nearer } else { nearer.reversed() }.offset(speed).x;
    make_invincible(&mut world.enemies[index], world.tick, game);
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
            events.extend([Event::Jumped(player.who(), player.feet(game)), Event::Sprang(who)]);
        }
        if touch.checkpoint {
            super::lives::reach_checkpoint(world, who, standing_at(rect, game), events);
        }
        // A cure is left lying until it is needed.
        let is_cure = touch.heal > 0 && player.health < player.full_health(game);
        if touch.collect > 0 || touch.power_up || is_cure {
            grant(world, player, who, touch, game);
            taken.push(who.id);
            events.push(if touch.power_up || is_cure { Event::Gained(who) } else { Event::Collected(who, rect) });
        }
    }
    world.vanish(taken);
}

fn touched_in<'a>(world: &World, area: Rect, game: &'a Game) -> Vec<(Who, Rect, &'a Touch)> {
    let mut touched = Vec::new();
    let mut add = |who: Who, rect: Rect| {
        let Some(touch) = &game[who.kind].touch else { return };
        let met = match game[who.kind].spin {
            Some(spin) => beads(spin, rect, world.tick).find(|bead| bead.overlaps(area.expanded(-graze(game)))),
            None => Some(rect),
        };
        touched.extend(met.map(|rect| (who, rect, touch)));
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

pub(super) fn grant(world: &mut World, player: &mut Actor, what: Who, touch: &Touch, game: &Game) {
    let carried = &mut world.state.carried;
    carried.add_score(touch.collect.into());
    carried.is_powered |= touch.power_up;
    player.health = player.health.saturating_add(touch.heal).min(player.full_health(game));
    if touch.collect == 0 {
        return;
    }
    // An endless game has no save point to remember them at, and no end to them.
    if game.endless().is_some() {
        world.state.flown.collected = world.state.flown.collected.saturating_add(1);
    } else {
        world.collected.push(what.id);
    }
}
