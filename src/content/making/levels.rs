//! Changes to the lists of a game's levels.

use serde_json::{Value, json};

use super::change::Write;
use super::{Change, Path};
use crate::content::{Game, is_longer_than};

const LONGEST_NAME: usize = 40;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LevelList {
    Campaign,
    Rooms,
    More,
    Chunks,
}

impl LevelList {
    /// Those that a game of its sort can use.
    pub fn of(game: &Game) -> &'static [Self] {
        match game.endless() {
            Some(_) => &[Self::Campaign, Self::Chunks],
            None => &[Self::Campaign, Self::Rooms, Self::More],
        }
    }

    pub fn path(self) -> Path {
        Path::of(match self {
            Self::Campaign => "levels",
            Self::Rooms => "rooms",
            Self::More => "more_levels",
            Self::Chunks => "side_view.endless.chunks",
        })
    }

    pub fn files(self, game: &Game) -> Vec<&String> {
        match self {
            Self::Campaign => game.levels.iter().collect(),
            Self::Rooms => game.rooms.iter().collect(),
            Self::More => game.more_levels.iter().map(|level| &level.file).collect(),
            Self::Chunks => game.chunk_names().iter().collect(),
        }
    }

    pub(super) fn path_of_file(self, index: usize) -> Path {
        let item = self.path().index(index);
        if self == Self::More { item.key("file") } else { item }
    }

    /// At its end.
    pub fn adding(self, file: &str, game: &Game) -> Change {
        let item =
            if self == Self::More { json!({ "file": file, "name": stem_of(file), "about": "" }) } else { json!(file) };
        let change = Change::named(format!("Add {}", stem_of(file))).pushing(self.path(), item);
        self.with_names(change, game, |names| names.push(stem_of(file).to_uppercase()))
    }

    pub fn removing(self, index: usize, game: &Game) -> Change {
        let name = self.files(game).get(index).map_or("", |file| stem_of(file));
        let change = Change::named(format!("Remove {name}")).removing(self.path().index(index));
        self.with_names(change, game, |names| _ = names.remove(index))
    }

    /// The level at `index` changes places with the next.
    pub fn swapping(self, index: usize, game: &Game) -> Change {
        let change = Change::named("Reorder the levels").with(Write::Swap(self.path(), [index, index + 1]));
        self.with_names(change, game, |names| names.swap(index, index + 1))
    }

    /// `level_names` goes by the places in the campaign, and so has to follow them.
    fn with_names(self, change: Change, game: &Game, follow: impl FnOnce(&mut Vec<String>)) -> Change {
        if self != Self::Campaign || game.level_names.is_empty() {
            return change;
        }
        let mut names = game.names_of_levels();
        follow(&mut names);
        change.setting(Path::of("level_names"), Value::from(names))
    }
}

impl Game {
    /// One for each level of the campaign, whether or not `level_names` has that many.
    pub fn names_of_levels(&self) -> Vec<String> {
        let name = |(index, file): (usize, &String)| {
            self.level_names.get(index).cloned().unwrap_or_else(|| stem_of(file).to_uppercase())
        };
        self.levels.iter().enumerate().map(name).collect()
    }
}

/// What a level is called among the others: `levels/cave.csv` is `cave`.
pub fn stem_of(file: &str) -> &str {
    let name = file.rsplit('/').next().unwrap_or(file);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// What a maker has typed as a name that any system takes for a file or a folder, and a `to=` cell can hold.
pub fn file_name_for(typed: &str) -> Result<String, String> {
    let words: Vec<&str> = typed
        .split(|character: char| !character.is_alphanumeric() && character != '_')
        .filter(|word| !word.is_empty())
        .collect();
    let name: String =
        words.join("-").to_lowercase().chars().filter(|&own| own.is_alphanumeric() || "-_".contains(own)).collect();
    if name.is_empty() || is_longer_than(&name, LONGEST_NAME) {
        return Err(format!("a name has 1 to {LONGEST_NAME} letters and digits"));
    }
    Ok(name)
}
