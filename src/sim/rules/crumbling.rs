//! Ledges and walls that give way, and come back.

use super::Movement;
use crate::content::{Blocks, Game};
use crate::geom::{Rect, Tick, Ticks};
use crate::sim::{Actor, EntityId, Event, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crumbling {
    pub id: EntityId,
    pub falls_on: Tick,
}

impl World {
    /// For something that a player has disturbed, until it has gone.
    pub fn ticks_until_it_crumbles(&self, id: EntityId) -> Option<Ticks> {
        let index = self.crumbling.binary_search_by_key(&id, |crumbling| crumbling.id).ok()?;
        Some(self.tick.until(self.crumbling[index].falls_on))
    }

    /// All that is about to go or to come back, with the tick on which it goes or went.
    pub fn crumbling(&self) -> impl Iterator<Item = (EntityId, Tick)> {
        self.crumbling.iter().map(|crumbling| (crumbling.id, crumbling.falls_on))
    }
}

/// Starts the countdown of what a player stands on or, if it is a wall, has come against.
pub(super) fn disturb(world: &mut World, player: &Actor, movement: &impl Movement, game: &Game) {
    if !world.may_have(|kind| kind.crumbles.is_some(), game) {
        return;
    }
    let body = player.body(game);
    for (who, rect) in world.fixtures_in(body.expanded(movement.reach(player)), game) {
        let kind = &game[who.kind];
        let Some(crumbles) = kind.crumbles else { continue };
        let is_disturbed = kind.blocks != Some(Blocks::FromAbove) || movement.carries(rect, rect, body);
        if is_disturbed && let Err(index) = world.crumbling.binary_search_by_key(&who.id, |crumbling| crumbling.id) {
            world.crumbling.insert(index, Crumbling { id: who.id, falls_on: world.tick.next() + crumbles.ticks });
        }
    }
}

pub fn fall_and_return(world: &mut World, game: &Game, events: &mut Vec<Event>) {
    if world.crumbling.is_empty() {
        return;
    }
    let mut fallen = Vec::new();
    let mut returned = Vec::new();
    let mut crumbling = std::mem::take(&mut world.crumbling);
    crumbling.retain(|&Crumbling { id, falls_on }| {
        if world.tick == falls_on
            && let Some(entity) = world.entity(id)
        {
            events.push(Event::Crumbled(entity.who(), entity.rect(game)));
            fallen.push(id);
        }
        if world.tick < falls_on {
            return true;
        }
        // What an endless game has laid is left behind, and never comes back.
        let Some(obstacle) = world.terrain.index_of(id).map(|index| world.terrain.obstacles[index]) else {
            return false;
        };
        let Some(gone_ticks) = game[obstacle.kind].crumbles.and_then(|crumbles| crumbles.gone_ticks) else {
            return false;
        };
        let is_back = world.tick > falls_on + gone_ticks && is_clear(obstacle.rect(game), world, game);
        if is_back {
            returned.push(id);
        }
        !is_back
    });
    world.crumbling = crumbling;
    world.vanish(fallen);
    if !returned.is_empty() {
        world.vanished.retain(|id| returned.binary_search(id).is_err());
        world.forget_clearances();
    }
}

fn is_clear(place: Rect, world: &World, game: &Game) -> bool {
    world.players.iter().all(|player| !player.body(game).overlaps(place))
}
