//! What a new level starts as.

use crate::content::sheet::{Entry, Sheet, Type};
use crate::content::{Game, Layer, Marker, Property};
use crate::geom::{Pixel, Size, VIEW};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Template {
    Gate,
    Boss,
    /// Three screens by two, with the gate in the far corner.
    Scrolling,
    /// From above, it has walls round it.
    Room,
}

impl Template {
    pub const ALL: [Self; 3] = [Self::Gate, Self::Boss, Self::Scrolling];

    /// Each template can be played and won as it is.
    pub fn sheet(self, game: &Game) -> Sheet {
        let view = game.view_size();
        let as_in_usual_view = |x: i32, y: i32| Pixel::new(x * view.x / VIEW.x, y * view.y / VIEW.y);
        let mut entries = vec![Entry::new(Type::Kind(game.player_id()), as_in_usual_view(64, 96))];
        let mut bottom_right = game.corner_of_one_screen();
        match self {
            Self::Gate => {}
            Self::Room if game.is_seen_from_the_side() => {}
            Self::Room => entries.extend(walls_round_the_view(game)),
            Self::Boss => {
                let boss = game.kinds().find(|(_, kind)| kind.boss);
                entries.extend(boss.map(|(id, _)| Entry::new(Type::Kind(id), as_in_usual_view(768, 512))));
            }
            Self::Scrolling => {
                bottom_right = bottom_right + Pixel::new(2 * view.x, view.y);
                entries.push(Entry::new(Type::Marker(Marker::Gate), bottom_right - as_in_usual_view(120, 120)));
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

fn walls_round_the_view(game: &Game) -> Vec<Entry> {
    let view = game.view_size();
    // The player and the gate must stay clear of them.
    let is_thin = |size: Size| {
        (view.x / 64..=view.x / 16).contains(&size.width) && (view.y / 64..=view.y / 12).contains(&size.height)
    };
    let Some((wall, kind)) = game.kinds().find(|(_, kind)| kind.layer() == Layer::Terrain && is_thin(kind.size)) else {
        return Vec::new();
    };
    let last = Pixel::new((view.x - 1) / kind.size.width, (view.y - 1) / kind.size.height);
    let cells = (0..=last.y).flat_map(|row| (0..=last.x).map(move |column| Pixel::new(column, row)));
    let edge = cells.filter(|cell| cell.x == 0 || cell.y == 0 || cell.x == last.x || cell.y == last.y);
    edge.map(|cell| Entry::new(Type::Kind(wall), Pixel::new(cell.x * kind.size.width, cell.y * kind.size.height)))
        .collect()
}

/// Lays a floor of the widest solid kind along the foot of the view, and puts everything on it.
fn stand_on_a_floor(entries: &mut Vec<Entry>, bottom_right: Pixel, game: &Game) {
    let solids = game.kinds().filter(|(_, kind)| kind.layer() == Layer::Terrain);
    let Some((floor, kind)) = solids.min_by_key(|(_, kind)| -kind.size.width) else { return };
    let top = game.view_size().y - kind.size.height;
    let height_of_gate = game.gate.reach.height + game.player().size.height;
    // With the player alone, the game's usual gate is the goal, and this floor may bury that.
    if entries.len() == 1 && game.gate.at.y > top - height_of_gate {
        entries.push(Entry::new(Type::Marker(Marker::Gate), game.gate.at));
    }
    for entry in entries.iter_mut() {
        let height = if let Type::Kind(kind) = entry.what { game[kind].size.height } else { height_of_gate };
        entry.at.y = top - height;
    }
    let right_edge = bottom_right.x + game.player().size.width;
    let places = (0..right_edge.min(10 * game.view_size().x)).step_by(kind.size.width as usize);
    entries.extend(places.map(|x| Entry::new(Type::Kind(floor), Pixel::new(x, top))));
}
