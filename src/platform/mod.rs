//! What the machine provides. No other layer touches a disk, a socket, a clock, a thread or the system's randomness.
//!
//! In a browser, the modules of `browser/` take the places of those with the same names.

#![allow(clippy::disallowed_methods, clippy::disallowed_types, reason = "they are kept from the other layers")]

#[cfg(browser)]
pub mod browser;
pub mod clock;
#[cfg_attr(browser, path = "browser/disk.rs")]
pub mod disk;
#[cfg(all(feature = "gui", not(browser)))]
pub mod display;
#[cfg(feature = "gui")]
pub mod file_dialog;
pub mod folders;
#[cfg(all(feature = "gui", not(browser)))]
pub mod fonts;
#[cfg(feature = "gamepad")]
pub mod gamepads;
pub mod jobs;
#[cfg_attr(browser, path = "browser/lock.rs")]
pub mod lock;
pub mod network;
#[cfg_attr(browser, path = "browser/program.rs")]
pub mod program;
pub mod random;
#[cfg(not(browser))]
mod replace;
#[cfg(feature = "gui")]
pub mod speakers;
#[cfg_attr(browser, path = "browser/terminal.rs")]
pub mod terminal;
#[cfg(feature = "gui")]
#[cfg_attr(browser, path = "browser/watch.rs")]
pub mod watch;

/// A page cannot quit, open a socket or copy a program.
pub const IS_BROWSER: bool = cfg!(browser);

/// A game's own page has the pictures of no other.
pub fn has_other_games() -> bool {
    #[cfg(browser)]
    return browser::page::own_game().is_none();
    #[cfg(not(browser))]
    true
}
