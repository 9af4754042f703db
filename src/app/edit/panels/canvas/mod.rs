//! The editor's canvas: its bars, the level, and the marks over it.

mod bars;
mod findings;
mod handles;
mod minimap;
mod pointing;
mod scene;
mod strokes;

use egui::{Button, Sense, Ui};
pub(super) use scene::add_selection;

use super::grants;
use crate::app::common::Command;
use crate::app::common::paint::{Textures, paint};
use crate::app::common::widgets::name_picture;
use crate::app::edit::workbench::Workbench;
use crate::editor::{Arrangement, Tool};
use crate::profile::Settings;

#[derive(Default)]
pub struct State {
    pointing: pointing::State,
    minimap: minimap::State,
}

pub fn show(
    ui: &mut Ui,
    state: &mut State,
    bench: &mut Workbench,
    settings: &mut Settings,
    textures: &Textures,
    commands: &mut Vec<Command>,
) {
    ui.spacing_mut().item_spacing.y = 0.0;
    bars::show(ui, bench, settings, commands);

    let (screen, response) =
        ui.allocate_exact_size(ui.available_size().max(egui::Vec2::splat(1.0)), Sense::CLICK | Sense::DRAG);
    let level = (!bench.editor.is_in_gesture()).then(|| bench.editor.snapshot().level.area(bench.game()).into());
    // A side-scroller fitted whole would be a thin strip, so it opens on the player's first screen.
    if bench.camera.is_new()
        && let Some(view) = bench.first_screen()
    {
        bench.camera.project(screen, Some(view));
        bench.camera.look_at(view.centre());
    }
    let projection = bench.camera.project(screen, level);
    state.pointing.move_camera(ui, &response, projection, bench);
    let projection = bench.camera.project(screen, None);
    name_picture(&response, "Level canvas");

    let hovering = state.pointing.follow(ui, &response, projection, settings.snapping, bench);
    // With any other tool, the right button erases.
    if bench.editor.kit.tool == Tool::Select {
        response.context_menu(|ui| context_menu(ui, bench, commands));
    }

    // The pointer may have changed the level just now, and the preview belongs in the same frame.
    bench.analyse(ui.ctx());
    bench.editor.hover_at(hovering);
    let scene = scene::of(bench, settings, projection, hovering, textures.art());
    paint(ui.painter(), screen, &scene, textures);
    let painter = ui.painter_at(screen);
    handles::paint(&painter, &bench.editor, projection, hovering);
    strokes::caption(&painter, &bench.editor);
    minimap::show(ui, &mut state.minimap, projection, bench);
}

fn context_menu(ui: &mut Ui, bench: &mut Workbench, commands: &mut Vec<Command>) {
    let mut item = |ui: &mut Ui, bench: &Workbench, command: Command| {
        let button = Button::new(command.label()).shortcut_text(command.shortcut_text(ui.ctx()));
        if ui.add_enabled(bench.can(&command) != Some(false), button).clicked() {
            commands.push(command);
        }
    };
    item(ui, bench, Command::TestFromPointer);
    grants::menu(ui, bench);
    ui.separator();
    for command in
        [Command::Cut, Command::Copy, Command::Paste, Command::PasteInPlace, Command::Duplicate, Command::Delete]
    {
        item(ui, bench, command);
    }
    ui.separator();
    ui.menu_button("Arrange", |ui| {
        for arrangement in Arrangement::ALL {
            item(ui, bench, Command::Arrange(arrangement));
        }
    });
    for command in [Command::PinRolls, Command::NamePrefab, Command::SelectSameKind, Command::SelectAll] {
        item(ui, bench, command);
    }
}
