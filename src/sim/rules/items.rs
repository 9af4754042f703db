//! Items and other boons, the locks that they open, and save points.

use super::{lives, standing_at, switches};
use crate::content::Game;
use crate::geom::{Length, Rect, Tick, Ticks};
use crate::sim::refusal::{Refusal, Why};
use crate::sim::state::{News, Pull};
use crate::sim::{Actor, Carried, EntityId, Event, Who, World};

const ITEM_NEWS_TICKS: Ticks = Ticks(200);
const SAVE_NEWS_TICKS: Ticks = Ticks(40);

pub(super) fn use_what_is_near(
    world: &mut World,
    player: &mut Actor,
    from: Rect,
    reach: Length,
    game: &Game,
    events: &mut Vec<Event>,
) {
    let mut gone = Vec::new();
    let mut refused = None;
    let mut was_there_already = false;
    for (who, rect) in world.fixtures_in(player.body(game).expanded(reach), game) {
        let kind = &game[who.kind];
        if kind.is_save_point() {
            save(world, player, who, rect, game, events);
        } else if let Some(price) = kind.price
            && world.state.carried.score < price.into()
        {
            refused = Some(Why::TooDear { ware: who, price });
            was_there_already |= rect.overlaps(from.expanded(reach));
        } else if kind.is_a_boon() {
            take(world, player, who, game, events);
            gone.push(who.id);
        } else if let Some(key) = kind.lock.as_ref().and_then(|name| game.kind_named(name)) {
            if world.state.carried.has(key) {
                events.push(Event::Opened(who));
                gone.push(who.id);
            } else {
                refused = Some(Why::Locked { lock: who, key });
                was_there_already |= rect.overlaps(from.expanded(reach));
            }
        }
    }
    if let Some(why) = refused
        && !was_there_already
    {
        events.push(Event::Refused(Refusal { player: player.who(), action: None, tried_on: world.tick, why }));
    }
    world.vanish(gone);
}

fn take(world: &mut World, player: &mut Actor, boon: Who, game: &Game, events: &mut Vec<Event>) {
    let kind = &game[boon.kind];
    let state = &mut world.state;
    if let Some(price) = kind.price {
        state.carried.score -= u32::from(price);
        events.push(Event::Bought(boon));
    }
    if kind.item.is_some() {
        state.carried.give(boon.kind);
        state.news = Some(News { about: boon.kind, until: world.tick + ITEM_NEWS_TICKS });
    } else if let Some(magnet) = kind.magnet {
        let until = magnet.ticks.map_or(Tick::LAST, |ticks| world.tick + ticks);
        state.pull = Some(Pull { magnet: boon.kind, until });
    }
    if let Some(shield) = kind.shield {
        player.shield = Some(shield.safe_ticks);
    }
    if let Some(health) = kind.grows {
        state.carried.extra_health = state.carried.extra_health.saturating_add(health);
        state.news = Some(News { about: boon.kind, until: world.tick + ITEM_NEWS_TICKS });
        for each in world.players.iter_mut().chain([player]) {
            each.grow_to(state.carried.extra_health, game);
        }
        // It must not be there to take again after a save point.
        world.collected.push(boon.id);
    }
    events.push(Event::Gained(boon));
}

fn save(world: &mut World, player: &mut Actor, save_point: Who, rect: Rect, game: &Game, events: &mut Vec<Event>) {
    // One in a chunk would be gone by the time that it was needed.
    if world.terrain.index_of(save_point.id).is_none() {
        return;
    }
    let at = standing_at(rect, game).rounded();
    player.health = player.full_health(game);
    lives::reach_checkpoint(world, save_point, at.point(), events);
    world.state.news = Some(News { about: save_point.kind, until: world.tick + SAVE_NEWS_TICKS });
    world.note_saved(Carried { resumes_at: Some(at), arrival: None, ..world.state.carried });
}

impl World {
    /// The start of a level for a player who brings something along: from the level before, through an exit, or from
    /// a save point. `used` are the things that they have collected, opened or switched on here before.
    pub fn carrying(mut self, carried: Carried, used: &[EntityId], game: &Game) -> Self {
        self.state.carried = carried;
        for player in &mut self.players {
            player.grow_to(carried.extra_health, game);
        }
        let is_switch = |id: &EntityId| self.entity(*id).is_some_and(|entity| game[entity.kind()].switch.is_some());
        let (switched, mut gone): (Vec<_>, Vec<_>) = used.iter().copied().partition(is_switch);
        self.collected.clone_from(&gone);
        let held = self.obstacles().filter(|item| game[item.kind].item.is_some() && carried.has(item.kind));
        gone.extend(held.map(|item| item.id));
        self.vanish(gone);
        switches::set(&mut self, &switched, &[], game);

        if let Some(at) = carried.resumes_at.or(carried.arrival.map(|arrival| arrival.at)) {
            self.state.respawn_at = at.point();
            if let Some(player) = self.players.first_mut() {
                player.at = at.point();
                player.health = carried.arrival.map_or(player.health, |arrival| arrival.health.clamp(1, player.health));
            }
        }
        if carried.resumes_at.is_some() {
            self.note_saved(carried);
        }
        self
    }

    fn note_saved(&mut self, carried: Carried) {
        self.state.saved = Some(carried);
        self.state.collected_when_saved = self.collected.len();
        self.switches.on_when_saved.clone_from(&self.switches.on);
    }

    /// What had been used by the last save point, and so still is on going on from it.
    pub fn used_when_saved(&self) -> Vec<EntityId> {
        let collected = &self.collected[..self.state.collected_when_saved];
        collected.iter().chain(&self.switches.on_when_saved).copied().collect()
    }

    /// What stays used for a player who leaves by an exit and comes back.
    pub fn used(&self, game: &Game) -> Vec<EntityId> {
        let mut used = self.collected.clone();
        used.extend(&self.switches.on);
        for obstacle in &self.terrain.obstacles {
            let kind = &game[obstacle.kind];
            if (kind.lock.is_some() || kind.burns) && self.has_vanished(obstacle.id) {
                used.push(obstacle.id);
            }
        }
        used.sort_unstable();
        used.dedup();
        used
    }
}
