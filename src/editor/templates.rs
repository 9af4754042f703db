//! What a new level starts as.

use crate::content::sheet::{Entry, Sheet, Type};
use crate::content::{Game, Marker};
use crate::geom::{Pixel, VIEW};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Template {
    Gate,
    Boss,
    /// Three screens by two, with the gate in the far corner.
    Scrolling,
}

impl Template {
    pub const ALL: [Self; 3] = [Self::Gate, Self::Boss, Self::Scrolling];

    /// Each template can be played and won as it is.
    pub fn sheet(self, game: &Game) -> Sheet {
        let mut entries = vec![Entry::new(Type::Kind(game.player_id()), Pixel::new(64, 96))];
        let mut bottom_right = game.bounds.bottom_right;
        match self {
            Self::Gate => {}
            Self::Boss => {
                let boss = game.kinds().find(|(_, kind)| kind.boss);
                entries.extend(boss.map(|(id, _)| Entry::new(Type::Kind(id), Pixel::new(768, 512))));
            }
            Self::Scrolling => {
                bottom_right = bottom_right + Pixel::new(2 * VIEW.x, VIEW.y);
                entries.push(Entry::new(Type::Marker(Marker::Gate), bottom_right - Pixel::new(120, 120)));
            }
        }
        entries.push(Entry::new(Type::Marker(Marker::TopLeft), game.bounds.top_left));
        entries.push(Entry::new(Type::Marker(Marker::BottomRight), bottom_right));
        Sheet::of_entries(&entries, game)
    }
}
