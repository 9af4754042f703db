//! The parts that make a fight of an enemy: its attacks, their order, and its defences.

use serde::{Deserialize, Serialize};
use strum::{EnumIter, IntoStaticStr};

use super::{Kind, Pose};
use crate::geom::{Speed, Ticks};

/// A charge and a volley in turn, each after a rest and a warning.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Patterns {
    pub rest_ticks: Ticks,
    pub warning_ticks: Ticks,
    pub charge: Charge,
    pub volley: Volley,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Charge {
    pub speed: Speed,
    pub ticks: Ticks,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Volley {
    pub shot: String,
    pub count: u8,
    /// The first shot is aimed at the player, and each other one this many pixels above the last.
    pub spread: u16,
}

/// An attack that needs to know only what it shoots.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Burst {
    pub shot: String,
}

/// Shots that come down on and beside the player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rain {
    pub shot: String,
    pub count: u8,
    /// Between two of them.
    pub spread: u16,
    /// Above the one who calls them down.
    pub height: u16,
}

/// How an enemy with `patterns` fights once its health has come down to `health`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Phase {
    pub health: u16,
    pub rest_ticks: Ticks,
    pub attacks: Vec<Assault>,
}

impl Phase {
    /// Of phases, and of attacks in one.
    pub const MOST: usize = 16;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumIter, IntoStaticStr)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Assault {
    Charge,
    Volley,
    Ring,
    Wave,
    Rain,
}

impl Assault {
    /// As `game.toml` spells it.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The pose that says that it is coming.
    pub fn warning(self) -> Pose {
        match self {
            Self::Charge => Pose::BeforeCharge,
            Self::Volley => Pose::BeforeVolley,
            Self::Ring => Pose::BeforeRing,
            Self::Wave => Pose::BeforeWave,
            Self::Rain => Pose::BeforeRain,
        }
    }
}

/// Nothing hurts it, except while it is dazed after a charge.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Armour {
    pub dazed_ticks: Ticks,
    /// Not even then does a shot hurt it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub stops_shots: bool,
}

/// Stands, and shoots at a player whom it can see.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shoots {
    pub shot: String,
    pub range: u16,
    pub rest_ticks: Ticks,
    pub warning_ticks: Ticks,
}

impl Kind {
    pub fn can_make(&self, assault: Assault) -> bool {
        match assault {
            Assault::Charge | Assault::Volley => self.patterns.is_some(),
            Assault::Ring => self.ring.is_some(),
            Assault::Wave => self.wave.is_some(),
            Assault::Rain => self.rain.is_some(),
        }
    }

    /// The last to have begun, for one with so much health.
    pub fn phase_at(&self, health: u16) -> Option<&Phase> {
        self.phases.iter().filter(|phase| health <= phase.health).min_by_key(|phase| phase.health)
    }

    /// Each kind that it shoots at players, with the field that names it.
    pub fn shots(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let shots = [
            self.patterns.as_ref().map(|patterns| ("patterns.volley.shot", &patterns.volley.shot)),
            self.ring.as_ref().map(|ring| ("ring.shot", &ring.shot)),
            self.wave.as_ref().map(|wave| ("wave.shot", &wave.shot)),
            self.rain.as_ref().map(|rain| ("rain.shot", &rain.shot)),
            self.shoots.as_ref().map(|shoots| ("shoots.shot", &shoots.shot)),
        ];
        shots.into_iter().flatten().map(|(path, name)| (path, name.as_str()))
    }
}
