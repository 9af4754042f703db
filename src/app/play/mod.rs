//! Playing and debugging.

mod availability;
pub mod clip;
#[cfg(feature = "gamepad")]
pub mod gamepad;
pub mod panels;
pub mod saved_games;
