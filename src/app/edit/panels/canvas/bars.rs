//! The bars over the canvas: the tools, the view's switches, and news of the file.

use egui::{Atom, Button, Frame, IdSalt, Rect, Stroke, Ui, vec2};

use crate::app::common::field::Number;
use crate::app::common::widgets::{command_button, command_tip};
use crate::app::common::{Command, theme};
use crate::app::edit::workbench::Workbench;
use crate::content::Game;
use crate::editor::Tool;
use crate::profile::Settings;
use crate::scene::Overlay;

const ICON_SIDE: f32 = 14.0;

pub fn show(ui: &mut Ui, bench: &Workbench, settings: &mut Settings, commands: &mut Vec<Command>) {
    Frame::new().inner_margin(5).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        ui.horizontal_wrapped(|ui| {
            for tool in Tool::all() {
                tool_button(ui, tool, bench.editor.kit.tool == tool, commands);
            }
        });
        view_bar(ui, bench.game(), settings, commands);
    });
    outside_change_bar(ui, bench, commands);
}

fn tool_button(ui: &mut Ui, tool: Tool, is_in_hand: bool, commands: &mut Vec<Command>) {
    let icon = IdSalt::new("icon");
    let button = Button::selectable(is_in_hand, (Atom::custom(icon, [ICON_SIDE; 2]), tool.name())).atom_ui(ui);
    if let Some(rect) = button.rect(icon) {
        paint_icon(ui, rect, tool);
    }
    let command = Command::ChooseTool(tool);
    if button.response.on_hover_ui(|ui| command_tip(ui, &command)).clicked() {
        commands.push(command);
    }
}

fn paint_icon(ui: &Ui, rect: Rect, tool: Tool) {
    // Lines through points of a square of 14.
    let lines: &[&[[u8; 2]]] = match tool {
        Tool::Select => &[&[[3, 1], [3, 12], [6, 9], [8, 13], [10, 12], [8, 8], [12, 8], [3, 1]]],
        Tool::Brush => &[&[[13, 1], [5, 7], [7, 9], [13, 1]], &[[5, 7], [3, 9], [1, 13], [5, 12], [7, 9]]],
        Tool::Line => &[&[[1, 12], [13, 2]]],
        Tool::Rectangle => &[&[[1, 3], [13, 3], [13, 11], [1, 11], [1, 3]]],
        Tool::Fill => &[&[[4, 1], [11, 8], [6, 13], [1, 8], [6, 3]], &[[1, 8], [11, 8]], &[[13, 9], [13, 13]]],
        Tool::Eraser => &[&[[13, 13], [5, 13], [1, 9], [9, 1], [13, 5], [5, 13]], &[[4, 6], [8, 10]]],
        Tool::Eyedropper => {
            &[&[[8, 4], [2, 10], [1, 13], [4, 12], [10, 6]], &[[7, 3], [11, 7]], &[[9, 4], [12, 1], [13, 2], [10, 5]]]
        }
        Tool::Stamp => {
            &[&[[5, 1], [9, 1], [8, 7], [12, 8], [12, 10], [2, 10], [2, 8], [6, 7], [5, 1]], &[[1, 13], [13, 13]]]
        }
    };
    for line in lines {
        let points = line.iter().map(|&[x, y]| rect.min + vec2(x.into(), y.into()));
        ui.painter().line(points.collect(), Stroke::new(1.3, theme::of(ui).text));
    }
}

fn view_bar(ui: &mut Ui, game: &Game, settings: &mut Settings, commands: &mut Vec<Command>) {
    ui.horizontal_wrapped(|ui| {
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
