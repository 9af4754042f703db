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

    /// Without what belongs to one level.
    pub fn into_next_level(self) -> Self {
        Self { seen: [0; MAP_SIDE], resumes_at: None, collected: [0; 4], ..self }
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
    pub fn carrying(mut self, carried: Option<Carried>, game: &Game) -> Self {
        let Some(carried) = carried else { return self };
        (self.journey.carried, self.journey.saved) = (carried, carried.resumes_at.map(|_| carried));
        let held = self
            .obstacles()
            .filter(|item| game[item.kind].item.is_some() && carried.has(item.kind))
            .map(|item| item.id);
        let collected =
            self.collectables(game).filter(|(rank, _)| carried.collected[rank / 64] >> (rank % 64) & 1 == 1);
        let gone: std::collections::BTreeSet<EntityId> = held.chain(collected.map(|(_, id)| id)).collect();
        self.vanished = gone.into_iter().collect();
        if let Some((player, at)) = self.players.first_mut().zip(carried.resumes_at) {
            (player.at, self.journey.respawn_at) = (at.point(), at.point());
        }
        self
    }

    /// With their ranks, those that have vanished included.
    fn collectables(&self, game: &Game) -> impl Iterator<Item = (usize, EntityId)> {
        let scores = |kind: KindId| game[kind].touch.as_ref().is_some_and(|touch| touch.collect > 0);
        self.terrain
            .obstacles
            .iter()
            .filter(move |thing| scores(thing.kind))
            .map(|thing| thing.id)
            .enumerate()
            .take(256)
    }

    pub(super) fn vanish(&mut self, id: EntityId) {
        match (self.things.binary_search_by_key(&id, |thing| thing.id), self.vanished.binary_search(&id)) {
            (Ok(index), _) => _ = self.things.remove(index),
            (_, Err(index)) => self.vanished.insert(index, id),
            (_, Ok(_)) => {}
        }
    }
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
    for (who, rect) in near {
        let (kind, journey) = (&game[who.kind], &mut world.journey);
        if kind.touch.as_ref().is_some_and(|touch| touch.save) {
            player.health = game[player.kind].full_health();
            let stand = Point::new(rect.centre().x - body.width() / 2, rect.max.y - body.height());
            journey.news = Some((who.kind, world.tick + Ticks(40)));
            save(world, who, stand.rounded(), game);
        } else if kind.item.is_some() {
            journey.carried.items |= 1 << (who.kind.index() % 64);
            journey.news = Some((who.kind, world.tick + NEWS_TICKS));
            world.vanish(who.id);
        } else if journey.carried.has_named(kind.lock.as_ref(), game) {
            world.vanish(who.id);
        }
    }
    if player.id != EntityId::SECOND_PLAYER {
        talk(world, player, controls, game);
    }
}

fn save(world: &mut World, shrine: Who, at: Pixel, game: &Game) {
    let mut collected = [0; 4];
    for (rank, _) in world.collectables(game).filter(|(_, id)| world.vanished.binary_search(id).is_ok()) {
        collected[rank / 64] |= 1 << (rank % 64);
    }
    let journey = &mut world.journey;
    (journey.checkpoint, journey.respawn_at) = (Some(shrine.id), at.point());
    journey.saved = Some(Carried { resumes_at: Some(at), collected, ..journey.carried });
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
