//! Finds a start at which the player is hurt before they could have reacted.

use crate::content::{Game, Level, Moves, Pins, Placement, Problem, Properties, Props};
use crate::geom::{Length, TICKS_PER_SECOND};
use crate::sim::{Controls, Event, Input, Seed, World, step};

/// Nothing further away can get to the player within a second.
const NEAR: Length = Length::pixels(1500);
const MOST_NEAR: usize = 500;

/// Lets the player stand still for a second, with unpinned enemies at full speed in each direction in turn,
/// so the answer holds for any seed.
pub(super) fn unsafe_start(level: &Level, game: &Game) -> Option<Problem> {
    let player = level.entities.iter().find(|entity| game[entity.kind].is_player())?;
    let distance = |entity: &Placement| entity.at.point().walk_to(player.at.point());
    let mut near: Vec<Placement> = level.entities.iter().copied().filter(|entity| distance(entity) < NEAR).collect();
    near.sort_by_key(|entity| (distance(entity), entity.line != player.line));
    near.truncate(MOST_NEAR);

    let first_hits = Moves::ALL.into_iter().filter_map(|moves| {
        let pinned = near.iter().map(|&entity| Placement { pins: worst_pins(entity, moves, game), ..entity });
        let trial =
            Level { entities: pinned.collect(), props: Props::default(), properties: Properties::default(), ..*level };
        let mut world = World::new(&trial, game, Seed::default());
        let mut events = Vec::new();
        (0..TICKS_PER_SECOND).find_map(|tick| {
            step(&mut world, game, &Input::of(Controls::default()), &mut events);
            let hit = events.drain(..).find_map(|event: Event| event.hit().copied())?;
            Some((tick, *near.get(hit.by.id.0 as usize)?))
        })
    });
    let (tick, culprit) = first_hits.min_by_key(|&(tick, _)| tick)?;
    let name = &game[culprit.kind].name;
    let victim = &game[player.kind].name;
    let when = if tick == 0 { "on the first tick" } else { "within the first second" };
    let cause = format!("unsafe start: this {name} can hurt {victim} {when}");
    Some(Problem::warning(cause, "move them further apart").on_line(culprit.line))
}

fn worst_pins(entity: Placement, moves: Moves, game: &Game) -> Pins {
    let Some(patrol) = game[entity.kind].patrol else { return entity.pins };
    let can_roll = if moves.0.is_some() { patrol.percent_moving > 0 } else { patrol.percent_moving < 100 };
    Pins {
        moves: entity.pins.moves.or(can_roll.then_some(moves)),
        speed: entity.pins.speed.or(Some(patrol.fastest)),
        ..entity.pins
    }
}
