//! Shadow Dimension: a game, its level editor and its debugger in one window.
//!
//! As a library it plays levels with no window, for tests, bots and tools. A [`Run`] is deterministic, rewinds to any
//! tick, and saves as a recording that the debugger opens. Depend on it with `default-features = false` to leave the
//! window out. [`main`] is the whole program.
//!
//! ```
//! use shadow_dimension::{Outcome, Run};
//!
//! let level = "Fae,0,0\nSinkhole,100,10\nGate,200,0";
//! let mut run = Run::new("shadow-dimension", level, 0)?;
//! run.play("right*200")?;
//! assert_eq!((run.outcome(), run.tick()), (Outcome::Won, 101));
//! assert_eq!(run.log(), ["Sinkhole inflicts 30 damage points on Fae. Fae's current health: 70/100"]);
//!
//! // Go back to before the fall, and walk round it.
//! run.seek(20);
//! run.play("down*25 right*80 up*10")?;
//! assert_eq!((run.outcome(), run.entities()[0].health), (Outcome::Won, Some(100)));
//!
//! let again = Run::from_recording(&run.to_recording())?;
//! assert_eq!(again.entities(), run.entities());
//! # Ok::<(), shadow_dimension::Error>(())
//! ```
//!
//! `docs/architecture.md` is the map of what lies behind this.

#![warn(missing_docs, clippy::print_stdout, clippy::print_stderr)]
#![cfg_attr(
    test,
    allow(
        clippy::disallowed_methods,
        clippy::disallowed_types,
        clippy::print_stdout,
        clippy::print_stderr,
        reason = "tests set up files"
    )
)]
#![cfg_attr(not(feature = "gui"), allow(unused, reason = "much of the core is there for the window"))]
#![cfg_attr(browser, allow(unused, reason = "some of it is there for the command line"))]

#[cfg(feature = "gui")]
mod app;
#[cfg(not(browser))]
mod cli;
mod content;
mod editor;
#[cfg(test)]
mod fuzz;
mod geom;
mod net;
mod platform;
mod profile;
mod progress;
mod review;
mod run;
mod scene;
mod session;
mod sim;
mod solve;
mod store;
#[cfg(test)]
mod testing;
mod timeline;

pub use run::{Entity, Error, Outcome, Run};

/// Runs the `shadow-dimension` program with this process's arguments.
pub fn main() -> std::process::ExitCode {
    // In a browser, the page starts the window once it has handed over its files.
    #[cfg(browser)]
    return std::process::ExitCode::SUCCESS;
    #[cfg(not(browser))]
    cli::main()
}
