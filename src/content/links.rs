//! The names by which a level's rows refer to each other.

use std::cmp::Ordering;
use std::fmt;

use symbol_table::GlobalSymbol;

use super::is_longer_than;

const LONGEST_NAME: usize = 40;
const LONGEST_FILE: usize = 200;

/// What a `name=` cell says, in lower case. It is interned, so that a row stays small and cheap to copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Name(GlobalSymbol);

impl Name {
    pub fn new(text: &str) -> Option<Self> {
        let text = text.to_lowercase();
        is_spelt_with(&text, "-_", LONGEST_NAME).then(|| Self(GlobalSymbol::from(&text)))
    }
}

/// By the text, since the order in which names were interned differs from run to run.
impl Ord for Name {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.as_str().cmp(other.0.as_str())
    }
}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// What a `to=` cell says: `west`, `vault.csv` or `vault.csv:west`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target(GlobalSymbol);

impl Target {
    pub fn new(text: &str) -> Option<Self> {
        let is_file = |file: &str| file.contains('.') && is_spelt_with(file, "-_./ ", LONGEST_FILE);
        let text = match text.split_once(':') {
            Some((file, name)) if is_file(file.trim()) => format!("{}:{}", file.trim(), Name::new(name.trim())?),
            None if is_file(text) => text.to_owned(),
            _ => Name::new(text)?.to_string(),
        };
        Some(Self(GlobalSymbol::from(&text)))
    }

    /// The file of the level that it is in, as the game names it. `None` is the same level.
    pub fn level(self) -> Option<&'static str> {
        let text = self.0.as_str();
        let file = text.split_once(':').map_or(text, |(file, _)| file);
        file.contains('.').then_some(file)
    }

    /// `None` is where that level starts the player.
    pub fn name(self) -> Option<Name> {
        Name::new(self.0.as_str().rsplit(':').next()?)
    }
}

impl From<Name> for Target {
    fn from(name: Name) -> Self {
        Self(name.0)
    }
}

/// Whether it has only letters, digits and `signs`, none of which a CSV cell needs quotes for.
fn is_spelt_with(text: &str, signs: &str, longest: usize) -> bool {
    let is_allowed = |character: char| character.is_alphanumeric() || signs.contains(character);
    !text.is_empty() && !is_longer_than(text, longest) && text.chars().all(is_allowed)
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
