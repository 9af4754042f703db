//! Aligning and distributing.

use std::collections::BTreeMap;

use super::{Document, Edit};
use crate::content::sheet::Type;
use crate::geom::Pixel;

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
}

impl Arrangement {
    pub const ALL: [Self; 8] = [
        Self::Left,
        Self::Centre,
        Self::Right,
        Self::Top,
        Self::Middle,
        Self::Bottom,
        Self::SpreadAcross,
        Self::SpreadDown,
    ];

    /// With fewer entities than this there is nothing to arrange.
    pub fn least(self) -> usize {
        if matches!(self, Self::SpreadAcross | Self::SpreadDown) { 3 } else { 2 }
    }

    fn is_across(self) -> bool {
        matches!(self, Self::Left | Self::Centre | Self::Right | Self::SpreadAcross)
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
        let verb = if arrangement.least() == 2 { "Align" } else { "Distribute" };
        self.change_selected(verb, |row, entry| {
            if let Some(&start) = starts.get(&row) {
                let start = start as i32;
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
    let (first, gaps) = (spans[0].start, spans.len() as i64 - 1);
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
        };
        filled += span.length;
        (span.row, start)
    });
    starts.collect()
}
