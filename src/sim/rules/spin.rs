//! Where the beads of something that spins are. That follows from the tick, so the world does not store it.

use crate::content::Spin;
use crate::geom::{Length, Point, Rect, Tick};

const TURN: i64 = 3600;

/// The box of each, for a kind whose own box is `body`.
pub fn beads(spin: Spin, body: Rect, now: Tick) -> impl Iterator<Item = Rect> {
    let period = i64::from(spin.ticks.get());
    let turned = i64::from(now.0) % period * TURN / period;
    let angle = if spin.anticlockwise { TURN - turned } else { turned };
    let count = i64::from(spin.beads.get());
    let half_bead = body.width().min(body.height()) / count / 2;
    (0..count).map(move |bead| {
        let out = half_bead * (2 * bead + 1 - count);
        let centre = body.centre() + Point::new(times_sine(out, angle + TURN / 4), times_sine(out, angle));
        Rect::at(centre).expanded(half_bead)
    })
}

/// By Bhaskara's formula, which is within 0.2%, and needs no floating point.
fn times_sine(length: Length, angle: i64) -> Length {
    const HALF: i64 = TURN / 2;
    let within_half = angle % HALF;
    let product = within_half * (HALF - within_half);
    let size = length * (16 * product) / (5 * HALF * HALF - 4 * product);
    if angle % TURN < HALF { size } else { -size }
}
