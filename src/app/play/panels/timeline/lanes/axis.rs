//! Where each tick is on the lanes.

use egui::{Rangef, Rect};

use crate::geom::Tick;

/// Maps ticks onto the lanes' width. A tick's keys lie between the tick before it and its own line.
#[derive(Clone, Copy)]
pub struct Axis {
    /// The first and the last that are shown.
    pub(super) ticks: [f64; 2],
    pub area: Rect,
}

impl Axis {
    pub fn x(self, tick: Tick) -> f32 {
        let part = (f64::from(tick.0) - self.ticks[0]) / self.length();
        self.area.left() + part.clamp(-1.0, 2.0) as f32 * self.area.width()
    }

    pub(super) fn length(self) -> f64 {
        self.ticks[1] - self.ticks[0]
    }

    /// With those that are cut by its ends.
    pub(super) fn shown(self) -> [Tick; 2] {
        [Tick(self.ticks[0] as u32), Tick(self.ticks[1].ceil() as u32)]
    }

    pub(super) fn exact_tick(self, x: f32) -> f64 {
        self.ticks[0] + f64::from((x - self.area.left()) / self.area.width()) * self.length()
    }

    pub(super) fn nearest_tick(self, x: f32) -> Tick {
        Tick(self.exact_tick(x).round() as u32)
    }

    /// The one whose keys are drawn at `x`, or else at the nearer end.
    pub(super) fn tick_under(self, x: f32) -> Tick {
        Tick(self.exact_tick(self.area.x_range().clamp(x)).ceil().max(1.0) as u32)
    }

    /// At least a point wide, so that a single tick shows.
    pub(super) fn span(self, from: Tick, to: Tick, heights: Rangef) -> Rect {
        Rect::from_x_y_ranges(self.x(from)..=self.x(to).max(self.x(from) + 1.0), heights)
    }
}
