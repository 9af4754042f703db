//! The dialogs that ask one thing, and have a button for each answer.

use std::path::PathBuf;

use egui::{Key, Ui};

use super::{Decision, Dialog, Facts, Outcome};
use crate::app::common::theme;
use crate::app::shell::files::Purpose;
use crate::app::shell::loss::{Loss, Pending};
use crate::store::Recovered;

/// In the order of the buttons. Enter presses the first.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Answer {
    First,
    Second,
    Third,
}

pub fn about_loss(ui: &mut Ui, pending: Pending, facts: &Facts) -> Outcome {
    let answer = match pending.loss {
        Loss::Export if !facts.is_exporting => return Outcome::Decided(Decision::GoOn(pending)),
        Loss::Export => {
            let text = "The program will quit once it is exported.";
            ask(ui, "Finishing the GIF", text, &["Keep Working", "Quit Without It"])
        }
        Loss::Tuning => {
            let text = "The game's numbers have changes that are not saved.";
            ask(ui, "Save your tuning?", text, &["Save", "Discard Tuning", "Cancel"])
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
            Loss::Tuning => Outcome::Decided(Decision::SaveTuning(pending)),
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

pub fn about_own_copy(ui: &mut Ui, then: Option<Pending>, facts: &Facts) -> Outcome {
    let text = format!(
        "{} is built into {}. In your own copy of the game, it plays as you have edited it. \
         A file by itself leaves the game as it is.",
        facts.origin.file_name(),
        facts.game_title
    );
    match ask(ui, "Make your own copy?", &text, &["Make My Own Copy", "Save as a File…", "Cancel"]) {
        None => Outcome::Open(Dialog::BuiltInLevel(then)),
        Some(Answer::First) => Outcome::Decided(Decision::SaveInOwnCopy(then)),
        Some(Answer::Second) => Outcome::Decided(Decision::ChooseFile(Purpose::SaveLevel(then))),
        Some(Answer::Third) => Outcome::Closed,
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

fn ask(ui: &mut Ui, heading: &str, text: &str, buttons: &[&str]) -> Option<Answer> {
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
