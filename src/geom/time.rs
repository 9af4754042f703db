//! Moments and durations, counted in ticks.

use std::fmt;
use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

pub const TICKS_PER_SECOND: u32 = 60;

/// The moment after so many ticks of a level have run. Tick 0 is its start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Tick(pub u32);

impl Tick {
    pub const START: Self = Self(0);
    /// One run of a level lasts a week at most, which bounds the work that a script or recording can ask for.
    pub const LAST: Self = Self(7 * 24 * 60 * 60 * TICKS_PER_SECOND);

    pub fn next(self) -> Self {
        self + Ticks(1)
    }

    pub fn previous(self) -> Self {
        self - Ticks(1)
    }

    /// Zero once `later` has passed.
    pub fn until(self, later: Self) -> Ticks {
        Ticks(later.0.saturating_sub(self.0))
    }

    pub fn seconds(self) -> f64 {
        Ticks(self.0).seconds()
    }

    /// Minutes, seconds and hundredths, which tell any two ticks apart.
    pub fn clock(self) -> String {
        let hundredths = (self.seconds() * 100.0).round() as u64;
        format!("{}:{:02}.{:02}", hundredths / 6000, hundredths / 100 % 60, hundredths % 100)
    }
}

impl fmt::Display for Tick {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Ticks(pub u32);

impl Ticks {
    /// Whole minutes and seconds, rounded down, as in `1:05`.
    pub fn clock(self) -> String {
        let seconds = self.0 / TICKS_PER_SECOND;
        format!("{}:{:02}", seconds / 60, seconds % 60)
    }

    /// With hundredths, if it is not a whole number of seconds.
    pub fn exact_clock(self) -> String {
        if self.0.is_multiple_of(TICKS_PER_SECOND) { self.clock() } else { (Tick::START + self).clock() }
    }

    pub fn seconds(self) -> f64 {
        f64::from(self.0) / f64::from(TICKS_PER_SECOND)
    }
}

impl Add<Ticks> for Tick {
    type Output = Self;
    fn add(self, duration: Ticks) -> Self {
        Self(self.0.saturating_add(duration.0))
    }
}

impl Sub<Ticks> for Tick {
    type Output = Self;
    fn sub(self, duration: Ticks) -> Self {
        Self(self.0.saturating_sub(duration.0))
    }
}
