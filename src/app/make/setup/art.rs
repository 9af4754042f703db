//! The pages for how a game looks and sounds: its settings, its sprite sheets, and its sounds.

use egui::{Button, Ui};
use serde_json::json;
use strum::IntoEnumIterator;

use super::{heading, layers};
use crate::app::common::command::Making;
use crate::app::common::pictures::frame_grid;
use crate::app::common::widgets::command_button;
use crate::app::common::{Command, theme};
use crate::app::make::form::{self, Form, clear_button};
use crate::content::making::{Change, Field, Group, Named, Path, Rename, Role, SETTING_FIELDS, SHEET_FIELDS, Shape};
use crate::content::{Cue, Setting, frame_name};

pub(super) fn settings(ui: &mut Ui, form: &mut Form) {
    let game = form.game;
    theme::hint(ui, "A setting is a background and a tune. A level chooses its own in the Properties panel.");
    for (index, own) in game.settings.iter().enumerate() {
        ui.push_id(index, |ui| setting(ui, form, Path::of("setting").index(index), own));
    }
    ui.add_space(6.0);
    if ui.button("➕ New setting").clicked() {
        let mut names = (2..).map(|number| format!("setting-{number}"));
        let name = names.find(|name| game.settings.iter().all(|own| own.name != *name)).unwrap_or_default();
        form.change(
            Change::named("Add a setting")
                .pushing(Path::of("setting"), json!(Setting { name, ..game.settings[0].clone() })),
        );
    }
}

fn setting(ui: &mut Ui, form: &mut Form, path: Path, setting: &Setting) {
    let itself = Named::Setting(setting.name.clone());
    heading(ui, &setting.name);
    form::row(ui, "name", "A new name is written into every level", |ui| {
        if let Some(to) = form::line(ui, "Name of the setting", &setting.name, "") {
            form.make(Making::Rename(Rename { from: itself.clone(), to }));
        }
        if form.game.settings.len() > 1 && clear_button(ui, &setting.name) {
            form.make(Making::Delete(itself));
        }
    });
    form.fields(ui, &path, &SETTING_FIELDS);
    if !form.game.is_seen_from_the_side() {
        return;
    }
    form.field(ui, path.key(Group::BACKGROUND_PERCENT.key), "parallax", &Group::BACKGROUND_PERCENT);
    let new = json!({ "picture": setting.background, "percent": 50 });
    layers(ui, form, &path.key("layers"), setting.layers.len(), &Group::LAYER, new);
}

pub(super) fn sheets(ui: &mut Ui, form: &mut Form) {
    let game = form.game;
    theme::hint(
        ui,
        "A sheet is a picture that is cut into frames. Drop a PNG on the window to add one, and click a frame to make a kind of it.",
    );
    ui.horizontal_wrapped(|ui| {
        command_button(ui, Button::new("Add a picture…"), true, Command::ChooseAsset, form.commands);
        ui.menu_button("Cut a picture into frames", |ui| {
            egui::ScrollArea::vertical().show(ui, |ui| uncut_pictures(ui, form))
        });
    });
    for (name, sheet) in &game.sheets {
        let path = Path::of("sheets").key(name);
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            ui.label(egui::RichText::new(name).strong().size(15.0));
            let is_in_use = game.picture_names().iter().any(|own| own != name && game.file_of_picture(own) == name);
            if !is_in_use && clear_button(ui, name) {
                form.change(Change::named(format!("Remove the sheet {name}")).removing(path.clone()));
            }
        });
        form.fields(ui, &path, &SHEET_FIELDS);
        if let Some(frame) = ui.push_id(name, |ui| frame_grid(ui, name, &form.open.textures, |_| false)).inner {
            let size = Role::Plain.size_for(sheet.frame, game);
            if let Ok(change) = Role::Plain.new_kind(&game.free_name(name), &frame_name(name, frame), size, game) {
                form.make(Making::AddKind(change));
            }
        }
    }
}

fn uncut_pictures(ui: &mut Ui, form: &mut Form) {
    let game = form.game;
    let names: Vec<String> = form.shelf.pictures(&form.open.package).keys().cloned().collect();
    let frame = game.sheets.values().next().map_or(game.player().size, |sheet| sheet.frame);
    for name in names.iter().filter(|name| !game.sheets.contains_key(*name)) {
        if ui.button(name).clicked() {
            form.change(
                Change::named(format!("Cut {name}")).setting(Path::of("sheets").key(name), json!({ "frame": frame })),
            );
        }
    }
}

pub(super) fn sounds(ui: &mut Ui, form: &mut Form) {
    let game = form.game;
    theme::hint(ui, "Drop a WAV or an Ogg file on the window to add it. A setting's music is on the Settings page.");
    command_button(ui, Button::new("Add a sound…"), true, Command::ChooseAsset, form.commands);
    for name in form.shelf.sounds(&form.open.package).to_vec() {
        ui.horizontal(|ui| {
            form.hear_button(ui, &name);
            ui.label(&name);
            let place = game.music.iter().position(|own| *own == name);
            if ui.checkbox(&mut place.is_some(), "a level can have it as music").changed() {
                let change = Change::named(format!("Change the use of {name}"));
                form.change(match place {
                    Some(index) => change.removing(Path::of("music").index(index)),
                    None => change.pushing(Path::of("music"), name.as_str()),
                });
            }
        });
    }
    heading(ui, "Events");
    for cue in Cue::iter() {
        let field = Field { key: cue.name(), shape: Shape::Sound, help: cue.occasion(), is_optional: true };
        form.fields(ui, &Path::of("sounds"), &[field]);
    }
}
