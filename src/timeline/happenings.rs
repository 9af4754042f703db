//! The events of a run, in order and in words.

use super::Timeline;
use crate::geom::Tick;
use crate::sim::{EntityId, Event, Refusal};

/// A landing is looked for among so many events after a press.
const MOST_LOOKED_AT: usize = 200;

impl Timeline {
    /// Of the whole run.
    pub fn log_lines(&self) -> impl Iterator<Item = String> {
        self.journal().iter().filter_map(|(_, event)| event.log_line(self.game()))
    }

    /// Those that the log leaves out: jumps, landings, pick-ups and presses that did nothing.
    pub fn noted(&self) -> &[(Tick, Event)] {
        &self.history.noted
    }

    /// The logged and the noted events, each on the tick that it is about.
    pub fn happenings(&self) -> Vec<(Tick, Event)> {
        let all = self.journal().iter().chain(self.noted());
        let mut all: Vec<(Tick, Event)> = all.map(|&(tick, event)| (event.tick_of_cause(tick), event)).collect();
        all.sort_by_key(|&(tick, _)| tick);
        all
    }

    /// Of the presses on `tick`, or that were given up on then.
    pub fn refusals_on(&self, tick: Tick) -> impl Iterator<Item = &Refusal> {
        self.noted_from(tick).iter().take(MOST_LOOKED_AT).filter_map(move |(noted_on, event)| match event {
            Event::Refused(refusal) if refusal.tried_on == tick || *noted_on == tick => Some(refusal),
            _ => None,
        })
    }

    fn noted_from(&self, tick: Tick) -> &[(Tick, Event)] {
        &self.noted()[self.noted().partition_point(|&(own, _)| own < tick)..]
    }

    pub fn why_not(&self, refusal: &Refusal) -> String {
        let ends_the_flight = |(_, event): &&(Tick, Event)| matches!(*event, Event::Landed(who, _) | Event::Jumped(who, _) if who == refusal.player);
        let end = self.noted_from(refusal.tried_on).iter().take(MOST_LOOKED_AT).find(ends_the_flight);
        let has_died_by =
            |tick: Tick| self.deaths_of(refusal.player.id).any(|death| (refusal.tried_on..tick).contains(&death));
        let landing = end.filter(|&&(tick, event)| matches!(event, Event::Landed(..)) && !has_died_by(tick));
        refusal.words(landing.map(|&(tick, _)| tick), self.game())
    }

    pub fn deaths_of(&self, id: EntityId) -> impl Iterator<Item = Tick> {
        let is_its_death = move |(_, event): &&(Tick, Event)| event.victim().is_some_and(|who| who.id == id);
        self.journal().iter().filter(is_its_death).map(|&(tick, _)| tick)
    }

    /// For any of [`Self::happenings`].
    pub fn words_for(&self, event: &Event) -> String {
        let game = self.game();
        match event {
            Event::Jumped(who, _) => format!("{} jumps.", who.name(game)),
            Event::Landed(who, _) => format!("{} lands.", who.name(game)),
            Event::Collected(what, _) | Event::Gained(what) => format!("{} is picked up.", what.name(game)),
            Event::Reached(what) => format!("{} is reached.", what.name(game)),
            Event::Opened(what) => format!("{} is opened.", what.name(game)),
            Event::Bought(what) => format!("{} is paid for.", what.name(game)),
            Event::Crumbled(what, _) => format!("{} crumbles.", what.name(game)),
            Event::Glanced(who, _) => format!("A blow glances off {}.", who.name(game)),
            Event::Shielded(who) => format!("{}'s shield takes a blow.", who.name(game)),
            Event::Refused(refusal) => format!("{}: {}.", refusal.player.name(game), self.why_not(refusal)),
            _ => event.log_line(game).unwrap_or_default(),
        }
    }
}
