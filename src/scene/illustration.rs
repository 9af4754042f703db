//! The moving pictures behind a title, a level map and an ending.

use std::f64::consts::TAU;

use super::backdrop::Backdrop;
use super::{Area, Art, Moment, Scene, Spot};
use crate::content::{Illustration, StageLayer};

const BOB_SECONDS: f64 = 3.4;
const PULSE_SECONDS: f64 = 2.6;
/// The camera crosses a view of scenery in this long.
const PANNING_SECONDS: f64 = 24.0;

impl Scene {
    /// As it is after `seconds`. With no layers it is the scenery of `moment`, so that every game has one.
    pub fn of_illustration(illustration: &Illustration, moment: Moment, seconds: f64, art: &Art) -> Self {
        if illustration.layers.is_empty() {
            return Self::of_scenery(moment, seconds, art);
        }
        let mut scene = Self::of_game(Area::first_screen(moment.game), moment.game);
        for (rank, layer) in (0..).zip(&illustration.layers) {
            // No two layers move in step.
            scene.add_layer(layer, seconds, f64::from(rank) * 0.37, art);
        }
        scene
    }

    /// A level's backdrops, with nothing in front, as they go by.
    pub fn of_scenery(moment: Moment, seconds: f64, art: &Art) -> Self {
        let screen = Area::first_screen(moment.game);
        let gone = seconds / PANNING_SECONDS * screen.width();
        let view = Area { min: screen.min.moved(gone, 0.0), max: screen.max.moved(gone, 0.0) };
        let mut scene = Self::of_game(view, moment.game);
        for backdrop in moment.backdrops(view, art) {
            scene.add_backdrop(backdrop, 1.0);
        }
        scene
    }

    /// `lead` is the part of a swing that it is ahead by.
    fn add_layer(&mut self, layer: &StageLayer, seconds: f64, lead: f64, art: &Art) {
        let swing = |period: f64| ((seconds / period + lead) * TAU).sin();
        let size = layer.size.map_or(self.view.max, |size| size.diagonal().into());
        let mut min = Spot::from(layer.at.point()).moved(0.0, f64::from(layer.bob) * swing(BOB_SECONDS));
        let opacity = if layer.pulse { 0.75 + 0.25 * swing(PULSE_SECONDS) as f32 } else { 1.0 };
        let picture = art.id(&layer.picture);
        if layer.drift == 0 {
            return self.sprite(picture, Area { min, max: min.moved(size.x, size.y) }, opacity);
        }
        min.x = -(seconds * f64::from(layer.drift) - min.x).rem_euclid(size.x);
        let tile = Area { min, max: min.moved(size.x, size.y) };
        self.add_backdrop(Backdrop { picture, tile, repeats_down: false, percent: 0 }, opacity);
    }
}
