//! The `key=value` cells with which a level fixes what would otherwise be rolled, and links its rows.

use std::fmt;

use strum::IntoStaticStr;

use super::{Name, Target};
use crate::geom::{Direction, Speed};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pins {
    pub moves: Option<Moves>,
    pub speed: Option<Speed>,
    pub faces: Option<Direction>,
    /// From the start of a path to its far end.
    pub dx: Option<i16>,
    pub dy: Option<i16>,
    pub name: Option<Name>,
    pub to: Option<Target>,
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
        }
    }

    pub fn iter(self) -> impl Iterator<Item = Pin> {
        PinKey::ALL.into_iter().filter_map(move |key| self.get(key))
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum PinKey {
    Moves,
    Speed,
    Faces,
    Dx,
    Dy,
    Name,
    To,
}

impl PinKey {
    /// In the order in which a row is written.
    pub const ALL: [Self; 7] = [Self::Moves, Self::Dx, Self::Dy, Self::Speed, Self::Faces, Self::Name, Self::To];

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The key of a cell such as `Speed = 0.5`, and the text of its value.
    pub(super) fn of_cell(cell: &str) -> Option<(Self, &str)> {
        let (name, value) = cell.split_once('=')?;
        let key = Self::ALL.into_iter().find(|key| key.name().eq_ignore_ascii_case(name.trim()))?;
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
        }
    }
}

impl fmt::Display for Pin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.key().name(), self.value())
    }
}
