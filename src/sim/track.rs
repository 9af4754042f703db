//! The shape of a path: straight legs from its start, by its waypoints, to its far end.
//!
//! What follows one goes there and back. If the far end is the start, it goes round and round.

use crate::content::{Pins, Waypoints};
use crate::geom::{Length, Pixel, Point};

/// Its points are from its start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Track {
    pub(super) far_end: Pixel,
    pub(super) via: Option<Waypoints>,
}

impl Track {
    pub fn of(pins: Pins) -> Self {
        Self { far_end: pins.far_end(), via: pins.via }
    }

    /// The start, each waypoint, and the far end.
    pub fn stops(self) -> impl Iterator<Item = Point> {
        self.stops_in_pixels().map(Pixel::point)
    }

    pub fn stops_in_pixels(self) -> impl Iterator<Item = Pixel> {
        let waypoints = self.via.into_iter().flat_map(Waypoints::points);
        [Pixel::default()].into_iter().chain(waypoints).chain([self.far_end])
    }

    /// The two ends of each.
    pub fn legs(self) -> impl Iterator<Item = [Point; 2]> {
        let mut last = Point::default();
        self.stops().skip(1).map(move |stop| [std::mem::replace(&mut last, stop), stop])
    }

    pub fn is_a_loop(self) -> bool {
        self.far_end == Pixel::default()
    }

    pub fn round_trip(self) -> Length {
        let length = Length(self.legs().map(|[from, to]| (to - from).length().0).sum());
        if self.is_a_loop() { length } else { length * 2 }
    }

    /// `travelled` is less than a round trip.
    pub fn point_after(self, travelled: Length) -> Point {
        let mut left = if self.is_a_loop() { travelled } else { travelled.min(self.round_trip() - travelled) };
        for [from, to] in self.legs() {
            let length = (to - from).length();
            if left <= length {
                return from + (to - from).scaled_to(left);
            }
            left -= length;
        }
        self.far_end.point()
    }

    /// How far into the round trip the first stop beyond `travelled` is.
    pub(super) fn next_stop(self, travelled: Length) -> Length {
        let round_trip = self.round_trip();
        let mut next = round_trip;
        let mut along = Length::ZERO;
        for [from, to] in self.legs() {
            along += (to - from).length();
            let on_the_way_back = if self.is_a_loop() { along } else { round_trip - along };
            for stop in [along, on_the_way_back] {
                if stop > travelled {
                    next = next.min(stop);
                }
            }
        }
        next
    }

    pub fn travelled_at_phase(self, percent: u8) -> Length {
        self.round_trip() * i64::from(percent % 100) / 100
    }
}
