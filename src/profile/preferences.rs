//! What a player can set: language, looks, sound and help.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::scene::{Colour, Dimensions};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// A tag such as `zh-CN`, or `None` for the system's language.
    pub language: Option<String>,
    pub theme: Theme,
    #[serde(skip_serializing_if = "Dimensions::is_flat")]
    pub view: Dimensions,
    /// Round the game's view.
    pub background: Rgb,
    pub ui_scale: Percent,
    pub reduce_motion: bool,
    pub effects_volume: Percent,
    pub music_volume: Percent,
    pub is_muted: bool,
    pub game_speed: Percent,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub races_best_run: bool,
}

impl Default for Preferences {
    fn default() -> Self {
        Self {
            language: None,
            theme: Theme::Dark,
            view: Dimensions::Two,
            background: Self::BACKGROUNDS[0],
            ui_scale: Percent::WHOLE,
            reduce_motion: false,
            effects_volume: Percent(80),
            music_volume: Percent(60),
            is_muted: false,
            game_speed: Percent::WHOLE,
            races_best_run: false,
        }
    }
}

impl Preferences {
    pub const UI_SCALES: &[Percent] =
        &[Percent(75), Percent(90), Percent(100), Percent(110), Percent(125), Percent(150), Percent(200)];
    pub const GAME_SPEEDS: &[Percent] = &[
        Percent(25),
        Percent(50),
        Percent(60),
        Percent(70),
        Percent(80),
        Percent(90),
        Percent(100),
        Percent(125),
        Percent(150),
    ];
    pub const BACKGROUNDS: &[Rgb] = &[
        Rgb::of(Colour::NIGHT),
        Rgb([0, 0, 0]),
        Rgb([44, 30, 74]),
        Rgb([20, 42, 66]),
        Rgb([22, 52, 42]),
        Rgb([70, 26, 36]),
        Rgb([96, 96, 104]),
        Rgb([236, 232, 244]),
    ];

    /// A file can hold any number, and a menu must stay usable.
    pub(super) fn keep_within_limits(&mut self) {
        let within = |value: Percent, choices: &[Percent]| value.clamp(choices[0], choices[choices.len() - 1]);
        self.ui_scale = within(self.ui_scale, Self::UI_SCALES);
        self.game_speed = within(self.game_speed, Self::GAME_SPEEDS);
        self.effects_volume = self.effects_volume.min(Percent::WHOLE);
        self.music_volume = self.music_volume.min(Percent::WHOLE);
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Theme {
    Dark,
    Light,
    System,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Percent(pub u16);

impl Percent {
    pub const WHOLE: Self = Self(100);

    pub fn factor(self) -> f32 {
        f32::from(self.0) / 100.0
    }
}

impl fmt::Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}%", self.0)
    }
}

/// Written as `#1A2B3C`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    const fn of(Colour([red, green, blue, _]): Colour) -> Self {
        Self([red, green, blue])
    }
}

impl fmt::Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02X}{green:02X}{blue:02X}")
    }
}

impl FromStr for Rgb {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let digits = text.trim().trim_start_matches('#');
        let is_hex = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        if !is_hex {
            return Err(());
        }
        let [_, rgb @ ..] = u32::from_str_radix(digits, 16).map_err(|_| ())?.to_be_bytes();
        Ok(Self(rgb))
    }
}
