//! Playing and debugging.

pub mod advice;
mod availability;
pub mod clip;
#[cfg(feature = "gamepad")]
pub mod gamepad;
pub mod lobby;
pub mod panels;
pub mod saved_games;
pub mod touch;
