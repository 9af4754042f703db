//! A game with the place that its levels and pictures come from: this binary, or a folder.

use std::borrow::Cow;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, include_dir};

use super::files::{FileError, exists, read, read_text, size, write_making_folder};
use super::level_file::{Origin, read_sheet};
use super::sharing::unique_name;
use super::{Folders, Prefabs};
use crate::content::sheet::{MOST_BYTES, Sheet};
use crate::content::{Game, Level, Problem, decode_text, definition, quoted};
use crate::platform::disk;
use crate::profile::{Course, GameId};

pub(super) const DEFINITION: &str = "game.toml";
const MOST_GAME_BYTES: u64 = 1 << 20;
pub(super) const MOST_ASSET_BYTES: u64 = 64 << 20;
/// Of all an endless game's chunks together, which each recording holds a copy of.
const MOST_CHUNK_ROWS: usize = 200_000;
/// A larger level gets no thumbnail, since several are drawn at once, and unasked.
pub(super) const MOST_THUMBNAIL_BYTES: u64 = 4 << 20;

#[derive(Debug)]
struct BuiltIn {
    name: &'static str,
    definition: &'static str,
    pictures: Dir<'static>,
}

static BUILT_IN: [BuiltIn; 4] = [
    BuiltIn {
        name: "shadow-dimension",
        definition: include_str!("../../res/shadow-dimension/game.toml"),
        pictures: include_dir!("$CARGO_MANIFEST_DIR/res/shadow-dimension/pictures"),
    },
    BuiltIn {
        name: "escape",
        definition: include_str!("../../res/escape/game.toml"),
        pictures: include_dir!("$CARGO_MANIFEST_DIR/res/escape/pictures"),
    },
    BuiltIn {
        name: "dash",
        definition: include_str!("../../res/dash/game.toml"),
        pictures: include_dir!("$CARGO_MANIFEST_DIR/res/dash/pictures"),
    },
    BuiltIn {
        name: "depths",
        definition: include_str!("../../res/depths/game.toml"),
        pictures: include_dir!("$CARGO_MANIFEST_DIR/res/depths/pictures"),
    },
];
static LEVELS: Dir = include_dir!("$CARGO_MANIFEST_DIR/levels");

#[derive(Clone, Debug)]
enum Home {
    Binary(&'static BuiltIn),
    Folder(PathBuf),
}

#[derive(Clone, Debug)]
pub struct Package {
    pub game: Arc<Game>,
    /// The text of its `game.toml`.
    pub definition: Arc<str>,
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
    /// Of the files that a game is made of.
    pub const FILE_ENDINGS: &[&str] = &["toml", "png", "csv", "ftl"];

    pub fn default_game() -> Self {
        Self::of(&BUILT_IN[0])
    }

    /// As the binary has them, whatever files lie about.
    pub fn built_in() -> impl Iterator<Item = Self> {
        BUILT_IN.iter().map(Self::of)
    }

    pub fn is_game_folder(path: &Path) -> bool {
        exists(&path.join(DEFINITION))
    }

    pub fn open(name_or_folder: &Path) -> Result<Self, PackageError> {
        if let Some(built_in) = BUILT_IN.iter().find(|game| name_or_folder.as_os_str() == game.name) {
            return Ok(Self::defined(built_in.definition, Home::Binary(built_in))?.with_chunks_on_disk()?);
        }
        if !disk::is_folder(name_or_folder) {
            return Err(PackageError::Unknown(name_or_folder.to_string_lossy().into()));
        }
        Ok(Self::in_folder(&disk::absolute(name_or_folder))?)
    }

    pub(super) fn in_folder(folder: &Path) -> Result<Self, FileError> {
        let text = read_text(&folder.join(DEFINITION), MOST_GAME_BYTES)?;
        Self::defined(&text, Home::Folder(folder.into()))?.with_chunks_on_disk()
    }

    fn of(built_in: &'static BuiltIn) -> Self {
        let with_own_chunks = |package: Self| {
            let chunks = package.game.chunk_names().iter().cloned().map(Origin::Embedded).collect();
            package.with_chunks(chunks)
        };
        Self::defined(built_in.definition, Home::Binary(built_in))
            .and_then(with_own_chunks)
            .expect("a test reads every built-in game")
    }

    fn defined(text: &str, home: Home) -> Result<Self, FileError> {
        let folder = if let Home::Folder(folder) = &home { Some(folder.as_path()) } else { None };
        let path = folder.unwrap_or("".as_ref()).join(DEFINITION);
        let fail = |problems| FileError::of_problems(&path, problems);
        let game = definition::read(text).map_err(|problems| fail(problems).expect("it failed for a reason"))?;
        match fail(problems_of_files(&game, text, folder)) {
            Some(error) => Err(error),
            None => Ok(Self { game: Arc::new(game), definition: text.into(), home }),
        }
    }

    fn with_chunks_on_disk(self) -> Result<Self, FileError> {
        let chunks = self.origins(self.game.chunk_names().iter(), "".as_ref());
        self.with_chunks(chunks)
    }

    fn with_chunks(mut self, chunks: Vec<Origin>) -> Result<Self, FileError> {
        let mut rows = 0;
        let mut bytes = 0;
        for origin in chunks {
            let sheet = self.read_level(&origin)?;
            rows += sheet.rows().len();
            bytes += origin.path().map_or(0, size);
            if rows > MOST_CHUNK_ROWS || bytes > MOST_BYTES {
                let cause = "with this one, the chunks are over the limit of 200,000 rows or 64 MiB in all";
                return Err(FileError::new(origin.to_string().as_ref(), cause, "use fewer or smaller chunks"));
            }
            let reading = sheet.read(&self.game);
            if let Some(error) = reading.first_error() {
                return Err(FileError::of_problem(origin.to_string().as_ref(), error.clone()));
            }
            Arc::make_mut(&mut self.game).add_piece(&reading.level);
        }
        Ok(self)
    }

    pub fn folder(&self) -> Option<&Path> {
        if let Home::Folder(folder) = &self.home { Some(folder) } else { None }
    }

    /// Whether its levels need a line that names it. A folder says whose its levels are, and the first game is the
    /// default, whose levels the Java games must be able to read.
    pub fn names_itself_in_levels(&self) -> bool {
        self.folder().is_none() && self.game.name != BUILT_IN[0].name
    }

    /// What `--game` would be given.
    pub fn source(&self) -> &Path {
        self.folder().unwrap_or(self.game.name.as_ref())
    }

    pub fn id(&self) -> GameId {
        GameId::new(&self.game, self.folder())
    }

    /// As its files have it now.
    pub fn reopened(&self) -> Result<Self, FileError> {
        match &self.home {
            Home::Binary(built_in) => self.with_definition(built_in.definition),
            Home::Folder(folder) => Self::in_folder(folder),
        }
    }

    pub fn with_definition(&self, text: &str) -> Result<Self, FileError> {
        Self::defined(text, self.home.clone())?.with_chunks_on_disk()
    }

    /// Writes its `game.toml`. A built-in game is first copied whole into a new folder of the user's.
    pub fn save(&self, folders: &Folders, working_folder: &Path) -> Result<Self, FileError> {
        let folder =
            self.folder().map_or_else(|| self.copy_files(folders, working_folder), |folder| Ok(folder.into()))?;
        write_making_folder(&folder.join(DEFINITION), self.definition.as_bytes())?;
        Ok(Self { home: Home::Folder(folder), ..self.clone() })
    }

    /// Keeps a copy of the `game.toml` on disk unless it is `known`, and says where.
    pub fn keep_other_definition(&self, known: &str) -> Result<Option<PathBuf>, FileError> {
        let Some(path) = self.folder().map(|folder| folder.join(DEFINITION)).filter(|path| exists(path)) else {
            return Ok(None);
        };
        let bytes = read(&path, MOST_GAME_BYTES)?;
        let copy = path.with_extension(format!("replaced-{}", unique_name()));
        if decode_text(&bytes).is_ok_and(|text| text == known) {
            Ok(None)
        } else {
            write_making_folder(&copy, &bytes).map(|()| Some(copy))
        }
    }

    fn copy_files(&self, folders: &Folders, working_folder: &Path) -> Result<PathBuf, FileError> {
        let numbered = |number| folders.config.join("games").join(format!("{}-{number}", self.game.name));
        let folder = numbered((1..u32::MAX).find(|&number| !exists(&numbered(number))).unwrap_or(0));
        for name in self.game.picture_names() {
            let (path, bytes) = self.picture(&name)?;
            write_making_folder(&folder.join("pictures").join(path), &bytes)?;
        }
        for (name, origin) in self.game.level_files().zip(self.all_levels(working_folder)) {
            write_making_folder(&folder.join(name), &self.read_level(&origin)?.without_game_line().to_bytes())?;
        }
        Prefabs::of(self, folders).copy_to(&Prefabs::in_game(&folder))?;
        Ok(folder)
    }

    /// Where each level of the campaign is now. A built-in game prefers files under `working_folder` to its own.
    pub fn campaign(&self, working_folder: &Path) -> Vec<Origin> {
        self.origins(self.game.levels.iter(), working_folder)
    }

    /// Never empty: a game with no further levels has its campaign for them.
    pub fn levels_of(&self, course: &Course, working_folder: &Path) -> Vec<Origin> {
        match course {
            Course::Single(path) => vec![Origin::File(path.clone())],
            Course::More if !self.game.more_levels.is_empty() => {
                self.origins(self.game.more_levels.iter().map(|level| &level.file), working_folder)
            }
            Course::Campaign | Course::More => self.campaign(working_folder),
        }
    }

    pub fn all_levels(&self, working_folder: &Path) -> Vec<Origin> {
        self.origins(self.game.level_files(), working_folder)
    }

    /// Whether this is a level that the game's folder should have, and does not yet.
    pub fn awaits_level(&self, path: &Path) -> bool {
        !exists(path) && self.all_levels("".as_ref()).iter().any(|level| level.path() == Some(path))
    }

    fn origins<'a>(&self, names: impl Iterator<Item = &'a String>, working_folder: &Path) -> Vec<Origin> {
        names.map(|name| self.origin_of(name, working_folder)).collect()
    }

    /// Where a level that the game names is.
    pub fn origin_of(&self, name: &str, working_folder: &Path) -> Origin {
        match &self.home {
            Home::Folder(folder) => Origin::File(folder.join(name)),
            Home::Binary(_) if exists(&working_folder.join(name)) => Origin::File(working_folder.join(name)),
            Home::Binary(_) => Origin::Embedded(name.into()),
        }
    }

    pub fn read_level(&self, origin: &Origin) -> Result<Sheet, FileError> {
        let name = match origin {
            Origin::File(path) => return read_sheet(path, &self.game),
            Origin::Embedded(name) => name,
            Origin::Untitled | Origin::Named(_) => "",
        };
        let file = name.strip_prefix("levels/").and_then(|name| LEVELS.get_file(name));
        let file = file.ok_or_else(|| FileError::new(name.as_ref(), "no such level is built in", ""))?;
        Sheet::from_bytes(file.contents(), &self.game).map_err(|problem| FileError::of_problem(name.as_ref(), problem))
    }

    pub fn level_for_thumbnail(&self, origin: &Origin) -> Result<Level, FileError> {
        if let Some(path) = origin.path().filter(|path| size(path) > MOST_THUMBNAIL_BYTES) {
            return Err(FileError::new(path, "too large to show", ""));
        }
        Ok(self.read_level(origin)?.read(&self.game).level)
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
                let path = pictures.join(if disk::is_file(&pictures.join(&sharp)) { sharp } else { plain });
                read(&path, MOST_ASSET_BYTES).map(|bytes| (path, bytes.into()))
            }
        }
    }
}

/// A level may be missing, so that a new game can be opened to make its first. A picture may not.
fn problems_of_files(game: &Game, definition: &str, folder: Option<&Path>) -> Vec<Problem> {
    let pictures = game.picture_names();
    let mut problems = Vec::new();
    for name in pictures.iter().chain(game.level_files()) {
        let [sharp, plain] = [format!("pictures/{name}@2x.png"), format!("pictures/{name}.png")];
        let is_missing = |folder: &Path| !disk::is_file(&folder.join(&plain)) && !disk::is_file(&folder.join(&sharp));
        let problem = if !Path::new(name).components().all(|part| matches!(part, Component::Normal(_))) {
            Problem::error(
                format!("the path {} leaves the game's folder", quoted(name)),
                "move the file into the folder",
            )
        } else if pictures.contains(name) && folder.is_some_and(is_missing) {
            Problem::error(format!("{} is missing", quoted(&plain)), "add that file, or correct the name")
        } else {
            continue;
        };
        problems.push(Problem { line: definition::line_naming(definition, name), ..problem });
        if problems.len() == definition::MOST_PROBLEMS {
            break;
        }
    }
    problems.sort_by_key(|problem| problem.line);
    problems
}
