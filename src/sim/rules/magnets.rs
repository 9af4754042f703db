//! Collecting from afar.

use super::touch;
use crate::content::{Game, Magnet};
use crate::geom::Length;
use crate::sim::{Actor, Event, World};

impl World {
    /// The strongest of the magnets that are at work: the last that was picked up, and those that are items.
    pub fn magnet(&self, game: &Game) -> Option<Magnet> {
        let picked_up = self.state.pull.filter(|pull| self.tick < pull.until).map(|pull| &game[pull.magnet]);
        let magnets = self.state.carried.held_items(game).chain(picked_up).filter_map(|kind| kind.magnet);
        magnets.max_by_key(|magnet| magnet.range)
    }
}

pub(super) fn pull(world: &mut World, player: &mut Actor, game: &Game, events: &mut Vec<Event>) {
    if world.state.pull.is_none() && !world.state.carried.has_any_item() {
        return;
    }
    let Some(magnet) = world.magnet(game) else { return };
    let range = Length::pixels(magnet.range.into());
    let body = player.body(game);
    let mut taken = Vec::new();
    for (who, rect) in world.fixtures_in(body.expanded(range), game) {
        let kind = &game[who.kind];
        // A secret has to be come to.
        if kind.only_scores()
            && kind.is_collectable()
            && !kind.secret
            && rect.centre().distance_squared(body.centre()) <= range.squared()
            && let Some(reward) = &kind.touch
        {
            touch::grant(world, player, who, reward, game);
            events.push(Event::Collected(who, rect));
            taken.push(who.id);
        }
    }
    world.vanish(taken);
}
