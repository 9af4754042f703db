//! Aligning, distributing and flipping.

use std::collections::BTreeMap;

use super::{Document, Edit};
use crate::content::sheet::{Entry, Type};
use crate::content::{Flip, Game, Moves, PinKey, Pins, Waypoints};
use crate::geom::{Direction, Pixel};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrangement {
    Left,
    Centre,
    Right,
    Top,
    Middle,
    Bottom,
    /// Equal gaps between the leftmost and the rightmost, which stay.
    SpreadAcross,
    SpreadDown,
    /// A mirror image in the same space, in which what was pinned to go left goes right.
    FlipAcross,
    FlipDown,
}

impl Arrangement {
    pub const ALL: [Self; 10] = [
        Self::Left,
        Self::Centre,
        Self::Right,
        Self::Top,
        Self::Middle,
        Self::Bottom,
        Self::SpreadAcross,
        Self::SpreadDown,
        Self::FlipAcross,
        Self::FlipDown,
    ];

    /// With fewer entities than this there is nothing to arrange.
    pub fn least(self) -> usize {
        match self {
            Self::FlipAcross | Self::FlipDown => 1,
            Self::SpreadAcross | Self::SpreadDown => 3,
            _ => 2,
        }
    }

    fn verb(self) -> &'static str {
        match self {
            Self::FlipAcross | Self::FlipDown => "Flip",
            Self::SpreadAcross | Self::SpreadDown => "Distribute",
            _ => "Align",
        }
    }

    pub(super) fn applied_to(self, entry: &Entry, game: &Game) -> Pins {
        let mut pins = entry.pins;
        if !self.is_flip() {
            return pins;
        }
        let turned = |way: Direction| if way.is_sideways() == self.is_across() { way.reversed() } else { way };
        let mirrored = |at: Pixel| if self.is_across() { Pixel::new(-at.x, at.y) } else { Pixel::new(at.x, -at.y) };
        pins.moves = pins.moves.map(|Moves(way)| Moves(way.map(turned)));
        pins.faces = pins.faces.map(turned);
        let far_end = if self.is_across() { &mut pins.dx } else { &mut pins.dy };
        *far_end = far_end.map(i16::saturating_neg);
        pins.via = Waypoints::of(&pins.waypoints().into_iter().map(mirrored).collect::<Vec<Pixel>>());
        if entry.what.pin_keys(game).contains(PinKey::Flip) {
            pins.flip = if self.is_across() { Flip::Across } else { Flip::Down }.after(pins.flip);
        }
        pins
    }

    pub fn is_flip(self) -> bool {
        matches!(self, Self::FlipAcross | Self::FlipDown)
    }

    pub(super) fn is_across(self) -> bool {
        matches!(self, Self::Left | Self::Centre | Self::Right | Self::SpreadAcross | Self::FlipAcross)
    }
}

/// One entity along one axis.
struct Span {
    row: usize,
    start: i64,
    length: i64,
}

impl Document {
    pub fn arrange(&self, arrangement: Arrangement) -> Edit {
        let spans = self.selected().filter_map(|(row, entry)| {
            let Type::Kind(kind) = entry.what else { return None };
            let size = self.game()[kind].size;
            let (start, length) =
                if arrangement.is_across() { (entry.at.x, size.width) } else { (entry.at.y, size.height) };
            Some(Span { row, start: start.into(), length: length.into() })
        });
        let starts = new_starts(spans.collect(), arrangement);
        self.change_selected(arrangement.verb(), |row, entry| {
            if let Some(&start) = starts.get(&row) {
                let start = start as i32;
                entry.pins = arrangement.applied_to(entry, self.game());
                entry.at = if arrangement.is_across() {
                    Pixel { x: start, ..entry.at }
                } else {
                    Pixel { y: start, ..entry.at }
                };
            }
        })
    }
}

fn new_starts(mut spans: Vec<Span>, arrangement: Arrangement) -> BTreeMap<usize, i64> {
    if spans.len() < arrangement.least() {
        return BTreeMap::new();
    }
    spans.sort_by_key(|span| span.start);
    let first = spans[0].start;
    let gaps = spans.len() as i64 - 1;
    let end = spans.iter().map(|span| span.start + span.length).max().unwrap_or(first);
    let last = &spans[spans.len() - 1];
    let slack = last.start + last.length - first - spans.iter().map(|span| span.length).sum::<i64>();
    let mut filled = 0;
    let starts = (0..).zip(&spans).map(|(rank, span)| {
        let start = match arrangement {
            Arrangement::Left | Arrangement::Top => first,
            Arrangement::Centre | Arrangement::Middle => (first + end - span.length).div_euclid(2),
            Arrangement::Right | Arrangement::Bottom => end - span.length,
            Arrangement::SpreadAcross | Arrangement::SpreadDown => first + filled + slack * rank / gaps,
            Arrangement::FlipAcross | Arrangement::FlipDown => first + end - span.start - span.length,
        };
        filled += span.length;
        (span.row, start)
    });
    starts.collect()
}
