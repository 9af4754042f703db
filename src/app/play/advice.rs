//! What the solver is asked about a run, and what its answers do to that.

use std::sync::Arc;

use crate::geom::{Tick, Ticks};
use crate::progress::{Cancelled, Progress};
use crate::session::{GhostOrigin, Session};
use crate::sim::Script;
use crate::solve::{self, LastChance};
use crate::timeline::{Start, Take, Timeline};

/// A last chance is looked for so long before the death.
const FURTHEST_BACK: Ticks = Ticks(1200);

/// The first player's, before or after the present tick.
pub fn nearest_death(timeline: &Timeline) -> Option<Tick> {
    let player = timeline.world().player()?.id;
    timeline.deaths_of(player).min_by_key(|death| death.0.abs_diff(timeline.now().0))
}

/// It has all that it needs, so that another thread can answer it.
pub struct Question {
    start: Start,
    /// Up to the tick that is asked about.
    take: Take,
    /// For a last chance, the first tick to try.
    earliest: Option<Tick>,
}

pub struct Advice {
    question: Question,
    found: Found,
}

enum Found {
    Win(Option<Script>),
    Chance(Option<LastChance>),
}

impl Question {
    fn about(tick: Tick, earliest: Option<Tick>, timeline: &Timeline) -> Self {
        Self {
            start: timeline.start().clone(),
            take: timeline.take().going_on_with(tick, &Script::default()),
            earliest,
        }
    }

    pub fn win_from_here(timeline: &Timeline) -> Self {
        Self::about(timeline.now(), None, timeline)
    }

    pub fn last_chance(timeline: &Timeline) -> Option<Self> {
        let death = nearest_death(timeline)?;
        let earlier_deaths = timeline.deaths_of(timeline.world().player()?.id).filter(|&other| other < death);
        let earliest = earlier_deaths.last().unwrap_or(Tick::START).max(death - FURTHEST_BACK);
        Some(Self::about(death, Some(earliest), timeline))
    }

    pub fn answer(self, progress: &Progress) -> Result<Advice, Cancelled> {
        let run = Timeline::of_take(self.start.clone(), &self.take, progress)?;
        let world_on = |tick| (run.world_at(tick), self.take.game_after(tick, &self.start.game));
        let found = match self.earliest {
            Some(earliest) => Found::Chance(solve::last_chance(earliest, run.end(), world_on, progress)?),
            None => {
                let (world, game) = world_on(run.end());
                Found::Win(solve::win_from(&world, &run.world_at(Tick::START), game, progress)?)
            }
        };
        Ok(Advice { question: self, found })
    }

    fn is_still_about(&self, timeline: &Timeline) -> bool {
        let tick = self.take.keys.end();
        Arc::ptr_eq(&self.start.text, &timeline.start().text)
            && self.start.seed == timeline.start().seed
            && self.take == Self::about(tick, None, timeline).take
    }
}

impl Advice {
    /// Gives what to tell the user.
    pub fn apply(self, play: &mut Session) -> String {
        if !self.question.is_still_about(play.timeline()) {
            return "The run has changed since the solver was asked. Ask it again.".into();
        }
        let Question { start, take, earliest } = self.question;
        let tick = take.keys.end();
        match self.found {
            Found::Win(Some(keys)) => {
                let won = take.going_on_with(tick, &keys);
                let end = won.keys.end();
                play.go_to(tick);
                play.edit_input(won);
                let result = if start.game.endless().is_some() { "lives until" } else { "wins on" };
                format!("From tick {tick} the solver {result} tick {end}. F8 plays its keys, and Undo takes them back.")
            }
            Found::Win(None) => format!("The solver has found no way to win from tick {tick}."),
            Found::Chance(Some(LastChance { tick: chance, escape })) => {
                let name = format!("the solver's escape from tick {chance}");
                play.set_ghost(name, start, take.going_on_with(chance, &escape), GhostOrigin::Suggested);
                play.go_to(chance);
                format!(
                    "Tick {chance} is the last from which the solver avoids the death on tick {tick}. The ghost shows how."
                )
            }
            Found::Chance(None) => {
                let earliest = earliest.unwrap_or(Tick::START);
                format!("The solver has found no way to avoid the death on tick {tick}, even from tick {earliest}.")
            }
        }
    }
}
