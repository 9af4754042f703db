//! A level: what a file means, with its spelling left behind.

use super::sheet::{Entry, Type};
use super::{Game, KindId, Name, Pins, Properties, Props, Target};
use crate::geom::{Length, Pixel, Point, Rect};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Level {
    /// In file order.
    pub entities: Vec<Placement>,
    pub props: Props,
    pub properties: Properties,
    pub top_left: Pixel,
    pub bottom_right: Pixel,
    /// Where a `Gate` row puts the gate.
    pub gate: Option<Pixel>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    pub kind: KindId,
    pub at: Pixel,
    pub pins: Pins,
    /// From 1.
    pub line: u32,
}

impl Placement {
    pub fn entry(&self) -> Entry {
        Entry { what: Type::Kind(self.kind), at: self.at, pins: self.pins }
    }

    pub fn rect(&self, game: &Game) -> Rect {
        Rect::new(self.at.point(), game[self.kind].size)
    }
}

/// A row that marks a place and is no entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Marker {
    Gate,
    TopLeft,
    BottomRight,
}

impl Marker {
    pub const ALL: [Self; 3] = [Self::Gate, Self::TopLeft, Self::BottomRight];

    pub fn name(self) -> &'static str {
        match self {
            Self::Gate => "Gate",
            Self::TopLeft => "TopLeft",
            Self::BottomRight => "BottomRight",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Kill every boss.
    Bosses,
    /// Go on to another level, which one of its exits leads to.
    Exit,
    /// There is no winning.
    Endless,
    /// Bring a player's position into this rectangle, edges included.
    Gate(Rect),
}

impl Level {
    pub fn empty(game: &Game) -> Self {
        Self {
            entities: Vec::new(),
            props: Props::default(),
            properties: Properties::default(),
            top_left: game.bounds.top_left,
            bottom_right: game.bounds.bottom_right,
            gate: None,
        }
    }

    /// The limits of a mover's position.
    pub fn bounds(&self) -> Rect {
        Rect { min: self.top_left.point(), max: self.bottom_right.point() }
    }

    pub fn exceeds_view(&self, game: &Game) -> bool {
        let view = game.view_size();
        self.top_left.x < 0 || self.top_left.y < 0 || self.bottom_right.x > view.x || self.bottom_right.y > view.y
    }

    /// All that a player can come to see: the first screen, and whatever of the bounds lies beyond it.
    pub fn area(&self, game: &Game) -> Rect {
        let view = Rect { min: Point::default(), max: game.view_size().point() };
        if self.exceeds_view(game) { view.union(self.bounds().covered_by(game.player().size)) } else { view }
    }

    /// What the camera can show. Along an axis on which the bounds fit the view, that is just the view.
    pub fn seen_area(&self, game: &Game) -> Rect {
        let bounds = self.bounds();
        let view = game.view_size().point();
        let mut seen = self.area(game);
        if bounds.min.x >= Length::ZERO && bounds.max.x <= view.x {
            seen.max.x = view.x;
        }
        if bounds.min.y >= Length::ZERO && bounds.max.y <= view.y {
            seen.max.y = view.y;
        }
        seen
    }

    /// The ground that the player's box covers while it is in the gate.
    pub fn gate_area(&self, game: &Game) -> Rect {
        Rect::new(self.marker(Marker::Gate, game).point(), game.gate.reach).covered_by(game.player().size)
    }

    pub fn goal(&self, game: &Game) -> Goal {
        if game.endless().is_some() {
            return Goal::Endless;
        }
        if self.entities.iter().any(|entity| game[entity.kind].boss) {
            return Goal::Bosses;
        }
        let leads_out = |entity: &Placement| game[entity.kind].exit && entity.pins.to.and_then(Target::level).is_some();
        if self.gate.is_none() && self.entities.iter().any(leads_out) {
            return Goal::Exit;
        }
        Goal::Gate(match self.gate {
            Some(at) => Rect::new(at.point(), game.gate.reach),
            None => Rect { min: game.gate.at.point(), max: Pixel::new(Pixel::LIMIT, Pixel::LIMIT).point() },
        })
    }

    pub fn marker(&self, marker: Marker, game: &Game) -> Pixel {
        match marker {
            Marker::Gate => self.gate.unwrap_or(game.gate.at),
            Marker::TopLeft => self.top_left,
            Marker::BottomRight => self.bottom_right,
        }
    }

    pub fn set_marker(&mut self, marker: Marker, at: Pixel) {
        match marker {
            Marker::Gate => self.gate = Some(at),
            Marker::TopLeft => self.top_left = at,
            Marker::BottomRight => self.bottom_right = at,
        }
    }

    /// The first place or exit of that name.
    pub fn destination(&self, name: Name, game: &Game) -> Option<&Placement> {
        self.entities.iter().find(|entity| entity.pins.name == Some(name) && game[entity.kind].is_destination())
    }

    /// The index of the entity on a line of the file.
    pub fn index_on_line(&self, line: u32) -> Option<usize> {
        self.entities.binary_search_by_key(&line, |entity| entity.line).ok()
    }
}
