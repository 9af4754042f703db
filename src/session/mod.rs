//! A game in progress: the campaign, the players' seats, scoring, and the debugger's hold on the run.
//!
//! It knows no window and no files. Keys come in as controls, levels through a [`Library`], and time as seconds.

mod campaign;
mod debugger;
#[cfg(test)]
mod debugging_tests;
mod edits;
mod ghost;
mod level_map;
mod library;
mod music;
mod online;
mod pad;
mod pauses;
mod playback;
mod playlist;
mod results;
mod scoring;
mod screens;
mod seats;
#[cfg(test)]
mod tests;
mod tick_clock;
mod titles;
mod tuning;

use std::sync::Arc;
use std::time::Duration;

use campaign::Programme;
use debugger::Debugger;
pub use ghost::{FinishedRun, GhostOrigin};
pub use library::{LevelId, Library, fresh_seed};
use online::Online;
pub use online::OnlineNews;
use pauses::Pauses;
use playback::Playback;
pub use playback::{Transport, Way};
pub use playlist::Playlist;
use scoring::Scoring;
pub use screens::Presentation;
use seats::Seats;

use crate::content::Game;
use crate::profile::Adjustment;
use crate::sim::Event;
use crate::timeline::Timeline;

#[derive(Clone, Debug, PartialEq, Eq)]
enum Stage {
    StartScreen,
    Running,
    /// The level cannot be played, for this reason.
    Fault(String),
}

pub struct Session {
    programme: Programme,
    stage: Stage,
    timeline: Timeline,
    /// The newest numbers that this has been given, wherever in its past it stands.
    tuned_to: Arc<Game>,
    seats: Seats,
    online: Option<Online>,
    /// Whether a boss has been met, and is still near.
    is_fighting_a_boss: bool,
    pub pauses: Pauses,
    pub playback: Playback,
    pub scoring: Scoring,
    pub debugger: Debugger,
    pub news: News,
}

/// What has happened since the window last took it. Only newly played ticks add any, so nothing is told twice.
#[derive(Default)]
pub struct News {
    pub events: Vec<Event>,
    pub log_lines: Vec<String>,
    /// What had to change about the player's belongings.
    pub adjustments: Vec<Adjustment>,
    pub online: Vec<OnlineNews>,
    /// One that was played without help.
    pub finished_run: Option<FinishedRun>,
    /// Of the newest tick, with its keeping in the history.
    pub tick_cost: Option<Duration>,
}

impl Session {
    fn new(programme: Programme, stage: Stage, timeline: Timeline) -> Self {
        Self {
            tuned_to: timeline.start().game.clone(),
            programme,
            stage,
            timeline,
            seats: Seats::new(),
            online: None,
            is_fighting_a_boss: false,
            pauses: Pauses::default(),
            playback: Playback::default(),
            scoring: Scoring::default(),
            debugger: Debugger::default(),
            news: News::default(),
        }
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub fn fault(&self) -> Option<&str> {
        if let Stage::Fault(cause) = &self.stage { Some(cause) } else { None }
    }

    pub fn set_history_budget(&mut self, mebibytes: u32) {
        self.timeline.set_budget((mebibytes as usize).saturating_mul(1 << 20));
    }
}
