//! Opening and saving the editor's level.

use std::path::{Path, PathBuf};

use crate::app::App;
use crate::app::common::command::Keep;
use crate::app::common::{Command, Mode, Panel};
use crate::app::shell::dialogs::Dialog;
use crate::app::shell::files::take_result;
use crate::app::shell::loss::Pending;
use crate::content::sheet::Sheet;
use crate::editor::{Document, Editor, Template};
use crate::platform::jobs::Job;
use crate::sim::EntityId;
use crate::store::{self, LevelFile, Origin, SaveError};
use crate::timeline::Start;

/// A larger level is opened in the background.
const MOST_BYTES_READ_AT_ONCE: u64 = 1 << 20;

impl App {
    pub(super) fn has_level_to_save(&self) -> bool {
        self.mode == Mode::Edit || self.play.is_test() || self.workbench.is_modified()
    }

    pub(super) fn save_what_is_open(&mut self, ctx: &egui::Context) {
        if self.has_level_to_save() { self.save(None, ctx) } else { self.save_definition(None) }
    }

    /// The game goes first, since the level may have kinds that are new to it.
    pub(super) fn save(&mut self, then: Option<Pending>, ctx: &egui::Context) {
        // In answer to a question, the game's changes have had a question of their own, or are not at stake.
        let is_given_up = then.as_ref().is_some_and(|pending| pending.command.replaces_game());
        let saves_game = self.has_game_to_save() && !is_given_up;
        if saves_game && !self.game.save(&mut self.notices) {
            return;
        }
        let has_no_file = self.workbench.origin().path().is_none();
        if saves_game && has_no_file && !self.workbench.is_modified() {
            return;
        }
        if then.is_none() && self.workbench.save_in_background(ctx) {
            return;
        }
        match self.workbench.save() {
            Some(saved) => self.after_saving(saved, then, ctx),
            None => self.ask_where_to_save(then, ctx),
        }
    }

    pub(super) fn save_as(&mut self, path: &Path, then: Option<Pending>, ctx: &egui::Context) {
        self.finish_saving(ctx);
        let saved = self.workbench.save_as(path);
        self.after_saving(saved.map_err(SaveError::File), then, ctx);
    }

    pub(super) fn poll_saving(&mut self, ctx: &egui::Context) {
        if let Some(saved) = self.workbench.poll_saving() {
            self.after_saving(saved, None, ctx);
        }
    }

    /// Whatever could replace the level, write its file or end the program waits for a save in the background.
    pub(super) fn finish_saving(&mut self, ctx: &egui::Context) {
        if let Some(saved) = self.workbench.finish_saving() {
            self.after_saving(saved, None, ctx);
        }
    }

    fn after_saving(&mut self, saved: Result<(), SaveError>, then: Option<Pending>, ctx: &egui::Context) {
        match saved {
            Ok(()) => {
                if let Some(path) = self.workbench.origin().path() {
                    self.settings.remember(path);
                }
                self.panel_states.forget_thumbnails();
                self.notices.clear();
                self.notices.info(format!("Saved {}", self.workbench.origin()));
                // A built-in game's chunks are part of its definition, and no folder is watched for them.
                if self.game.package.path().is_none() && self.game.package.game.endless().is_some() {
                    self.reload_game(ctx);
                }
                self.go_on(then, ctx);
            }
            Err(SaveError::ChangedOutside) => self.dialog = Some(Dialog::Conflict(then)),
            Err(SaveError::File(error)) => {
                self.notices.error(format!("The level was not saved, and the file is as it was. {error}"))
            }
        }
    }

    /// Queues the command that opens a level in the game that it belongs to.
    pub(super) fn open_in_own_game(&mut self, level: PathBuf) {
        let open = &self.game.package;
        // Whatever cannot be read or placed is opened here, which says what is wrong with it.
        let bytes = store::read_level_bytes(&level).unwrap_or_default();
        let owner = match store::owner_of(&level, &bytes, open, || self.settings.game_folders.clone()) {
            Ok(owner) if owner.package.source() != open.source() => Some(owner.package),
            Ok(_) if bytes.len() as u64 > MOST_BYTES_READ_AT_ONCE => None,
            Ok(_) => store::other_game_that_plays(&bytes, open),
            Err(error) => {
                self.notices.error(error);
                None
            }
        };
        self.commands.push(match owner {
            Some(owner) => Command::OpenInGame { game: owner.source().into(), level },
            None => Command::Open(Origin::File(level)),
        });
    }

    pub(super) fn open_level(&mut self, origin: &Origin) {
        self.files.reading = None;
        self.files.revision_when_asked = self.workbench.editor.document().revision();
        if let Some(path) = origin.path().filter(|path| store::size(path) > MOST_BYTES_READ_AT_ONCE).map(Path::to_owned)
        {
            let game = self.game.package.game.clone();
            let seed = self.workbench.editor.snapshot().seed;
            self.files.reading = Some(Job::spawn(&self.ctx, move |progress| {
                progress.begin(2);
                let (file, sheet) = LevelFile::open(&path, &game).map_err(|error| error.to_string())?;
                progress.advance().map_err(|cancelled| cancelled.to_string())?;
                Ok((file, Editor::new(Document::new(sheet, game), seed)))
            }));
            return;
        }
        match self.load_level(origin) {
            Ok(()) => {
                self.enter_editor();
                if self.docks.is_covered(Mode::Edit, Panel::Canvas) {
                    self.docks.reveal(Mode::Edit, Panel::Canvas);
                }
            }
            Err(error) => self.notices.error(error),
        }
    }

    pub(super) fn finish_reading(&mut self) {
        match take_result(&mut self.files.reading) {
            Some(Ok(_)) if self.workbench.editor.document().revision() != self.files.revision_when_asked => {
                self.notices.error("The level was not opened, because the one in the editor was edited meanwhile.");
            }
            Some(Ok((file, editor))) => {
                self.settings.remember(file.path());
                self.workbench.take_on(Origin::Untitled, Some(file), editor);
                self.enter_editor();
            }
            Some(Err(cause)) => self.notices.error(cause),
            None => {}
        }
    }

    fn load_level(&mut self, origin: &Origin) -> Result<(), store::FileError> {
        let package = &self.game.package;
        let (file, sheet) = match origin {
            Origin::File(path) if package.awaits_level(path) => {
                self.notices.info(format!("{} does not exist yet. Saving will make it.", origin.file_name()));
                (Some(LevelFile::planned(path)), Template::Gate.sheet(&package.game))
            }
            Origin::File(path) => LevelFile::open(path, &package.game).map(|(file, sheet)| (Some(file), sheet))?,
            _ => (None, package.read_level(origin)?),
        };
        if let Some(file) = &file {
            self.settings.remember(file.path());
        }
        self.workbench.replace(origin.clone(), file, sheet);
        Ok(())
    }

    pub(super) fn keep_in_level(&mut self, id: EntityId, keep: Keep, ctx: &egui::Context) {
        let start = self.play.timeline().start().clone();
        let Some(entity) = self.play.timeline().world().entity(id) else { return };
        let Some(line) = id.line_in(&start.level) else { return };
        let at = entity.at().rounded();
        let actor = entity.actor().copied();
        if let Err(cause) = self.bring_level_of_run(&start) {
            return self.notices.error(cause);
        }
        self.workbench.keep_value(line, keep, at, actor);
        let name = self.workbench.origin().file_name();
        let save = Command::Save.shortcut_text(ctx);
        self.notices.info(format!("Line {line} of {name} is changed in the editor. {save} saves it."));
    }

    pub(super) fn load_recorded_level(&mut self, start: &Start) -> Result<(), String> {
        let sheet = Sheet::from_text(&start.text, &self.game.package.game).map_err(|problem| problem.to_string())?;
        self.workbench.replace(Origin::Named(start.name.clone()), None, sheet);
        Ok(())
    }

    /// Makes sure that the editor has the level of a run, with each entity on the same line.
    fn bring_level_of_run(&mut self, start: &Start) -> Result<(), String> {
        if self.workbench.has_level_of(start) {
            return Ok(());
        }
        if self.workbench.is_modified() {
            return Err("The editor has unsaved edits to another level. Save those first.".into());
        }
        match self.played_origin() {
            Some(origin) => self.load_level(&origin).map_err(|error| error.to_string())?,
            None => self.load_recorded_level(start)?,
        }
        if self.workbench.has_level_of(start) {
            Ok(())
        } else {
            Err(format!("{} has changed since this run began.", start.name))
        }
    }
}
