//! Carries out what a maker does to the open game, and undoes it.

use std::sync::Arc;

use crate::app::App;
use crate::app::common::command::Making;
use crate::app::common::open_game::{Step, Way};
use crate::app::common::{Mode, Panel};
use crate::app::shell::dialogs::AfterCopy;
use crate::content::count;
use crate::content::making::{Change, LevelList, Named, Rename};
use crate::content::sheet::Type;
use crate::editor::{Document, Template};

impl App {
    /// A refusal is shown in the game's panels.
    pub(super) fn make(&mut self, making: Making, ctx: &egui::Context) {
        if making.needs_a_folder() && self.game.package.folder().is_none() {
            return self.offer_own_copy(AfterCopy::Make(making));
        }
        let made = match making {
            Making::Change(change) => self.change_game(&change, None, ctx),
            Making::AddKind(change) => self.add_kind(&change, ctx),
            Making::Rename(rename) => {
                rename.change(&self.game.package.game).and_then(|change| self.change_game(&change, Some(rename), ctx))
            }
            Making::Delete(named) => self.delete(&named, ctx),
            Making::AddLevel(list, name) => self.add_level(list, &name, ctx),
            Making::AddFiles(files) => return self.add_files(files, ctx),
        };
        if let Err(cause) = made {
            self.game.mistake = Some(format!("Not changed: {cause}."));
        }
    }

    pub(super) fn change_game(
        &mut self,
        change: &Change,
        rename: Option<Rename>,
        ctx: &egui::Context,
    ) -> Result<(), String> {
        let definition = change.applied_to(&self.game.package.definition)?;
        self.step_to(change.name.clone(), &definition, rename, ctx)
    }

    /// Makes a step of the history.
    pub(super) fn step_to(
        &mut self,
        name: String,
        definition: &str,
        rename: Option<Rename>,
        ctx: &egui::Context,
    ) -> Result<(), String> {
        let left = self.go_to_definition(definition, rename.as_ref(), ctx)?;
        if *left != *definition {
            self.workbench.editor.end_run();
            let rename = rename.as_ref().map(Rename::reversed);
            let step = Step { name, definition: left, rename, mark: self.workbench.mark() };
            self.game.history.add(step, ctx.input(|input| input.pointer.any_down()));
        }
        Ok(())
    }

    /// Gives the definition that it has replaced.
    fn go_to_definition(
        &mut self,
        definition: &str,
        rename: Option<&Rename>,
        ctx: &egui::Context,
    ) -> Result<Arc<str>, String> {
        let left = self.game.package.definition.clone();
        if let Some(rename) = rename {
            let rewritten = self.game.rename(ctx, rename, definition, &mut self.notices)?;
            self.workbench.follow_file(&rewritten);
            if !rewritten.is_empty() {
                self.notices.info(format!("Renamed it in {}, and saved the game.", count(rewritten.len(), "file")));
            }
        } else {
            self.game.redefine(ctx, definition)?;
        }
        self.pass_on_definition(rename);
        Ok(left)
    }

    pub(super) fn add_kind(&mut self, change: &Change, ctx: &egui::Context) -> Result<(), String> {
        self.change_game(change, None, ctx)?;
        let game = &self.game.package.game;
        if let Some((id, kind)) = game.kinds().last() {
            self.panel_states.kinds.show_kind(id);
            self.docks.reveal(self.mode, Panel::Kinds);
            if kind.shot.is_none() {
                self.workbench.editor.kit.choose_ink(Type::Kind(id), game);
            }
        }
        Ok(())
    }

    fn delete(&mut self, named: &Named, ctx: &egui::Context) -> Result<(), String> {
        let package = &self.game.package;
        let open = self.workbench.origin();
        let is_itself = matches!(named, Named::Level(file) if package.origin_of(file, &self.working_folder) == *open);
        let sheet = self.workbench.editor.document().sheet();
        let line = if is_itself { None } else { sheet.line_naming(named, &package.game) };
        let in_the_editor = line.map(|line| (open.file_name(), line));
        if let Some((file, line)) = in_the_editor.or_else(|| package.first_use_of(named, open.path())) {
            return Err(format!("line {line} of {file} still has {named}"));
        }
        self.change_game(&named.deletion(&package.game)?, None, ctx)
    }

    fn add_level(&mut self, list: LevelList, name: &str, ctx: &egui::Context) -> Result<(), String> {
        let package = &self.game.package;
        let template = if list == LevelList::Rooms { Template::Room } else { Template::Gate };
        let file = package.add_level(name, &template.sheet(&package.game)).map_err(|error| error.to_string())?;
        self.change_game(&list.adding(&file, &package.game), None, ctx)
    }

    /// The game's step that undo or redo would take, unless one of the level's comes first.
    fn step_of_game(&self, way: Way) -> Option<&Step> {
        self.game.history.next_before_levels(way, self.workbench.mark(), self.name_of_levels_step(way).is_some())
    }

    fn name_of_levels_step(&self, way: Way) -> Option<&str> {
        let editor = &self.workbench.editor;
        let done = editor.document().steps_done();
        let index = match way {
            _ if self.mode != Mode::Edit => return None,
            Way::Back if editor.is_in_gesture() => return Some(""),
            Way::Back => done.checked_sub(1)?,
            Way::Forward => done,
        };
        editor.document().step_names().nth(index)
    }

    /// Edits of a run's keys come first, since tuning the game puts an end to them.
    fn has_step_of_keys(&self, way: Way) -> bool {
        if self.mode != Mode::Play {
            return false;
        }
        match way {
            Way::Back => self.play.can_undo_input(),
            Way::Forward => self.play.can_redo_input(),
        }
    }

    /// `None` if there is nothing to undo or redo.
    pub(super) fn name_of_step(&self, way: Way) -> Option<String> {
        if self.has_step_of_keys(way) {
            return Some("Edit the keys".into());
        }
        self.step_of_game(way).map(|step| step.name.as_str()).or(self.name_of_levels_step(way)).map(String::from)
    }

    pub(super) fn take_step(&mut self, way: Way, ctx: &egui::Context) {
        if self.has_step_of_keys(way) {
            return if way == Way::Back { self.play.undo_input() } else { self.play.redo_input() };
        }
        let step = if self.workbench.editor.is_in_gesture() { None } else { self.step_of_game(way).cloned() };
        let Some(step) = step else {
            return match way {
                Way::Back => self.workbench.editor.undo(),
                Way::Forward => self.workbench.editor.change(Document::redo),
            };
        };
        match self.go_to_definition(&step.definition, step.rename.as_ref(), ctx) {
            Ok(left) => self.game.history.note_taken(way, left),
            Err(cause) => self.notices.error(format!("\"{}\" stays as it is: {cause}", step.name)),
        }
    }
}
