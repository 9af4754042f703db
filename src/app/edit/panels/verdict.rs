//! Whether the level can be won, where a player can get stuck, and what the edits have done to the last play-test.

use egui::{RichText, ScrollArea, Ui};

use crate::app::common::{Command, theme};
use crate::app::edit::workbench::Workbench;
use crate::content::count;
use crate::content::making::stem_of;
use crate::geom::{Rect, Tick};
use crate::sim::{Script, Seed};
use crate::solve::{Tour, Verdict};

/// Of findings, and of tight jumps.
const MOST_LISTED: usize = 6;

/// The verdict in a word. It is never that of an earlier state of the level.
pub fn verdict_badge(ui: &Ui, bench: &Workbench) -> RichText {
    let snapshot = bench.editor.snapshot();
    let (word, colour) = match bench.verdict() {
        _ if snapshot.has_errors() => ("Has errors", theme::of(ui).error),
        None => ("Solving…", theme::of(ui).weak),
        Some(_) if bench.needs_other_rooms() => ("Winnable with items", theme::of(ui).good),
        Some(Verdict::Winnable(_)) => ("Winnable", theme::of(ui).good),
        Some(Verdict::Unwinnable(_)) => ("Unwinnable", theme::of(ui).error),
        Some(Verdict::Unknown(_)) => ("Unknown", theme::of(ui).warning),
    };
    RichText::new(word).color(colour)
}

pub fn show(ui: &mut Ui, bench: &mut Workbench, commands: &mut Vec<Command>) {
    let mut sought = None;
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let mut buttons = Buttons { seed: bench.editor.snapshot().seed, commands, sought: &mut sought };
        verdict(ui, bench, &mut buttons);
        survey(ui, bench, &mut buttons);
        rooms(ui, bench);
        ui.separator();
        play_test(ui, bench);
    });
    if let Some(place) = sought {
        bench.camera.look_at(place.centre().into());
    }
}

struct Buttons<'a> {
    seed: Seed,
    commands: &'a mut Vec<Command>,
    /// What the canvas is to show.
    sought: &'a mut Option<Rect>,
}

impl Buttons<'_> {
    fn watch(&mut self, ui: &mut Ui, label: &str, keys: &Script) {
        if ui.button(format!("▶ {label}")).on_hover_text("Opens these keys on the timeline").clicked() {
            self.commands.push(Command::TestSeed(self.seed, Some(keys.clone())));
        }
    }

    fn show(&mut self, ui: &mut Ui, place: Rect) {
        if ui.button("Show").on_hover_text("Moves the canvas there").clicked() {
            *self.sought = Some(place);
        }
    }
}

fn verdict(ui: &mut Ui, bench: &Workbench, buttons: &mut Buttons) {
    let verdict = bench.verdict();
    ui.horizontal_wrapped(|ui| {
        ui.label(verdict_badge(ui, bench).size(20.0));
        if let Some(win) = verdict.and_then(Verdict::win) {
            buttons.watch(ui, "Watch the win", &win.keys);
        }
        let Some(reason) = verdict.and_then(Verdict::reason) else { return };
        if let Some(place) = reason.place {
            buttons.show(ui, place);
        }
        if let Some(furthest) = reason.furthest.as_ref().filter(|trip| trip.route.end > Tick::START) {
            buttons.watch(ui, "Watch the try", &furthest.keys);
        }
    });
    let words = match verdict {
        _ if bench.editor.snapshot().has_errors() => {
            return theme::hint(ui, "Mend the errors in the Problems panel to get a verdict.");
        }
        None => return theme::hint(ui, "Looking for a way to win the level as it is now."),
        Some(Verdict::Winnable(win)) if win.is_best => format!("The best possible run is {}.", win.route),
        Some(Verdict::Winnable(win)) => format!("On seed {}, the bot {}.", buttons.seed, win.route),
        Some(Verdict::Unwinnable(reason) | Verdict::Unknown(reason)) if bench.needs_other_rooms() => {
            format!("With nothing brought from other rooms, {reason}.")
        }
        Some(Verdict::Unwinnable(reason)) => format!("Proved for one player: {reason}."),
        Some(Verdict::Unknown(reason)) => format!("No win and no proof: {reason}."),
    };
    ui.label(words);
}

fn survey(ui: &mut Ui, bench: &Workbench, buttons: &mut Buttons) {
    let is_endless = bench.game().endless().is_some();
    let Some(survey) = bench.survey() else {
        if bench.verdict().is_some() {
            theme::hint(ui, if is_endless { "Pairing the chunks…" } else { "Looking for dead ends…" });
        }
        return;
    };
    let findings = bench.findings();
    for finding in findings.iter().take(MOST_LISTED) {
        ui.horizontal_wrapped(|ui| {
            ui.colored_label(theme::of(ui).warning, format!("{}: {}.", finding.title, finding.words));
            if let Some(place) = finding.place {
                buttons.show(ui, place);
            }
            if let Some(keys) = finding.keys {
                buttons.watch(ui, "Watch", keys);
            }
        });
    }
    if findings.len() > MOST_LISTED {
        theme::hint(ui, format!("The Problems panel has {} more.", findings.len() - MOST_LISTED));
    }
    if is_endless && survey.clashes.is_empty() {
        theme::hint(ui, "No two chunks clash.");
    } else if !is_endless && survey.dead_ends.is_empty() {
        theme::hint(ui, "No dead end was found.");
    }
    for jump in survey.tight_jumps.iter().take(MOST_LISTED) {
        ui.horizontal_wrapped(|ui| {
            ui.label(format!("Tight jump: {} to press in, at {}.", count(jump.leeway, "tick"), jump.at.rounded()));
            buttons.show(ui, Rect::spanning(jump.at, jump.at));
        });
    }
}

fn rooms(ui: &mut Ui, bench: &Workbench) {
    if bench.game().rooms.is_empty() {
        return;
    }
    ui.separator();
    let Some(tours) = bench.rooms.tours(bench.editor.snapshot()) else {
        return theme::hint(ui, "Looking for a way through all the rooms…");
    };
    if tours.is_empty() {
        return theme::hint(ui, "No level of the campaign has an exit to a room.");
    }
    for own in tours {
        let (Tour::Won(way) | Tour::NotWon(way)) = &own.tour;
        let files = [own.first.as_str()].into_iter().chain(way.iter().filter_map(|to| to.level()));
        let mut names: Vec<&str> = files.map(stem_of).collect();
        let whole = if bench.game().levels.len() == 1 {
            "The whole game".into()
        } else {
            format!("With its rooms, {}", names[0])
        };
        if let Tour::Won(_) = own.tour {
            ui.label(RichText::new(format!("{whole} can be won")).color(theme::of(ui).good).size(16.0));
            ui.label(format!("The bot's way: {}.", names.join(", ")));
        } else {
            names.sort_unstable();
            names.dedup();
            ui.label(RichText::new(format!("{whole} was not won")).color(theme::of(ui).warning).size(16.0));
            ui.label(format!("The bot came to {}, and to no goal in them.", names.join(", ")));
        }
    }
}

fn play_test(ui: &mut Ui, bench: &Workbench) {
    let Some(test) = &bench.analysis.play_test else {
        return theme::hint(
            ui,
            "After a play-test (F5), its keys are played again on every edit, and both paths are drawn.",
        );
    };
    ui.colored_label(theme::of(ui).cool, format!("Last play-test: {}.", test.route));
    match test.again.current(bench.editor.snapshot()) {
        Some(again) if *again == test.route => ui.weak("The same keys now: no change."),
        Some(again) => ui.colored_label(theme::of(ui).warning, format!("The same keys now: {again}.")),
        None => ui.weak("The same keys now: playing them again…"),
    };
}
