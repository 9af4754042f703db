//! The rules that every view shares. None of them knows the view, but asks its [`Movement`].

pub mod crumbling;
pub mod damage;
#[cfg(test)]
mod device_tests;
pub mod enemies;
mod exits;
#[cfg(test)]
mod fight_tests;
mod items;
pub mod lives;
mod magnets;
mod map;
pub mod missiles;
pub mod paths;
mod patterns;
mod pursuit;
pub mod shots;
pub mod spin;
pub mod switches;
mod talk;
#[cfg(test)]
mod tests;
pub mod touch;

pub use lives::standing_at;

use super::solids::Solids;
use super::{Actor, Controls, Event, World};
use crate::content::Game;
use crate::geom::{Direction, Factor, Length, Point, Rect};

/// What the shared rules need to know of how things move in a view.
pub trait Movement {
    /// On the speed of enemies.
    fn enemy_pace(&self, world: &World, game: &Game) -> Factor;

    /// The way to face for something that is `offset` away.
    fn facing_towards(&self, offset: Point) -> Option<Direction>;

    /// If `goes`, takes a step the way it faces. Says whether something stopped that.
    fn walk(&self, world: &World, solids: &Solids, enemy: &mut Actor, goes: bool, game: &Game) -> bool;

    /// The ways in which a wave runs along the ground.
    fn ways_along_the_ground(&self) -> &'static [Direction];

    /// Takes a step towards a player who is `offset` away. Says whether it got nowhere.
    fn chase(&self, world: &World, solids: &Solids, enemy: &mut Actor, offset: Point, game: &Game) -> bool;

    /// Throws a player off a spring, if they are fit to be thrown. Says whether they were.
    fn bounce(&self, player: &mut Actor, spring: Rect, speed: Length, game: &Game) -> bool;

    /// Whether a platform that goes from `before` to `after` takes along someone whose box is `body`.
    fn carries(&self, before: Rect, after: Rect, body: Rect) -> bool;

    /// The widest gap that can be left between a player and the wall that has stopped them.
    fn reach(&self, player: &Actor) -> Length;

    /// Gets an actor that has just been put somewhere out of any wall or floor.
    fn settle(&self, world: &World, solids: &Solids, actor: &mut Actor, game: &Game);
}

/// The box of each living player, by their index.
pub type PlayerBoxes = [Option<Rect>; 2];

pub fn living_boxes(world: &World, game: &Game) -> PlayerBoxes {
    let mut boxes = PlayerBoxes::default();
    for (slot, player) in boxes.iter_mut().zip(&world.players) {
        if player.health > 0 {
            *slot = Some(player.body(game));
        }
    }
    boxes
}

/// What a living player finds where they have just come to: the map, items, locks, save points, what crumbles, and talk.
///
/// `from` is where they began the tick.
pub fn explore(
    world: &mut World,
    player: &mut Actor,
    from: Rect,
    controls: Controls,
    movement: &impl Movement,
    game: &Game,
    events: &mut Vec<Event>,
) {
    if game.has_map() {
        map::reveal(world, player, game);
    }
    items::use_what_is_near(world, player, from, movement.reach(player), game, events);
    magnets::pull(world, player, game, events);
    crumbling::disturb(world, player, movement, game);
    if !player.is_second_player() {
        talk::listen(world, player, controls, game, events);
    }
}

/// Switches and exits, once all the players have moved. `before` is where they began the tick.
pub fn follow_links(
    world: &mut World,
    before: PlayerBoxes,
    movement: &impl Movement,
    game: &Game,
    events: &mut Vec<Event>,
) {
    if world.terrain.plan.links.is_empty() {
        return;
    }
    let after = living_boxes(world, game);
    let mut entered = Vec::new();
    for (index, player) in world.players.iter().enumerate() {
        let (Some(from), Some(to)) = (before[index], after[index]) else { continue };
        world.for_obstacles_in(from.union(to), |obstacle, rect| {
            if !rect.overlaps(from) {
                entered.push((obstacle.who(), player.who()));
            }
        });
    }
    entered.sort_by_key(|(obstacle, _)| obstacle.id);
    entered.dedup_by_key(|(obstacle, _)| obstacle.id);
    switches::work(world, entered.iter().map(|&(obstacle, _)| obstacle), game, events);
    if let Some(&(exit, player)) = entered.iter().find(|(obstacle, _)| game[obstacle.kind].exit) {
        exits::take(world, exit, player, movement, game, events);
    }
}
