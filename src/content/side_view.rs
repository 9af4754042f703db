//! The parts of a game that is seen from the side, with gravity.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::geom::{Pace, Pixel, Speed, Ticks};

/// Every part refuses a field that it does not know, so that a misspelling is not silently without effect.
macro_rules! parts {
    ($($part:item)*) => {$(
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        #[serde(deny_unknown_fields)]
        $part
    )*};
}

parts! {
    pub struct SideView {
        /// Added to the downward speed on each tick.
        pub gravity: Pace,
        pub fall_speed: Pace,
        pub lives: std::num::NonZeroU8,
        pub respawn_ticks: Ticks,
        pub wake_range: u16,
        pub hud: Hud,
        /// Shows a map that fills in.
        #[serde(default)]
        pub map: bool,
        pub endless: Option<Endless>,
    }

    /// The player is carried to the right for ever, through chunks that follow the level.
    pub struct Endless {
        pub chunks: Vec<String>,
        /// Empty ground before each chunk.
        pub gap: u16,
        pub top_speed: Pace,
        pub speed_gain_a_second: Pace,
        pub pixels_a_point: std::num::NonZeroU16,
        /// What the files of `chunks` hold. It is filled in on loading, so that a recording needs no files.
        #[serde(default)]
        pub pieces: Vec<Piece>,
    }

    pub struct Piece {
        pub width: std::num::NonZeroU16,
        pub rows: Vec<PieceRow>,
    }

    pub struct PieceRow {
        pub kind: String,
        pub at: Pixel,
        pub path: [i16; 2],
        pub speed: Option<Speed>,
    }

    pub struct Fly {
        pub thrust: Pace,
        pub rise_speed: Pace,
    }

    /// The pictures that stand for each figure.
    pub struct Hud {
        pub health: String,
        pub lives: String,
        pub score: String,
    }

    /// A picture over the background that moves by a percentage of the camera's movement.
    pub struct Layer {
        pub picture: String,
        pub percent: u8,
    }

    pub struct Run {
        pub acceleration: Pace,
        pub braking: Pace,
        pub air_acceleration: Pace,
    }

    pub struct Jump {
        pub speed: Pace,
        /// Letting go of the key slows a rising jump to this.
        pub cut_speed: Pace,
        pub stomp_speed: Pace,
        /// How long after running off an edge a jump still works.
        pub grace_ticks: Ticks,
        /// How long before landing a press still counts.
        pub buffer_ticks: Ticks,
        /// The item that gives a second jump in the air.
        pub again_with: Option<String>,
    }

    /// What the attack key does once a power-up has been taken.
    pub struct Throw {
        pub shot: String,
        pub cooldown_ticks: Ticks,
        /// An item that does in place of a power-up.
        pub needs: Option<String>,
    }

    /// Flies straight, until it hits someone or something solid, or its ticks run out.
    pub struct Shot {
        pub speed: Pace,
        pub damage: u16,
        pub ticks: Ticks,
    }

    /// The usual speed of something that walks, or that goes along a path and back.
    pub struct Gait {
        pub speed: Speed,
    }

    pub struct Chase {
        pub speed: Speed,
        pub range: u16,
    }

    /// A charge and a volley in turn, each after a rest and a warning.
    pub struct Patterns {
        pub rest_ticks: Ticks,
        pub warning_ticks: Ticks,
        pub charge: Charge,
        pub volley: Volley,
    }

    pub struct Charge {
        pub speed: Speed,
        pub ticks: Ticks,
    }

    pub struct Volley {
        pub shot: String,
        pub count: u8,
        /// The first shot is aimed at the player, and each other one this many pixels above the last.
        pub spread: u16,
    }

    pub struct Animation {
        pub frame_ticks: std::num::NonZeroU16,
        /// A pose with no frames shows the kind's `picture`.
        pub poses: BTreeMap<Pose, Vec<String>>,
        #[serde(default)]
        pub powered: BTreeMap<Pose, Vec<String>>,
    }

    /// What happens to a player who overlaps it. What is collected, heals or powers up then vanishes.
    #[derive(Default)]
    #[serde(default)]
    pub struct Touch {
        pub hurt: u16,
        pub collect: u16,
        pub heal: u16,
        pub power_up: bool,
        pub bounce: Option<Pace>,
        pub checkpoint: bool,
        /// Heals, and is where the game goes on from after a loss or a restart.
        pub save: bool,
    }
}

/// Checksums use these numbers, so a new pose goes at the end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pose {
    #[default]
    Idle,
    Run,
    Jump,
    Fall,
    BeforeCharge,
    Charge,
    BeforeVolley,
    /// The checkpoint that was touched last.
    Lit,
}

impl Pose {
    pub fn name(self) -> &'static str {
        ["idle", "run", "jump", "fall", "before charge", "charge", "before volley", "lit"][self as usize]
    }
}
