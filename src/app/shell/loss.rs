//! What a command would lose, which the user is asked about first.

use crate::app::common::Command;

/// In the order in which they are asked about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Loss {
    /// A GIF that is being exported.
    Export,
    /// Changes to `game.toml`.
    Game,
    /// Changes to a recording that was opened.
    Run,
    /// Changes to the level in the editor.
    Edits,
}

impl Loss {
    pub const ALL: [Self; 4] = [Self::Export, Self::Game, Self::Run, Self::Edits];
}

/// A command that waits for an answer about one loss. The earlier ones have had theirs.
#[derive(Clone, Debug, PartialEq)]
pub struct Pending {
    pub loss: Loss,
    pub command: Command,
}
