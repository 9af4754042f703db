//! From the world's pixels to the window's points, and back.

use egui::{Pos2, Rect, Vec2, vec2};

use crate::geom::Length;
use crate::scene::{Area, Spot};

/// Maps a part of the world onto a part of the window.
#[derive(Clone, Copy, Debug)]
pub struct Projection {
    pub view: Area,
    pub screen: Rect,
}

impl Projection {
    /// As large as fits in `room` with the view's shape kept, and centred.
    pub fn letterboxed(view: Area, room: Rect) -> Self {
        let size = vec2(view.width() as f32, view.height() as f32);
        let size = (size * (room.size() / size).min_elem()).max(Vec2::splat(1.0));
        Self { view, screen: Rect::from_min_size((room.center() - size / 2.0).round(), size) }
    }

    /// Points of the window for each pixel of the world.
    pub fn scale(self) -> f64 {
        f64::from(self.screen.width()) / self.view.width()
    }

    /// How much of the world one point of the window shows.
    pub fn screen_pixel(self) -> Length {
        Spot::new(1.0 / self.scale(), 0.0).point().x.max(Length(1))
    }

    pub fn to_screen(self, spot: Spot) -> Pos2 {
        let scale = self.scale();
        self.screen.min + vec2(((spot.x - self.view.min.x) * scale) as f32, ((spot.y - self.view.min.y) * scale) as f32)
    }

    pub fn to_world(self, position: Pos2) -> Spot {
        let offset = position - self.screen.min;
        self.view.min.moved(f64::from(offset.x) / self.scale(), f64::from(offset.y) / self.scale())
    }

    pub fn rect(self, area: impl Into<Area>) -> Rect {
        let area = area.into();
        Rect::from_min_max(self.to_screen(area.min), self.to_screen(area.max))
    }
}
