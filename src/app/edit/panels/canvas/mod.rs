//! The editor's canvas: its tool bar, and what the pointer does on it.

mod findings;
mod minimap;
mod scene;

use egui::{Button, CursorIcon, Event, Frame, Modifiers, PointerButton, Pos2, Response, Sense, Ui};

use crate::app::common::field::Number;
use crate::app::common::paint::{Projection, Textures, paint};
use crate::app::common::widgets::{command_button, name_picture};
use crate::app::common::{Command, keys, theme};
use crate::app::edit::workbench::Workbench;
use crate::content::Game;
use crate::editor::{Arrangement, Grip, Pointer, Snap, Tool};
use crate::geom::Length;
use crate::profile::{Settings, Snapping};
use crate::scene::{Overlay, Spot};

/// An edge snaps to a neighbour's from this many points away.
const EDGE_PULL: i64 = 6;

#[derive(Default)]
pub struct State {
    is_panning: bool,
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
    Frame::new().inner_margin(5).show(ui, |ui| tool_bar(ui, bench.game(), settings, commands));
    outside_change_bar(ui, bench, commands);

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
    move_camera(ui, &response, projection, state, bench);
    let projection = bench.camera.project(screen, None);
    name_picture(&response, "Level canvas");

    let pointer_at = |position, modifiers| pointer(position, modifiers, projection, settings.snapping);
    if !state.is_panning {
        use_pointer(ui, &response, pointer_at, bench);
    }
    let hovering = response.hover_pos().map(|position| pointer_at(position, ui.input(|input| input.modifiers)));
    if !response.context_menu_opened() {
        bench.pointer = hovering.map(|pointer| pointer.at).or(bench.pointer);
        bench.pointer_is_on_canvas = hovering.is_some();
    }
    if let Some(pointer) = hovering {
        ui.ctx().set_cursor_icon(cursor(ui, pointer, state, bench));
    }
    response.context_menu(|ui| context_menu(ui, bench, commands));

    // The pointer may have changed the level just now, and the preview belongs in the same frame.
    bench.analyse(ui.ctx());
    let hovering = if state.is_panning { None } else { hovering };
    let scene = scene::of(bench, settings, projection, hovering, textures.art());
    paint(ui.painter(), screen, &scene, textures);
    minimap::show(ui, &mut state.minimap, projection, bench);
}

fn tool_bar(ui: &mut Ui, game: &Game, settings: &mut Settings, commands: &mut Vec<Command>) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(4.0, 4.0);
        let snapping = &mut settings.snapping;
        ui.toggle_value(&mut settings.show_grid, "Grid");
        for (side, name) in [(&mut snapping.cell.width, "Cell width"), (&mut snapping.cell.height, "Cell height")] {
            Number::new(*side, 1..=4096).edit(ui, name, side).on_hover_text(name);
        }
        ui.separator();
        ui.weak("Snap to");
        ui.toggle_value(&mut snapping.to_grid, "grid");
        ui.toggle_value(&mut snapping.to_edges, "edges");
        ui.separator();
        ui.weak("Show");
        for overlay in Overlay::ALL.into_iter().filter(|overlay| overlay.suits(game)) {
            let name = match overlay {
                Overlay::Boxes => "boxes",
                Overlay::Ranges => "ranges",
                Overlay::FirePlaces => "fire",
                Overlay::Lanes => "lanes",
                Overlay::Clearance => "gaps",
                Overlay::Route => "route",
                Overlay::Unreachable => "unreachable",
                Overlay::PlayTest => "play-test",
                Overlay::JumpArc => "jump arc",
                Overlay::Trails => continue,
            };
            command_button(
                ui,
                Button::selectable(settings.edit_overlays.contains(&overlay), name),
                true,
                Command::ToggleOverlay(overlay),
                commands,
            );
        }
        ui.separator();
        command_button(ui, Button::new("Fit"), true, Command::Fit, commands);
    });
}

fn outside_change_bar(ui: &mut Ui, bench: &Workbench, commands: &mut Vec<Command>) {
    let Some(change) = bench.outside_change() else { return };
    Frame::new().fill(theme::of(ui).warning.gamma_multiply(0.2)).inner_margin(7).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.horizontal_wrapped(|ui| {
            let name = bench.origin().file_name();
            ui.label(match &change.doubt {
                Some(doubt) => format!("{name} was changed by another program, and looks half-written: {doubt}."),
                None => format!("{name} was changed by another program, and you have edits here."),
            });
            command_button(ui, Button::new("Load Theirs"), change.sheet.is_some(), Command::TakeTheirs, commands);
            command_button(ui, Button::new("Keep Mine"), true, Command::KeepOurs, commands);
        });
    });
}

fn move_camera(ui: &Ui, response: &Response, projection: Projection, state: &mut State, bench: &mut Workbench) {
    let (middle, primary_pressed) = ui.input(|input| (input.pointer.middle_down(), input.pointer.primary_pressed()));
    state.is_panning &= response.is_pointer_button_down_on();
    state.is_panning |= response.hovered() && primary_pressed && keys::is_panning(ui.ctx());
    if response.dragged() && (state.is_panning || middle) {
        bench.camera.pan(response.drag_delta());
    }
    if let Some(position) = response.hover_pos() {
        let (wheel, pinch) = ui.input(|input| (input.smooth_scroll_delta, input.zoom_delta()));
        if wheel.y != 0.0 || pinch != 1.0 {
            bench.camera.zoom_about(projection.to_world(position), f64::from((wheel.y / 250.0).exp() * pinch));
        }
        if wheel.x != 0.0 {
            bench.camera.pan(egui::vec2(wheel.x, 0.0));
        }
    }
}

fn pointer(position: Pos2, modifiers: Modifiers, projection: Projection, snapping: Snapping) -> Pointer {
    let screen_pixel = Spot::new(1.0 / projection.scale(), 0.0).point().x.max(Length(1));
    // Ctrl turns snapping off while it is on, and both kinds on while it is off.
    let snaps = |is_on: bool| if modifiers.command { !snapping.to_grid && !snapping.to_edges } else { is_on };
    Pointer {
        at: projection.to_world(position).point(),
        screen_pixel,
        extends: modifiers.shift,
        picks_beneath: modifiers.alt,
        snap: Snap {
            grid: snaps(snapping.to_grid).then_some(snapping.cell),
            edges_within: snaps(snapping.to_edges).then_some((screen_pixel * EDGE_PULL).min(Length::pixels(16))),
        },
    }
}

/// Follows the events one by one, so that a press, a move and a release within one slow frame still make a drag.
fn use_pointer(ui: &Ui, response: &Response, pointer_at: impl Fn(Pos2, Modifiers) -> Pointer, bench: &mut Workbench) {
    let (events, modifiers, latest) =
        ui.input(|input| (input.events.clone(), input.modifiers, input.pointer.latest_pos()));
    let is_ours = response.is_pointer_button_down_on() || response.clicked() || response.drag_stopped();
    let may_press = is_ours && !response.context_menu_opened() && !keys::is_panning(ui.ctx());
    let editor = &mut bench.editor;
    for event in events {
        let Event::PointerButton { pos, button, pressed, modifiers } = event else { continue };
        let pointer = pointer_at(pos, modifiers);
        match (button, pressed) {
            (PointerButton::Primary, true) if may_press => editor.press(pointer),
            (PointerButton::Primary, false) => editor.release(pointer),
            (PointerButton::Secondary, true) if response.contains_pointer() && !editor.cancel_gesture() => {
                editor.tool = Tool::Select;
                if let Some(Grip::Row(row)) = editor.grip_at(pointer)
                    && !editor.document().selection().contains(row)
                {
                    editor.change(|document| document.select([row].into()));
                }
            }
            _ => {}
        }
    }
    if let Some(position) = latest {
        editor.drag(pointer_at(position, modifiers));
    }
}

fn cursor(ui: &Ui, pointer: Pointer, state: &State, bench: &Workbench) -> CursorIcon {
    match (bench.editor.tool, bench.editor.grip_at(pointer)) {
        _ if state.is_panning => CursorIcon::Grabbing,
        _ if keys::is_panning(ui.ctx()) => CursorIcon::Grab,
        (Tool::Place(_), _) => CursorIcon::Crosshair,
        (Tool::Select, Some(_)) if bench.editor.marquee().is_none() => CursorIcon::Move,
        (Tool::Select, _) => CursorIcon::Default,
    }
}

fn context_menu(ui: &mut Ui, bench: &Workbench, commands: &mut Vec<Command>) {
    let mut item = |ui: &mut Ui, command: Command| {
        let button = Button::new(command.label()).shortcut_text(command.shortcut_text(ui.ctx()));
        if ui.add_enabled(bench.can(&command) != Some(false), button).clicked() {
            commands.push(command);
        }
    };
    item(ui, Command::TestFromPointer);
    ui.separator();
    for command in [Command::Cut, Command::Copy, Command::Paste, Command::Duplicate, Command::Delete] {
        item(ui, command);
    }
    ui.separator();
    ui.menu_button("Arrange", |ui| {
        for arrangement in Arrangement::ALL {
            item(ui, Command::Arrange(arrangement));
        }
    });
    item(ui, Command::PinRolls);
    item(ui, Command::SelectAll);
}
