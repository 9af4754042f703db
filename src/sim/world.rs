//! Everything that affects the next tick, as a plain value.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::queries::EnemyIndex;
use super::rolls::Rolls;
use super::side::{self, Journey};
use super::terrain::{Plan, Terrain};
use super::{Actor, Entity, EntityId, Obstacle, Seed, Timescale};
use crate::content::{Game, Goal, Kind, KindId, Level, Setting};
use crate::geom::{Length, Point, Rect, Tick};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Playing,
    Won,
    Lost,
}

impl Outcome {
    pub fn name(self) -> &'static str {
        match self {
            Self::Playing => "playing",
            Self::Won => "won",
            Self::Lost => "lost",
        }
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct World {
    pub(super) tick: Tick,
    pub(super) outcome: Outcome,
    pub(super) timescale: Timescale,
    /// By ascending id, like the next three lists. A player stays after dying.
    pub(super) players: Vec<Actor>,
    pub(super) enemies: Vec<Actor>,
    /// What moves and does not live: platforms and shots.
    pub(super) things: Vec<Actor>,
    pub(super) vanished: Vec<EntityId>,
    /// What has scored by being touched, in the order in which it did. It changes no later tick.
    pub(super) collected: Vec<EntityId>,
    /// What the second player left with, and has again on coming back.
    pub(super) absent_players_health: Option<u16>,
    /// All zero in a game seen from above.
    pub(super) journey: Journey,
    pub(super) terrain: Arc<Terrain>,
    pub(super) enemy_index: EnemyIndex,
}

impl Clone for World {
    fn clone(&self) -> Self {
        Self {
            players: self.players.clone(),
            enemies: self.enemies.clone(),
            things: self.things.clone(),
            vanished: self.vanished.clone(),
            collected: self.collected.clone(),
            terrain: self.terrain.clone(),
            enemy_index: EnemyIndex::default(),
            ..*self
        }
    }

    /// Reuses the lists' memory, which a derived `Clone` would not. Play does this on every tick.
    fn clone_from(&mut self, source: &Self) {
        (self.tick, self.outcome, self.timescale) = (source.tick, source.outcome, source.timescale);
        self.players.clone_from(&source.players);
        self.enemies.clone_from(&source.enemies);
        self.things.clone_from(&source.things);
        (self.journey, self.enemy_index) = (source.journey, EnemyIndex::default());
        self.vanished.clone_from(&source.vanished);
        self.collected.clone_from(&source.collected);
        self.absent_players_health = source.absent_players_health;
        if !Arc::ptr_eq(&self.terrain, &source.terrain) {
            self.terrain = source.terrain.clone();
        }
    }
}

impl World {
    /// The start of a level. The editor draws unfinished levels through this, so any level will do.
    pub fn new(level: &Level, game: &Game, seed: Seed) -> Self {
        let mut census = vec![0; game.kinds().count()];
        level.entities.iter().for_each(|entity| census[entity.kind.index()] += 1);
        let number_of =
            |is: fn(&Kind) -> bool| game.kinds().filter(|(_, kind)| is(kind)).map(|(id, _)| census[id.index()]).sum();
        let (mut players, mut enemies, mut obstacles) = (
            Vec::new(),
            Vec::with_capacity(number_of(Kind::is_enemy)),
            Vec::with_capacity(number_of(Kind::is_obstacle)),
        );
        let (mut things, mut journey) = (Vec::new(), Journey::default());
        let mut rolls = Rolls::new(seed, game);
        for (id, placement) in (0..).map(EntityId).zip(&level.entities) {
            let (kind, at) = (placement.kind, placement.at.point());
            if game[kind].is_obstacle() {
                obstacles.push(Obstacle { id, kind, at });
            } else if game[kind].is_player() {
                players.push(Actor::new(id, kind, at, game));
            } else if game.side_view.is_some() {
                let list = if game[kind].is_enemy() { &mut enemies } else { &mut things };
                list.push(side::set_up(Actor::new(id, kind, at, game), placement.pins, game));
            } else {
                enemies.push(rolls.next(Actor::new(id, kind, at, game), placement.pins, game));
            }
        }
        if let Some(view) = &game.side_view {
            (journey.carried.lives, journey.next_id) = (view.lives.get(), level.entities.len() as u32);
            if let Some(endless) = &view.endless {
                // A chunk has no player, and is played from a run-up as in the stream.
                let run_up =
                    Point::new(level.bounds().min.x - Length::pixels(endless.gap.into()) * 2, level.bounds().max.y);
                if players.is_empty() {
                    players.push(Actor::new(EntityId(journey.next_id), game.player_id(), run_up, game));
                    journey.next_id += 1;
                }
                (journey.stream.seed, journey.stream.laid_to) =
                    (seed, level.bounds().covered_by(game.player().size).max.x);
            }
            journey.respawn_at = players.first().map(|player| player.at).unwrap_or_default();
        }
        let plan = Plan {
            bounds: level.bounds(),
            goal: level.goal(game),
            began_with_enemies: !enemies.is_empty() && game.side_view.is_none(),
            bosses: enemies.iter().filter(|enemy| game[enemy.kind].boss).map(|boss| boss.id).collect(),
            kinds: game.kinds().map(|(id, _)| id).filter(|id| census[id.index()] > 0).collect(),
        };
        let terrain = Terrain::new(obstacles, plan, game);
        Self {
            tick: Tick::START,
            outcome: Outcome::Playing,
            timescale: Timescale::default(),
            players,
            enemies,
            things,
            journey,
            vanished: Vec::new(),
            collected: Vec::new(),
            absent_players_health: None,
            terrain: Arc::new(terrain),
            enemy_index: EnemyIndex::default(),
        }
    }

    pub fn journey(&self) -> &Journey {
        &self.journey
    }

    pub fn things(&self) -> &[Actor] {
        &self.things
    }

    pub fn tick(&self) -> Tick {
        self.tick
    }

    pub fn outcome(&self) -> Outcome {
        self.outcome
    }

    pub fn is_over(&self) -> bool {
        self.outcome != Outcome::Playing
    }

    pub fn timescale(&self) -> Timescale {
        self.timescale
    }

    pub fn began_with_enemies(&self) -> bool {
        self.terrain.plan.began_with_enemies
    }

    pub fn bounds(&self) -> Rect {
        self.terrain.plan.bounds
    }

    pub fn goal(&self) -> Goal {
        self.terrain.plan.goal
    }

    pub fn player(&self) -> Option<&Actor> {
        self.players.first()
    }

    pub fn players(&self) -> &[Actor] {
        &self.players
    }

    pub fn enemies(&self) -> &[Actor] {
        &self.enemies
    }

    /// Those that live.
    pub fn bosses(&self) -> impl Iterator<Item = &Actor> {
        self.terrain.plan.bosses.iter().filter_map(|&id| self.actor(id))
    }

    /// The last of the game's settings that one of the level's kinds belongs to, or else the first.
    pub fn setting<'a>(&self, game: &'a Game) -> &'a Setting {
        let is_used = |setting: &&Setting| {
            self.terrain.plan.kinds.iter().any(|&kind| game[kind].setting.as_ref() == Some(&setting.name))
        };
        game.settings.iter().rfind(is_used).unwrap_or(&game.settings[0])
    }

    /// The players, then the enemies.
    pub fn actors(&self) -> impl Iterator<Item = &Actor> {
        self.players.iter().chain(&self.enemies)
    }

    pub fn actor_count(&self) -> usize {
        self.players.len() + self.enemies.len()
    }

    /// The actors and the things, which the cost of a tick follows.
    pub fn mover_count(&self) -> usize {
        self.actor_count() + self.things.len()
    }

    /// Those that remain.
    pub fn obstacles(&self) -> impl Iterator<Item = &Obstacle> {
        self.terrain.obstacles.iter().filter(|obstacle| !self.has_vanished(obstacle.id))
    }

    pub fn vanished(&self) -> &[EntityId] {
        &self.vanished
    }

    /// Those that remain, in file order.
    pub fn entities(&self) -> Vec<Entity<'_>> {
        let mut all: Vec<_> = self
            .actors()
            .chain(&self.things)
            .map(Entity::Actor)
            .chain(self.obstacles().map(Entity::Obstacle))
            .collect();
        all.sort_by_key(|entity| entity.id());
        all
    }

    pub fn actor(&self, id: EntityId) -> Option<&Actor> {
        [&self.players, &self.enemies, &self.things]
            .into_iter()
            .find_map(|actors| Some(&actors[actors.binary_search_by_key(&id, |actor| actor.id).ok()?]))
    }

    pub fn entity(&self, id: EntityId) -> Option<Entity<'_>> {
        let obstacle = || self.terrain.index_of(id).filter(|_| !self.has_vanished(id));
        self.actor(id).map(Entity::Actor).or_else(|| Some(Entity::Obstacle(&self.terrain.obstacles[obstacle()?])))
    }

    /// This world with the enemies of an earlier one, as someone slow to react believes it to be.
    pub fn with_enemies_of(&self, earlier: &Self) -> Self {
        Self { enemies: earlier.enemies.clone(), ..self.clone() }
    }

    /// The memory that keeping this world costs, where `kept` is kept already.
    pub fn bytes_beside(&self, kept: Option<&Self>) -> usize {
        let own = size_of::<Self>()
            + self.mover_count() * size_of::<Actor>()
            + size_of_val(self.vanished.as_slice())
            + size_of_val(self.collected.as_slice());
        if kept.is_some_and(|kept| Arc::ptr_eq(&kept.terrain, &self.terrain)) {
            return own;
        }
        own + self.terrain.obstacles.len() * (size_of::<Obstacle>() + size_of::<KindId>()) + self.terrain.grid.bytes()
    }

    /// Takes obstacles and things out of the world. One at a time, each would shift all that follow it in a list.
    pub(super) fn vanish(&mut self, mut ids: Vec<EntityId>) {
        if ids.is_empty() {
            return;
        }
        ids.sort_unstable();
        self.things.retain(|thing| ids.binary_search(&thing.id).is_err());
        ids.retain(|&id| self.terrain.index_of(id).is_some());
        self.vanished.extend(ids);
        // The stable sort merges two sorted runs in one pass.
        self.vanished.sort();
        self.vanished.dedup();
    }

    pub(super) fn has_vanished(&self, id: EntityId) -> bool {
        self.vanished.binary_search(&id).is_ok()
    }
}
