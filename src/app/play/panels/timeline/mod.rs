//! The timeline's controls, above its lanes.

pub mod lanes;

use egui::containers::menu::{MenuButton, MenuConfig};
use egui::{Button, PopupCloseBehavior, Slider, Ui};

use super::run_button;
use crate::app::common::field::Number;
use crate::app::common::{Command, theme};
use crate::geom::Tick;
use crate::session::{Session, Transport, Way};

const SPEEDS: std::ops::RangeInclusive<f64> = 0.1..=16.0;

pub fn show(
    ui: &mut Ui,
    state: &mut lanes::State,
    play: &mut Session,
    history_mib: &mut u32,
    commands: &mut Vec<Command>,
) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        transport(ui, play, commands);
        ui.separator();
        ui.spacing_mut().slider_width = 80.0;
        ui.add(Slider::new(&mut play.playback.speed, SPEEDS).logarithmic(true).max_decimals(1).show_value(false));
        let speed = Number::new(play.playback.speed, SPEEDS).decimals(1).speed(0.02).suffix("×");
        speed.edit(ui, "speed", &mut play.playback.speed).on_hover_text("Playback speed");
        ui.separator();

        let edits = Button::new("Edit keys").selected(play.debugger.edits_keys);
        run_button(ui, edits, Command::EditKeys, play, commands);
        run_button(ui, Button::new("Loop").selected(play.playback.is_looping), Command::Loop, play, commands);
        range_menu(ui, play, commands);
        bookmarks_menu(ui, play, commands);
        futures_menu(ui, play, commands);
        run_button(ui, Button::new("Save…"), Command::SaveRecording, play, commands);
        memory_menu(ui, play, history_mib);
    });
    lanes::show(ui, state, play);
}

fn transport(ui: &mut Ui, play: &Session, commands: &mut Vec<Command>) {
    let is = |way| play.transport() == Transport::Replaying(way);
    let live = if play.is_paused() { "⏺ Play on" } else { "⏸ Pause" };
    for (button, command) in [
        (Button::new("⏮"), Command::ToFirstTick),
        (Button::new("◀").selected(is(Way::Backwards)), Command::ReplayBackwards),
        (Button::new("-1"), Command::StepBack),
        (Button::new("+1"), Command::Step),
        (Button::new("▶").selected(is(Way::Forwards)), Command::Replay),
        (Button::new("⏭"), Command::ToLastTick),
        (Button::new(live).min_size([76.0, 0.0].into()), Command::Pause),
    ] {
        run_button(ui, button, command, play, commands);
    }
}

fn range_menu(ui: &mut Ui, play: &mut Session, commands: &mut Vec<Command>) {
    let [first, last] = play.range_or_all();
    let now = play.timeline().now();
    let label = if play.playback.range.is_some() { format!("Range {first}–{last}") } else { "Range".into() };
    ui.menu_button(label, |ui| {
        theme::hint(ui, "Shift-drag on the lanes marks a range. Without one, the whole run is used.");
        if ui.button("Start at This Tick").clicked() {
            play.playback.range = Some([now, if last > now { last } else { play.timeline().end() }]);
        }
        if ui.button("End at This Tick").clicked() {
            play.playback.range = Some([if first < now { first } else { Tick::START }, now]);
        }
        if ui.add_enabled(play.playback.range.is_some(), Button::new("Clear")).clicked() {
            play.playback.range = None;
        }
        run_button(ui, Button::new(Command::ExportGif.label()), Command::ExportGif, play, commands);
    });
}

fn bookmarks_menu(ui: &mut Ui, play: &mut Session, commands: &mut Vec<Command>) {
    ui.menu_button("Bookmarks", |ui| {
        let timeline = play.timeline();
        let label = if timeline.bookmarks.contains(&timeline.now()) {
            "Remove This Bookmark"
        } else {
            Command::Bookmark.label()
        };
        run_button(ui, Button::new(label), Command::Bookmark, play, commands);
        let bookmarks: Vec<Tick> = timeline.bookmarks.range(..=timeline.end()).copied().collect();
        egui::ScrollArea::vertical().show(ui, |ui| {
            for tick in bookmarks {
                if ui.button(format!("Go to tick {tick} ({:.1} s)", tick.seconds())).clicked() {
                    play.go_to(tick);
                }
            }
        });
    });
}

fn futures_menu(ui: &mut Ui, play: &mut Session, commands: &mut Vec<Command>) {
    let futures = play.timeline().futures();
    let mut restored = None;
    ui.menu_button(format!("Old futures ({})", futures.len()), |ui| {
        if futures.is_empty() {
            theme::hint(
                ui,
                "Playing on, poking or editing in the past starts a new future. The one that it replaces is kept here.",
            );
        }
        egui::ScrollArea::vertical().show(ui, |ui| {
            for (index, future) in futures.iter().enumerate().rev() {
                ui.horizontal(|ui| {
                    if ui.button(format!("Restore ticks {} to {}", future.forked_at, future.take.keys.end())).clicked()
                    {
                        restored = Some(index);
                    }
                    if ui.button("Compare with It").clicked() {
                        commands.push(Command::CompareWithFuture(index));
                    }
                });
            }
        });
    });
    if let Some(index) = restored {
        play.restore_future(index);
    }
}

fn memory_menu(ui: &mut Ui, play: &Session, history_mib: &mut u32) {
    let timeline = play.timeline();
    let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let used = timeline.bytes() as f64 / f64::from(1 << 20);
    MenuButton::new(format!("{used:.1} MiB")).config(config).ui(ui, |ui| {
        ui.horizontal(|ui| {
            ui.label("History may take");
            Number::new(*history_mib, 16..=65_536).unit("MiB").edit(ui, "memory", history_mib);
        });
        let interval = timeline.keyframe_interval().0;
        theme::hint(ui, format!("A copy of the world is kept every {interval} ticks. At the limit, every other copy is dropped. No tick is lost."));
    });
}
