//! The pictures that a kind goes through, by what it is doing.

use std::collections::BTreeMap;
use std::num::NonZeroU16;

use serde::{Deserialize, Serialize};
use strum::{EnumIter, IntoStaticStr};

use crate::geom::{Direction, Tick, Ticks};

type Frames = BTreeMap<Pose, Vec<String>>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Animation {
    frame_ticks: NonZeroU16,
    /// These face right. A pose with no frames shows the kind's `picture`.
    poses: Frames,
    /// For a player with a power-up.
    #[serde(default)]
    powered: Frames,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    up: Frames,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    down: Frames,
}

impl Animation {
    pub fn frame_ticks(&self) -> Ticks {
        Ticks(self.frame_ticks.get().into())
    }

    /// How many frames a pose goes through before it repeats.
    pub fn beats_of(&self, pose: Pose) -> u32 {
        self.poses.get(&pose).map_or(0, Vec::len) as u32
    }

    pub fn has(&self, pose: Pose) -> bool {
        self.beats_of(pose) > 0
    }

    pub fn frame(&self, pose: Pose, facing: Direction, is_powered: bool, now: Tick) -> Option<&str> {
        let special = match facing {
            Direction::Up if self.up.contains_key(&pose) => &self.up,
            Direction::Down if self.down.contains_key(&pose) => &self.down,
            _ if is_powered => &self.powered,
            _ => &self.poses,
        };
        let frames = special.get(&pose).or(self.poses.get(&pose))?;
        let beat = now.0 / u32::from(self.frame_ticks.get());
        frames.get(beat as usize % frames.len().max(1)).map(String::as_str)
    }

    pub(super) fn picture_names(&self) -> impl Iterator<Item = &str> {
        let tables = [&self.poses, &self.powered, &self.up, &self.down];
        tables.into_iter().flat_map(Frames::values).flatten().map(String::as_str)
    }

    pub(super) fn has_a_pose_of_version_2(&self) -> bool {
        self.poses.keys().chain(self.powered.keys()).any(|&pose| pose > Pose::Lit)
    }

    pub(super) fn faces_up_or_down(&self) -> bool {
        !self.up.is_empty() || !self.down.is_empty()
    }
}

/// Checksums use these numbers, so a new pose goes at the end.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, IntoStaticStr, EnumIter,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Pose {
    #[default]
    Idle,
    Run,
    Jump,
    Fall,
    BeforeCharge,
    Charge,
    BeforeVolley,
    /// The checkpoint that was touched last, or a switch that is on.
    Lit,
    BeforeRing,
    BeforeWave,
    BeforeRain,
    Dazed,

    // No world has these. The scene shows them in place of the others.
    Glide,
    Fidget,
    Hurt,
    Throw,
    Won,
}

impl Pose {
    /// Those that a kind with `patterns` goes through. The first is its rest.
    pub const OF_A_BOSS: [Self; 8] = [
        Self::Idle,
        Self::BeforeCharge,
        Self::Charge,
        Self::BeforeVolley,
        Self::BeforeRing,
        Self::BeforeWave,
        Self::BeforeRain,
        Self::Dazed,
    ];

    /// As `game.toml` spells it.
    pub fn name(self) -> &'static str {
        self.into()
    }
}
