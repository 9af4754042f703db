//! What a level began with, and how its parts are linked. The solver reasons from this.

use super::rules::Movement;
use super::solids::Solids;
use super::{Actor, EntityId, Obstacle, World};
use crate::content::{Game, Name, Target, View};
use crate::geom::{Length, Rect, Tick};

impl World {
    /// Those that have vanished too.
    pub fn all_obstacles(&self) -> &[Obstacle] {
        &self.terrain.obstacles
    }

    /// Where a switch or an exit leads.
    pub fn target_of(&self, id: EntityId) -> Option<Target> {
        self.terrain.plan.links.target_of(id)
    }

    /// The place or exit of that name.
    pub fn destination(&self, name: Name) -> Option<EntityId> {
        self.terrain.plan.links.destination(name)
    }

    /// What switches that lead to `name` work.
    pub fn linked(&self, name: Name) -> &[EntityId] {
        self.terrain.plan.links.linked(name)
    }

    pub fn switches_on(&self) -> impl Iterator<Item = EntityId> {
        self.switches.on.iter().copied()
    }

    /// For the next tick, holds the first player half way up the bounds, where nothing can hurt them.
    pub fn keep_player_from_harm(&mut self) {
        let middle = self.bounds().centre().y;
        if let Some(player) = self.players.first_mut() {
            player.at.y = middle;
            player.motion.velocity.y = Length::ZERO;
            player.invincible_until = Tick::LAST;
        }
    }

    /// Whether a box would be held up, in a side view.
    pub fn has_floor_under(&self, body: Rect, game: &Game) -> bool {
        Solids::of(self, game).has_floor(self, body, game)
    }

    /// Each of `actors` as it would be once it had been got out of any wall or floor.
    pub fn settled(&self, actors: impl Iterator<Item = Actor>, game: &Game) -> Vec<Actor> {
        let solids = Solids::of(self, game);
        let mut actors: Vec<Actor> = actors.collect();
        for actor in &mut actors {
            match game.view() {
                View::Above(view) => view.settle(self, &solids, actor, game),
                View::Side(view) => view.settle(self, &solids, actor, game),
            }
        }
        actors
    }
}
