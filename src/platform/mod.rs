//! What the machine provides. No other layer touches a disk, a socket, a clock, a thread or the system's randomness.

#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "they are kept from the other layers")]

pub mod clock;
pub mod disk;
#[cfg(feature = "gui")]
pub mod display;
#[cfg(feature = "gui")]
pub mod file_dialog;
pub mod folders;
#[cfg(feature = "gui")]
pub mod fonts;
#[cfg(feature = "gamepad")]
pub mod gamepads;
pub mod jobs;
pub mod lock;
pub mod network;
pub mod program;
pub mod random;
mod replace;
#[cfg(feature = "gui")]
pub mod speakers;
pub mod terminal;
#[cfg(feature = "gui")]
pub mod watch;
