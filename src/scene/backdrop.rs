//! What lies behind the entities: the ground or the sky, and the gate.

use super::{Area, Art, Item, Moment, Scene, Spot};
use crate::content::{Marker, Setting};

/// Further out than this, a layer is left unfinished.
const MOST_SCREENS: f64 = 64.0;

impl Scene {
    pub(super) fn add_background(&mut self, moment: Moment, art: &Art) {
        let setting = moment.world.setting(moment.level, moment.game);
        let own_tile = setting.tile.map(|size| Spot::from(size.diagonal()));
        if !moment.game.is_seen_from_the_side() {
            return self.add_ground(setting, own_tile.unwrap_or(Area::first_screen(moment.game).max), 100, art);
        }
        let percent = setting.background_percent.unwrap_or(100);
        match own_tile {
            Some(size) => self.add_ground(setting, size, percent, art),
            None => self.add_parallax(&setting.background, percent, moment, art),
        }
        for layer in &setting.layers {
            self.add_parallax(&layer.picture, layer.percent, moment, art);
        }
    }

    /// It repeats both ways at `size`, and makes `percent` of the camera's movement.
    fn add_ground(&mut self, setting: &Setting, size: Spot, percent: u8, art: &Art) {
        let corner = self.view.min;
        let min = Spot::new(first_edge(corner.x, size.x, percent), first_edge(corner.y, size.y, percent));
        let tile = Area { min, max: min.moved(size.x, size.y) };
        self.items.push(Item::Ground { picture: art.id(&setting.background), tile });
    }

    /// It is a screen in size, and repeats across.
    fn add_parallax(&mut self, picture: &str, percent: u8, moment: Moment, art: &Art) {
        let screen = Area::first_screen(moment.game);
        // In a tall level it keeps up with the camera.
        let is_tall = moment.level.top_left.y < 0 || moment.level.bottom_right.y > moment.game.view_size().y;
        let Area { min: Spot { y: top, .. }, max: Spot { y: bottom, .. } } = if is_tall { self.view } else { screen };
        let width = screen.width();
        let first = first_edge(self.view.min.x, width, percent);
        for tile in 0..((self.view.max.x - first) / width).ceil().min(MOST_SCREENS) as u32 {
            let left = first + f64::from(tile) * width;
            self.sprite(art.id(picture), Area { min: Spot::new(left, top), max: Spot::new(left + width, bottom) }, 1.0);
        }
    }

    pub(super) fn add_gate(&mut self, moment: Moment, art: &Art) {
        const PULSE_TICKS: f64 = 150.0;
        let background = art.id(&moment.world.setting(moment.level, moment.game).background);
        if art.painted_gate == Some((background, moment.level.marker(Marker::Gate, moment.game))) {
            return;
        }
        let gate = Area::from(moment.level.gate_area(moment.game));
        let phase = if moment.is_lively { moment.time() / PULSE_TICKS * std::f64::consts::TAU } else { 0.0 };
        let side = gate.height() * (2.3 + 0.12 * phase.cos());
        let glow = Area::around(gate.centre(), side, side);
        self.sprite(art.id(&moment.game.gate.glow), glow, 0.8 + 0.2 * phase.cos() as f32);
        self.sprite(art.id(&moment.game.gate.picture), gate, 1.0);
    }
}

/// Where the tile begins that the view's `edge` is in.
fn first_edge(edge: f64, tile: f64, percent: u8) -> f64 {
    edge - (edge * f64::from(percent) / 100.0).rem_euclid(tile)
}
