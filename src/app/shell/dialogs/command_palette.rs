//! The command palette: any command, found by typing part of its name.

use egui::{Button, Key, Modifiers, ScrollArea, TextEdit, Ui};

use crate::app::common::widgets::keep_focus;
use crate::app::common::{Command, command, theme};

#[derive(Default)]
pub struct CommandPalette {
    query: String,
    highlighted: usize,
}

impl CommandPalette {
    pub fn show(&mut self, ui: &mut Ui, is_available: impl Fn(&Command) -> bool) -> Option<Command> {
        ui.set_width(440.0);
        let pressed = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        let [up, down, enter] = [Key::ArrowUp, Key::ArrowDown, Key::Enter].map(pressed);
        let field =
            ui.add(TextEdit::singleline(&mut self.query).hint_text("Type a command").desired_width(f32::INFINITY));
        keep_focus(&field);
        if field.changed() {
            self.highlighted = 0;
        }

        let mut found = matching(&self.query);
        found.retain(|(_, command)| *command != Command::OpenPalette);
        found.sort_by_key(|(_, command)| !is_available(command));
        if found.is_empty() {
            theme::hint(ui, "No command has that name.");
            return None;
        }
        self.highlighted = (self.highlighted + down).saturating_sub(up).min(found.len() - 1);
        let mut chosen = (enter > 0).then_some(self.highlighted);
        ScrollArea::vertical().max_height(360.0).min_scrolled_height(360.0).show(ui, |ui| {
            for (index, (name, command)) in found.iter().enumerate() {
                let button =
                    Button::selectable(index == self.highlighted, name).shortcut_text(command.shortcut_text(ui.ctx()));
                let response =
                    ui.add_enabled(is_available(command), button.min_size([ui.available_width(), 0.0].into()));
                if index == self.highlighted && (up + down > 0 || field.changed()) {
                    response.scroll_to_me(None);
                }
                if response.clicked() {
                    chosen = Some(index);
                }
            }
        });
        Some(found.swap_remove(chosen?).1).filter(is_available)
    }
}

/// The commands whose menu and label hold every word of `query`; first those whose label starts with it.
fn matching(query: &str) -> Vec<(String, Command)> {
    let query = query.trim().to_lowercase();
    let named = command::MENUS.iter().flat_map(|menu| {
        menu.commands().map(move |command| (format!("{}: {}", menu.name, command.label()), command.clone()))
    });
    let mut found: Vec<_> =
        named.filter(|(name, _)| query.split_whitespace().all(|word| name.to_lowercase().contains(word))).collect();
    found.sort_by_key(|(_, command)| !command.label().to_lowercase().starts_with(&query));
    found
}
