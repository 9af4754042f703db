//! The status bar.

use egui::{Align, Label, Layout, RichText, Ui};

use super::files::FileJobs;
use crate::app::common::keys::COMMAND_KEY;
use crate::app::common::{Mode, theme};
use crate::app::edit::panels::verdict::verdict_badge;
use crate::app::edit::workbench::Workbench;
use crate::content::count;
use crate::editor::Tool;
use crate::session::Session;
use crate::store::Origin;

pub struct StatusBar<'a> {
    pub mode: Mode,
    pub play: &'a Session,
    /// Where the level that is being played is. `None` for a play-test or a recording.
    pub played_origin: Option<Origin>,
    pub workbench: &'a Workbench,
    pub files: &'a mut FileJobs,
}

impl StatusBar<'_> {
    pub fn show(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            self.files.show(ui);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let subject = if self.mode == Mode::Edit { self.editor_figures(ui) } else { self.play_figures(ui) };
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(Label::new(subject).truncate()));
            });
        });
    }

    /// Shows its figures from the right, and gives the text for the room that is left.
    fn play_figures(&self, ui: &mut Ui) -> String {
        figure(ui, format!("seed {}", self.play.timeline().start().seed));
        if self.play.playback.speed != 1.0 {
            figure(
                ui,
                RichText::new(format!("playback at {}×", self.play.playback.speed)).color(theme::of(ui).warning),
            );
        }
        if self.workbench.is_modified() {
            figure(ui, RichText::new("unsaved edits").color(theme::of(ui).warning));
        }
        figure(ui, RichText::new("F9 pauses · F10 steps · F11 full screen · F1 all keys").weak());
        let name = &self.play.timeline().start().name;
        match &self.played_origin {
            Some(origin) => format!("Level: {origin}"),
            None if self.play.is_test() => format!("Play-test of {name}"),
            None => format!("Recording of {name}"),
        }
    }

    fn editor_figures(&self, ui: &mut Ui) -> String {
        let bench = self.workbench;
        let editor = &self.workbench.editor;
        figure(ui, verdict_badge(ui, bench));
        figure(ui, format!("{:.0}%", bench.camera.zoom() * 100.0));
        let entities = count(editor.snapshot().level.entities.len(), "entity");
        figure(
            ui,
            match editor.document().selection().len() {
                0 => entities,
                selected => format!("{selected} selected · {entities}"),
            },
        );
        if let Some(at) = bench.pointer
            && bench.pointer_is_on_canvas
        {
            figure(ui, at.rounded().to_string());
        }
        let hint = match editor.kit.tool {
            _ if editor.is_in_gesture() => &format!("Esc cancels · {COMMAND_KEY} toggles snapping"),
            Tool::Select => "Drag to move · Space-drag pans · wheel zooms · F1 all keys",
            Tool::Brush => "Right button erases · Shift draws a line · Alt takes up a kind",
            Tool::Line | Tool::Rectangle | Tool::Fill => {
                "Right button erases · Alt takes up a kind · Esc to select again"
            }
            Tool::Eraser => "A stroke keeps to the layer that it starts on",
            Tool::Eyedropper => "Click to paint with that kind",
            Tool::Stamp => "Drag for a row of copies · X and Y flip it",
        };
        figure(ui, RichText::new(hint).weak());
        format!("Level: {}{}", bench.origin(), if bench.is_modified() { " · modified" } else { "" })
    }
}

/// Left out where the window is too narrow for it and the level's name.
fn figure(ui: &mut Ui, text: impl Into<RichText>) {
    let text = text.into();
    if ui.available_width() > 240.0 + 6.0 * text.text().len() as f32 {
        ui.label(text);
        ui.separator();
    }
}
