//! The panels that show the level in the editor.

pub mod canvas;
pub mod difficulty;
pub mod history;
pub mod levels;
pub mod palette;
pub mod problems;
pub mod properties;
pub mod verdict;
