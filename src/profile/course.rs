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
    /// Its levels' files, as the game names them. A single level is none of the game's.
    pub fn files<'a>(&self, game: &'a Game) -> Vec<&'a String> {
        match self {
            Self::Campaign => game.levels.iter().collect(),
            Self::More => game.more_levels.iter().map(|level| &level.file).collect(),
            Self::Single(_) => Vec::new(),
        }
    }

    /// Where a level that was at `index` is now, since levels are added, reordered and renamed.
    pub fn find_level(&self, file: Option<&String>, index: usize, game: &Game) -> usize {
        let files = self.files(game);
        if files.get(index).copied() == file {
            return index.min(files.len().saturating_sub(1));
        }
        let moved_to = files.iter().position(|&own| Some(own) == file);
        moved_to.unwrap_or(index.min(files.len().saturating_sub(1)))
    }

    /// What a player calls one of its levels.
    pub fn level_name(&self, index: usize, game: &Game, words: &Words) -> String {
        let own = match self {
            Self::Campaign => game.level_names.get(index),
            Self::More => game.more_levels.get(index).map(|level| &level.name),
            Self::Single(path) => return path.file_name().unwrap_or_default().to_string_lossy().into(),
        };
        own.map_or_else(
            || words.text_of("saves-level", &[("number", index.saturating_add(1).into())]),
            |name| words.of_game(name),
        )
    }
}
