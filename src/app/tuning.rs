//! Changes to the game itself while it runs: from the Kinds panel, from its files, and by choosing another game.

use std::path::Path;
use std::sync::Arc;

use super::playing::Beginning;
use super::{App, Mode, Textures, Workbench, fonts};
use crate::content::{Problem, definition, quoted};
use crate::sim::Seed;
use crate::store::{FileError, Package, Recovery, Watch};

/// Files that were touched are read once they have been left alone for this long.
const SETTLE_SECONDS: f64 = 0.25;

pub struct Tuning {
    /// The `game.toml` as its file had it when last read or written.
    saved: Arc<str>,
    /// The file has changed since, and was not taken on because of the changes here.
    pub is_in_conflict: bool,
    /// Why the last change was refused. The last good version runs meanwhile.
    pub mistake: Option<String>,
    watch: Option<Watch>,
    reload_at: Option<f64>,
}

impl Tuning {
    pub fn new(ctx: &egui::Context, package: &Package) -> Self {
        let ctx = ctx.clone();
        let watch = package.folder().and_then(|folder| Watch::game_folder(folder, move || ctx.request_repaint()));
        Self { saved: package.definition.clone(), is_in_conflict: false, mistake: None, watch, reload_at: None }
    }

    pub fn is_modified(&self, package: &Package) -> bool {
        self.saved != package.definition
    }
}

impl App {
    pub(super) fn reload_game_when_due(&mut self, ctx: &egui::Context) {
        let (tuning, now) = (&mut self.tuning, ctx.time());
        if tuning.watch.iter().any(Watch::was_touched) {
            tuning.reload_at = Some(now + SETTLE_SECONDS);
        }
        match tuning.reload_at {
            Some(due) if due > now => ctx.request_repaint_after_secs((due - now) as f32 + 0.02),
            Some(_) => self.reload_game(ctx),
            None => {}
        }
    }

    fn reload_game(&mut self, ctx: &egui::Context) {
        self.tuning.reload_at = None;
        let is_tuned = self.tuning.is_modified(&self.package);
        let loaded = self.package.reopened().and_then(|theirs| {
            self.tuning.is_in_conflict = is_tuned && theirs.definition != self.tuning.saved;
            let package = if is_tuned { self.package.clone() } else { theirs };
            Ok((package.art(self.res.as_deref())?, package))
        });
        match loaded {
            Ok((art, package)) => {
                if self.tuning.mistake.is_some() {
                    self.notices.clear();
                }
                if !is_tuned {
                    self.tuning.saved = package.definition.clone();
                }
                self.art = Arc::new(art);
                self.textures = Textures::new(self.art.clone());
                self.user.load_languages(&self.folders, &package, &mut self.notices);
                self.adopt(package);
            }
            Err(error) => {
                self.notices.error(format!("{error}. The last good version keeps running."));
                self.tuning.mistake = Some(error.to_string());
            }
        }
        ctx.request_repaint();
    }

    pub(super) fn tune(&mut self, definition: &str) {
        match self.package.with_definition(definition) {
            Ok(package) => self.adopt(package),
            Err(error) => self.tuning.mistake = Some(error.cause),
        }
    }

    pub(super) fn revert_tuning(&mut self, ctx: &egui::Context) {
        self.tune(&self.tuning.saved.clone());
        self.reload_game(ctx);
    }

    /// Says whether it was saved. A built-in game has no file, so it becomes a folder of the user's.
    pub(super) fn save_tuning(&mut self, ctx: &egui::Context) -> bool {
        let kept = self.package.keep_other_definition(&self.tuning.saved);
        match kept.and_then(|kept| Ok((kept, self.package.save(&self.folders)?))) {
            Ok((kept, package)) => {
                if let Some(kept) = kept {
                    self.notices.error(format!(
                        "game.toml had been changed by another program. That version is kept as {}.",
                        kept.display()
                    ));
                }
                if let Some(folder) = package.folder() {
                    self.settings.add_game_folder(folder);
                    self.notices.info(format!("Saved {}", folder.join("game.toml").display()));
                }
                self.tuning = Tuning::new(ctx, &package);
                self.package = package;
                true
            }
            Err(error) => {
                self.notices.error(format!("The game was not saved. {error}"));
                false
            }
        }
    }

    /// A run takes new numbers as input, in `Play::follow`. With other kinds, it has to start again.
    fn adopt(&mut self, package: Package) {
        self.tuning.mistake = None;
        self.panel_states.forget_thumbnails();
        if package.game == self.package.game {
            return self.package.definition = package.definition;
        }
        self.workbench.editor.set_game(package.game.clone());
        if !package.game.has_same_cast(&self.package.game) || package.game.levels != self.package.game.levels {
            if self.waiting_play.take().is_some() {
                self.mode = Mode::Edit;
            }
            self.package = package.clone();
            self.play = self.campaign();
            self.workbench.analysis = Default::default();
        }
        self.package = package;
        self.check_key_names();
    }

    /// Only the window knows what keys there are.
    pub(super) fn check_key_names(&mut self) {
        let game = &self.package.game;
        let maps = [&game.keys].into_iter().chain(game.co_op.iter().flat_map(|co_op| [&co_op.first, &co_op.second]));
        for name in maps.flat_map(|keys| keys.values()).filter(|name| egui::Key::from_name(name).is_none()) {
            let problem =
                Problem::error(format!("{} is not a key", quoted(name)), "write a name such as A, Space or ArrowLeft");
            let line = definition::line_naming(&self.package.definition, name);
            self.notices.error(FileError::of_problem("game.toml".as_ref(), Problem { line, ..problem }));
        }
    }

    pub(super) fn switch_game(&mut self, name_or_folder: &Path, beginning: Beginning, ctx: &egui::Context) {
        let package = Package::open(name_or_folder).map_err(|error| error.to_string());
        let (art, package) =
            match package.and_then(|package| Ok((package.art(None).map_err(|error| error.to_string())?, package))) {
                Ok(opened) => opened,
                Err(cause) => return self.notices.error(cause),
            };
        if !self.keep_continue() {
            return;
        }
        package.folder().into_iter().for_each(|folder| self.settings.add_game_folder(folder));
        self.workbench.give_up_edits();
        self.workbench =
            Workbench::new(package.game.clone(), self.seed.unwrap_or_else(Seed::random), Recovery::new(&self.folders));
        (self.tuning, self.art, self.res, self.package) = (Tuning::new(ctx, &package), Arc::new(art), None, package);
        (self.textures, self.panel_states, self.errands) =
            (Textures::new(self.art.clone()), Default::default(), Default::default());
        (self.play, self.waiting_play, self.mode) = (self.campaign(), None, Mode::Play);
        fonts::install(ctx, &self.art);
        self.textures.load(ctx);
        self.settle_into_game();
        self.offer_recovery();
        self.begin(beginning, ctx);
    }
}
