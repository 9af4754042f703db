//! Flourishes: steps, flicker, flashes, the shake, numbers, puffs and the sign of a ready attack.
//!
//! Each follows from the tick and the recent events alone, so they rewind with the run and leave the world alone.

use std::f64::consts::TAU;

use super::{Align, Area, Colour, Item, Moment, Scene, Spot};
use crate::content::Pose;
use crate::geom::{Length, Tick, Ticks};
use crate::sim::{Actor, EntityId, Event, Hit, Stance};

const STEP_TICKS: u32 = 7;
const FLASH_TICKS: f64 = 12.0;
const NUMBER_TICKS: f64 = 50.0;
const PUFF_TICKS: f64 = 32.0;
const SHAKE_TICKS: f64 = 16.0;
const WIDEST_SHAKE: Length = Length::pixels(7);
/// In a crowd, more than these would only hide it.
const MOST_EVENTS: usize = 64;

impl<'a> Moment<'a> {
    /// How long an event can show for.
    pub const MEMORY: Ticks = Ticks(90);

    /// With the end of a run's `journal` that still shows.
    pub fn remembering(self, journal: &'a [(Tick, Event)]) -> Self {
        Self { recent: self.still_showing(journal), ..self }
    }

    /// Likewise, for the events that the log leaves out.
    pub fn noticing(self, noted: &'a [(Tick, Event)]) -> Self {
        Self { noted: self.still_showing(noted), ..self }
    }

    fn still_showing(&self, events: &'a [(Tick, Event)]) -> &'a [(Tick, Event)] {
        let now = self.world.tick();
        let past = &events[..events.partition_point(|&(tick, _)| tick <= now)];
        let first = past.partition_point(|&(tick, _)| tick + Self::MEMORY <= now);
        &past[first.max(past.len().saturating_sub(MOST_EVENTS))..]
    }

    /// In ticks, with the part of one that has passed.
    pub(super) fn time(&self) -> f64 {
        f64::from(self.world.tick().0) + self.blend + self.held_for
    }

    /// How far sideways the view is thrown by a blow to a player or a boss. Shadow Dimension's never is.
    pub(super) fn shake(&self) -> f64 {
        if !self.world.uses_shared_rules() {
            return 0.0;
        }
        let is_heavy = |(hit, _): &(&Hit, f64)| self.game[hit.on.kind].is_player() || self.game[hit.on.kind].boss;
        let Some((_, age)) = self.hits_within(SHAKE_TICKS).filter(is_heavy).last() else { return 0.0 };
        self.game.in_proportion(WIDEST_SHAKE).to_pixels() * (1.0 - age) * (age * 3.5 * TAU).sin()
    }

    /// Which of its `steps` a walker shows. Between two of them it stands.
    pub(super) fn step_of(&self, actor: &Actor, steps: usize) -> Option<usize> {
        let beat = (self.world.tick().0 / STEP_TICKS) as usize;
        let is_in_the_air = matches!(actor.motion.pose, Pose::Jump | Pose::Fall);
        let walks = self.is_lively && steps > 0 && actor.heading.is_some() && actor.health > 0 && !is_in_the_air;
        (walks && beat.is_multiple_of(2)).then(|| beat / 2 % steps)
    }

    pub(super) fn flickering(&self, fire: Area, owner: EntityId) -> Area {
        if !self.is_lively {
            return fire;
        }
        let time = self.time() + f64::from(owner.0 % 64) * 7.0;
        let size = |rate: f64| 1.0 + 0.07 * (time * rate).sin() + 0.04 * (time * rate * 2.3).sin();
        Area::around(fire.centre(), fire.width() * size(0.31), fire.height() * size(0.43))
    }

    /// From 1, as it is hit, down to 0.
    pub(super) fn flash_of(&self, id: EntityId) -> f32 {
        self.hits_within(FLASH_TICKS).find(|(hit, _)| hit.on.id == id).map_or(0.0, |(_, age)| (1.0 - age) as f32)
    }

    /// The hits of the last `ticks`, each with how far through that time it is, from 0 to 1.
    pub(super) fn hits_within(&self, ticks: f64) -> impl Iterator<Item = (&'a Hit, f64)> {
        self.aged(self.recent, ticks).filter_map(|(event, age)| Some((event.hit()?, age)))
    }

    /// Likewise, the events that the log leaves out.
    pub(super) fn noted_within(&self, ticks: f64) -> impl Iterator<Item = (&'a Event, f64)> {
        self.aged(self.noted, ticks)
    }

    fn aged(&self, events: &'a [(Tick, Event)], ticks: f64) -> impl Iterator<Item = (&'a Event, f64)> {
        let time = self.time();
        let shown = if self.is_lively { events } else { &[] };
        shown.iter().map(move |(tick, event)| (event, (time - f64::from(tick.0)) / ticks)).filter(|&(_, age)| age < 1.0)
    }
}

impl Scene {
    pub(super) fn add_flourishes(&mut self, moment: Moment) {
        for (hit, age) in moment.hits_within(PUFF_TICKS) {
            if hit.health_left == 0 {
                self.add_puff(hit.victim_box.into(), age);
            }
            if moment.game[hit.by.kind].trap.is_some() {
                self.add_puff(hit.weapon_box.into(), age);
            }
        }
        for (hit, age) in moment.hits_within(NUMBER_TICKS) {
            let victim = Area::from(hit.victim_box);
            let at = Spot::new(victim.centre().x, victim.min.y - (18.0 + 26.0 * age.sqrt()) * self.unit);
            let colour = if moment.game[hit.on.kind].is_player() { Colour::ROSE } else { Colour::GOLD };
            self.label(
                format!("-{}", hit.damage),
                at,
                Align::Centre,
                24.0,
                colour.faded((3.0 - 3.0 * age).min(1.0) as f32),
            );
        }
        if moment.is_lively && !moment.world.enemies().is_empty() {
            for player in moment.world.players().iter().filter(|player| player.health > 0) {
                self.add_readiness(player, moment);
            }
        }
    }

    fn add_puff(&mut self, from: Area, age: f64) {
        const BLOBS: u8 = 9;
        let reach = 0.25 + 0.55 * age.sqrt();
        let size = from.width().max(from.height());
        for blob in 0..BLOBS {
            let angle = f64::from(blob) * TAU / f64::from(BLOBS);
            let share = if blob % 2 == 0 { 1.0 } else { 0.6 };
            let centre = from.centre().moved(
                angle.cos() * size * reach * share,
                angle.sin() * size * reach * share * 0.7 - 12.0 * age * self.unit,
            );
            let colour = if blob % 3 == 0 { Colour::VIOLET } else { Colour::LIGHT }.faded(0.75 * (1.0 - age) as f32);
            self.items.push(Item::Disc { centre, radius: size * 0.24 * (1.0 - 0.6 * age), colour });
        }
    }

    /// A bar under the feet that fills up, and gives way to a spark when the attack can be used again.
    fn add_readiness(&mut self, player: &Actor, moment: Moment) {
        let Some(attack) = &moment.game[player.kind].attack else { return };
        let body = Area::from(player.body(moment.game).moved(moment.lag(player)));
        let now = moment.world.tick();
        let unit = self.unit;
        let centre = Spot::new(body.centre().x, body.max.y + 7.0 * unit);
        if player.stance(now) == Stance::Idle {
            let since = moment.time() - f64::from(player.cooling_until.0);
            let radius = 3.0 + if player.cooling_until > Tick::START { (4.0 - since / 4.0).max(0.0) } else { 0.0 };
            self.dot(centre, radius + 1.5, Colour::NIGHT);
            self.dot(centre, radius, Colour::GOLD);
        } else {
            let whole = attack.ticks.seconds() + attack.cooldown_ticks.seconds();
            let done = 1.0 - (now.until(player.cooling_until).seconds() / whole).min(1.0);
            let bar = Area::around(centre, 28.0 * unit, 3.0 * unit);
            self.fill(Area::around(centre, 31.0 * unit, 6.0 * unit), Colour::NIGHT);
            self.fill(Area { max: Spot::new(bar.min.x + bar.width() * done, bar.max.y), ..bar }, Colour::SKY);
        }
    }
}
