//! Fits a template to a map. The map keeps its pixels, so the template's lengths and speeds are scaled to suit.

use serde_json::json;

use super::model::Map;
use super::roles::Role;
use crate::content::making::{Change, Path};
use crate::content::{Game, SMALLEST_VIEW};
use crate::geom::{Pixel, Size};

/// The templates are made for tiles of this size, and a player who is at most twice as high.
const TEMPLATES_TILE: f64 = 16.0;
/// One small level does not shrink the view of all the others by more than this.
const LEAST_OF_THE_VIEW: f64 = 0.6;
/// Pictures for a larger grid than this are seldom pixel art.
const LARGEST_PIXEL_ART: i32 = 32;

impl Map {
    /// `roles` are by group.
    pub(super) fn scale(&self, roles: &[Role]) -> f64 {
        let player =
            self.pieces().find(|piece| roles[piece.group.0] == Role::Player && self.picture_of(piece).is_some());
        let by_the_player = player.map_or(0.0, |piece| f64::from(piece.area.height) / (2.0 * TEMPLATES_TILE));
        by_the_player.max(f64::from(self.grid.height) / TEMPLATES_TILE)
    }

    /// Makes a template into a game of this map's `files` alone. `player` is the size that its player is to have.
    pub(super) fn taking_over(&self, template: &Game, scale: f64, files: &[String], player: Size) -> Change {
        let usual = template.view_size();
        let widths = self.levels.iter().map(|level| level.area.end().x);
        let heights = self.levels.iter().map(|level| level.area.end().y);
        let width = side_of_view(f64::from(usual.x) * scale, widths.collect(), player.width);
        // An endless game does not scroll up and down.
        let wanted_height = if template.endless().is_some() { f64::MAX } else { f64::from(usual.y) * scale };
        let height = side_of_view(wanted_height, heights.collect(), player.height);
        let last_position = Pixel::new((width - player.width).max(0), (height - player.height).max(0));
        let is_pixel_art = self.grid.height <= LARGEST_PIXEL_ART && scale <= 2.0;

        let change = Change::default()
            .setting(Path::of("levels"), files)
            .removing(Path::of("rooms"))
            .setting(Path::of("view_size"), json!(Pixel::new(width, height)))
            .setting(Path::of("bounds.bottom_right"), json!(last_position))
            .setting(Path::of("gate.at"), json!(Pixel::new(last_position.x * 7 / 8, last_position.y * 7 / 8)))
            .setting(Path::of("pixel_art"), is_pixel_art);
        if template.endless().is_some() {
            return change.setting(Path::of("side_view.endless.chunks"), files);
        }
        let how = if template.is_seen_from_the_side() { "{move} RUN, {jump} JUMPS" } else { "{move} WALK" };
        change.setting(Path::of("text.find_gate"), format!("{how}. FIND THE GOAL"))
    }
}

/// `levels` has their lengths along that side.
fn side_of_view(wanted: f64, mut levels: Vec<i32>, player: i32) -> i32 {
    levels.sort_unstable();
    let shortest = f64::from(levels[0]).max(wanted * LEAST_OF_THE_VIEW);
    let mut side = (wanted.min(shortest) as i32).min(levels[levels.len() - 1]);
    for length in levels {
        // The camera follows only where the player's top left can leave the view, so the last strip would never show.
        if length > side && length - player <= side {
            side = length;
        }
    }
    side.clamp(SMALLEST_VIEW, Size::LARGEST_SIDE)
}
