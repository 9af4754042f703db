//! Our own file chooser, for where the system has no dialog to show.

use std::path::{Path, PathBuf};

use egui::{Button, Key, ScrollArea, TextEdit, Ui};

use super::Purpose;
use crate::app::common::theme;
use crate::app::common::widgets::focus_and_select_all;
use crate::store::{self, Listing};

pub struct Chooser {
    pub purpose: Purpose,
    folder: PathBuf,
    listing: Listing,
    /// A name in the folder, or any path.
    typed: String,
    /// The name of a folder that is about to be made.
    new_folder: Option<String>,
    shows_all_files: bool,
    wants_focus: bool,
    complaint: Option<String>,
    /// A file that exists, and that the user has been warned of.
    to_replace: Option<PathBuf>,
}

pub enum Choosing {
    GoesOn,
    Chosen(PathBuf),
    Cancelled,
}

impl Chooser {
    pub fn new(purpose: Purpose, folder: PathBuf, name: String) -> Self {
        let listing = store::list(&folder).unwrap_or_default();
        Self {
            purpose,
            folder,
            listing,
            typed: name,
            new_folder: None,
            shows_all_files: false,
            wants_focus: true,
            complaint: None,
            to_replace: None,
        }
    }

    pub fn show(&mut self, ui: &mut Ui) -> Choosing {
        let room = ui.ctx().content_rect().size();
        ui.set_width((room.x - 60.0).min(560.0));
        ui.heading(self.purpose.title());
        ui.horizontal(|ui| {
            let parent = self.folder.parent().map(Path::to_owned);
            if ui.add_enabled(parent.is_some(), Button::new("⬆ Up")).clicked()
                && let Some(parent) = parent
            {
                self.enter(parent);
            }
            if self.purpose.saves() && ui.button("New Folder").clicked() {
                self.new_folder = Some(String::new());
                self.wants_focus = true;
            }
            ui.add(egui::Label::new(self.folder.to_string_lossy()).truncate());
        });
        self.folder_field(ui);
        let frame = egui::Frame::new().fill(theme::of(ui).backdrop).inner_margin(4).corner_radius(4);
        let mut is_submitted = frame.show(ui, |ui| self.entries(ui, (room.y - 240.0).clamp(60.0, 300.0))).inner;
        is_submitted |= self.name_field(ui);

        if let Some(complaint) = &self.complaint {
            ui.colored_label(theme::of(ui).warning, complaint);
        }
        let buttons = ui.horizontal(|ui| {
            let verb = if self.to_replace.is_some() {
                "Replace"
            } else if self.purpose.saves() {
                "Save"
            } else {
                "Open"
            };
            is_submitted |= theme::main_button(ui, verb).clicked();
            let is_cancelled = ui.button("Cancel").clicked();
            ui.checkbox(&mut self.shows_all_files, "Show all files");
            is_cancelled
        });
        if buttons.inner {
            Choosing::Cancelled
        } else if is_submitted && let Some(path) = self.submit() {
            Choosing::Chosen(path)
        } else {
            Choosing::GoesOn
        }
    }

    fn folder_field(&mut self, ui: &mut Ui) {
        let Some(name) = &mut self.new_folder else { return };
        let row = ui.horizontal(|ui| {
            let label = ui.label("Folder name");
            let field = ui.add(TextEdit::singleline(name)).labelled_by(label.id);
            if std::mem::take(&mut self.wants_focus) {
                field.request_focus();
            }
            let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            ui.button("Make").clicked() || is_entered
        });
        if !row.inner {
            return;
        }
        let folder = self.folder.join(name.trim());
        self.wants_focus = true;
        match store::make_folder(&folder) {
            Ok(()) => {
                self.new_folder = None;
                self.enter(folder);
            }
            Err(error) => self.complaint = Some(error.to_string()),
        }
    }

    /// Says whether a file was double-clicked.
    fn entries(&mut self, ui: &mut Ui, height: f32) -> bool {
        let is_wanted = |file: &&PathBuf| self.shows_all_files || self.purpose.suits(file);
        let entries: Vec<&PathBuf> =
            self.listing.folders.iter().chain(self.listing.files.iter().filter(is_wanted)).collect();
        let mut clicked = None;
        let mut is_doubled = false;
        let area = ScrollArea::vertical()
            .id_salt(&self.folder)
            .min_scrolled_height(height)
            .max_height(height)
            .auto_shrink(false);
        area.show_rows(ui, ui.spacing().interact_size.y, entries.len(), |ui, shown| {
            if entries.is_empty() {
                match self.purpose.extensions() {
                    [] => theme::hint(ui, "No folders here."),
                    endings => theme::hint(ui, format!("No folders or .{} files here.", endings.join(", ."))),
                }
            }
            for index in shown {
                let is_folder = index < self.listing.folders.len();
                let name = name_of(entries[index]);
                let label = format!("{} {name}", if is_folder { "🗀" } else { "🗋" });
                let response = ui.add(
                    Button::selectable(!is_folder && name == self.typed, label)
                        .right_text("")
                        .truncate()
                        .min_size([ui.available_width(), 0.0].into()),
                );
                if response.clicked() {
                    is_doubled = response.double_clicked() && name == self.typed;
                    clicked = Some((entries[index].clone(), is_folder));
                }
            }
        });
        match clicked {
            Some((folder, true)) => self.enter(folder),
            Some((file, false)) => {
                self.typed = name_of(&file);
                self.to_replace = None;
                self.complaint = None;
            }
            None => {}
        }
        is_doubled
    }

    /// Says whether Enter was pressed in it.
    fn name_field(&mut self, ui: &mut Ui) -> bool {
        let field = ui.horizontal(|ui| {
            let label = ui.label("File name");
            let edit = TextEdit::singleline(&mut self.typed)
                // It keeps the focus when the row of a new folder comes or goes above it.
                .id(egui::Id::unique("file name"))
                .hint_text("a name here, or a whole path")
                .desired_width(f32::INFINITY);
            let field = ui.add(edit).labelled_by(label.id);
            if self.wants_focus && !ui.is_sizing_pass() {
                self.wants_focus = false;
                focus_and_select_all(&field, &self.typed);
            }
            field
        });
        if field.inner.changed() {
            self.to_replace = None;
            self.complaint = None;
        }
        field.inner.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
    }

    fn enter(&mut self, folder: PathBuf) {
        match store::list(&folder) {
            Ok(listing) => {
                self.folder = folder;
                self.listing = listing;
                self.complaint = None;
            }
            Err(error) => self.complaint = Some(error.to_string()),
        }
        self.to_replace = None;
    }

    fn submit(&mut self) -> Option<PathBuf> {
        self.wants_focus = true;
        let typed = self.typed.trim();
        let path = self.folder.join(store::typed_path(typed));
        if typed.is_empty() {
            self.complaint = Some("Choose a file, or type its name.".into());
            return None;
        }
        if store::list(&path).is_ok() {
            self.typed.clear();
            self.enter(path);
            return None;
        }
        let path = self.purpose.completed(&path);
        match (self.purpose.saves(), store::exists(&path)) {
            (false, false) => self.complaint = Some(format!("There is no {}.", path.display())),
            (true, true) if self.to_replace.as_ref() != Some(&path) => {
                self.complaint = Some(format!("{} exists already. Replace it?", name_of(&path)));
                self.to_replace = Some(path);
            }
            _ => return Some(path),
        }
        None
    }
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}
