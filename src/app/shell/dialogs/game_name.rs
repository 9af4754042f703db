//! The fields that name a new game, and say where it goes.

use std::path::PathBuf;

use egui::{Grid, TextEdit, Ui};

use crate::app::common::theme;
use crate::app::common::widgets::focus_and_select_all;
use crate::store;

pub(super) struct GameName {
    title: String,
    parent: String,
    wants_focus: bool,
}

impl GameName {
    pub fn new(title: String, parent: PathBuf) -> Self {
        Self { title, parent: store::path_as_typed(&parent), wants_focus: true }
    }

    /// Gives the title and the game's folder, unless it says what is wrong with them.
    pub fn show(&mut self, ui: &mut Ui) -> Option<(String, PathBuf)> {
        let width = ui.available_width() - 70.0;
        Grid::new("name of the game").num_columns(2).show(ui, |ui| {
            let label = ui.label("Name");
            let field = ui.add(TextEdit::singleline(&mut self.title).desired_width(width)).labelled_by(label.id);
            if self.wants_focus && !ui.is_sizing_pass() {
                self.wants_focus = false;
                focus_and_select_all(&field, &self.title);
            }
            ui.end_row();
            let label = ui.label("Keep it in");
            ui.add(TextEdit::singleline(&mut self.parent).desired_width(width)).labelled_by(label.id);
            ui.end_row();
        });
        let title = self.title.trim();
        match store::folder_for_game(&store::typed_path(self.parent.trim()), title) {
            Ok(folder) => {
                let name = folder.file_name().unwrap_or_default().to_string_lossy();
                theme::hint(ui, format!("It gets the new folder {name} there."));
                Some((title.into(), folder))
            }
            Err(objection) => {
                ui.colored_label(theme::of(ui).error, format!("Not yet: {objection}."));
                None
            }
        }
    }

    pub fn focus(&mut self) {
        self.wants_focus = true;
    }
}
