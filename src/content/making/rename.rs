//! The things that levels refer to by name, and giving one another name.

use std::fmt;

use serde_json::Value;

use super::{Change, LevelList, Path, Shape};
use crate::content::{Game, KindId, USUAL_MUSIC, quoted};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Named {
    Kind(String),
    /// By its file, as the game spells that.
    Level(String),
    Setting(String),
}

impl Named {
    pub fn name(&self) -> &str {
        let (Self::Kind(name) | Self::Level(name) | Self::Setting(name)) = self;
        name
    }

    /// The change that takes it out of the game. A level's file stays.
    pub fn deletion(&self, game: &Game) -> Result<Change, String> {
        let gone = || format!("the game has no {self}");
        let path = match self {
            Self::Kind(name) => Path::of_kind(game.kind_named(name).ok_or_else(gone)?),
            Self::Setting(name) => {
                Path::of("setting").index(game.settings.iter().position(|own| own.name == *name).ok_or_else(gone)?)
            }
            Self::Level(file) => {
                let (list, index) = places_of_level(file, game).into_iter().next().ok_or_else(gone)?;
                return Ok(list.removing(index, game));
            }
        };
        Ok(Change::named(format!("Delete {}", self.name())).removing(path))
    }

    /// Every field of `game.toml` that holds its name.
    fn mentions_in(&self, game: &Game) -> Vec<Path> {
        match self {
            Self::Kind(name) => game.kind_named(name).map(|id| mentions_of_kind(id, game)).unwrap_or_default(),
            Self::Level(file) => {
                places_of_level(file, game).into_iter().map(|(list, index)| list.path_of_file(index)).collect()
            }
            Self::Setting(name) => {
                let own = game.settings.iter().position(|setting| setting.name == *name);
                let users = game.kinds().filter(|(_, kind)| kind.setting.as_ref() == Some(name));
                let own = own.map(|index| Path::of("setting").index(index).key("name"));
                own.into_iter().chain(users.map(|(id, _)| Path::of_kind(id).key("setting"))).collect()
            }
        }
    }
}

impl fmt::Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        quoted(self.name()).fmt(f)
    }
}

fn places_of_level(file: &str, game: &Game) -> Vec<(LevelList, usize)> {
    let mut places = Vec::new();
    for list in [LevelList::Campaign, LevelList::Rooms, LevelList::More, LevelList::Chunks] {
        let indices = list.files(game).into_iter().enumerate().filter(|(_, own)| *own == file);
        places.extend(indices.map(|(index, _)| (list, index)));
    }
    places
}

fn mentions_of_kind(renamed: KindId, game: &Game) -> Vec<Path> {
    let values = game.values();
    let mut mentions = vec![Path::of_kind(renamed).key("name")];
    for (id, kind) in game.kinds() {
        for part in kind.parts() {
            let references = part.fields().into_iter().filter(|field| matches!(field.shape, Shape::Kind(_)));
            let paths = references.map(|field| Path::of_kind(id).key(&part.to_string()).then(field.key));
            let is_it =
                |path: &Path| path.in_values(&values).as_str().and_then(|name| game.kind_named(name)) == Some(renamed);
            mentions.extend(paths.filter(is_it));
        }
    }
    mentions
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rename {
    pub from: Named,
    pub to: String,
}

impl Rename {
    pub fn reversed(&self) -> Self {
        let from = match self.from {
            Named::Kind(_) => Named::Kind(self.to.clone()),
            Named::Level(_) => Named::Level(self.to.clone()),
            Named::Setting(_) => Named::Setting(self.to.clone()),
        };
        Self { from, to: self.from.name().into() }
    }

    /// What it does to `game.toml`.
    pub fn change(&self, game: &Game) -> Result<Change, String> {
        let to = self.to.as_str();
        let mut change = Change::named(format!("Rename {}", self.from.name()));
        let is_taken = match &self.from {
            // The game's own checks know the rules for these.
            Named::Kind(_) => false,
            Named::Level(_) => game.level_files().any(|file| file == to),
            Named::Setting(old) => {
                if to.is_empty() || !to.chars().all(|own| own.is_alphanumeric() || "-_ ".contains(own)) {
                    return Err("a setting's name is letters, digits, spaces, `-` and `_`".into());
                }
                change = self.keeping_usual_music(change, old, game);
                game.settings.iter().any(|setting| setting.name != *old && setting.name.eq_ignore_ascii_case(to))
            }
        };
        if is_taken {
            return Err(format!("the game has {} already", quoted(to)));
        }
        Ok(self.from.mentions_in(game).into_iter().fold(change, |change, path| change.setting(path, to)))
    }

    /// A setting with no `music` has the program's loop of its own name.
    fn keeping_usual_music(&self, change: Change, old: &str, game: &Game) -> Change {
        let index = game.settings.iter().position(|setting| setting.name == old && setting.music.is_none());
        match index {
            Some(index) if USUAL_MUSIC.contains(&old) => {
                change.setting(Path::of("setting").index(index).key("music"), old)
            }
            _ => change,
        }
    }

    /// For the `renamed` game, the change that lets it read levels with either name while those are rewritten.
    pub fn bridge(&self, renamed: &Game) -> Option<Change> {
        let Named::Kind(old) = &self.from else { return None };
        if renamed.kind_named(old).is_some() {
            return None;
        }
        let id = renamed.kind_named(&self.to)?;
        Some(Change::default().pushing(Path::of_kind(id).key("aliases"), Value::from(old.as_str())))
    }
}
