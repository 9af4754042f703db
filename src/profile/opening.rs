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
    /// Likewise, in a window that waits for a guest.
    Host {
        level: Option<PathBuf>,
    },
    /// The game alone, as the guest of this invite.
    Join(String),
    Edit(Option<PathBuf>),
    /// A recording, on the timeline.
    Watch(PathBuf),
}
