//! What is where in a world, and how far something can go.

use std::sync::OnceLock;

use super::{Actor, Mover, Obstacle, Who, World};
use crate::content::Game;
use crate::geom::{Direction, Factor, Grid, Length, Point, Rect};

impl World {
    /// Visits the remaining obstacles that overlap `area`, in no useful order.
    pub fn for_obstacles_in(&self, area: Rect, mut visit: impl FnMut(&Obstacle, Rect)) {
        self.terrain.grid.for_each(area, |index, rect| {
            let obstacle = &self.terrain.obstacles[index];
            if !self.has_vanished(obstacle.id) {
                visit(obstacle, rect);
            }
        });
    }

    /// What neither lives nor moves in `area`, by ascending id: obstacles, and such things as an endless game has laid.
    pub fn fixtures_in(&self, area: Rect, game: &Game) -> Vec<(Who, Rect)> {
        let mut found = Vec::new();
        self.for_obstacles_in(area, |obstacle, rect| found.push((obstacle.who(), rect)));
        if game.endless().is_some() {
            let laid =
                self.things.iter().filter(|thing| game[thing.kind].is_obstacle() && thing.body(game).overlaps(area));
            found.extend(laid.map(|thing| (thing.who(), thing.body(game))));
        }
        found.sort_unstable_by_key(|(who, _)| who.id);
        found
    }

    /// Visits the remaining obstacles that overlap `area`, from the back to the front.
    pub fn for_stacked_obstacles(&self, area: Rect, game: &Game, mut visit: impl FnMut(&Obstacle, Rect)) {
        for obstacle in self.terrain.stacked_near(area, game).iter() {
            let rect = obstacle.rect(game);
            if rect.overlaps(area) && !self.has_vanished(obstacle.id) {
                visit(obstacle, rect);
            }
        }
    }

    /// Makes [`Self::for_actors_in`] quick in a crowd, until the world next changes. It takes a few ticks' time.
    pub fn index_enemies(&self, game: &Game) {
        self.enemy_index.0.get_or_init(|| Grid::new(self.enemies.iter().map(|enemy| enemy.body(game))).into());
    }

    /// Visits those that overlap `area`, from the back to the front: things, enemies, players.
    pub fn for_actors_in<'a>(&'a self, area: Rect, game: &Game, mut visit: impl FnMut(&'a Actor)) {
        let near = Near::new(area, game.largest_side());
        let mut look_at = |actor: &'a Actor| {
            if near.has(actor) && actor.body(game).overlaps(area) {
                visit(actor);
            }
        };
        self.things.iter().for_each(&mut look_at);
        match self.enemy_index.0.get().and_then(|index| index.few_in(area)) {
            Some(indices) => {
                for index in indices {
                    look_at(&self.enemies[index]);
                }
            }
            None => self.enemies.iter().for_each(&mut look_at),
        }
        self.players.iter().for_each(look_at);
    }

    /// What overlaps `area`, with its box, from the back to the front.
    pub fn stacked_in(&self, area: Rect, game: &Game) -> Vec<(Who, Rect)> {
        let mut stack = Vec::new();
        self.for_stacked_obstacles(area, game, |obstacle, rect| stack.push((obstacle.who(), rect)));
        self.for_actors_in(area, game, |actor| stack.push((actor.who(), actor.body(game))));
        stack
    }

    /// Whether the bounds or an obstacle refuse a step of the box `from`. One that it already overlaps does not.
    pub fn refuses(&self, from: Rect, direction: Direction, distance: Length, mover: Mover, game: &Game) -> bool {
        self.bounds().room_for(from.min, direction) < distance
            || self.terrain.grid.any_ahead(from, direction, from.moved(direction.offset(distance)), |index, _| {
                self.blocks(index, mover, game)
            })
    }

    /// How far the box `from` can go, up to `limit`, before it meets the bounds or a new obstacle.
    pub fn room(&self, from: Rect, direction: Direction, limit: Length, mover: Mover, game: &Game) -> Length {
        let limit = limit.min(self.bounds().room_for(from.min, direction)).max(Length::ZERO);
        // Looking near first keeps a long lane through a crowded level cheap.
        let mut ahead = self.terrain.grid.cell_side() * 2;
        loop {
            let looked = ahead.min(limit);
            let mut room = looked;
            self.terrain.grid.any_ahead(
                from,
                direction,
                from.union(from.moved(direction.offset(looked))),
                |index, rect| {
                    if from.gap_to(rect, direction) < room && self.blocks(index, mover, game) {
                        room = from.gap_to(rect, direction);
                    }
                    false
                },
            );
            if room < looked || looked == limit {
                return room;
            }
            ahead = ahead * 4;
        }
    }

    /// For each tick. Of a patrol, and without the shared rules, it is the step that `actor` tries to take.
    pub fn velocity_of(&self, actor: &Actor, game: &Game) -> Point {
        if self.uses_shared_rules() && game[actor.kind].patrol.is_none() {
            return actor.motion.velocity;
        }
        let factor = if game[actor.kind].is_player() { Factor::ONE } else { self.timescale.factor(game) };
        actor.heading.map(|heading| heading.offset(actor.speed.step(factor))).unwrap_or_default()
    }

    /// Whether the straight line between two points crosses no wall.
    pub fn is_in_sight(&self, from: Point, to: Point, game: &Game) -> bool {
        let mut is_clear = true;
        self.for_obstacles_in(Rect::spanning(from, to).expanded(Length(1)), |obstacle, rect| {
            if Mover::Player.is_blocked_by(obstacle.kind, game) && rect.straddles_line(from, to) {
                is_clear = false;
            }
        });
        is_clear
    }

    /// Whether a boss is wounded or a player can see it, and not through the rock round its arena.
    pub fn has_met(&self, boss: &Actor, game: &Game) -> bool {
        let sees_it = |player: &Actor| self.is_in_sight(player.body(game).centre(), boss.body(game).centre(), game);
        boss.health < game[boss.kind].full_health() || self.players.iter().any(sees_it)
    }

    /// The positions that an enemy patrols; just its own if it stands still.
    pub fn lane(&self, enemy: &Actor, mover: Mover, game: &Game) -> Rect {
        let end = |direction: Direction| {
            enemy.at + direction.offset(self.room(enemy.body(game), direction, Length(i64::MAX), mover, game))
        };
        let (a, b) = enemy.heading.map_or((enemy.at, enemy.at), |heading| (end(heading), end(heading.reversed())));
        Rect::spanning(a, b)
    }

    fn blocks(&self, obstacle: usize, mover: Mover, game: &Game) -> bool {
        mover.is_blocked_by(self.terrain.kinds[obstacle], game)
            && (self.vanished.is_empty() || !self.has_vanished(self.terrain.obstacles[obstacle].id))
    }
}

/// A first test of whether an actor could touch an area, which rules most out with two comparisons.
#[derive(Clone, Copy)]
pub(super) struct Near(Rect);

impl Near {
    /// `reach` is the furthest from an actor's position that any of it can be.
    pub fn new(area: Rect, reach: Length) -> Self {
        Self(area.expanded(reach))
    }

    pub fn has(self, actor: &Actor) -> bool {
        // As an unsigned number, a position before the area is far beyond it.
        let offset = actor.at - self.0.min;
        (offset.x.0 as u64 <= self.0.width().0 as u64) & (offset.y.0 as u64 <= self.0.height().0 as u64)
    }
}

/// Where the enemies of a world that stands still are. It changes no result, so it is no part of equality.
#[derive(Debug, Default)]
pub(super) struct EnemyIndex(OnceLock<Box<Grid>>);

impl PartialEq for EnemyIndex {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for EnemyIndex {}
