//! What a new level starts as.

use crate::content::sheet::{Entry, Sheet, Type};
use crate::content::{Game, Layer, Marker, Property};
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
        if game.endless().is_some() {
            entries.clear();
            bottom_right.y = game.bounds.bottom_right.y;
        } else if game.is_seen_from_the_side() {
            bottom_right.y = game.bounds.bottom_right.y;
            stand_on_a_floor(&mut entries, bottom_right, game);
        }
        entries.push(Entry::new(Type::Marker(Marker::TopLeft), game.bounds.top_left));
        entries.push(Entry::new(Type::Marker(Marker::BottomRight), bottom_right));
        for entry in entries.iter_mut() {
            entry.at = entry.at.within_limit();
        }
        let mut sheet = Sheet::of_entries(&entries, game);
        // Otherwise the first block of another setting would change the whole level's.
        if game.settings.len() > 1 && game.is_seen_from_the_side() && game.endless().is_none() {
            sheet.apply(sheet.setting_property(Property::Setting, Some(&game.settings[0].name), game), game);
        }
        sheet
    }
}

/// Lays a floor of the widest solid kind along the foot of the view, and puts everything on it.
fn stand_on_a_floor(entries: &mut Vec<Entry>, bottom_right: Pixel, game: &Game) {
    let solids = game.kinds().filter(|(_, kind)| kind.layer() == Layer::Terrain);
    let Some((floor, kind)) = solids.min_by_key(|(_, kind)| -kind.size.width) else { return };
    let top = VIEW.y - kind.size.height;
    for entry in entries.iter_mut() {
        let height = if let Type::Kind(kind) = entry.what {
            game[kind].size.height
        } else {
            game.gate.reach.height + game.player().size.height
        };
        entry.at.y = top - height;
    }
    let places = (0..=bottom_right.x.min(10 * VIEW.x)).step_by(kind.size.width as usize);
    entries.extend(places.map(|x| Entry::new(Type::Kind(floor), Pixel::new(x, top))));
}
