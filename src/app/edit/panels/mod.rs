//! The panels that show the level in the editor.

pub mod canvas;
pub mod difficulty;
mod grants;
pub mod history;
pub mod levels;
pub mod palette;
pub mod prefabs;
pub mod preview;
pub mod problems;
pub mod properties;
pub mod verdict;
