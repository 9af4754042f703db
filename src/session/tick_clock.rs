//! Turns the display's frames, at whatever rate they come, into ticks at 60 a second.

use crate::geom::TICKS_PER_SECOND;

/// Of a longer frame, only this many seconds count. The game slows down in a stall, and does not race after it.
const LONGEST_FRAME: f64 = 0.1;

#[derive(Debug, Default)]
pub struct TickClock {
    last_seconds: Option<f64>,
    /// The part of a tick that has passed since the last whole one.
    fraction: f64,
}

impl TickClock {
    /// The ticks that have come due by `seconds`, at a playback speed.
    pub fn due(&mut self, seconds: f64, speed: f64) -> u32 {
        let elapsed = self.last_seconds.replace(seconds).map_or(0.0, |last| (seconds - last).clamp(0.0, LONGEST_FRAME));
        self.fraction += elapsed * speed * f64::from(TICKS_PER_SECOND);
        // At exactly 60 Hz, rounding must not turn one tick a frame into none and then two.
        let due = (self.fraction + 1e-4).floor();
        self.fraction -= due;
        due as u32
    }

    /// The time until the next call of [`Self::due`] does not count.
    pub fn stop(&mut self) {
        self.last_seconds = None;
    }

    pub fn fraction(&self) -> f64 {
        self.fraction.max(0.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_display_gets_sixty_ticks_a_second_and_even_motion() {
        for hertz in [30, 60, 144, 240] {
            let mut clock = TickClock::default();
            let mut ticks = 0;
            for frame in 0..=hertz * 10 {
                let seconds = f64::from(frame) / f64::from(hertz);
                ticks += clock.due(seconds, 1.0);
                let shown = f64::from(ticks) + clock.fraction();
                assert!((shown - seconds * 60.0).abs() < 1e-3, "{hertz} Hz shows tick {shown} at {seconds} s");
            }
            assert_eq!(ticks, 600, "at {hertz} Hz");
        }
    }

    #[test]
    fn a_stall_is_not_made_up_for() {
        let mut clock = TickClock::default();
        clock.due(0.0, 1.0);
        assert_eq!(clock.due(5.0, 1.0), 6);
        assert_eq!(clock.due(5.0 + 1.0 / 60.0, 1.0), 1);
    }
}
