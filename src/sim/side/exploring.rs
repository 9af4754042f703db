//! What an exploration game adds: items, locks, talk, save points and the map.

use super::Carried;
use crate::content::{Action, Game, KindId};
use crate::geom::{Length, Pixel, Point, Rect, Ticks};
use crate::sim::{Actor, Controls, EntityId, Who, World};

/// The map has this many cells each way, whatever the level's size.
pub const MAP_SIDE: usize = 16;
/// How near the player must be to talk, or to open a lock.
const TALKING_REACH: Length = Length::pixels(40);
const KEY_REACH: Length = Length::pixels(2);
/// How far round the player the map fills in.
const SIGHT: Length = Length::pixels(160);
const NEWS_TICKS: Ticks = Ticks(200);

impl Carried {
    pub fn has(&self, item: KindId) -> bool {
        self.items >> (item.index() % 64) & 1 == 1
    }

    pub fn give(&mut self, item: KindId) {
        self.items |= 1 << (item.index() % 64);
    }

    pub(super) fn has_named(&self, item: Option<&String>, game: &Game) -> bool {
        item.and_then(|name| game.kind_named(name)).is_some_and(|item| self.has(item))
    }

    /// Whether it holds an item or a power that `earlier` lacks.
    pub fn has_more_than(&self, earlier: &Self) -> bool {
        self.items & !earlier.items != 0 || (self.is_powered && !earlier.is_powered)
    }

    /// Whether it is not from a save point.
    pub fn is_fresh_start(&self) -> bool {
        self.resumes_at.is_none()
    }

    pub fn has_seen(&self, column: usize, row: usize) -> bool {
        self.seen[row] >> column & 1 == 1
    }
}

impl World {
    /// The ground that a cell of the map stands for.
    pub fn map_cell(&self, column: usize, row: usize, game: &Game) -> Rect {
        let all = self.bounds().covered_by(game.player().size);
        let part = |whole: Length, cells: usize| whole * cells as i64 / MAP_SIDE as i64;
        let corner = |column, row| all.min + Point::new(part(all.width(), column), part(all.height(), row));
        Rect { min: corner(column, row), max: corner(column + 1, row + 1) }
    }

    /// Someone who is near enough to `player` to be talked to.
    pub fn talker_near(&self, player: &Actor, game: &Game) -> Option<Who> {
        let mut near = Vec::new();
        self.for_obstacles_in(player.body(game).expanded(TALKING_REACH), |obstacle, _| near.push(obstacle.who()));
        near.into_iter().filter(|who| !game[who.kind].talk.is_empty()).min_by_key(|who| who.id)
    }

    /// The start of a level for a player who brings something along, from the level before or a save point.
    pub fn carrying(mut self, carried: Carried, collected: &[EntityId], game: &Game) -> Self {
        self.journey.carried = carried;
        self.collected = collected.to_vec();
        let held = self.obstacles().filter(|item| game[item.kind].item.is_some() && carried.has(item.kind));
        let gone = held.map(|item| item.id).chain(collected.iter().copied()).collect();
        self.vanish(gone);
        if let Some(at) = carried.resumes_at {
            self.journey.saved = Some(carried);
            self.journey.collected_when_saved = collected.len();
            self.journey.respawn_at = at.point();
            if let Some(player) = self.players.first_mut() {
                player.at = at.point();
            }
        }
        self
    }

    /// What had scored by the last save point, and so is not there on going on from it.
    pub fn collected_when_saved(&self) -> &[EntityId] {
        &self.collected[..self.journey.collected_when_saved]
    }
}

/// The position of a player who stands at the foot of a checkpoint or a save point, in its middle.
pub fn standing_at(place: Rect, game: &Game) -> Point {
    let size = game.player().size.diagonal();
    Point::new(place.centre().x - size.x / 2, place.max.y - size.y)
}

pub(super) fn explore(world: &mut World, player: &mut Actor, controls: Controls, game: &Game, has_map: bool) {
    let body = player.body(game);
    if has_map {
        let sight = body.expanded(SIGHT);
        let columns = (0..MAP_SIDE).map(|column| (column, world.map_cell(column, 0, game)));
        let bits = columns
            .filter(|(_, cell)| cell.min.x < sight.max.x && sight.min.x < cell.max.x)
            .fold(0, |bits, (column, _)| bits | 1 << column);
        for row in 0..MAP_SIDE {
            let cell = world.map_cell(0, row, game);
            if cell.min.y < sight.max.y && sight.min.y < cell.max.y {
                world.journey.carried.seen[row] |= bits;
            }
        }
    }
    let mut near = Vec::new();
    world.for_obstacles_in(body.expanded(KEY_REACH), |obstacle, rect| near.push((obstacle.who(), rect)));
    near.sort_unstable_by_key(|(who, _)| who.id);
    let mut gone = Vec::new();
    for (who, rect) in near {
        let (kind, journey) = (&game[who.kind], &mut world.journey);
        if kind.is_save_point() {
            player.health = game[player.kind].full_health();
            journey.news = Some((who.kind, world.tick + Ticks(40)));
            save(world, who, standing_at(rect, game).rounded());
        } else if kind.item.is_some() {
            journey.carried.give(who.kind);
            journey.news = Some((who.kind, world.tick + NEWS_TICKS));
            gone.push(who.id);
        } else if journey.carried.has_named(kind.lock.as_ref(), game) {
            gone.push(who.id);
        }
    }
    world.vanish(gone);
    if player.id != EntityId::SECOND_PLAYER {
        talk(world, player, controls, game);
    }
}

fn save(world: &mut World, save_point: Who, at: Pixel) {
    let journey = &mut world.journey;
    journey.checkpoint = Some(save_point.id);
    journey.respawn_at = at.point();
    journey.saved = Some(Carried { resumes_at: Some(at), ..journey.carried });
    journey.collected_when_saved = world.collected.len();
}

/// Each press of up shows the next line. The last line, or walking away, ends it.
fn talk(world: &mut World, player: &Actor, controls: Controls, game: &Game) {
    let is_up = controls.held().has(Action::Up);
    let is_press = !std::mem::replace(&mut world.journey.was_up, is_up) && is_up;
    if !is_press && world.journey.talk.is_none() {
        return;
    }
    world.journey.talk = world.talker_near(player, game).and_then(|talker| {
        let line = match world.journey.talk.filter(|(who, _)| *who == talker) {
            Some((_, line)) => line + u32::from(is_press),
            None => is_press.then_some(0)?,
        };
        ((line as usize) < game[talker.kind].talk.len()).then_some((talker, line))
    });
}
