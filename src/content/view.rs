//! How a game is seen, and the numbers of its world. Both views have the same fields for what they share.

use std::num::{NonZeroU8, NonZeroU16};

use serde::{Deserialize, Serialize};

use super::{Flip, Game, Pins, Waypoints};
use crate::geom::{Direction, Factor, Length, Pace, Pixel, Speed, Ticks, VIEW};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SideView {
    /// Added to the downward speed on each tick.
    pub gravity: Pace,
    pub fall_speed: Pace,
    pub lives: NonZeroU8,
    pub respawn_ticks: Ticks,
    pub wake_range: u16,
    pub hud: Hud,
    /// Shows a map that fills in.
    #[serde(default)]
    pub map: bool,
    pub endless: Option<Endless>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TopView {
    /// Two arrows at once walk between them.
    pub diagonal: bool,
    /// Everyone can face, strike and throw up and down too.
    pub four_facings: bool,
    pub lives: NonZeroU8,
    pub respawn_ticks: Ticks,
    pub wake_range: u16,
    pub hud: Hud,
    pub map: bool,
}

/// For a game that has neither table.
static USUAL_TOP_VIEW: TopView = TopView {
    diagonal: false,
    four_facings: false,
    lives: NonZeroU8::MIN,
    respawn_ticks: Ticks(50),
    wake_range: 640,
    hud: Hud { health: None, lives: None, score: None },
    map: false,
};

impl Default for TopView {
    fn default() -> Self {
        USUAL_TOP_VIEW.clone()
    }
}

/// The pictures that stand for each figure. With none for health, that is shown as a percentage.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hud {
    pub health: Option<String>,
    pub lives: Option<String>,
    pub score: Option<String>,
}

/// The player is carried to the right for ever, through chunks that follow the level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Endless {
    pub chunks: Vec<String>,
    /// Empty ground before each chunk.
    pub gap: u16,
    pub top_speed: Pace,
    pub speed_gain_a_second: Pace,
    pub pixels_a_point: NonZeroU16,
    /// Touching the floor costs a life.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub deadly_floor: bool,
    /// After each so many pixels, the scenery is that of the game's next setting.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pixels_a_setting: Option<NonZeroU16>,
    /// What the files of `chunks` hold. It is filled in on loading, so that a recording needs no files.
    #[serde(default)]
    pub pieces: Vec<Piece>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Piece {
    pub width: NonZeroU16,
    pub rows: Vec<PieceRow>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub props: Vec<PieceRow>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PieceRow {
    pub kind: String,
    pub at: Pixel,
    path: [i16; 2],
    speed: Option<Speed>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    faces: Option<Direction>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    via: Option<Waypoints>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pause: Option<u16>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    phase: Option<u8>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    range: Option<NonZeroU16>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    frame: Option<u16>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    flip: Option<Flip>,
}

impl PieceRow {
    pub(super) fn new(kind: String, at: Pixel, pins: Pins) -> Self {
        let Pins { speed, faces, via, pause, phase, range, frame, flip, .. } = pins;
        let path = [pins.dx, pins.dy].map(Option::unwrap_or_default);
        Self { kind, at, path, speed, faces, via, pause, phase, range, frame, flip }
    }

    pub fn pins(&self) -> Pins {
        let Self { path: [dx, dy], speed, faces, via, pause, phase, range, frame, flip, .. } = *self;
        Pins { dx: Some(dx), dy: Some(dy), speed, faces, via, pause, phase, range, frame, flip, ..Pins::default() }
    }
}

/// A picture over the background that moves by a percentage of the camera's movement.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Parallax {
    pub picture: String,
    pub percent: u8,
}

#[derive(Clone, Copy)]
pub enum View<'a> {
    Above(&'a TopView),
    Side(&'a SideView),
}

impl Game {
    pub fn view(&self) -> View<'_> {
        match &self.side_view {
            Some(view) => View::Side(view),
            None => View::Above(self.top_view.as_ref().unwrap_or(&USUAL_TOP_VIEW)),
        }
    }

    /// The width and height of what a player sees.
    pub fn view_size(&self) -> Pixel {
        self.view_size.map_or(VIEW, |size| Pixel::new(size.width, size.height))
    }

    /// The bottom right corner of a new level. A side view that has been widened keeps its `bounds` for the levels that
    /// rely on them, and a new one fills it.
    pub fn corner_of_one_screen(&self) -> Pixel {
        let mut corner = self.bounds.bottom_right;
        let to_the_edge = self.bounds.top_left.x + self.view_size().x - self.player().size.width;
        if self.leaves_wings(to_the_edge - corner.x) {
            corner.x = to_the_edge;
        }
        corner
    }

    /// Whether a level that is so many pixels narrower than the view is shown in its middle, with dark wings.
    pub fn leaves_wings(&self, spare: i32) -> bool {
        self.is_seen_from_the_side() && self.endless().is_none() && spare > self.view_size().x / 10
    }

    /// A length that suits the usual view, as it suits this game's.
    pub fn in_proportion(&self, usual: Length) -> Length {
        self.view_size.map_or(usual, |size| usual * size.height.into() / VIEW.y.into())
    }

    pub fn is_seen_from_the_side(&self) -> bool {
        self.side_view.is_some()
    }

    /// Whether it has a `[side_view]` or a `[top_view]`.
    pub fn describes_its_view(&self) -> bool {
        self.side_view.is_some() || self.top_view.is_some()
    }

    pub fn endless(&self) -> Option<&Endless> {
        self.side_view.as_ref()?.endless.as_ref()
    }

    /// Whether its enemies can be sped up and slowed down.
    pub fn has_timescale(&self) -> bool {
        !self.is_seen_from_the_side() && self.timescale_factors != [Factor::ONE; 7]
    }

    pub fn has_four_facings(&self) -> bool {
        self.top_view.as_ref().is_some_and(|view| view.four_facings)
    }

    pub fn walks_diagonally(&self) -> bool {
        self.top_view.as_ref().is_some_and(|view| view.diagonal)
    }

    pub fn lives(&self) -> u8 {
        match self.view() {
            View::Above(view) => view.lives.get(),
            View::Side(view) => view.lives.get(),
        }
    }

    pub fn respawn_ticks(&self) -> Ticks {
        match self.view() {
            View::Above(view) => view.respawn_ticks,
            View::Side(view) => view.respawn_ticks,
        }
    }

    /// An enemy that is further than this to the left or right of the players waits.
    pub fn wake_range(&self) -> Length {
        match self.view() {
            View::Above(view) => Length::pixels(view.wake_range.into()),
            View::Side(view) => Length::pixels(view.wake_range.into()),
        }
    }

    pub fn hud(&self) -> &Hud {
        match self.view() {
            View::Above(view) => &view.hud,
            View::Side(view) => &view.hud,
        }
    }

    pub fn has_map(&self) -> bool {
        match self.view() {
            View::Above(view) => view.map,
            View::Side(view) => view.map,
        }
    }
}
