//! One tick of a game seen from above. The rules stand here in the order in which they run.

mod fire;
mod movement;
mod patrol;
mod player;

pub use fire::Corner;

use super::rules::{self, Movement, PlayerBoxes, crumbling, enemies, lives, missiles, paths, shots, touch};
use super::solids::Solids;
use super::{Controls, Event, World};
use crate::content::{Game, TopView};
use crate::geom::Tick;

pub(super) fn step(world: &mut World, game: &Game, view: &TopView, controls: Controls, events: &mut Vec<Event>) {
    let uses_shared_rules = world.uses_shared_rules();
    if world.tick == Tick(1) && !world.state.carried.is_fresh_start() {
        settle_players(world, view, game);
    }
    // Someone who dies in this tick still finishes it.
    let before = rules::living_boxes(world, game);
    let living = (0..before.len()).filter(|&index| before[index].is_some());

    for index in living.clone() {
        player::apply_presses(world, index, controls.of_player(index), game, events);
    }
    crumbling::fall_and_return(world, game, events);
    paths::move_things(world, view, game);
    missiles::move_all(world, game, events);
    let solids = Solids::of(world, game);
    if uses_shared_rules {
        enemies::move_all(world, &solids, view, game, events);
    }
    let near = patrol::move_all(world, &solids, game, events);
    for index in living.clone() {
        player::walk(world, &solids, index, controls.of_player(index), view, game, events);
    }
    for index in living.clone() {
        player::hit_enemies(world, index, &near, game, events);
    }
    for index in living {
        fire::burn_player(world, index, &near, game, events);
    }
    if uses_shared_rules {
        apply_shared_rules(world, &solids, before, controls, view, game, events);
    }
    if uses_shared_rules || near.iter().any(|&index| world.enemies[index].health == 0) {
        world.enemies.retain(|enemy| enemy.health > 0);
    }
}

fn apply_shared_rules(
    world: &mut World,
    solids: &Solids,
    before: PlayerBoxes,
    controls: Controls,
    view: &TopView,
    game: &Game,
    events: &mut Vec<Event>,
) {
    for (index, box_if_alive) in before.into_iter().enumerate().take(world.players.len()) {
        let mut player = world.players[index];
        let from = box_if_alive.unwrap_or(player.body(game));
        if player.health > 0 {
            rules::explore(world, &mut player, from, controls.of_player(index), view, game, events);
        }
        shots::fly_and_hit(world, solids, &mut player, game, events);
        touch::meet_enemies(world, &mut player, from, game, events);
        touch::meet_things(world, &mut player, from, view, game, events);
        if lives::die_or_return(world, &mut player, box_if_alive.is_some(), game) {
            view.settle(world, solids, &mut player, game);
        }
        world.players[index] = player;
    }
    rules::follow_links(world, before, view, game, events);
}

/// The foot of a save point or a place may be too near a wall for a player's box.
fn settle_players(world: &mut World, view: &TopView, game: &Game) {
    let solids = Solids::of(world, game);
    for index in 0..world.players.len() {
        let mut player = world.players[index];
        view.settle(world, &solids, &mut player, game);
        world.players[index] = player;
    }
}
