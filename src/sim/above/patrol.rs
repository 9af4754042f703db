//! Enemies that go back and forth on a line, of which a level can have a hundred thousand.

use crate::content::{Game, Pose};
use crate::geom::{Direction, Factor, Length, Rect, Tick};
use crate::sim::actor::Clearance;
use crate::sim::queries::Near;
use crate::sim::solids::Solids;
use crate::sim::{Actor, Event, Mover, World};

/// How far an enemy looks down its lane at once.
const LOOK_AHEAD: Length = Length::pixels(256);

/// Gives the indices of all the enemies who could meet a player in this tick, so that no later rule looks at them all.
pub(super) fn move_all(world: &mut World, solids: &Solids, game: &Game, events: &mut Vec<Event>) -> Vec<usize> {
    let pace = world.timescale.factor(game);
    let reaches = world.players.iter().map(|player| reach_of(player, world.tick, game));
    let near_players = Near::new(reaches.reduce(Rect::union).unwrap_or_default(), game.largest_side() * 2);
    let has_other_movers = world.uses_shared_rules();
    let mut near = Vec::new();
    let mut enemies = std::mem::take(&mut world.enemies);
    for (index, enemy) in enemies.iter_mut().enumerate() {
        if has_other_movers {
            advance_among_things(world, solids, enemy, pace, game, events);
        } else {
            advance(world, enemy, pace, game, events);
        }
        if near_players.has(enemy) {
            near.push(index);
        }
    }
    world.enemies = enemies;
    near
}

/// All the ground that a player or their attack could be on by the end of this tick.
fn reach_of(player: &Actor, now: Tick, game: &Game) -> Rect {
    let striking = player.present_box(now, game);
    let thrown = player.motion.velocity.x.abs() + player.motion.velocity.y.abs();
    // A turn takes the attack round to another side.
    let turned = if game.has_four_facings() { striking.width().max(striking.height()) } else { Length::ZERO };
    striking.expanded(turned + player.speed.step(Factor::ONE) + thrown)
}

#[inline(always)]
fn advance(world: &World, enemy: &mut Actor, pace: Factor, game: &Game, events: &mut Vec<Event>) {
    // Standing still is a step of no length, since no branch could predict who moves.
    let distance = enemy.speed.step(pace) * i64::from(enemy.heading.is_some());
    let heading = enemy.heading.unwrap_or(Direction::Left);
    if distance <= enemy.clearance.0 {
        enemy.at = enemy.at + heading.offset(distance);
        enemy.clearance.0 -= distance;
    } else if world.refuses(enemy.body(game), heading, distance, Mover::Enemy, game) {
        turn_round(enemy, heading, game, events);
    } else {
        enemy.at = enemy.at + heading.offset(distance);
        enemy.clearance = Clearance(world.room(enemy.body(game), heading, LOOK_AHEAD, Mover::Enemy, game));
    }
}

fn advance_among_things(
    world: &World,
    solids: &Solids,
    enemy: &mut Actor,
    pace: Factor,
    game: &Game,
    events: &mut Vec<Event>,
) {
    if game[enemy.kind].patrol.is_none() {
        return;
    }
    let Some(heading) = enemy.heading else {
        enemy.motion.pose = Pose::Idle;
        return;
    };
    enemy.motion.pose = Pose::Run;
    let body = enemy.body(game);
    if solids.refuse(body, body.moved(heading.offset(enemy.speed.step(pace))), Mover::Enemy, game) {
        turn_round(enemy, heading, game, events);
    } else {
        advance(world, enemy, pace, game, events);
    }
}

fn turn_round(enemy: &mut Actor, heading: Direction, game: &Game, events: &mut Vec<Event>) {
    enemy.head(Some(heading.reversed()), game);
    events.push(Event::Rebound(enemy.who()));
}
