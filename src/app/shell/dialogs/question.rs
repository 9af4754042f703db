//! The dialogs that ask one thing, and have a button for each answer.

use std::path::PathBuf;

use egui::{Key, Ui};

use super::{Decision, Dialog, Facts, Outcome};
use crate::app::common::theme;
use crate::app::shell::files::Purpose;
use crate::app::shell::loss::{Loss, Pending};
use crate::store::{Recovered, RecoveredGame};

/// In the order of the buttons. Enter presses the first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Answer {
    First,
    Second,
    Third,
}

pub fn about_loss(ui: &mut Ui, pending: Pending, facts: &Facts) -> Outcome {
    let answer = match pending.loss {
        Loss::Export if !facts.is_exporting => return Outcome::Decided(Decision::GoOn(pending)),
        Loss::Export => {
            let text = "The program will quit once it is exported.";
            ask(ui, "Finishing the export", text, &["Keep Working", "Quit Without It"])
        }
        Loss::Game => {
            let text = format!("{} has changes to its kinds or its setup that are not saved.", facts.game_title);
            ask(ui, "Save the game?", &text, &["Save", "Discard the Changes", "Cancel"])
        }
        Loss::Run => {
            let text = "The recording has been played on, poked or bookmarked since it was saved.";
            ask(ui, "Save the recording?", text, &["Save…", "Discard Changes", "Cancel"])
        }
        Loss::Edits => {
            let text = format!("{} has edits that are not saved.", facts.origin.file_name());
            ask(ui, "Save your edits?", &text, &["Save", "Discard Edits", "Cancel"])
        }
    };
    match answer {
        None => Outcome::Open(Dialog::Loss(pending)),
        Some(Answer::First) => match pending.loss {
            Loss::Export => Outcome::Closed,
            Loss::Game => Outcome::Decided(Decision::SaveGame(pending)),
            Loss::Run => Outcome::Decided(Decision::SaveRecording(pending)),
            Loss::Edits => Outcome::Decided(Decision::SaveLevel(pending)),
        },
        Some(Answer::Second) => Outcome::Decided(Decision::GoOn(pending)),
        Some(Answer::Third) => Outcome::Closed,
    }
}

pub fn about_conflict(ui: &mut Ui, then: Option<Pending>, facts: &Facts) -> Outcome {
    let Some(path) = facts.origin.path() else { return Outcome::Closed };
    let name = facts.origin.file_name();
    let text = format!("Another program has changed {name} since it was opened. Saving would replace that change.");
    match ask(ui, "The file has changed", &text, &["Save As…", "Overwrite Theirs", "Cancel"]) {
        None => Outcome::Open(Dialog::Conflict(then)),
        Some(Answer::First) => Outcome::Decided(Decision::ChooseFile(Purpose::SaveLevel(then))),
        Some(Answer::Second) => Outcome::Decided(Decision::UseFile(Purpose::SaveLevel(then), path.into())),
        Some(Answer::Third) => Outcome::Closed,
    }
}

pub fn about_recovering_game(ui: &mut Ui, mut work: RecoveredGame, facts: &Facts) -> Outcome {
    let text = format!("The program ended while {} had changes to its kinds or its setup.", facts.game_title);
    match ask(ui, "Recover the game's changes?", &text, &["Recover", "Discard", "Ask Next Time"]) {
        None => Outcome::Open(Dialog::RecoverGame(work)),
        Some(Answer::First) => Outcome::Decided(Decision::RecoverGame(Some(work))),
        Some(Answer::Second) => {
            work.recovery.discard();
            Outcome::Decided(Decision::RecoverGame(None))
        }
        Some(Answer::Third) => Outcome::Decided(Decision::RecoverGame(None)),
    }
}

pub fn about_replacing(ui: &mut Ui, purpose: Purpose, path: PathBuf) -> Outcome {
    let text = format!("{} exists already.", path.display());
    match ask(ui, "Replace the file?", &text, &["Choose Another Name…", "Replace", "Cancel"]) {
        None => Outcome::Open(Dialog::Replace(purpose, path)),
        Some(Answer::First) => Outcome::Decided(Decision::ChooseFile(purpose)),
        Some(Answer::Second) => Outcome::Decided(Decision::UseFile(purpose, path)),
        Some(Answer::Third) => Outcome::Closed,
    }
}

pub fn about_recovery(ui: &mut Ui, mut orphans: Vec<Recovered>) -> Outcome {
    let Some(work) = orphans.first() else { return Outcome::Closed };
    let name = match &work.file {
        Some(file) => file.path().display().to_string(),
        None => work.name.clone(),
    };
    let text = format!("The program ended while {name} had edits that were not saved.");
    let Some(answer) = ask(ui, "Recover unsaved work?", &text, &["Recover", "Discard", "Ask Next Time"]) else {
        return Outcome::Open(Dialog::Recover(orphans));
    };
    let mut work = orphans.remove(0);
    match answer {
        Answer::First => return Outcome::Decided(Decision::Recover(work)),
        Answer::Second => work.recovery.discard(),
        Answer::Third => {}
    }
    if orphans.is_empty() { Outcome::Closed } else { Outcome::Open(Dialog::Recover(orphans)) }
}

pub(super) fn ask(ui: &mut Ui, heading: &str, text: &str, buttons: &[&str]) -> Option<Answer> {
    ui.set_width(390.0);
    ui.heading(heading);
    ui.add_space(4.0);
    ui.label(text);
    ui.add_space(10.0);
    let mut given = None;
    let has_no_focus = ui.memory(|memory| memory.focused().is_none());
    if has_no_focus && !ui.is_sizing_pass() && ui.input(|input| input.key_pressed(Key::Enter)) {
        given = Some(Answer::First);
    }
    ui.horizontal(|ui| {
        for (answer, &label) in [Answer::First, Answer::Second, Answer::Third].into_iter().zip(buttons) {
            let button = if answer == Answer::First { theme::main_button(ui, label) } else { ui.button(label) };
            if button.clicked() {
                given = Some(answer);
            }
        }
    });
    given
}
