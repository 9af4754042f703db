//! How hard a level is for the fallible bot, over many seeds.

use std::collections::BTreeMap;

use super::{Route, Stop, erring, lattice};
use crate::content::{Game, Level};
use crate::geom::{Length, Point, Rect};
use crate::platform::jobs::on_all_cores;
use crate::progress::{Cancelled, Progress};
use crate::sim::{Outcome, Script, Seed, World};

const HEAT_CELL: Length = Length::pixels(32);
/// The normal quantile for a 95% interval.
const Z: f64 = 1.959_964;

#[derive(Clone, Debug)]
pub struct Attempt {
    pub seed: Seed,
    pub keys: Script,
    /// Its result is `Playing` if the time ran out.
    pub route: Route,
}

#[derive(Clone, Debug)]
pub struct Difficulty {
    pub attempts: Vec<Attempt>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DifficultyError {
    #[error("the level is too large for the bot")]
    TooLarge,
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

impl Difficulty {
    pub fn measure(level: &Level, game: &Game, seeds: &[Seed], progress: &Progress) -> Result<Self, DifficultyError> {
        let attempts = on_all_cores(seeds, progress, |seed| {
            let world = World::new(level, game, seed);
            let play = if lattice::knows(&world, game) { lattice::fallible::play } else { erring::play };
            match play(&world, game, seed, progress) {
                Ok(keys) => Ok(Some(Attempt { seed, route: Route::of(&world, &keys, game), keys })),
                Err(Stop::Cancelled) => Err(Cancelled),
                Err(_) => Ok(None),
            }
        })?;
        Ok(Self { attempts: attempts.into_iter().collect::<Option<_>>().ok_or(DifficultyError::TooLarge)? })
    }

    pub fn with_outcome(&self, outcome: Outcome) -> impl Iterator<Item = &Attempt> {
        self.attempts.iter().filter(move |attempt| attempt.route.result() == outcome)
    }

    pub fn win_rate(&self) -> f64 {
        self.with_outcome(Outcome::Won).count() as f64 / self.attempts.len().max(1) as f64
    }

    /// Wilson's 95% interval, which stays honest at rates near 0 and 1.
    pub fn win_rate_interval(&self) -> [f64; 2] {
        let rate = self.win_rate();
        let runs = self.attempts.len().max(1) as f64;
        let spread = Z * (rate * (1.0 - rate) / runs + Z * Z / (4.0 * runs * runs)).sqrt();
        [-spread, spread].map(|side| ((rate + Z * Z / (2.0 * runs) + side) / (1.0 + Z * Z / runs)).clamp(0.0, 1.0))
    }

    pub fn mean_damage(&self) -> f64 {
        self.attempts.iter().map(|attempt| f64::from(attempt.route.damage)).sum::<f64>()
            / self.attempts.len().max(1) as f64
    }

    pub fn mean_deaths(&self) -> f64 {
        let deaths: usize = self.attempts.iter().map(|attempt| attempt.route.deaths.len()).sum();
        deaths as f64 / self.attempts.len().max(1) as f64
    }

    pub fn median_winning_seconds(&self) -> Option<f64> {
        let mut ends: Vec<_> = self.with_outcome(Outcome::Won).map(|attempt| attempt.route.end).collect();
        ends.sort_unstable();
        ends.get(ends.len() / 2).map(|end| end.seconds())
    }

    /// The headline figures, each with its name.
    pub fn figures(&self) -> [(&'static str, String); 5] {
        let [won, lost, unfinished] =
            [Outcome::Won, Outcome::Lost, Outcome::Playing].map(|end| self.with_outcome(end).count());
        let [low, high] = self.win_rate_interval().map(|rate| rate * 100.0);
        [
            ("Win rate", format!("{:.0}% (95% interval {low:.0}% to {high:.0}%)", self.win_rate() * 100.0)),
            ("Runs", format!("{won} won, {lost} lost, {unfinished} out of time")),
            ("Mean damage", format!("{:.1}", self.mean_damage())),
            ("Mean deaths", format!("{:.2}", self.mean_deaths())),
            ("Median win", self.median_winning_seconds().map_or("none".into(), |seconds| format!("{seconds:.1} s"))),
        ]
    }

    /// A run that was not won beats one that was; then the most damage; then the quickest death or the slowest win.
    pub fn hardest(&self) -> Option<&Attempt> {
        self.attempts.iter().rev().max_by_key(|Attempt { route, .. }| {
            let ticks = i64::from(route.end.0);
            (route.result() != Outcome::Won, route.damage, if route.result() == Outcome::Lost { -ticks } else { ticks })
        })
    }

    /// The squares of ground on which the bot was hurt, and what happened on each.
    pub fn heat(&self) -> Vec<Heat> {
        let mut squares = BTreeMap::new();
        for route in self.attempts.iter().map(|attempt| &attempt.route) {
            for &(at, damage) in &route.hurts {
                Heat::around(at, &mut squares).damage += u32::from(damage);
            }
            for &at in &route.deaths {
                Heat::around(at, &mut squares).deaths += 1;
            }
        }
        squares.into_values().collect()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Heat {
    pub square: Rect,
    pub damage: u32,
    pub deaths: u32,
}

impl Heat {
    fn around(at: Point, squares: &mut BTreeMap<Point, Self>) -> &mut Self {
        let corner = |length: Length| HEAT_CELL * length.0.div_euclid(HEAT_CELL.0);
        let min = Point::new(corner(at.x), corner(at.y));
        let square = Rect { min, max: min + Point::new(HEAT_CELL, HEAT_CELL) };
        squares.entry(min).or_insert(Self { square, damage: 0, deaths: 0 })
    }
}
