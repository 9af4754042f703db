//! What lies behind the entities: the ground, or the sky and its layers.

use super::{Area, Art, Moment, PictureId, Spot};
use crate::content::Setting;

/// One setting fades into the next over so many views' widths.
const FADE: f64 = 0.5;

/// A picture that repeats across.
#[derive(Clone, Copy, Debug)]
pub(super) struct Backdrop {
    pub picture: PictureId,
    /// The one of it that the view's left edge is in.
    pub tile: Area,
    pub repeats_down: bool,
    /// How much of the camera's movement it makes.
    pub percent: u8,
}

impl Moment<'_> {
    /// From the back to the front. From above there is one, which is the floor.
    pub(super) fn backdrops(&self, view: Area, art: &Art) -> Vec<Backdrop> {
        self.backdrops_of(self.setting_after(self.settings_passed(view) as usize), view, art)
    }

    /// Those of the next setting of an endless game, and their opacity, while they are fading in.
    pub(super) fn coming_backdrops(&self, view: Area, art: &Art) -> Option<(Vec<Backdrop>, f32)> {
        let stretch = f64::from(self.game.endless()?.pixels_a_setting?.get());
        let passed = self.settings_passed(view);
        let to_go = (1.0 - passed.fract()) * stretch;
        let opacity = 1.0 - to_go / (FADE * view.width()).min(stretch);
        (opacity > 0.0).then(|| (self.backdrops_of(self.setting_after(passed as usize + 1), view, art), opacity as f32))
    }

    fn settings_passed(&self, view: Area) -> f64 {
        let stretch = self.game.endless().and_then(|endless| endless.pixels_a_setting);
        stretch.map_or(0.0, |stretch| view.min.x.max(0.0) / f64::from(stretch.get()))
    }

    /// Counting from the level's own, and round again after the last.
    fn setting_after(&self, count: usize) -> &Setting {
        let settings = &self.game.settings;
        let own = self.world.setting(self.level, self.game);
        let first = settings.iter().position(|setting| setting.name == own.name).unwrap_or(0);
        if count == 0 { own } else { &settings[(first + count) % settings.len()] }
    }

    fn backdrops_of(&self, setting: &Setting, view: Area, art: &Art) -> Vec<Backdrop> {
        let background = art.id(&setting.background);
        let own_tile = setting.tile.map(|size| Spot::from(size.diagonal()));
        if !self.game.is_seen_from_the_side() {
            return vec![ground(background, own_tile.unwrap_or(Area::first_screen(self.game).max), 100, view)];
        }
        let percent = setting.background_percent.unwrap_or(100);
        let mut backdrops = vec![match own_tile {
            Some(size) => ground(background, size, percent, view),
            None => self.parallax(background, percent, view),
        }];
        for layer in &setting.layers {
            backdrops.push(self.parallax(art.id(&layer.picture), layer.percent, view));
        }
        backdrops
    }

    /// It is a screen in size.
    fn parallax(&self, picture: PictureId, percent: u8, view: Area) -> Backdrop {
        let screen = Area::first_screen(self.game);
        // In a tall level it keeps up with the camera.
        let is_tall = self.level.top_left.y < 0 || self.level.bottom_right.y > self.game.view_size().y;
        let Area { min: Spot { y: top, .. }, max: Spot { y: bottom, .. } } = if is_tall { view } else { screen };
        let left = first_edge(view.min.x, screen.width(), percent);
        let tile = Area { min: Spot::new(left, top), max: Spot::new(left + screen.width(), bottom) };
        Backdrop { picture, tile, repeats_down: false, percent }
    }
}

/// It repeats both ways at `size`.
fn ground(picture: PictureId, size: Spot, percent: u8, view: Area) -> Backdrop {
    let min = Spot::new(first_edge(view.min.x, size.x, percent), first_edge(view.min.y, size.y, percent));
    Backdrop { picture, tile: Area { min, max: min.moved(size.x, size.y) }, repeats_down: true, percent }
}

/// Where the tile begins that the view's `edge` is in.
fn first_edge(edge: f64, tile: f64, percent: u8) -> f64 {
    edge - (edge * f64::from(percent) / 100.0).rem_euclid(tile)
}
