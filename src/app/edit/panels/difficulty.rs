//! How hard the level is for a bot that errs, over many seeds.

use std::collections::BTreeMap;

use egui::{Button, Grid, Ui};
use egui_plot::{Bar, BarChart};

use crate::app::common::field::Number;
use crate::app::common::job::show_job;
use crate::app::common::plot::still_plot;
use crate::app::common::{Command, theme};
use crate::app::edit::workbench::Workbench;
use crate::scene::Colour;
use crate::sim::Outcome;
use crate::solve::{Difficulty, FALLIBILITY};

pub struct State {
    seeds: u32,
}

impl Default for State {
    fn default() -> Self {
        Self { seeds: 100 }
    }
}

pub fn show(ui: &mut Ui, state: &mut State, bench: &mut Workbench, commands: &mut Vec<Command>) {
    let snapshot = bench.editor.snapshot().clone();
    let game = bench.game().clone();
    theme::hint(ui, format!("A bot's difficulty, not a person's. {FALLIBILITY}"));
    let analysis = &mut bench.analysis;
    if analysis.measuring.is_some() {
        show_job(ui, "Playing", &mut analysis.measuring);
    } else {
        ui.horizontal_wrapped(|ui| {
            if ui
                .add_enabled(!snapshot.has_errors(), Button::new("Measure"))
                .on_disabled_hover_text("The level has errors.")
                .clicked()
            {
                analysis.measure(ui.ctx(), &snapshot, &game, state.seeds);
            }
            Number::new(state.seeds, 1..=10_000).unit("seeds").edit(ui, "seeds", &mut state.seeds);
            if analysis.measurement.is_some() {
                ui.checkbox(&mut analysis.shows_heat, "Heat map")
                    .on_hover_text("Colour shows damage, and a number deaths");
            }
        });
    }
    let Some(measurement) = &bench.analysis.measurement else { return };
    let is_current = measurement.holds_for(&snapshot, bench.game());
    if !is_current {
        ui.colored_label(theme::of(ui).warning, "The level or the game has changed since these figures.");
    }
    match &measurement.result {
        Ok(difficulty) => {
            ui.add_enabled_ui(is_current, |ui| figures(ui, difficulty, commands));
        }
        Err(cause) => {
            ui.colored_label(theme::of(ui).error, format!("Not measured: {cause}."));
        }
    }
}

fn figures(ui: &mut Ui, difficulty: &Difficulty, commands: &mut Vec<Command>) {
    Grid::new("figures").num_columns(2).min_row_height(16.0).spacing([10.0, 2.0]).show(ui, |ui| {
        for (name, figure) in difficulty.figures() {
            ui.weak(name);
            ui.label(figure);
            ui.end_row();
        }
        if let Some(hardest) = difficulty.hardest() {
            ui.weak("Hardest seed");
            ui.horizontal(|ui| {
                if ui
                    .button(format!("Play {}", hardest.seed))
                    .on_hover_text(format!("The bot {}.", hardest.route))
                    .clicked()
                {
                    commands.push(Command::TestSeed(hardest.seed, None));
                }
                if ui.button("Watch the bot").clicked() {
                    commands.push(Command::TestSeed(hardest.seed, Some(hardest.keys.clone())));
                }
            });
            ui.end_row();
        }
    });
    let seconds: Vec<f64> = difficulty.with_outcome(Outcome::Won).map(|attempt| attempt.route.end.seconds()).collect();
    let damage: Vec<f64> = difficulty.attempts.iter().map(|attempt| attempt.route.damage.into()).collect();
    let slowest = seconds.iter().copied().fold(0.0, f64::max);
    let fastest = seconds.iter().copied().fold(slowest, f64::min);
    let most_damage = damage.iter().copied().fold(0.0, f64::max);
    ui.columns_const(|[left, right]| {
        histogram(left, "Seconds to win", &seconds, (slowest - fastest) / 12.0, Colour::SKY);
        histogram(right, "Damage taken", &damage, most_damage / 10.0, Colour::ROSE);
    });
}

/// Each bar stands for a `bin` of values, rounded up to a whole number.
fn histogram(ui: &mut Ui, title: &str, values: &[f64], bin: f64, fill: Colour) {
    let bin = bin.ceil().max(1.0);
    let mut counts = BTreeMap::<i64, f64>::new();
    for &value in values {
        *counts.entry((value / bin).round() as i64).or_default() += 1.0;
    }
    let bars = counts
        .into_iter()
        .map(|(index, runs)| Bar::new(index as f64 * bin, runs).width(bin * 0.85).fill(theme::colour(fill)));
    ui.weak(title);
    let plot = still_plot(title).height((ui.available_height() - 4.0).clamp(70.0, 200.0)).show_axes([true, false]);
    plot.show(ui, |plot| plot.bar_chart(BarChart::new(title, bars.collect()).color(theme::colour(fill))));
}
