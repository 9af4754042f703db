//! Which levels are being played.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use crate::content::{Game, Words};

/// A list of levels that are played in turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Course {
    Campaign,
    /// The game's further levels.
    More,
    Single(PathBuf),
}

impl Course {
    /// What a player calls one of its levels.
    pub fn level_name(&self, index: usize, game: &Game, words: &Words) -> String {
        let own = match self {
            Self::Campaign => game.level_names.get(index),
            Self::More => game.more_levels.get(index).map(|level| &level.name),
            Self::Single(path) => return path.file_name().unwrap_or_default().to_string_lossy().into(),
        };
        own.map_or_else(
            || words.text_with("saves-level", &[("number", &index.saturating_add(1).to_string())]),
            |name| words.of_game(name),
        )
    }
}
