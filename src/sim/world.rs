//! Everything that affects the next tick, as a plain value.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::links::Links;
use super::queries::EnemyIndex;
use super::rolls::Rolls;
use super::rules::crumbling::Crumbling;
use super::rules::enemies;
use super::rules::switches::Switches;
use super::terrain::{Plan, Terrain};
use super::{Actor, Entity, EntityId, LevelState, Obstacle, Seed, Timescale, side};
use crate::content::{Game, Goal, Kind, KindId, Level, Setting};
use crate::geom::{Rect, Tick};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Outcome {
    Playing,
    Won,
    Lost,
}

impl Outcome {
    pub fn name(self) -> &'static str {
        self.into()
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
    pub(super) switches: Switches,
    /// What is about to give way, or has and will be back. It is by ascending id.
    pub(super) crumbling: Vec<Crumbling>,
    pub(super) state: LevelState,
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
            switches: self.switches.clone(),
            crumbling: self.crumbling.clone(),
            terrain: self.terrain.clone(),
            enemy_index: EnemyIndex::default(),
            ..*self
        }
    }

    /// Reuses the lists' memory, which a derived `Clone` would not. Play does this on every tick.
    fn clone_from(&mut self, source: &Self) {
        self.tick = source.tick;
        self.outcome = source.outcome;
        self.timescale = source.timescale;
        self.players.clone_from(&source.players);
        self.enemies.clone_from(&source.enemies);
        self.things.clone_from(&source.things);
        self.switches.clone_from(&source.switches);
        self.crumbling.clone_from(&source.crumbling);
        self.state = source.state;
        self.enemy_index = EnemyIndex::default();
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
        for entity in &level.entities {
            census[entity.kind.index()] += 1;
        }
        let number_of =
            |is: fn(&Kind) -> bool| game.kinds().filter(|(_, kind)| is(kind)).map(|(id, _)| census[id.index()]).sum();
        let mut players = Vec::new();
        let mut enemies = Vec::with_capacity(number_of(Kind::is_enemy));
        let mut things = Vec::new();
        let mut obstacles = Vec::with_capacity(number_of(Kind::is_obstacle));
        let mut links = Links::default();
        let mut rolls = Rolls::new(seed, game);
        for (id, placement) in (0..).map(EntityId).zip(&level.entities) {
            let kind = &game[placement.kind];
            let at = placement.at.point();
            links.add(id, placement, game);
            if kind.is_obstacle() {
                obstacles.push(Obstacle { id, kind: placement.kind, at });
                continue;
            }
            let actor = Actor::new(id, placement.kind, at, game);
            if kind.is_player() {
                players.push(actor);
            } else if kind.patrol.is_some() {
                enemies.push(rolls.next(actor, placement.pins, game));
            } else if kind.is_enemy() {
                enemies.push(enemies::set_up(actor, placement.pins, game));
            } else {
                things.push(enemies::set_up(actor, placement.pins, game));
            }
        }
        let plan = Plan {
            bounds: level.bounds(),
            goal: level.goal(game),
            began_with_enemies: !enemies.is_empty() && !game.is_seen_from_the_side(),
            uses_shared_rules: game.uses_shared_rules(),
            links,
            bosses: enemies.iter().filter(|enemy| game[enemy.kind].boss).map(|boss| boss.id).collect(),
            kinds: game.kinds().map(|(id, _)| id).filter(|id| census[id.index()] > 0).collect(),
        };
        let mut world = Self {
            tick: Tick::START,
            outcome: Outcome::Playing,
            timescale: Timescale::default(),
            players,
            enemies,
            things,
            vanished: Vec::new(),
            collected: Vec::new(),
            absent_players_health: None,
            switches: Switches::default(),
            crumbling: Vec::new(),
            state: LevelState::default(),
            terrain: Arc::new(Terrain::new(obstacles, plan, game)),
            enemy_index: EnemyIndex::default(),
        };
        if world.uses_shared_rules() {
            world.state.carried.lives = game.lives();
            world.state.next_id = level.entities.len() as u32;
            if let Some(endless) = game.endless() {
                side::begin_endless(&mut world, seed, game, endless);
            }
            world.state.respawn_at = world.player().map(|player| player.at).unwrap_or_default();
        }
        world
    }

    pub fn uses_shared_rules(&self) -> bool {
        self.terrain.plan.uses_shared_rules
    }

    pub fn state(&self) -> &LevelState {
        &self.state
    }

    /// The kinds that the level began with.
    pub fn kinds(&self) -> &[KindId] {
        &self.terrain.plan.kinds
    }

    /// Whether it began with such a kind or, in an endless game, could be given one. It spares a rule its search.
    pub fn may_have(&self, is_such: impl Fn(&Kind) -> bool, game: &Game) -> bool {
        if game.endless().is_some() {
            return game.kinds().any(|(_, kind)| is_such(kind));
        }
        self.kinds().iter().any(|&kind| is_such(&game[kind]))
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

    /// All that the player's box can cover within the bounds.
    pub fn ground(&self, game: &Game) -> Rect {
        self.bounds().covered_by(game.player().size)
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

    /// The one that `level` names, or else the last of the game's that one of its kinds belongs to, or else the first.
    pub fn setting<'a>(&self, level: &Level, game: &'a Game) -> &'a Setting {
        let named = game.settings.iter().find(|setting| level.properties.setting.as_ref() == Some(&setting.name));
        let is_used = |setting: &&Setting| {
            self.terrain.plan.kinds.iter().any(|&kind| game[kind].setting.as_ref() == Some(&setting.name))
        };
        named.or_else(|| game.settings.iter().rfind(is_used)).unwrap_or(&game.settings[0])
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

    /// The obstacles that have been collected, here or before a save point or an exit.
    pub fn collected(&self) -> impl Iterator<Item = &Obstacle> {
        self.collected.iter().filter_map(|&id| Some(&self.terrain.obstacles[self.terrain.index_of(id)?]))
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
        if let Some(actor) = self.actor(id) {
            return Some(Entity::Actor(actor));
        }
        if self.has_vanished(id) {
            return None;
        }
        Some(Entity::Obstacle(&self.terrain.obstacles[self.terrain.index_of(id)?]))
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
            + size_of_val(self.collected.as_slice())
            + size_of_val(self.crumbling.as_slice())
            + (self.switches.on.len() + self.switches.on_when_saved.len()) * size_of::<EntityId>();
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
        if ids.is_empty() {
            return;
        }
        self.vanished.extend(ids);
        // The stable sort merges two sorted runs in one pass.
        self.vanished.sort();
        self.vanished.dedup();
    }

    /// For when an obstacle may have come into a patrol's lane.
    pub(super) fn forget_clearances(&mut self) {
        for enemy in &mut self.enemies {
            enemy.clearance = Default::default();
        }
    }

    pub(super) fn has_vanished(&self, id: EntityId) -> bool {
        self.vanished.binary_search(&id).is_ok()
    }
}
