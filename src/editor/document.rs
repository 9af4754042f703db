//! A sheet, its selection, and its undo history.

use std::sync::Arc;

use super::Selection;
use crate::content::Game;
use crate::content::making::Rename;
use crate::content::sheet::{Entry, Sheet, Shift, Splice};

#[derive(Clone, Debug)]
pub struct Edit {
    pub name: String,
    pub splice: Splice,
    /// The selection afterwards, if the edit moves rows or has made new ones.
    pub selection: Option<Selection>,
    /// Edits of one run, such as nudges, that follow each other on the same rows make one step.
    pub run: Option<&'static str>,
}

impl Edit {
    pub fn new(name: impl Into<String>, splice: Splice) -> Self {
        Self { name: name.into(), splice, selection: None, run: None }
    }

    pub fn selecting(self, selection: Selection) -> Self {
        Self { selection: Some(selection), ..self }
    }

    pub fn in_run(self, run: &'static str) -> Self {
        Self { run: Some(run), ..self }
    }
}

/// Holds what the document is not: the past while the step is done, and the future while it is undone.
#[derive(Debug)]
struct Step {
    name: String,
    splice: Splice,
    selection: Selection,
}

#[derive(Debug)]
pub struct Document {
    game: Arc<Game>,
    /// Shared while a snapshot is made of it in the background.
    sheet: Arc<Sheet>,
    selection: Selection,
    steps: Vec<Step>,
    /// How many of `steps` are done.
    done: usize,
    /// What `done` was when the sheet matched its file. `None` once no undo or redo leads back there.
    saved_at: Option<usize>,
    /// The edit of a gesture that is under way. It shows in the sheet, and is not in the history yet.
    proposal: Option<Step>,
    open_run: Option<&'static str>,
    revision: u64,
    /// What the last change did, if it only moved rows.
    pub(super) last_shift: Option<Shift>,
}

impl Document {
    pub fn new(sheet: Sheet, game: Arc<Game>) -> Self {
        Self::sharing(sheet.into(), game)
    }

    fn sharing(sheet: Arc<Sheet>, game: Arc<Game>) -> Self {
        Self {
            game,
            sheet,
            last_shift: None,
            selection: Selection::new(),
            steps: Vec::new(),
            done: 0,
            saved_at: Some(0),
            proposal: None,
            open_run: None,
            revision: 0,
        }
    }

    pub fn game(&self) -> &Arc<Game> {
        &self.game
    }

    /// Rows name kinds by their place in the game, so with another cast they are read anew, those of the history too.
    /// A `rename` is no edit: the level's file gets it as well.
    pub fn set_game(&mut self, game: Arc<Game>, rename: Option<&Rename>) {
        if rename.is_some() || !game.has_same_cast(&self.game) {
            let recast = self.sheet.recast(rename, &game);
            let mut splices = self.steps.iter_mut().map(|step| &mut step.splice);
            if !splices.all(|splice| self.sheet.recast_splice(splice, rename, &recast, &game)) {
                self.saved_at = (!self.is_modified()).then_some(0);
                self.steps.clear();
                self.done = 0;
            }
            self.sheet = recast.into();
            self.open_run = None;
        }
        self.game = game;
        self.revision += 1;
        self.last_shift = None;
    }

    pub fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    pub fn shared_sheet(&self) -> Arc<Sheet> {
        self.sheet.clone()
    }

    /// The level as it stands, with no history, for working out an edit on another thread.
    pub fn detached(&self) -> Self {
        Self::sharing(self.sheet.clone(), self.game.clone())
    }

    pub fn selection(&self) -> &Selection {
        &self.selection
    }

    /// The selected rows that place something.
    pub fn selected(&self) -> impl Iterator<Item = (usize, Entry)> {
        self.selection.iter().filter_map(|row| Some((row, self.sheet.rows()[row].entry()?)))
    }

    pub fn select(&mut self, mut selection: Selection) {
        selection.truncate(self.sheet.rows().len());
        if selection != self.selection {
            self.selection = selection;
            self.open_run = None;
        }
    }

    /// Changes with every change of the sheet.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn is_modified(&self) -> bool {
        self.saved_at != Some(self.done) || self.proposal.is_some()
    }

    pub fn mark_saved(&mut self) {
        self.saved_at = Some(self.done);
        self.open_run = None;
    }

    /// For when no state in the history matches the file.
    pub fn mark_unsaved(&mut self) {
        self.saved_at = None;
    }

    pub fn step_names(&self) -> impl ExactSizeIterator<Item = &str> {
        self.steps.iter().map(|step| step.name.as_str())
    }

    pub fn steps_done(&self) -> usize {
        self.done
    }

    pub fn saved_at(&self) -> Option<usize> {
        self.saved_at
    }

    /// An edit that changes nothing leaves no step.
    pub fn apply(&mut self, edit: Edit) {
        let run = edit.run;
        self.propose(|_| edit);
        let is_of_run = run.is_some() && run == self.open_run;
        if is_of_run
            && self
                .steps
                .last_mut()
                .zip(self.proposal.as_ref())
                .is_some_and(|(last, next)| last.splice.take_in(&next.splice))
        {
            self.proposal = None;
        } else if self.commit() {
            self.open_run = run;
        }
    }

    pub fn end_run(&mut self) {
        self.open_run = None;
    }

    /// Shows an edit in place of the last one proposed. `edit` sees the document without either.
    pub fn propose(&mut self, edit: impl FnOnce(&Self) -> Edit) {
        self.withdraw();
        let Edit { name, splice, selection, .. } = edit(self);
        if !splice.is_empty() {
            let selection = selection.unwrap_or_else(|| self.selection.clone());
            self.proposal = Some(self.swap(Step { name, splice, selection }));
        }
    }

    pub fn withdraw(&mut self) {
        if let Some(step) = self.proposal.take() {
            self.swap(step);
        }
    }

    /// Makes the proposed edit a step, and says whether there was one.
    pub fn commit(&mut self) -> bool {
        let Some(step) = self.proposal.take() else { return false };
        self.steps.truncate(self.done);
        self.saved_at = self.saved_at.filter(|&saved_at| saved_at <= self.done);
        self.steps.push(step);
        self.done += 1;
        self.open_run = None;
        true
    }

    pub fn undo(&mut self) {
        self.go_to_step(self.done.saturating_sub(1));
    }

    pub fn redo(&mut self) {
        self.go_to_step(self.done + 1);
    }

    /// Undoes or redoes until `done` steps are done.
    pub fn go_to_step(&mut self, done: usize) {
        self.withdraw();
        self.open_run = None;
        let target = done.min(self.steps.len());
        while self.done != target {
            let (index, done) =
                if target < self.done { (self.done - 1, self.done - 1) } else { (self.done, self.done + 1) };
            let Step { name, splice, selection } = &mut self.steps[index];
            let step = Step {
                name: std::mem::take(name),
                splice: std::mem::take(splice),
                selection: std::mem::take(selection),
            };
            self.steps[index] = self.swap(step);
            self.done = done;
        }
    }

    fn swap(&mut self, step: Step) -> Step {
        self.revision += 1;
        self.last_shift.clone_from(&step.splice.shift);
        let splice = Arc::make_mut(&mut self.sheet).apply(step.splice, &self.game);
        Step { name: step.name, splice, selection: std::mem::replace(&mut self.selection, step.selection) }
    }
}
