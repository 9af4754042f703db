//! Small widgets that several panels have.

use egui::text::{CCursor, CCursorRange};
use egui::text_edit::TextEditState;
use egui::{Button, Event, Response, Role, Ui, WidgetInfo};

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
pub fn keep_focus(field: &Response) {
    if !field.ctx.memory(|memory| memory.has_focus(field.id)) {
        field.request_focus();
    }
}

/// So that typing replaces `text`, which is all that the field holds.
pub fn focus_and_select_all(field: &Response, text: &str) {
    field.request_focus();
    let all = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
    let mut state = TextEditState::load(&field.ctx, field.id).unwrap_or_default();
    state.cursor.set_char_range(Some(all));
    state.store(&field.ctx, field.id);
}

/// Whether the user has just come back from another window, where they may have changed some files.
pub fn has_regained_focus(ui: &Ui) -> bool {
    ui.input(|input| input.events.contains(&Event::WindowFocused(true)))
}
