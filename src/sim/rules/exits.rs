//! Exits, which take the players to a named place in this level or end it for another.

use super::{Movement, standing_at};
use crate::content::Game;
use crate::geom::Point;
use crate::sim::solids::Solids;
use crate::sim::{Event, Who, World};

/// One that leads nowhere does nothing.
pub(super) fn take(
    world: &mut World,
    exit: Who,
    player: Who,
    movement: &impl Movement,
    game: &Game,
    events: &mut Vec<Event>,
) {
    let links = &world.terrain.plan.links;
    let Some(target) = links.target_of(exit.id) else { return };
    if target.level().is_some() {
        world.state.leaves_for = Some(target);
    } else {
        let destination = target.name().and_then(|name| links.destination(name));
        let Some(destination) = destination.and_then(|id| world.entity(id)) else { return };
        let at = standing_at(destination.rect(game), game);
        move_players(world, at, movement, game);
    }
    events.push(Event::Exited { player, to: target });
}

/// Both go, since they share one view.
fn move_players(world: &mut World, at: Point, movement: &impl Movement, game: &Game) {
    let solids = Solids::of(world, game);
    world.state.respawn_at = at;
    for index in 0..world.players.len() {
        let mut player = world.players[index];
        player.at = at;
        player.motion.velocity = Point::default();
        movement.settle(world, &solids, &mut player, game);
        world.players[index] = player;
    }
}
