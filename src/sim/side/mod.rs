//! One tick of a game seen from the side. The rules stand here in the order in which they run.

mod endless;
#[cfg(test)]
mod footing_tests;
#[cfg(test)]
mod game_tests;
mod movement;
mod player;
#[cfg(test)]
mod tests;

pub(super) use endless::begin as begin_endless;
pub use player::jump_arc;

use super::rules::{self, Movement, crumbling, enemies, lives, missiles, paths, shots, touch};
use super::solids::Solids;
use super::{Edition, Event, Input, World};
use crate::content::{Game, SideView};
use crate::geom::Tick;

pub(super) fn step(world: &mut World, game: &Game, view: &SideView, input: &Input, events: &mut Vec<Event>) {
    if world.tick == Tick(1) && input.edition >= Edition::Second {
        settle_everyone(world, view, game);
    }
    let before = rules::living_boxes(world, game);
    crumbling::fall_and_return(world, game, events);
    paths::move_things(world, view, game);
    missiles::move_all(world, game, events);
    let mut solids = Solids::of(world, game);
    enemies::move_all(world, &solids, view, game, events);
    drop_fallen_enemies(world, game);
    for index in 0..world.players.len() {
        if index > 0 {
            // The first player may have collected one.
            solids = Solids::of(world, game);
        }
        take_turn(world, &solids, index, game, view, input, events);
    }
    rules::follow_links(world, before, view, game, events);
    world.enemies.retain(|enemy| enemy.health > 0);
    if let Some(endless) = &view.endless {
        endless::extend(world, game, endless);
    }
}

fn take_turn(
    world: &mut World,
    solids: &Solids,
    index: usize,
    game: &Game,
    view: &SideView,
    input: &Input,
    events: &mut Vec<Event>,
) {
    let mut player = world.players[index];
    let controls = input.controls.of_player(index);
    let from = player.body(game);
    let was_alive = player.health > 0;
    if was_alive {
        endless::fly(world, solids, &mut player, controls, game, view, events);
        player::run_and_jump(world, solids, &mut player, controls, game, view, events);
        shots::throw(world, &mut player, controls, game, events);
        rules::explore(world, &mut player, from, controls, view, game, events);
    }
    shots::fly_and_hit(world, solids, &mut player, game, events);
    touch::meet_enemies(world, &mut player, from, game, events);
    touch::meet_things(world, &mut player, from, view, game, events);
    if player.health > 0 && (player.at.y > world.bounds().max.y || endless::is_lost(world, &player, game)) {
        player.health = 0;
        events.push(Event::Fell(player.who()));
    }
    let has_returned = lives::die_or_return(world, &mut player, was_alive, game);
    if has_returned && input.edition >= Edition::Second {
        view.settle(world, solids, &mut player, game);
        if view.endless.is_some() && world.partner_of(&player).is_none() {
            endless::begin_again(world, &player, game);
        }
    }
    world.players[index] = player;
}

fn settle_everyone(world: &mut World, view: &SideView, game: &Game) {
    let solids = Solids::of(world, game);
    let mut players = std::mem::take(&mut world.players);
    let mut enemies = std::mem::take(&mut world.enemies);
    for actor in players.iter_mut().chain(&mut enemies) {
        view.settle(world, &solids, actor, game);
    }
    world.players = players;
    world.enemies = enemies;
}

fn drop_fallen_enemies(world: &mut World, game: &Game) {
    let bottom = if game.endless().is_some() { world.ground(game).max.y } else { world.bounds().max.y };
    world.enemies.retain(|enemy| game[enemy.kind].path.is_some() || enemy.at.y <= bottom);
}
