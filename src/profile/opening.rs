//! What the user asked the window to open on.

use std::path::PathBuf;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Opening {
    /// The panels, with the campaign at its title screen.
    Campaign,
    /// The game alone: one level, or else the campaign.
    Play {
        level: Option<PathBuf>,
        full_screen: bool,
    },
    Edit(Option<PathBuf>),
    /// A recording, on the timeline.
    Watch(PathBuf),
}
