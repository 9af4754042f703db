//! Which part of the level the canvas shows.

use crate::app::common::paint::Projection;
use crate::geom::Point;
use crate::scene::{Area, Spot};

/// Far enough out for the largest level, and close enough in to see single pixels.
const ZOOMS: [f64; 2] = [1e-5, 32.0];
const MARGIN_POINTS: f32 = 18.0;

#[derive(Clone, Copy, Debug)]
pub struct Camera {
    centre: Spot,
    /// Points of the window for each pixel of the level.
    zoom: f64,
    /// Until it is moved, it keeps the whole level in view as the panel changes size.
    is_fitted: bool,
    shown: Area,
}

impl Default for Camera {
    fn default() -> Self {
        Self { centre: Area::VIEW.centre(), zoom: 1.0, is_fitted: true, shown: Area::VIEW }
    }
}

impl Camera {
    pub fn zoom(&self) -> f64 {
        self.zoom
    }

    pub fn shown(&self) -> Area {
        self.shown
    }

    /// Whether it has yet to show anything.
    pub fn is_new(&self) -> bool {
        self.shown == Area::VIEW
    }

    pub fn fit(&mut self) {
        self.is_fitted = true;
    }

    /// `level` is `None` in mid-gesture, when a view that moved would move the pointer's target too.
    pub fn project(&mut self, screen: egui::Rect, level: Option<Area>) -> Projection {
        if let Some(level) = level
            && self.is_fitted
        {
            let room = (screen.size() - egui::Vec2::splat(2.0 * MARGIN_POINTS)).max(egui::Vec2::splat(1.0));
            self.zoom =
                (f64::from(room.x) / level.width()).min(f64::from(room.y) / level.height()).clamp(ZOOMS[0], ZOOMS[1]);
            self.centre = level.centre();
        }
        let [width, height] = [screen.width(), screen.height()].map(|side| f64::from(side) / self.zoom);
        self.shown = Area::around(self.centre, width, height);
        Projection { view: self.shown, screen }
    }

    /// Moves only if `point` is out of sight.
    pub fn reveal(&mut self, point: Point) {
        if !self.shown.rect().contains(point) {
            self.look_at(point.into());
        }
    }

    pub fn look_at(&mut self, spot: Spot) {
        self.centre = spot.point().into();
        self.is_fitted = false;
    }

    pub fn pan(&mut self, points: egui::Vec2) {
        self.look_at(self.centre.moved(f64::from(-points.x) / self.zoom, f64::from(-points.y) / self.zoom));
    }

    pub fn zoom_by(&mut self, factor: f64) {
        self.zoom_about(self.centre, factor);
    }

    /// Zooms so that `fixed` stays where it is on the screen.
    pub fn zoom_about(&mut self, fixed: Spot, factor: f64) {
        let zoom = (self.zoom * factor).clamp(ZOOMS[0], ZOOMS[1]);
        let shrink = self.zoom / zoom;
        self.look_at(fixed.moved((self.centre.x - fixed.x) * shrink, (self.centre.y - fixed.y) * shrink));
        self.zoom = zoom;
    }
}
