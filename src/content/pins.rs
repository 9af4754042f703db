//! The `key=value` cells with which a level fixes what would otherwise be rolled, and links its rows.

use std::fmt;
use std::num::NonZeroU16;

use enumset::{EnumSet, EnumSetType};
use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

use super::{FURTHEST_ON_A_PATH, Lines, Name, SpriteSheet, Target, Waypoints};
use crate::geom::{Direction, Pixel, Speed};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pins {
    pub moves: Option<Moves>,
    pub speed: Option<Speed>,
    pub faces: Option<Direction>,
    /// From the start of a path to its far end.
    pub dx: Option<i16>,
    pub dy: Option<i16>,
    pub via: Option<Waypoints>,
    /// Ticks of rest at each end and waypoint.
    pub pause: Option<u16>,
    /// The percentage of its round trip that it has done at the start.
    pub phase: Option<u8>,
    pub range: Option<NonZeroU16>,
    pub say: Option<Lines>,
    pub name: Option<Name>,
    pub to: Option<Target>,
    /// Of the sheet that its kind's picture is from.
    pub frame: Option<u16>,
    pub flip: Option<Flip>,
}

impl Pins {
    pub fn get(self, key: PinKey) -> Option<Pin> {
        match key {
            PinKey::Moves => self.moves.map(Pin::Moves),
            PinKey::Speed => self.speed.map(Pin::Speed),
            PinKey::Faces => self.faces.map(Pin::Faces),
            PinKey::Dx => self.dx.map(Pin::Dx),
            PinKey::Dy => self.dy.map(Pin::Dy),
            PinKey::Name => self.name.map(Pin::Name),
            PinKey::To => self.to.map(Pin::To),
            PinKey::Via => self.via.map(Pin::Via),
            PinKey::Pause => self.pause.map(Pin::Pause),
            PinKey::Phase => self.phase.map(Pin::Phase),
            PinKey::Range => self.range.map(Pin::Range),
            PinKey::Say => self.say.map(Pin::Say),
            PinKey::Frame => self.frame.map(Pin::Frame),
            PinKey::Flip => self.flip.map(Pin::Flip),
        }
    }

    pub fn set(&mut self, pin: Pin) {
        match pin {
            Pin::Moves(moves) => self.moves = Some(moves),
            Pin::Speed(speed) => self.speed = Some(speed),
            Pin::Faces(faces) => self.faces = Some(faces),
            Pin::Dx(dx) => self.dx = Some(dx),
            Pin::Dy(dy) => self.dy = Some(dy),
            Pin::Name(name) => self.name = Some(name),
            Pin::To(target) => self.to = Some(target),
            Pin::Via(via) => self.via = Some(via),
            Pin::Pause(pause) => self.pause = Some(pause),
            Pin::Phase(phase) => self.phase = Some(phase),
            Pin::Range(range) => self.range = Some(range),
            Pin::Say(say) => self.say = Some(say),
            Pin::Frame(frame) => self.frame = Some(frame),
            Pin::Flip(flip) => self.flip = Some(flip),
        }
    }

    pub fn clear(&mut self, key: PinKey) {
        match key {
            PinKey::Moves => self.moves = None,
            PinKey::Speed => self.speed = None,
            PinKey::Faces => self.faces = None,
            PinKey::Dx => self.dx = None,
            PinKey::Dy => self.dy = None,
            PinKey::Name => self.name = None,
            PinKey::To => self.to = None,
            PinKey::Via => self.via = None,
            PinKey::Pause => self.pause = None,
            PinKey::Phase => self.phase = None,
            PinKey::Range => self.range = None,
            PinKey::Say => self.say = None,
            PinKey::Frame => self.frame = None,
            PinKey::Flip => self.flip = None,
        }
    }

    pub fn iter(self) -> impl Iterator<Item = Pin> {
        PinKeys::all().iter().filter_map(move |key| self.get(key))
    }

    /// From the row's position.
    pub fn far_end(self) -> Pixel {
        Pixel::new(self.dx.unwrap_or(0).into(), self.dy.unwrap_or(0).into())
    }

    /// As near to `offset` as a path may go.
    pub fn set_far_end(&mut self, offset: Pixel) {
        let pin = |pixels: i32| (pixels != 0).then_some(pixels.clamp(-FURTHEST_ON_A_PATH, FURTHEST_ON_A_PATH) as i16);
        self.dx = pin(offset.x);
        self.dy = pin(offset.y);
    }

    pub fn waypoints(self) -> Vec<Pixel> {
        self.via.into_iter().flat_map(Waypoints::points).collect()
    }
}

/// Which way an enemy sets off, if at all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moves(pub Option<Direction>);

impl Moves {
    pub const ALL: [Self; 5] = [
        Self(None),
        Self(Some(Direction::Left)),
        Self(Some(Direction::Right)),
        Self(Some(Direction::Up)),
        Self(Some(Direction::Down)),
    ];

    pub fn name(self) -> &'static str {
        self.0.map_or("none", Direction::name)
    }
}

/// How a row's picture is mirrored. Its box stays where it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Flip {
    Across,
    Down,
    Both,
}

impl Flip {
    pub const ALL: [Self; 3] = [Self::Across, Self::Down, Self::Both];

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// What comes of this after `earlier`. `None` if they undo each other.
    pub fn after(self, earlier: Option<Self>) -> Option<Self> {
        match earlier {
            None => Some(self),
            Some(earlier) if earlier == self => None,
            Some(earlier) => Self::ALL.into_iter().find(|&third| third != self && third != earlier),
        }
    }
}

/// In the order in which a row is written.
#[derive(Debug, EnumSetType, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum PinKey {
    Moves,
    Dx,
    Dy,
    Via,
    Speed,
    Pause,
    Phase,
    Faces,
    Range,
    Name,
    To,
    Say,
    Frame,
    Flip,
}

pub type PinKeys = EnumSet<PinKey>;

impl PinKey {
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The key of a cell such as `Speed = 0.5`, and the text of its value.
    pub(super) fn of_cell(cell: &str) -> Option<(Self, &str)> {
        let (name, value) = cell.split_once('=')?;
        let key = PinKeys::all().iter().find(|key| key.name().eq_ignore_ascii_case(name.trim()))?;
        Some((key, value.trim()))
    }

    /// `number` is `text` read as a number, if it is one. `facings` are the ways that the row's kind can face.
    pub fn with_value(self, text: &str, number: Option<f64>, facings: &[Direction]) -> Option<Pin> {
        let whole =
            number.filter(|number| number.fract() == 0.0 && number.abs() <= 30_000.0).map(|number| number as i16);
        let is_named = |name: &str| name.eq_ignore_ascii_case(text);
        match self {
            Self::Moves => Moves::ALL.into_iter().find(|moves| is_named(moves.name())).map(Pin::Moves),
            Self::Speed => Speed::try_from(number?).ok().map(Pin::Speed),
            Self::Faces => facings.iter().copied().find(|facing| is_named(facing.name())).map(Pin::Faces),
            Self::Dx => whole.map(Pin::Dx),
            Self::Dy => whole.map(Pin::Dy),
            Self::Name => Name::new(text).map(Pin::Name),
            Self::To => Target::new(text).map(Pin::To),
            Self::Via => Waypoints::new(text).map(Pin::Via),
            Self::Pause => u16::try_from(whole?).ok().map(Pin::Pause),
            Self::Phase => u8::try_from(whole?).ok().filter(|&percent| percent < 100).map(Pin::Phase),
            Self::Range => NonZeroU16::new(u16::try_from(whole?).ok()?).map(Pin::Range),
            Self::Say => Lines::new(text).map(Pin::Say),
            Self::Frame => u16::try_from(whole?)
                .ok()
                .filter(|&frame| usize::from(frame) < SpriteSheet::MOST_FRAMES)
                .map(Pin::Frame),
            Self::Flip => Flip::ALL.into_iter().find(|flip| is_named(flip.name())).map(Pin::Flip),
        }
    }

    pub fn allowed_values(self, facings: &[Direction]) -> &'static str {
        match self {
            Self::Moves => "none, left, right, up or down",
            Self::Speed => "a number above 0 and up to 10, with three decimals at most",
            Self::Faces if facings == Direction::SIDEWAYS => "left or right",
            Self::Faces => "left, right, up or down",
            Self::Name => "up to 40 letters, digits, `-` and `_`",
            Self::To => "a name such as `west`, a level's file such as `vault.csv`, or both as `vault.csv:west`",
            Self::Dx | Self::Dy => "whole pixels, from -30000 to 30000",
            Self::Via => "up to 32 points in whole pixels from the row's position, as in `96:0 96:-48`",
            Self::Pause => "whole ticks, from 0 to 30000",
            Self::Phase => "a whole percentage of the round trip, from 0 to 99",
            Self::Range => "whole pixels, from 1 to 30000",
            Self::Say => "up to 1,000 characters, with `|` between lines",
            Self::Frame => "the number of a frame of its sheet, from 0 to 4095",
            Self::Flip => "across, down or both",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pin {
    Moves(Moves),
    Speed(Speed),
    Faces(Direction),
    Dx(i16),
    Dy(i16),
    Name(Name),
    To(Target),
    Via(Waypoints),
    Pause(u16),
    Phase(u8),
    Range(NonZeroU16),
    Say(Lines),
    Frame(u16),
    Flip(Flip),
}

impl Pin {
    pub fn key(self) -> PinKey {
        match self {
            Self::Moves(_) => PinKey::Moves,
            Self::Speed(_) => PinKey::Speed,
            Self::Faces(_) => PinKey::Faces,
            Self::Dx(_) => PinKey::Dx,
            Self::Dy(_) => PinKey::Dy,
            Self::Name(_) => PinKey::Name,
            Self::To(_) => PinKey::To,
            Self::Via(_) => PinKey::Via,
            Self::Pause(_) => PinKey::Pause,
            Self::Phase(_) => PinKey::Phase,
            Self::Range(_) => PinKey::Range,
            Self::Say(_) => PinKey::Say,
            Self::Frame(_) => PinKey::Frame,
            Self::Flip(_) => PinKey::Flip,
        }
    }

    pub fn value(self) -> String {
        match self {
            Self::Moves(moves) => moves.name().into(),
            Self::Speed(speed) => speed.to_string(),
            Self::Faces(facing) => facing.name().into(),
            Self::Dx(pixels) | Self::Dy(pixels) => pixels.to_string(),
            Self::Name(name) => name.to_string(),
            Self::To(target) => target.to_string(),
            Self::Via(via) => via.to_string(),
            Self::Pause(pause) => pause.to_string(),
            Self::Phase(phase) => phase.to_string(),
            Self::Range(range) => range.to_string(),
            Self::Say(say) => say.to_string(),
            Self::Frame(frame) => frame.to_string(),
            Self::Flip(flip) => flip.name().into(),
        }
    }
}

impl fmt::Display for Pin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.key().name(), self.value())
    }
}
