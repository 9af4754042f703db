//! What the program remembers about a user between runs, as plain values.

mod layout;
mod opening;
mod settings;

pub use layout::{Floating, Layout, Pane};
pub use opening::Opening;
pub use settings::{Achievements, Settings, Snapping};
