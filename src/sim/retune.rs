//! Gives a world that is under way another game's numbers.

use std::sync::Arc;

use super::solids::Solids;
use super::terrain::Terrain;
use super::{Actor, Edition, World, footing};
use crate::content::{Game, Kind};
use crate::geom::Point;

impl World {
    /// Takes on the numbers of `new`, which has the same cast as `old`.
    pub fn retune(&mut self, old: &Game, new: &Game, edition: Edition) {
        let before = self.clone();
        for actor in self.players.iter_mut().chain(&mut self.enemies).chain(&mut self.things) {
            retune_actor(actor, &old[actor.kind], &new[actor.kind]);
        }
        self.enemy_index = Default::default();
        self.terrain = Arc::new(Terrain::new(self.terrain.obstacles.clone(), self.terrain.plan.clone(), new));

        let is_resized = old.kinds().any(|(id, kind)| kind.size != new[id].size || kind.blocks != new[id].blocks);
        if edition >= Edition::Second && is_resized {
            let mut actors: Vec<Actor> = self.actors().copied().collect();
            if new.is_seen_from_the_side() {
                self.keep_footing(&mut actors, &before, old, new);
            } else {
                self.keep_out_of_walls(&mut actors, &before, old, new);
            }
            self.enemies = actors.split_off(self.players.len());
            self.players = actors;
        }
    }

    /// A box grows and shrinks at its top, so that whoever stood still stands.
    fn keep_footing(&mut self, actors: &mut [Actor], before: &Self, old: &Game, new: &Game) {
        let growth = |kind| -> Point { new[kind].size.diagonal() - old[kind].size.diagonal() };
        let old_solids = Solids::of(before, old);
        let solids = Solids::of(self, new);
        for actor in actors.iter_mut().filter(|actor| new[actor.kind].falls()) {
            let stood = old_solids.has_floor(before, actor.body(old), old);
            actor.at.y -= growth(actor.kind).y;
            if stood && !solids.has_floor(self, actor.body(new), new) {
                // It stood on an edge with its right side alone.
                actor.at.x -= growth(actor.kind).x;
            }
            footing::settle(self, &solids, actor, new);
        }
        if new.player().falls() {
            self.state.respawn_at.y -= growth(new.player_id()).y;
        }
    }

    fn keep_out_of_walls(&self, actors: &mut [Actor], before: &Self, old: &Game, new: &Game) {
        for actor in actors {
            if !footing::is_in_solid(before, actor, old) {
                footing::step_clear(self, actor, new);
            }
        }
    }
}

/// A speed that was its kind's follows it, as does full health.
fn retune_actor(actor: &mut Actor, before: &Kind, after: &Kind) {
    let usual_speed = |kind: &Kind| kind.usual_speed().or(kind.player.map(|player| player.speed));
    if usual_speed(before) == Some(actor.speed) {
        actor.speed = usual_speed(after).unwrap_or(actor.speed);
    }
    let [old_full, new_full] = [before, after].map(|kind| kind.full_health().saturating_add(actor.extra_health.into()));
    actor.health = if actor.health == old_full { new_full } else { actor.health.min(new_full) };
    actor.clearance = Default::default();
}
