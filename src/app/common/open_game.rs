//! The game that is open, and the changes to it that come from the Kinds panel or from its files.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::notices::Notices;
use super::paint::Textures;
use super::watching::Watching;
use crate::content::{Problem, definition, quoted};
use crate::platform::watch::Watch;
use crate::scene::Art;
use crate::store::{FileError, Folders, Package};

/// Counts the changes to the open game's numbers, kinds or folder.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Revision(u64);

pub struct OpenGame {
    revision: Revision,
    pub package: Package,
    pub textures: Textures,
    /// From `--res`.
    res: Option<PathBuf>,
    /// As its files had it when last read or written.
    saved: Package,
    /// The file has changed since, and was not taken on because of the changes here.
    pub is_in_conflict: bool,
    /// Why the last change was refused. The last good version runs meanwhile.
    pub mistake: Option<String>,
    watching: Watching,
}

impl OpenGame {
    pub fn new(ctx: &egui::Context, package: Package, art: Art, res: Option<PathBuf>) -> Self {
        Self {
            revision: Revision::default(),
            saved: package.clone(),
            watching: watch(ctx, &package),
            textures: Textures::new(ctx, art),
            is_in_conflict: false,
            mistake: None,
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

    /// Whether it has numbers that are not saved.
    pub fn is_tuned(&self) -> bool {
        self.saved.definition != self.package.definition
    }

    pub fn tune(&mut self, definition: &str) {
        match self.package.with_definition(definition) {
            Ok(package) => self.adopt(package),
            Err(error) => self.mistake = Some(error.cause),
        }
    }

    pub fn revert(&mut self, ctx: &egui::Context, notices: &mut Notices) {
        self.adopt(self.saved.clone());
        self.reload(ctx, notices);
    }

    /// Has the window woken for a reload that is not due yet.
    pub fn is_due_for_reload(&mut self, ctx: &egui::Context) -> bool {
        self.watching.has_settled(ctx)
    }

    pub fn reload(&mut self, ctx: &egui::Context, notices: &mut Notices) {
        let is_tuned = self.is_tuned();
        let loaded = self.package.reopened().and_then(|theirs| {
            self.is_in_conflict = is_tuned && theirs.definition != self.saved.definition;
            let package = if is_tuned { theirs.with_definition(&self.package.definition)? } else { theirs };
            Ok((package.art(self.res.as_deref())?, package))
        });
        match loaded {
            Ok((art, package)) => {
                if self.mistake.is_some() {
                    notices.clear();
                }
                if !is_tuned {
                    self.saved = package.clone();
                }
                self.textures = Textures::new(ctx, art);
                self.adopt(package);
            }
            Err(error) => {
                notices.error(format!("{error}\nThe last good version keeps running."));
                self.mistake = Some(error.to_string());
            }
        }
    }

    /// Says whether it was saved. A built-in game has no file, so it becomes a folder of the user's.
    pub fn save(
        &mut self,
        ctx: &egui::Context,
        folders: &Folders,
        working_folder: &Path,
        notices: &mut Notices,
    ) -> bool {
        let kept = self.package.keep_other_definition(&self.saved.definition);
        let (kept, package) = match kept.and_then(|kept| Ok((kept, self.package.save(folders, working_folder)?))) {
            Ok(saved) => saved,
            Err(error) => {
                notices.error(format!("The game was not saved. {error}"));
                return false;
            }
        };
        if let Some(kept) = kept {
            notices.error(format!(
                "game.toml had been changed by another program. That version is kept as {}.",
                kept.display()
            ));
        }
        notices.info(format!("Saved {}", package.source().join("game.toml").display()));
        self.saved = package.clone();
        self.watching = watch(ctx, &package);
        self.is_in_conflict = false;
        self.mistake = None;
        self.package = package;
        self.revision.0 += 1;
        true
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

fn watch(ctx: &egui::Context, package: &Package) -> Watching {
    Watching::new(package.folder().and_then(|folder| Watch::folder(folder, Package::FILE_ENDINGS, ctx)))
}
