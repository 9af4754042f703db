//! The selection's kind, position and pins, or with nothing selected the level's own properties. Also the seed.

mod destinations;
mod form;
mod level;
mod summary;

use egui::{Button, Ui};
use form::Form;
pub use summary::Summary;

use super::grants;
use crate::app::common::open_game::OpenGame;
use crate::app::common::widgets::command_button;
use crate::app::common::{Command, field, theme};
use crate::app::edit::workbench::Workbench;
use crate::content::Problem;
use crate::editor::Editor;
use crate::geom::Pixel;
use crate::sim::Seed;

pub fn show(ui: &mut Ui, summary: &mut Summary, bench: &mut Workbench, open: &OpenGame, commands: &mut Vec<Command>) {
    let editor = &mut bench.editor;
    seed_row(ui, editor, commands);
    ui.separator();
    let document = editor.document();
    let Some(first_row) = document.selection().first() else {
        level::show(ui, editor);
        grants::section(ui, bench);
        ui.separator();
        return theme::hint(ui, "Select entities to see and change their kind, position and pins.");
    };
    let is_single = document.selection().len() == 1;
    let entries = summary.entries(editor);
    let rolled = if is_single { editor.snapshot().actor(first_row).copied() } else { None };
    let mut form = Form { document, open, entries: &entries, edit: None, ends_run: false };
    ui.horizontal(|ui| {
        ui.strong(if is_single { format!("Line {}", first_row + 1) } else { summary.description.clone() });
        if entries.iter().any(|entry| entry.what.is_rolled(document.game())) {
            command_button(ui, Button::new("Pin rolls"), true, Command::PinRolls, commands);
        }
    });
    // Fields are known by the selection, so that text half typed for one entity never lands in another.
    ui.push_id((first_row, document.selection().len()), |ui| {
        form.fields(ui, rolled);
        if is_single {
            form.row_text(ui, first_row);
        }
    });
    let Form { edit, ends_run, .. } = form;
    if is_single {
        for problem in problems_of_row(editor, first_row) {
            let colour = if problem.is_error() { theme::of(ui).error } else { theme::of(ui).warning };
            ui.colored_label(colour, problem.to_string());
        }
    }
    if let Some(edit) = edit {
        editor.apply(|_| edit);
    }
    if ends_run {
        editor.end_run();
    }
}

/// Its own, which the level's list may only have counted, and those that the list has for its line besides.
fn problems_of_row(editor: &Editor, row: usize) -> Vec<Problem> {
    let sheet = editor.document().sheet();
    let game = editor.document().game();
    let mut problems = sheet.problems_of(&sheet.rows()[row], game);
    for listed in editor.snapshot().problems.iter().filter(|listed| listed.line == Some(row as u32 + 1)) {
        if listed.count == 1 && problems.iter().all(|own| own.cause != listed.cause) {
            problems.push(listed.clone());
        }
    }
    problems
}

fn seed_row(ui: &mut Ui, editor: &mut Editor, commands: &mut Vec<Command>) {
    ui.horizontal_wrapped(|ui| {
        let label =
            ui.label("Seed").on_hover_text("Decides whatever is not pinned. The canvas, the verdict and F5 use it.");
        // A number field holds only 53 bits, and a seed has 64.
        let shown = editor.snapshot().seed.to_string();
        let edited =
            field::text(ui, "seed", &shown, |text| text.trim().parse().ok(), |field| field.desired_width(130.0));
        edited.response.labelled_by(label.id);
        if let Some(seed) = edited.value {
            editor.set_seed(Seed(seed));
        }
        command_button(ui, Button::new("Reroll"), true, Command::Reroll, commands);
    });
}

/// The value that all share, if they do.
fn common<T: PartialEq>(mut values: impl Iterator<Item = T>) -> Option<T> {
    values.next().filter(|first| values.all(|value| value == *first))
}

fn top_left_of(a: Pixel, b: Pixel) -> Pixel {
    Pixel::new(a.x.min(b.x), a.y.min(b.y))
}
