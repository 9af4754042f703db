//! Where the run and its ghost part.

use egui::{Button, Grid, Ui};

use super::run_button;
use crate::app::common::{Command, theme};
use crate::geom::Tick;
use crate::session::Session;
use crate::sim::Outcome;
use crate::timeline::{Difference, Start};

pub fn show(ui: &mut Ui, play: &mut Session, commands: &mut Vec<Command>) {
    let Some(ghost) = play.ghost() else {
        theme::hint(
            ui,
            "Edit the keys, or choose one of the timeline's old futures, to see another run beside this one.",
        );
        let command = Command::CompareWithRecording;
        return run_button(ui, Button::new(command.label()), command, play, commands);
    };
    ui.label(format!("The ghost is {}.", ghost.name));
    ui.horizontal_wrapped(|ui| {
        for command in [Command::TakeGhostsKeys, Command::StopComparing] {
            run_button(ui, Button::new(command.label()), command, play, commands);
        }
    });

    let start = play.timeline().start().clone();
    let Some(report) = play.comparison() else { return theme::hint(ui, "The runs are being simulated…") };
    let [own, ghosts] = report.endings.map(|(tick, outcome)| match outcome {
        Outcome::Playing => format!("stops on tick {tick}"),
        _ => format!("is {} on tick {tick}", outcome.name()),
    });
    ui.label(format!("This run {own}, and the ghost's run {ghosts}."));
    let chosen = ui.horizontal_wrapped(|ui| {
        let by_keys = first_unlike(ui, "Keys", report.parting.keys);
        by_keys.or(first_unlike(ui, "Worlds", report.parting.worlds))
    });
    if !report.differences.is_empty() {
        values(ui, &report.differences, &start);
    }
    if let Some(tick) = chosen.inner {
        play.go_to(tick);
    }
}

/// Gives the tick if it is clicked.
fn first_unlike(ui: &mut Ui, what: &str, tick: Option<Tick>) -> Option<Tick> {
    let Some(tick) = tick else {
        ui.label(format!("{what} are the same."));
        return None;
    };
    ui.button(format!("{what} differ from tick {tick}")).clicked().then_some(tick)
}

fn values(ui: &mut Ui, differences: &[Difference], start: &Start) {
    ui.spacing_mut().interact_size.y = 0.0;
    Grid::new("differences").striped(true).spacing([14.0, 2.0]).show(ui, |ui| {
        for title in ["On that tick", "", "This run", "Ghost"] {
            ui.strong(title);
        }
        ui.end_row();
        for Difference { of, name, values } in differences {
            ui.label(of.map_or("The run".into(), |who| start.name_of(who)));
            for text in [name, &values[0], &values[1]] {
                ui.label(text);
            }
            ui.end_row();
        }
    });
}
