//! What is wrong with the level, as it is edited: first its rows, and then what the solver has found.

use egui::{Button, Color32, RichText, ScrollArea, TextWrapMode, Ui};

use crate::app::common::open_game::OpenGame;
use crate::app::common::theme;
use crate::app::edit::workbench::{Finding, Workbench};
use crate::content::Problem;
use crate::content::making::stem_of;
use crate::editor::Tool;
use crate::solve::{Tour, Verdict};

pub fn show(ui: &mut Ui, bench: &mut Workbench, game: &OpenGame) {
    let snapshot = bench.editor.snapshot().clone();
    let findings = findings(bench, game);
    let problems = &snapshot.problems;
    if problems.is_empty() && findings.is_empty() {
        return theme::hint(
            ui,
            "No problems. Mistakes in the file, and what the solver finds, are listed here as you edit.",
        );
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
    let mut chosen_row = None;
    let mut chosen_place = None;
    let height = ui.spacing().interact_size.y;
    ScrollArea::both().auto_shrink(false).show_rows(ui, height, problems.len() + findings.len(), |ui, shown| {
        for index in shown {
            if let Some(problem) = problems.get(index) {
                chosen_row = chosen_row.or(show_problem(ui, problem, bench));
                continue;
            }
            let finding = &findings[index - problems.len()];
            if line(ui, false, finding.title, theme::of(ui).warning, &finding.words) {
                chosen_place = finding.place;
            }
        }
    });
    if let Some(row) = chosen_row {
        bench.editor.kit.tool = Tool::Select;
        bench.editor.change(|document| document.select([row].into()));
        bench.reveal_row(row);
    }
    if let Some(place) = chosen_place {
        bench.camera.look_at(place.centre().into());
    }
}

pub fn count(bench: &Workbench, game: &OpenGame) -> usize {
    bench.editor.snapshot().problems.iter().map(|problem| problem.count).sum::<usize>() + findings(bench, game).len()
}

/// Those of the game's pictures and sounds, and then the solver's, with any proof that the level cannot be won.
fn findings<'a>(bench: &'a Workbench, game: &OpenGame) -> Vec<Finding<'a>> {
    let of_a_file = |fault: &Problem| Finding { title: "File", words: fault.to_string(), place: None, keys: None };
    let mut findings: Vec<Finding> = game.faults().map(of_a_file).collect();
    if let Some(Verdict::Unwinnable(reason)) = bench.verdict()
        && !bench.needs_other_rooms()
    {
        findings.push(Finding { title: "Unwinnable", words: reason.to_string(), place: reason.place, keys: None });
    }
    for own in bench.rooms.tours(bench.editor.snapshot()).unwrap_or_default() {
        if let Tour::NotWon(_) = own.tour {
            let words = format!("the bot found no way from {} through its rooms to a goal", stem_of(&own.first));
            findings.push(Finding { title: "Not won", words, place: None, keys: None });
        }
    }
    findings.extend(bench.findings());
    findings
}

/// Gives its row when it is clicked.
fn show_problem(ui: &mut Ui, problem: &Problem, bench: &Workbench) -> Option<usize> {
    let colours = theme::of(ui);
    let (severity, colour) = if problem.is_error() { ("Error", colours.error) } else { ("Warning", colours.warning) };
    let place = problem.line.map(|line| format!(", line {line}")).unwrap_or_default();
    let row = problem.line.map(|line| line as usize - 1);
    let is_selected = row.is_some_and(|row| bench.editor.document().selection().contains(row));
    let is_clicked = line(ui, is_selected, &format!("{severity}{place}"), colour, &problem.to_string());
    if is_clicked { row } else { None }
}

/// Says whether it was clicked.
fn line(ui: &mut Ui, is_selected: bool, title: &str, colour: Color32, words: &str) -> bool {
    ui.add(Button::selectable(is_selected, (RichText::new(format!("{title}:")).color(colour), words))).clicked()
}
