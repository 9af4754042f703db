//! Shadow Dimension: a game, its level editor and its debugger in one window.
//!
//! The program's interface is its command line and its file formats, which the `docs` folder describes.
//! `docs/architecture.md` is the map of this crate.

#![cfg_attr(not(feature = "gui"), allow(unused, reason = "much of the core is there for the window"))]

#[cfg(feature = "gui")]
mod app;
mod cli;
mod content;
mod editor;
mod geom;
mod profile;
mod progress;
mod scene;
mod sim;
mod solve;
mod store;
#[cfg(test)]
mod testing;
mod timeline;

/// Runs the `shadow-dimension` program with this process's arguments.
pub fn main() -> std::process::ExitCode {
    cli::main()
}
