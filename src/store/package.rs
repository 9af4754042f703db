//! A game with the place that its levels and pictures come from: this binary, or a folder.

use std::borrow::Cow;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, include_dir};

use super::files::{FileError, read};
use super::level_file::{Origin, read_sheet};
use crate::content::sheet::Sheet;
use crate::content::{Game, quoted};

const MOST_GAME_BYTES: u64 = 1 << 20;
pub(super) const MOST_ASSET_BYTES: u64 = 64 << 20;

#[derive(Debug)]
struct BuiltIn {
    name: &'static str,
    definition: &'static str,
    pictures: Dir<'static>,
}

static BUILT_IN: [BuiltIn; 1] = [BuiltIn {
    name: "shadow-dimension",
    definition: include_str!("../../res/shadow-dimension/game.toml"),
    pictures: include_dir!("$CARGO_MANIFEST_DIR/res/shadow-dimension/pictures"),
}];
static LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");

#[derive(Clone, Debug)]
enum Home {
    Binary(&'static BuiltIn),
    Folder(PathBuf),
}

#[derive(Clone, Debug)]
pub struct Package {
    pub game: Arc<Game>,
    home: Home,
}

#[derive(Debug, thiserror::Error)]
pub enum PackageError {
    #[error("{} is neither a game nor a folder; the games are: {}", quoted(.0), BUILT_IN.each_ref().map(|game| game.name).join(", "))]
    Unknown(String),
    #[error(transparent)]
    File(#[from] FileError),
}

impl Package {
    pub fn default_game() -> Self {
        Self::of(&BUILT_IN[0])
    }

    pub fn built_in() -> impl Iterator<Item = Self> {
        BUILT_IN.iter().map(Self::of)
    }

    pub fn open(name_or_folder: &Path) -> Result<Self, PackageError> {
        if let Some(built_in) = BUILT_IN.iter().find(|game| name_or_folder.as_os_str() == game.name) {
            return Ok(Self::of(built_in));
        }
        if !name_or_folder.is_dir() {
            return Err(PackageError::Unknown(name_or_folder.to_string_lossy().into()));
        }
        let path = name_or_folder.join("game.toml");
        let text = String::from_utf8_lossy(&read(&path, MOST_GAME_BYTES)?).into_owned();
        let game = Game::from_toml(&text).map_err(|cause| FileError::new(&path, cause, ""))?;
        let backgrounds = game.settings.iter().map(|setting| &*setting.background);
        let named = game.levels.iter().map(String::as_str).chain(game.sprite_names()).chain(backgrounds);
        for name in named {
            if !Path::new(name).components().all(|part| matches!(part, Component::Normal(_))) {
                let cause = format!("the path {} leaves the game's folder", quoted(name));
                return Err(FileError::new(&path, cause, "move the file into the folder").into());
            }
        }
        Ok(Self { game: Arc::new(game), home: Home::Folder(name_or_folder.into()) })
    }

    fn of(built_in: &'static BuiltIn) -> Self {
        let game = Game::from_toml(built_in.definition).expect("a test reads every built-in game");
        Self { game: Arc::new(game), home: Home::Binary(built_in) }
    }

    /// Where each level of the campaign is now. A built-in game prefers files under `working_folder` to its own.
    pub fn campaign(&self, working_folder: &Path) -> Vec<Origin> {
        let find = |name: &String| match &self.home {
            Home::Folder(folder) => Origin::File(folder.join(name)),
            Home::Binary(_) if working_folder.join(name).exists() => Origin::File(working_folder.join(name)),
            Home::Binary(_) => Origin::Embedded(name.clone()),
        };
        self.game.levels.iter().map(find).collect()
    }

    pub fn read_level(&self, origin: &Origin) -> Result<Sheet, FileError> {
        let name = match origin {
            Origin::File(path) => return read_sheet(path, &self.game),
            Origin::Embedded(name) => name,
            Origin::Untitled => "",
        };
        let file = name.strip_prefix("levels/").and_then(|name| LEVELS.get_file(name));
        let file = file.ok_or_else(|| FileError::new(name.as_ref(), "no such level is built in", ""))?;
        Sheet::from_bytes(file.contents(), &self.game).map_err(|problem| FileError::of_problem(name.as_ref(), problem))
    }

    /// A picture's bytes and the path to blame for them. The sharper `@2x` one is taken where there is one.
    pub fn picture(&self, name: &str) -> Result<(PathBuf, Cow<'static, [u8]>), FileError> {
        let [sharp, plain] = [format!("{name}@2x.png"), format!("{name}.png")];
        match &self.home {
            Home::Binary(built_in) => {
                let file = built_in.pictures.get_file(sharp).or_else(|| built_in.pictures.get_file(&plain));
                let file = file.ok_or_else(|| FileError::new(plain.as_ref(), "no such picture is built in", ""))?;
                Ok((plain.into(), file.contents().into()))
            }
            Home::Folder(folder) => {
                let pictures = folder.join("pictures");
                let path = pictures.join(if pictures.join(&sharp).exists() { sharp } else { plain });
                read(&path, MOST_ASSET_BYTES).map(|bytes| (path, bytes.into()))
            }
        }
    }
}
