//! A profile: one player's name, preferences, keys and scores.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::keymap::Rebinds;
use super::{Password, Preferences, Standing, Unusable, versioned};
use crate::content::Game;
use crate::sim::Checksum;

const VERSION: u32 = 2;

/// The name of a profile's folder. A player's own name never goes into a path.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ProfileId(pub String);

/// What a game's keys, scores and saves are filed under. It is safe as the name of a folder.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct GameId(String);

impl GameId {
    /// A game in a folder is kept apart from the built-in one that it may be a copy of.
    pub fn new(game: &Game, folder: Option<&Path>) -> Self {
        let Some(folder) = folder else { return Self(game.name.clone()) };
        let name = format!("{}/{}", folder.file_name().unwrap_or_default().to_string_lossy(), game.name);
        Self(format!("added-{:016x}", Checksum::of_bytes(name.as_bytes()).0))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    version: u32,
    pub name: Name,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub password: Option<Password>,
    #[serde(default)]
    pub preferences: Preferences,
    /// Only the keys that differ from each game's own.
    #[serde(default)]
    pub keys: BTreeMap<GameId, Rebinds>,
    #[serde(default)]
    pub standings: BTreeMap<GameId, Standing>,
}

impl Profile {
    pub fn new(name: Name) -> Self {
        Self {
            version: VERSION,
            name,
            password: None,
            preferences: Preferences::default(),
            keys: BTreeMap::new(),
            standings: BTreeMap::new(),
        }
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Unusable> {
        let mut profile: Self = versioned::parse(bytes, VERSION)?;
        profile.version = VERSION;
        profile.preferences.keep_within_limits();
        Ok(profile)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        serde_json::to_vec_pretty(self).expect("every key is a string")
    }

    pub fn standing(&self, game: &GameId) -> Standing {
        self.standings.get(game).cloned().unwrap_or_default()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Name(String);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NameError {
    #[error("the name is empty")]
    Empty,
    #[error("the name is too long")]
    TooLong,
    #[error("the name is taken")]
    Taken,
}

impl Name {
    pub const MOST_CHARACTERS: usize = 60;

    /// `Player 1`, or the first such name that none of `others` has.
    pub fn unlike<'a>(others: impl Iterator<Item = &'a Self> + Clone) -> Self {
        let mut names = (1..).map(|number: u64| Self(format!("Player {number}")));
        names.find(|name| !others.clone().any(|other| other.reads_as(name))).expect("the numbers outlast any list")
    }

    /// Whether the two differ only in case, in width, or in how an accent is encoded.
    pub fn reads_as(&self, other: &Self) -> bool {
        let folded =
            |name: &Self| name.0.nfkc().filter(|&letter| !is_invisible(letter)).collect::<String>().to_uppercase();
        folded(self) == folded(other)
    }
}

/// Joiners and marks of direction, which some scripts need within a name.
fn is_invisible(letter: char) -> bool {
    matches!(letter, '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}'..='\u{2069}' | '\u{FEFF}')
}

impl TryFrom<String> for Name {
    type Error = NameError;

    fn try_from(typed: String) -> Result<Self, NameError> {
        let name = typed.replace(char::is_control, " ").split_whitespace().collect::<Vec<_>>().join(" ");
        match name.chars().count() {
            _ if name.chars().all(|letter| is_invisible(letter) || letter == ' ') => Err(NameError::Empty),
            ..=Self::MOST_CHARACTERS => Ok(Self(name)),
            _ => Err(NameError::TooLong),
        }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
