//! The highest that a player in the air can be, after going so far sideways.
//!
//! A ceiling, a key that is let go and a slower run only ever leave them lower than this.

use crate::content::{Action, Game, SideView};
use crate::geom::{Factor, Length};
use crate::solve::Stop;

/// A rise that lasts longer is not modelled. A fall that speeds up for longer is taken to stop doing so.
const MOST_TICKS: usize = 1200;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Curve {
    /// Sideways, on each tick.
    speed: Length,
    /// How far below its start it is after each tick, from 0.
    drops: Vec<Length>,
    /// The tick of its highest point.
    top: usize,
    /// On each tick past those of `drops`.
    last_fall: Length,
    /// How far it may fall before its jump begins.
    grace_drop: Length,
}

impl Curve {
    /// After going `distance` sideways, or further. Upwards is negative.
    pub fn drop_at(&self, distance: Length) -> Length {
        // A tick moves sideways first, so the last of the distance is covered at the height of the tick before.
        let tick = (((distance.0 - 1).max(0) / self.speed.0) as usize).max(self.top);
        let last = self.drops.len() - 1;
        let beyond = tick.saturating_sub(last) as i64;
        self.drops[tick.min(last)] + Length(self.last_fall.0.saturating_mul(beyond).min(i64::MAX / 4))
    }

    pub fn grace_drop(&self) -> Length {
        self.grace_drop
    }

    pub fn height(&self) -> Length {
        -self.drops[self.top]
    }

    /// How far it goes sideways before it is more than `drop` below its start.
    pub fn reach(&self, drop: Length) -> Length {
        let within = self.drops[self.top..].partition_point(|&own| own <= drop) + self.top;
        let last = self.drops[self.drops.len() - 1];
        self.speed * (within as i64 + (drop - last).0.max(0) / self.last_fall.0)
    }
}

/// How a player flies, with or without a second jump and a glide.
pub struct Physics<'a> {
    pub view: &'a SideView,
    pub game: &'a Game,
    pub jumps_again: bool,
    pub glide_speed: Option<Length>,
    /// Of the true height and speed. More than 100 asks what a stronger player could do.
    pub percent: i64,
}

impl Physics<'_> {
    pub fn run_speed(&self) -> Length {
        let speed = self.game.player().player.map_or(Length(1), |player| player.speed.step(Factor::ONE));
        speed * self.percent / 100
    }

    pub fn jump_speed(&self) -> Length {
        match &self.game.player().jump {
            Some(jump) if self.game.has_key_for(Action::Jump) => jump.speed.length(),
            _ => Length::ZERO,
        }
    }

    /// The speed that a long fall comes to, for a player who makes it last.
    fn slowest_fall(&self) -> Length {
        let usual = self.view.fall_speed.length();
        self.glide_speed.map_or(usual, |glide| glide.min(usual))
    }

    pub fn fall(&self) -> Result<Curve, Stop> {
        self.launch(Length::ZERO)
    }

    /// From a floor, with the moment past its edge in which a jump still works.
    pub fn jump(&self, least_speed: Length) -> Result<Curve, Stop> {
        let grace = self.game.player().jump.as_ref().map_or(0, |jump| jump.grace_ticks.0 as usize);
        if grace > MOST_TICKS {
            return Err(Stop::TooLarge);
        }
        let gravity = self.view.gravity.length();
        let mut steps = self.steps(self.jump_speed().max(least_speed))?;
        let mut grace_drop = Length::ZERO;
        for tick in 1..=grace as i64 {
            let step = (gravity * tick).min(self.view.fall_speed.length());
            steps.push(step.min(self.slowest_fall()));
            grace_drop += step;
        }
        Ok(Curve { grace_drop, ..self.curve(steps)? })
    }

    pub fn launch(&self, speed: Length) -> Result<Curve, Stop> {
        self.curve(self.steps(speed)?)
    }

    /// Each tick's move downwards, until that stays the same.
    fn steps(&self, speed: Length) -> Result<Vec<Length>, Stop> {
        let fastest = self.slowest_fall();
        let mut steps = Vec::new();
        let mut down = -speed;
        while down < fastest && steps.len() < MOST_TICKS {
            down = (down + self.view.gravity.length()).min(fastest);
            steps.push(down);
        }
        if down > Length::ZERO { Ok(steps) } else { Err(Stop::TooLarge) }
    }

    /// However a flight is shared out among its parts, it is no higher than if it took their best steps first.
    fn curve(&self, mut steps: Vec<Length>) -> Result<Curve, Stop> {
        let mut last_fall = steps.iter().copied().max().unwrap_or(Length(1));
        if self.jumps_again {
            steps.extend(self.steps(self.jump_speed())?);
        }
        // Of a part that was cut off, nothing is known but that it goes on falling.
        if steps.len() >= MOST_TICKS {
            last_fall = self.view.gravity.length().min(last_fall);
        }
        steps.retain(|&step| step <= last_fall);
        steps.sort_unstable();
        let top = steps.partition_point(|&step| step < Length::ZERO);
        let mut drops = vec![Length::ZERO];
        for (tick, &step) in steps.iter().enumerate() {
            drops.push(drops[tick] + if tick < top { step * self.percent / 100 } else { step });
        }
        Ok(Curve { speed: self.run_speed(), drops, top, last_fall, grace_drop: Length::ZERO })
    }
}
