//! What lies behind the entities: the ground or the sky, and the gate.

use super::{Area, Art, Item, Moment, Scene, Spot};
use crate::content::{Marker, View};
use crate::geom::VIEW;

impl Scene {
    pub(super) fn add_background(&mut self, moment: Moment, art: &Art) {
        match moment.game.view() {
            View::Above(_) => {
                self.items.push(Item::Ground(art.id(&moment.world.setting(moment.level, moment.game).background)))
            }
            View::Side(_) => self.add_parallax(moment, art),
        }
    }

    fn add_parallax(&mut self, moment: Moment, art: &Art) {
        let setting = moment.world.setting(moment.level, moment.game);
        let layers = setting.layers.iter().map(|layer| (&layer.picture, layer.percent));
        // In a tall level the background keeps up with the camera, since it only tiles across.
        let is_tall = moment.level.top_left.y < 0 || moment.level.bottom_right.y > VIEW.y;
        let view = self.view;
        let width = Area::VIEW.width();
        let (top, bottom) = if is_tall { (view.min.y, view.max.y) } else { (0.0, Area::VIEW.height()) };
        for (picture, percent) in
            [(&setting.background, setting.background_percent.unwrap_or(100))].into_iter().chain(layers)
        {
            let first = view.min.x - (view.min.x * f64::from(percent) / 100.0).rem_euclid(width);
            for tile in 0..((view.max.x - first) / width).ceil().min(64.0) as u32 {
                let left = first + f64::from(tile) * width;
                self.sprite(
                    art.id(picture),
                    Area { min: Spot::new(left, top), max: Spot::new(left + width, bottom) },
                    1.0,
                );
            }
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
