//! What the program remembers about its users between runs, and what they ask of this one, as plain values.

mod belongings;
mod course;
mod keymap;
mod layout;
mod opening;
mod password;
mod person;
mod places;
mod preferences;
mod save;
mod scores;
mod settings;
mod tally;
pub mod versioned;

pub use belongings::{Adjustment, Belongings};
pub use course::Course;
pub use keymap::{Control, Keymap, Seat};
pub use layout::{Floating, Layout, Pane};
pub use opening::Opening;
pub use password::{Password, Refused};
pub use person::{GameId, Name, NameError, Profile, ProfileId};
pub use preferences::{Percent, Preferences, Rgb, Theme};
pub use save::{Place, Save, SaveHeader, Slot};
pub use scores::{Best, Finish, SavePoint, Standing};
pub use settings::{Settings, Snapping};
pub use tally::{Found, Tally};
pub use versioned::Unusable;
