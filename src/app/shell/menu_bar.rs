//! The menu bar.

use std::path::PathBuf;

use egui::{Area, Button, Id, Order, Popup, Rect, Sense, Ui};

use crate::app::common::command::{self, Menu};
use crate::app::common::open_game::Way;
use crate::app::common::{Command, Mode, theme};

/// In points, under a menu that is as long as the window allows.
const MENU_MARGIN: f32 = 30.0;

/// While any menu or list is open, a press on the panels closes it, and reaches nothing else.
pub fn shield_from_closing_clicks(ctx: &egui::Context, panels: Rect) {
    if !ctx.any_popup_open() {
        return;
    }
    let area = Area::new(Id::unique("shield")).order(Order::Middle).fixed_pos(panels.min).default_size(panels.size());
    ctx.move_to_top(area.layer());
    let shield = area.show(ctx, |ui| ui.allocate_rect(panels, Sense::CLICK | Sense::DRAG)).inner;
    if shield.drag_stopped() || shield.secondary_clicked() {
        Popup::close_all(ctx);
    }
}

pub struct MenuBar<'a> {
    pub is_available: &'a dyn Fn(&Command) -> bool,
    /// For a command that switches something on and off.
    pub is_on: &'a dyn Fn(&Command) -> Option<bool>,
    /// What undo or redo would act on.
    pub name_of_step: &'a dyn Fn(Way) -> Option<String>,
    pub recent_files: &'a [PathBuf],
    pub mode: Mode,
    pub is_testing: bool,
    pub commands: &'a mut Vec<Command>,
}

impl MenuBar<'_> {
    pub fn show(&mut self, ui: &mut Ui) {
        egui::MenuBar::new().ui(ui, |ui| {
            for menu in command::MENUS.iter() {
                // Left to itself, a menu would scroll beyond egui's usual height for a popup.
                let room = (ui.ctx().content_rect().bottom() - ui.max_rect().bottom() - MENU_MARGIN).max(MENU_MARGIN);
                let area = egui::ScrollArea::vertical().max_height(room).min_scrolled_height(room);
                ui.menu_button(menu.name, |ui| area.show(ui, |ui| self.menu(ui, menu)));
            }
            ui.separator();
            self.mode_switch(ui);
        });
    }

    fn menu(&mut self, ui: &mut Ui, menu: &Menu) {
        for (index, group) in menu.groups.iter().enumerate() {
            if index > 0 {
                ui.separator();
            }
            for command in group.iter().map(|item| &item.command) {
                if (self.is_available)(command) || !matches!(command, Command::TogglePanel(_)) {
                    self.menu_item(ui, command);
                }
                if *command == Command::ChooseLevel {
                    self.recent_files(ui);
                }
            }
        }
    }

    fn menu_item(&mut self, ui: &mut Ui, command: &Command) {
        let step = match command {
            Command::Undo => (self.name_of_step)(Way::Back),
            Command::Redo => (self.name_of_step)(Way::Forward),
            _ => None,
        };
        let label = match step {
            Some(name) => format!("{} {name}", command.label()),
            None => command.label().into(),
        };
        let shortcut = command.shortcut_text(ui.ctx());
        let response = match (self.is_on)(command) {
            Some(mut is_on) => {
                let label = if shortcut.is_empty() { label } else { format!("{label}  ({shortcut})") };
                ui.add_enabled((self.is_available)(command), egui::Checkbox::new(&mut is_on, label))
            }
            None => ui.add_enabled((self.is_available)(command), Button::new(label).shortcut_text(shortcut)),
        };
        if response.clicked() {
            self.commands.push(command.clone());
        }
    }

    fn recent_files(&mut self, ui: &mut Ui) {
        ui.add_enabled_ui(!self.recent_files.is_empty(), |ui| {
            ui.menu_button("Open Recent", |ui| {
                for path in self.recent_files {
                    if ui.button(path.to_string_lossy()).clicked() {
                        self.commands.push(Command::OpenFile(path.clone()));
                    }
                }
            });
        });
    }

    fn mode_switch(&mut self, ui: &mut Ui) {
        let is_testing = self.is_testing;
        for (label, is_on, command) in [
            ("Playing", self.mode == Mode::Play, Command::PlayMode),
            ("Editing", self.mode == Mode::Edit, Command::EditMode),
        ] {
            if ui.selectable_label(is_on, label).on_hover_text(command.shortcut_text(ui.ctx())).clicked() {
                self.commands.push(command);
            }
        }
        if ui.button("Cabinet").on_hover_text(Command::Cabinet.shortcut_text(ui.ctx())).clicked() {
            self.commands.push(Command::Cabinet);
        }
        if is_testing || self.mode == Mode::Edit {
            ui.separator();
            let (label, command) =
                if is_testing { ("⏹ Stop (Esc)", Command::StopTest) } else { ("▶ Play-test (F5)", Command::Test) };
            if ui.button(egui::RichText::new(label).color(theme::of(ui).good)).clicked() {
                self.commands.push(command);
            }
        }
    }
}
