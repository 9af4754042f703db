//! Small widgets that several panels have.

use egui::{Button, Response, Role, Ui, WidgetInfo};

use super::Command;

/// A button that queues a command, with its name and shortcut as a tip.
pub fn command_button(ui: &mut Ui, button: Button, is_enabled: bool, command: Command, commands: &mut Vec<Command>) {
    let tip = |ui: &mut Ui| command_tip(ui, &command);
    let mut response = ui.add_enabled(is_enabled, button);
    if response.contains_pointer() && !command.label().is_empty() {
        response = response.on_hover_ui(tip).on_disabled_hover_ui(tip);
    }
    if response.clicked() {
        commands.push(command);
    }
}

pub fn command_tip(ui: &mut Ui, command: &Command) {
    ui.label(format!("{}  {}", command.label(), command.shortcut_text(ui.ctx())));
}

/// Tells a screen reader what a painted area is.
pub fn name_picture(response: &Response, name: &str) {
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, name));
}

/// For a field that is to have the keys on every frame.
///
/// Each request for the focus restarts the input method. That breaks off what is being composed, and under X11 it sends
/// events faster than they are handled. egui's own `has_focus` is false while the window lacks the focus.
pub fn keep_focus(field: &egui::Response) {
    if !field.ctx.memory(|memory| memory.has_focus(field.id)) {
        field.request_focus();
    }
}
