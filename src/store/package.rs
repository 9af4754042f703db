//! A game with the place that its levels and pictures come from: this binary, a folder or a bundle.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::assets::missing_files;
use super::bundle::Bundle;
use super::files::{FileError, check_size, exists, read, read_text, size, text_of, write_making_folder};
use super::level_file::{Origin, parse_sheet, read_sheet};
use super::sharing::unique_name;
use super::shipped::{GAMES, Shipped, TEMPLATES};
use crate::content::sheet::{MOST_BYTES, Sheet};
use crate::content::{Game, Level, Problem, decode_text, definition, quoted};
use crate::platform::disk;
use crate::profile::{Course, GameId};

pub(super) const DEFINITION: &str = "game.toml";
pub(super) const MOST_GAME_BYTES: u64 = 1 << 20;
pub(super) const MOST_ASSET_BYTES: u64 = 64 << 20;
/// Of all an endless game's chunks together, which each recording holds a copy of.
const MOST_CHUNK_ROWS: usize = 200_000;
/// A larger level gets no thumbnail, since several are drawn at once, and unasked.
pub(super) const MOST_THUMBNAIL_BYTES: u64 = 4 << 20;

#[derive(Clone, Debug)]
pub(super) enum Home {
    Binary(&'static Shipped),
    Folder(PathBuf),
    Bundle(Arc<Bundle>),
}

impl Home {
    fn path(&self) -> Option<&Path> {
        match self {
            Self::Binary(_) => None,
            Self::Folder(folder) => Some(folder),
            Self::Bundle(bundle) => Some(&bundle.path),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Package {
    pub game: Arc<Game>,
    /// The text of its `game.toml`.
    pub definition: Arc<str>,
    pub(super) home: Home,
}

#[derive(Debug, thiserror::Error)]
pub enum PackageError {
    #[error("{} is neither a game nor a folder; the games are: {}", quoted(.0), GAMES.each_ref().map(|game| game.name).join(", "))]
    Unknown(String),
    #[error(transparent)]
    File(#[from] FileError),
}

impl Package {
    /// Of the files that a game is made of.
    pub const FILE_ENDINGS: &[&str] = &["toml", "png", "csv", "ftl", "wav", "ogg"];

    pub fn default_game() -> Self {
        Self::of(&GAMES[0])
    }

    /// As the binary has them, whatever files lie about.
    pub fn built_in() -> impl Iterator<Item = Self> {
        GAMES.iter().map(Self::of)
    }

    /// What a new game can start as.
    pub fn templates() -> impl Iterator<Item = Self> {
        TEMPLATES.iter().map(Self::of)
    }

    pub fn template(name: &str) -> Option<Self> {
        TEMPLATES.iter().find(|template| template.name == name).map(Self::of)
    }

    pub fn template_names() -> [&'static str; TEMPLATES.len()] {
        TEMPLATES.each_ref().map(|template| template.name)
    }

    /// For a template, what it is in a line.
    pub fn about(&self) -> Option<&'static str> {
        if let Home::Binary(shipped) = self.home { shipped.about } else { None }
    }

    pub fn is_game_folder(path: &Path) -> bool {
        exists(&path.join(DEFINITION))
    }

    /// Notepad adds an ending that Windows then hides, and not every disk ignores letter case.
    pub(super) fn misnamed_definition(folder: &Path) -> Option<PathBuf> {
        if Self::is_game_folder(folder) {
            return None;
        }
        ["game.toml.txt", "Game.toml", "GAME.TOML"].into_iter().map(|name| folder.join(name)).find(|path| exists(path))
    }

    /// Whether it is a game's folder, or is named as a bundle is.
    pub fn is_game(path: &Path) -> bool {
        Self::is_game_folder(path) || Bundle::is_named_by(path)
    }

    /// Its pictures and sounds may be missing, so that the editor can be used to add them. See [`Self::complete`].
    pub fn open(name_or_folder: &Path) -> Result<Self, PackageError> {
        if let Some(built_in) = GAMES.iter().find(|game| name_or_folder.as_os_str() == game.name) {
            return Ok(Self::defined(built_in.definition, Home::Binary(built_in))?.with_chunks_on_disk()?);
        }
        let path = disk::absolute(name_or_folder);
        if disk::is_folder(name_or_folder) {
            Ok(Self::in_folder(&path)?)
        } else if let Some(folder) = path.parent()
            && path.ends_with(DEFINITION)
        {
            Ok(Self::in_folder(folder)?)
        } else if Bundle::is_named_by(&path) {
            Ok(Self::in_bundle(Bundle::read(&path)?)?)
        } else {
            Err(PackageError::Unknown(name_or_folder.to_string_lossy().into()))
        }
    }

    pub(super) fn in_bundle(bundle: Bundle) -> Result<Self, FileError> {
        let text = text_of(&bundle.path.join(DEFINITION), &bundle.contents[DEFINITION], MOST_GAME_BYTES)?;
        Self::defined(&text, Home::Bundle(bundle.into()))?.with_chunks_on_disk()
    }

    pub(super) fn in_folder(folder: &Path) -> Result<Self, FileError> {
        if let Some(path) = Self::misnamed_definition(folder) {
            return Err(FileError::new(&path, "a game's file is named `game.toml`", "rename it"));
        }
        let text = read_text(&folder.join(DEFINITION), MOST_GAME_BYTES)?;
        Self::defined(&text, Home::Folder(folder.into()))?.with_chunks_on_disk()
    }

    fn of(built_in: &'static Shipped) -> Self {
        let with_own_chunks = |package: Self| {
            let chunks = package.game.chunk_names().iter().cloned().map(Origin::Embedded).collect();
            package.with_chunks(chunks)
        };
        Self::defined(built_in.definition, Home::Binary(built_in))
            .and_then(with_own_chunks)
            .expect("a test reads every built-in game")
    }

    fn defined(text: &str, home: Home) -> Result<Self, FileError> {
        let path = home.path().unwrap_or("".as_ref()).join(DEFINITION);
        let fail = |problems| FileError::of_problems(&path, problems);
        let game = definition::read(text).map_err(|problems| fail(problems).expect("it failed for a reason"))?;
        match fail(paths_that_leave(&game, text)) {
            Some(error) => Err(error),
            None => Ok(Self { game: Arc::new(game), definition: text.into(), home }),
        }
    }

    /// Refuses a game that names a picture or a sound which is not there.
    pub fn complete(self) -> Result<Self, FileError> {
        let path = self.path().unwrap_or("".as_ref()).join(DEFINITION);
        FileError::of_problems(&path, missing_files(&self)).map_or(Ok(self), Err)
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
            bytes += self.size_of_level(&origin);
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

    /// Its folder or its bundle. A built-in game has neither.
    pub fn path(&self) -> Option<&Path> {
        self.home.path()
    }

    pub fn is_bundle(&self) -> bool {
        matches!(self.home, Home::Bundle(_))
    }

    /// Only a game with one can be changed.
    pub fn folder(&self) -> Option<&Path> {
        if let Home::Folder(folder) = &self.home { Some(folder) } else { None }
    }

    /// Whether its levels need a line that names it. A folder says whose its levels are, and the first game is the
    /// default, whose levels the Java games must be able to read.
    pub fn names_itself_in_levels(&self) -> bool {
        self.is_bundle() || (self.path().is_none() && self.game.name != GAMES[0].name)
    }

    /// What `--game` would be given.
    pub fn source(&self) -> &Path {
        self.path().unwrap_or(self.game.name.as_ref())
    }

    pub fn id(&self) -> GameId {
        // A bundle is often renamed, as by a second download, and its saves should outlast that.
        GameId::new(&self.game, if self.is_bundle() { Some(Bundle::ENDING.as_ref()) } else { self.folder() })
    }

    /// As its files have it now.
    pub fn reopened(&self) -> Result<Self, FileError> {
        match &self.home {
            Home::Binary(built_in) => self.with_definition(built_in.definition),
            Home::Folder(folder) => Self::in_folder(folder),
            Home::Bundle(bundle) => Self::in_bundle(Bundle::read(&bundle.path)?),
        }
    }

    pub fn with_definition(&self, text: &str) -> Result<Self, FileError> {
        Self::defined(text, self.home.clone())?.with_chunks_on_disk()
    }

    /// With a definition that is only to be written. Its chunks are not read, since they may be about to change too.
    pub fn for_saving(&self, text: &str) -> Result<Self, FileError> {
        Self::defined(text, self.home.clone())
    }

    /// Writes its `game.toml`.
    pub fn save(&self) -> Result<(), FileError> {
        let path = self.own_folder()?.join(DEFINITION);
        check_size(&path, self.definition.as_bytes(), MOST_GAME_BYTES)?;
        write_making_folder(&path, self.definition.as_bytes())
    }

    fn own_folder(&self) -> Result<&Path, FileError> {
        self.folder().ok_or_else(|| FileError::new(self.source(), "it has no folder", "make your own copy of it"))
    }

    /// Where to write one of its files. Neither `..` nor a symlink leads out of its folder.
    pub(super) fn path_to_write(&self, name: impl AsRef<Path>) -> Result<PathBuf, FileError> {
        let folder = self.own_folder()?;
        let path = folder.join(&name);
        let real = path.ancestors().find(|part| exists(part)).and_then(disk::real_path);
        let is_inside = real.zip(disk::real_path(folder)).is_some_and(|(real, folder)| real.starts_with(folder));
        if is_inside && stays_inside(name.as_ref()) {
            Ok(path)
        } else {
            Err(FileError::new(&path, "it leads out of the game's folder", "put the file itself there, and not a link"))
        }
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
            Home::Binary(shipped) if shipped.about.is_none() && exists(&working_folder.join(name)) => {
                Origin::File(working_folder.join(name))
            }
            Home::Binary(_) | Home::Bundle(_) => Origin::Embedded(name.into()),
        }
    }

    pub fn read_level(&self, origin: &Origin) -> Result<Sheet, FileError> {
        let name = match origin {
            Origin::File(path) => return read_sheet(path, &self.game),
            Origin::Embedded(name) => name,
            Origin::Untitled | Origin::Named(_) => "",
        };
        if self.is_bundle() {
            return parse_sheet(&self.source().join(name), &self.own_file(name)?, &self.game);
        }
        // A run that began in a built-in game goes on in a copy of it.
        let levels = if let Home::Binary(shipped) = self.home { shipped.levels } else { GAMES[0].levels };
        let file = name.strip_prefix("levels/").and_then(|name| levels.get_file(name));
        let file = file.ok_or_else(|| FileError::new(name.as_ref(), "no such level is built in", ""))?;
        parse_sheet(name.as_ref(), file.contents(), &self.game)
    }

    /// A game may name a level that has yet to be made.
    pub(super) fn has_level(&self, origin: &Origin) -> bool {
        match origin {
            Origin::Embedded(name) if self.is_bundle() => self.has_own_file(name),
            _ => origin.path().is_none_or(exists),
        }
    }

    /// In bytes, and 0 for one that is built in.
    fn size_of_level(&self, origin: &Origin) -> u64 {
        match (&self.home, origin) {
            (Home::Bundle(bundle), Origin::Embedded(name)) => bundle.contents.get(name).map_or(0, Vec::len) as u64,
            _ => origin.path().map_or(0, size),
        }
    }

    pub fn level_for_thumbnail(&self, origin: &Origin) -> Result<Level, FileError> {
        if self.size_of_level(origin) > MOST_THUMBNAIL_BYTES {
            return Err(FileError::new(origin.to_string().as_ref(), "too large to show", ""));
        }
        Ok(self.read_level(origin)?.read(&self.game).level)
    }
}

fn stays_inside(path: &Path) -> bool {
    path.components().all(|part| matches!(part, Component::Normal(_)))
}

fn paths_that_leave(game: &Game, definition: &str) -> Vec<Problem> {
    let pictures = game.picture_files();
    let names = pictures.iter().chain(game.level_files()).map(String::as_str).chain(game.sound_files());
    let problem = |name: &str| {
        let cause = format!("the path {} leaves the game's folder", quoted(name));
        Problem {
            line: definition::line_naming(definition, name),
            ..Problem::error(cause, "move the file into the folder")
        }
    };
    let leaving = names.filter(|name| !stays_inside(name.as_ref()));
    let mut problems: Vec<Problem> = leaving.take(definition::MOST_PROBLEMS).map(problem).collect();
    problems.sort_by_key(|problem| problem.line);
    problems
}
