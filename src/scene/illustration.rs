//! The moving pictures behind a title, a level map and an ending.

use std::f64::consts::TAU;

use super::backdrop::Backdrop;
use super::{Area, Art, Colour, Moment, Scene, Spot};
use crate::content::{Illustration, Kind, Pose, StageLayer};
use crate::geom::{Direction, TICKS_PER_SECOND, Tick};

const BOB_SECONDS: f64 = 3.4;
const RUNNER_SIDE: f64 = 190.0;
const PULSE_SECONDS: f64 = 2.6;
/// The camera crosses a view of scenery in this long.
const PANNING_SECONDS: f64 = 24.0;

impl Scene {
    /// As it is after `seconds`. With no layers it is the player, running before the scenery of `moment`.
    pub fn of_illustration(illustration: &Illustration, moment: Moment, seconds: f64, art: &Art) -> Self {
        if illustration.layers.is_empty() {
            let mut scene = Self::of_scenery(moment, seconds, art);
            scene.add_on_screen(|screen| screen.add_runner(moment.game.player(), seconds, art));
            return scene;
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

    fn add_runner(&mut self, player: &Kind, seconds: f64, art: &Art) {
        let now = Tick((seconds * f64::from(TICKS_PER_SECOND)) as u32);
        let stride = player.animation.as_ref().and_then(|own| own.frame(Pose::Run, Direction::Right, false, now));
        let picture = art.id(stride.unwrap_or(player.picture.facing(Direction::Right)));
        let size = player.drawn_size();
        let growth = RUNNER_SIDE / f64::from(size.width.max(size.height));
        let centre = self.view.centre().moved(0.0, 6.0 * (seconds / BOB_SECONDS * TAU).sin() - 20.0);
        self.dot(centre, 0.72 * RUNNER_SIDE, Colour::NIGHT.faded(0.25));
        self.sprite(
            picture,
            Area::around(centre, f64::from(size.width) * growth, f64::from(size.height) * growth),
            1.0,
        );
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
