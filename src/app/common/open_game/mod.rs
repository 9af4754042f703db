//! The game that is open, and the changes to it that come from the panels or from its files.

mod history;
mod saving;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use history::{History, Mark, Step, Way};

use super::notices::Notices;
use super::paint::Textures;
use super::sound::OwnSounds;
use super::timer::Timer;
use super::watching::Watching;
use crate::content::{Problem, definition, quoted};
use crate::platform::watch::Watch;
use crate::scene::Art;
use crate::store::{FileError, GameRecovery, Package};

/// Counts the changes to the open game's numbers, kinds or folder.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Revision(u64);

pub struct OpenGame {
    revision: Revision,
    pub package: Package,
    pub textures: Textures,
    pub sounds: OwnSounds,
    pub history: History,
    /// Its files take the place of a built-in game's own levels.
    pub working_folder: PathBuf,
    /// From `--res`.
    res: Option<PathBuf>,
    /// What its `game.toml` held when it was last read or written.
    saved: Arc<str>,
    /// The file has changed since, and was not taken on because of the changes here.
    pub is_in_conflict: bool,
    /// Why the last change was refused. The last good version runs meanwhile.
    pub mistake: Option<String>,
    watching: Watching,
    recovery: GameRecovery,
    /// The definition in the recovery file.
    kept: Option<Arc<str>>,
    keep: Timer,
}

impl OpenGame {
    pub fn new(
        ctx: &egui::Context,
        package: Package,
        art: Art,
        res: Option<PathBuf>,
        working_folder: &Path,
        recovery: GameRecovery,
    ) -> Self {
        let mut sounds = OwnSounds::default();
        sounds.load(ctx, &package);
        Self {
            revision: Revision::default(),
            working_folder: working_folder.into(),
            saved: package.definition.clone(),
            watching: Watching::new(
                package.folder().and_then(|folder| Watch::folder(folder, Package::FILE_ENDINGS, ctx)),
            ),
            textures: Textures::new(ctx, art),
            history: History::default(),
            is_in_conflict: false,
            mistake: None,
            kept: None,
            keep: Timer::default(),
            sounds,
            recovery,
            package,
            res,
        }
    }

    pub fn revision(&self) -> Revision {
        self.revision
    }

    pub fn art(&self) -> &Arc<Art> {
        self.textures.art()
    }

    /// Whether it has changes that are not saved.
    pub fn is_modified(&self) -> bool {
        self.saved != self.package.definition
    }

    pub fn saved_definition(&self) -> &Arc<str> {
        &self.saved
    }

    /// What is wrong with its pictures and sounds.
    pub fn faults(&self) -> impl Iterator<Item = &Problem> {
        self.art().faults.iter().chain(self.sounds.faults())
    }

    /// Fails with the cause, and then nothing has changed.
    pub fn redefine(&mut self, ctx: &egui::Context, definition: &str) -> Result<(), String> {
        let package = self.package.with_definition(definition).map_err(|error| error.cause)?;
        if !package.game.has_same_art(&self.package.game) {
            let art = package.art_with_stand_ins(self.res.as_deref()).map_err(|error| error.to_string())?;
            self.textures = Textures::new(ctx, art);
        }
        if package.game.sound_files() != self.package.game.sound_files() {
            self.sounds.load(ctx, &package);
        }
        self.adopt(package);
        Ok(())
    }

    /// Has the window woken for a reload that is not due yet.
    pub fn is_due_for_reload(&mut self, ctx: &egui::Context) -> bool {
        self.watching.has_settled(ctx)
    }

    pub fn reload(&mut self, ctx: &egui::Context, notices: &mut Notices) {
        let is_modified = self.is_modified();
        let loaded = self.package.reopened().and_then(|theirs| {
            self.is_in_conflict = is_modified && theirs.definition != self.saved;
            let package = if is_modified { theirs.with_definition(&self.package.definition)? } else { theirs };
            Ok((package.art_with_stand_ins(self.res.as_deref())?, package))
        });
        let (art, package) = match loaded {
            Ok(loaded) => loaded,
            Err(error) => {
                notices.error(format!("{error}\nThe last good version keeps running."));
                self.mistake = Some(error.to_string());
                return;
            }
        };
        if self.mistake.is_some() {
            notices.clear();
        }
        if !is_modified && package.definition != self.saved {
            // An undo would now take the other program's change away too.
            self.history = History::default();
            self.saved = package.definition.clone();
        }
        self.textures = Textures::new(ctx, art);
        self.sounds.load(ctx, &package);
        self.adopt(package);
    }

    /// Only the window knows what keys there are.
    pub fn check_key_names(&self, notices: &mut Notices) {
        let game = &self.package.game;
        let maps = [&game.keys].into_iter().chain(game.co_op.iter().flat_map(|co_op| [&co_op.first, &co_op.second]));
        for name in maps.flat_map(|keys| keys.values()).filter(|name| egui::Key::from_name(name).is_none()) {
            let problem =
                Problem::error(format!("{} is not a key", quoted(name)), "write a name such as A, Space or ArrowLeft");
            let line = definition::line_naming(&self.package.definition, name);
            notices.error(FileError::of_problem("game.toml".as_ref(), Problem { line, ..problem }));
        }
    }

    /// A run is only tuned when the game is another value, so a change of comments keeps the old one.
    fn adopt(&mut self, package: Package) {
        self.mistake = None;
        if package.game == self.package.game {
            self.package.definition = package.definition;
        } else {
            self.package = package;
            self.revision.0 += 1;
        }
    }
}
