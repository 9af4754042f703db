//! Gets an actor out of what it has been put into, by a level's file or by a change of sizes.
//!
//! An obstacle never stops a box that overlaps it already, so one pixel in a floor would be a fall through it.

use super::solids::Solids;
use super::{Actor, World};
use crate::content::{Blocks, Game};
use crate::geom::{Direction, Length, Rect};

/// For a side view: moves an actor that falls out of a wall, or else up onto the floor that it is sunk in.
pub(super) fn settle(world: &World, solids: &Solids, actor: &mut Actor, game: &Game) {
    if !game[actor.kind].falls() || !is_in_solid(world, actor, game) {
        return;
    }
    let body = actor.body(game);
    let mut lift = Length::ZERO;
    for_solids(world, actor, body, game, |solid| {
        let is_below_head = solid.min.y > body.min.y;
        if is_below_head {
            lift = lift.max(body.max.y - solid.min.y);
        }
    });
    if let Some((direction, distance)) = shortest_way_out(world, actor, &[Direction::Left, Direction::Right], game) {
        let aside = body.moved(direction.offset(distance));
        if lift == Length::ZERO || (distance < lift && solids.has_floor(world, aside, game)) {
            actor.at = aside.min;
            return;
        }
    }
    actor.at.y -= lift;
}

/// For a view from above: moves an actor out of a wall, if there is room nearby.
pub(super) fn step_clear(world: &World, actor: &mut Actor, game: &Game) {
    if let Some((direction, distance)) = shortest_way_out(world, actor, &Direction::ALL, game) {
        actor.at = actor.at + direction.offset(distance);
    }
}

pub(super) fn is_in_solid(world: &World, actor: &Actor, game: &Game) -> bool {
    let mut is_in_one = false;
    for_solids(world, actor, actor.body(game), game, |_| is_in_one = true);
    is_in_one
}

fn shortest_way_out(world: &World, actor: &Actor, ways: &[Direction], game: &Game) -> Option<(Direction, Length)> {
    let open = ways.iter().filter_map(|&direction| Some((direction, way_out(world, actor, direction, game)?)));
    open.min_by_key(|&(_, distance)| distance)
}

/// How far `actor` must go to overlap no solid. It goes no further than its own size, or than the bounds.
fn way_out(world: &World, actor: &Actor, direction: Direction, game: &Game) -> Option<Length> {
    let body = actor.body(game);
    let own_size = if direction.is_sideways() { body.width() } else { body.height() };
    let furthest = own_size.min(world.bounds().room_for(actor.at, direction));
    let mut distance = Length::ZERO;
    while distance <= furthest {
        let moved = body.moved(direction.offset(distance));
        let mut deepest = Length::ZERO;
        for_solids(world, actor, moved, game, |solid| {
            deepest = deepest.max(-moved.gap_to(solid, direction.reversed()));
        });
        if deepest == Length::ZERO {
            return Some(distance);
        }
        distance += deepest;
    }
    None
}

/// Visits what overlaps `area` and stops `actor` from every side.
fn for_solids(world: &World, actor: &Actor, area: Rect, game: &Game, mut visit: impl FnMut(Rect)) {
    world.for_obstacles_in(area, |obstacle, rect| {
        let is_solid = match game[obstacle.kind].blocks {
            Some(Blocks::Everyone) => true,
            Some(Blocks::Enemies) => game[actor.kind].is_enemy(),
            Some(Blocks::FromAbove) | None => false,
        };
        if is_solid {
            visit(rect);
        }
    });
}
