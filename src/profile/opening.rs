//! What the user asked the window to open on.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

/// A list of levels that are played in turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Course {
    Campaign,
    /// The game's further levels.
    More,
    Single(PathBuf),
}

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
