//! One player's keys on one tick, as GGRS passes them round.

use serde::{Deserialize, Serialize};

use crate::content::Game;
use crate::sim::Controls;

/// The low half has a bit for each action that is held, and the high half for each that was pressed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Keys([u8; Keys::BYTES]);

impl Keys {
    pub const BYTES: usize = 4;

    pub fn of(controls: Controls) -> Self {
        Self((controls.held().as_u32() | controls.pressed().as_u32() << u16::BITS).to_le_bytes())
    }

    /// Without any action that the game lacks.
    pub fn controls(self, game: &Game) -> Controls {
        let bits = u32::from_le_bytes(self.0);
        let mut controls = Controls::default();
        for action in game.actions() {
            let bit = 1 << action as u32;
            if bits >> u16::BITS & bit != 0 {
                controls = controls.pressing(action);
            } else if bits & bit != 0 {
                controls = controls.holding(action);
            }
        }
        controls
    }
}

/// The guess is that keys stay down, and that none is pressed anew.
pub struct StillHeld;

impl ggrs::InputPredictor<Keys> for StillHeld {
    fn predict(Keys([low, high, ..]): Keys) -> Keys {
        Keys([low, high, 0, 0])
    }
}
