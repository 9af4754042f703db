//! Whether the level can be won, and what the edits have done to the last play-test.

use egui::{RichText, Ui};

use crate::app::common::{Command, theme};
use crate::app::edit::workbench::Workbench;
use crate::solve::Verdict;

/// The verdict in a word. It is never that of an earlier state of the level.
pub fn verdict_badge(ui: &Ui, bench: &Workbench) -> RichText {
    let snapshot = bench.editor.snapshot();
    let (word, colour) = match bench.verdict() {
        _ if snapshot.has_errors() => ("Has errors", theme::of(ui).error),
        None => ("Solving…", theme::of(ui).weak),
        Some(Verdict::Winnable(_)) => ("Winnable", theme::of(ui).good),
        Some(Verdict::Unwinnable(_)) => ("Unwinnable", theme::of(ui).error),
        Some(Verdict::Unknown(_)) => ("Unknown", theme::of(ui).warning),
    };
    RichText::new(word).color(colour)
}

pub fn show(ui: &mut Ui, bench: &mut Workbench, commands: &mut Vec<Command>) {
    let snapshot = bench.editor.snapshot().clone();
    let verdict = bench.verdict();
    ui.horizontal_wrapped(|ui| {
        ui.label(verdict_badge(ui, bench).size(20.0));
        if let Some(win) = verdict.and_then(Verdict::win)
            && ui.button("▶ Watch the win").on_hover_text("Opens it on the timeline").clicked()
        {
            commands.push(Command::TestSeed(snapshot.seed, Some(win.keys.clone())));
        }
    });
    match verdict {
        _ if snapshot.has_errors() => theme::hint(ui, "Mend the errors in the Problems panel to get a verdict."),
        None => theme::hint(ui, "Looking for a way to win the level as it is now."),
        Some(Verdict::Winnable(win)) if win.is_best => {
            ui.label(format!("The best possible run is {}.", win.route));
        }
        Some(Verdict::Winnable(win)) => {
            ui.label(format!("On seed {}, the bot {}.", snapshot.seed, win.route));
        }
        Some(Verdict::Unwinnable(reason)) => {
            ui.label(format!("Proved for one player: {reason}."));
        }
        Some(Verdict::Unknown(reason)) => {
            ui.label(format!("No win and no proof: {reason}."));
        }
    }
    ui.separator();
    let Some(test) = &bench.analysis.play_test else {
        return theme::hint(
            ui,
            "After a play-test (F5), its keys are played again on every edit, and both paths are drawn.",
        );
    };
    ui.colored_label(theme::of(ui).cool, format!("Last play-test: {}.", test.route));
    match test.again.current(&snapshot) {
        Some(again) if *again == test.route => ui.weak("The same keys now: no change."),
        Some(again) => ui.colored_label(theme::of(ui).warning, format!("The same keys now: {again}.")),
        None => ui.weak("The same keys now: playing them again…"),
    };
}
