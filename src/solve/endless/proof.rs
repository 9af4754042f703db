//! Proves that nobody lasts, by following all the heights that a player could have on each tick.
//!
//! It lets them climb and fall at full speed at once, and takes only what kills at a touch to be in the way.

use crate::content::{Game, Kind};
use crate::geom::{Length, Point, Rect, Tick, Ticks};
use crate::sim::{Controls, Input, World, graze, step};
use crate::solve::Reason;

const MOST_WORK: usize = 20_000_000;

/// From the highest position to the lowest, both included.
type Heights = [Length; 2];

pub fn no_way_through(start: &World, game: &Game, until: Tick) -> Option<Reason> {
    let view = game.side_view.as_ref()?;
    let player = game.player();
    // With any of these, where a player is on a tick, or what a touch does to them, could be otherwise.
    let changes_the_flight =
        |kind: &Kind| kind.blocks.is_some() || kind.touch.as_ref().is_some_and(|touch| touch.bounce.is_some());
    let has_weak_blows = game.kinds().any(|(_, kind)| is_weak(kind, game));
    let is_safe_after_a_blow = player.health.is_some_and(|health| health.invincible_ticks > Ticks(0));
    if game.lives() > 1
        || player.jump.is_some()
        || game.kinds().any(|(_, kind)| changes_the_flight(kind))
        || (has_weak_blows && is_safe_after_a_blow)
    {
        return None;
    }
    let rise = player.fly.as_ref().map(|fly| fly.rise_speed).or(player.flap.as_ref().map(|flap| flap.speed))?.length();
    let fall = view.fall_speed.length();
    let bounds = start.bounds();

    // A ghost has the chunks laid and their things moved, which is the same whatever height a player is at.
    let mut ghost = start.clone();
    let first = *start.player()?;
    let mut heights: Vec<Heights> = vec![[first.at.y; 2]];
    let mut work = 0;
    while ghost.tick() < until && work < MOST_WORK {
        ghost.keep_player_from_harm();
        step(&mut ghost, game, &Input::of(Controls::default()), &mut Vec::new());
        if ghost.is_over() {
            return None;
        }
        work += ghost.mover_count() + 10;
        for [high, low] in &mut heights {
            *high = (*high - rise).clamp(bounds.min.y, bounds.max.y);
            *low = (*low + fall).clamp(bounds.min.y, bounds.max.y);
        }
        heights = merged(heights);

        let x = ghost.player()?.at.x;
        let column =
            Rect { min: Point::new(x, bounds.min.y), max: Point::new(x, bounds.max.y) }.covered_by(player.size);
        let near = column.expanded(game.largest_side());
        if ghost.player()?.shield.is_some()
            || ghost.fixtures_in(near, game).iter().any(|(who, _)| protects(&game[who.kind]))
        {
            return None;
        }
        for (kind, rect) in deadly_in(column, &ghost, game) {
            let touching = rect.positions_overlapping(player.size).expanded(-graze(game));
            if touching.min.x < x && x < touching.max.x {
                heights = without(&heights, [touching.min.y, touching.max.y]);
            }
            if heights.is_empty() {
                let seconds = ghost.tick().seconds();
                let words =
                    format!("after {seconds:.1} s nobody gets past the {} at {}", kind.name, rect.min.rounded());
                return Some(Reason::at(words, rect));
            }
        }
    }
    None
}

/// Whether a player who takes it could live through what kills at a touch.
fn protects(kind: &Kind) -> bool {
    kind.shield.is_some() || kind.grows.is_some()
}

fn is_weak(kind: &Kind, game: &Game) -> bool {
    let damage = [kind.touch.as_ref().map(|touch| touch.hurt), kind.shot.as_ref().map(|shot| shot.damage)];
    damage.into_iter().flatten().any(|damage| (1..game.player().full_health()).contains(&damage))
}

/// What kills at a touch, fills its box wherever the player flies, and cannot be killed, taken or burnt first.
fn deadly_in<'a>(area: Rect, world: &World, game: &'a Game) -> Vec<(&'a Kind, Rect)> {
    let mut found = Vec::new();
    world.for_obstacles_in(area, |obstacle, rect| found.push((&game[obstacle.kind], rect)));
    found.extend(world.things().iter().map(|thing| (&game[thing.kind], thing.body(game))));
    found.retain(|(kind, rect)| {
        let kills = kind.touch.as_ref().is_some_and(|touch| touch.hurt >= game.player().full_health());
        let is_sure_to_be_there = kind.shot.is_none() && kind.missile.is_none() && kind.spin.is_none();
        kills && is_sure_to_be_there && !kind.can_be_used_up() && rect.overlaps(area)
    });
    found
}

/// `heights` are in order.
fn merged(heights: Vec<Heights>) -> Vec<Heights> {
    let mut merged: Vec<Heights> = Vec::new();
    for [high, low] in heights {
        match merged.last_mut() {
            Some([_, last]) if high <= *last => *last = low.max(*last),
            _ => merged.push([high, low]),
        }
    }
    merged
}

/// The ends of `deadly` are safe.
fn without(heights: &[Heights], deadly: Heights) -> Vec<Heights> {
    if deadly[0] >= deadly[1] {
        return heights.to_vec();
    }
    let mut left = Vec::new();
    for &[high, low] in heights {
        if high <= deadly[0] {
            left.push([high, low.min(deadly[0])]);
        }
        if low >= deadly[1] {
            left.push([high.max(deadly[1]), low]);
        }
    }
    left
}
