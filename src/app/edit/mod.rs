//! Making a level.

pub mod panels;
pub mod workbench;
