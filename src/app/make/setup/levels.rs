//! The lists of a game's levels: adding, removing, renaming and reordering.

use egui::{Button, Ui};

use super::heading;
use crate::app::common::command::Making;
use crate::app::common::{Command, theme};
use crate::app::make::form::{self, Form, clear_button, named};
use crate::content::making::{Change, LevelList, Named, Path, Rename, file_name_for, stem_of};

pub(super) fn show(ui: &mut Ui, form: &mut Form) {
    for &list in LevelList::of(form.game) {
        let (title, about, one) = match list {
            LevelList::Campaign => ("Levels", "They are played in this order.", "level"),
            LevelList::Rooms => ("Rooms", "Only exits lead to these.", "room"),
            LevelList::More => ("More levels", "They are offered once the game is won.", "bonus"),
            LevelList::Chunks => ("Chunks", "They follow the level, in an order that the seed picks.", "chunk"),
        };
        heading(ui, title);
        theme::hint(ui, about);
        for (index, file) in list.files(form.game).into_iter().enumerate() {
            ui.push_id((list, index, file), |ui| ui.horizontal_wrapped(|ui| level(ui, form, list, index, file)));
        }
        ui.push_id(list, |ui| ui.horizontal(|ui| adding(ui, form, list, one)));
    }
}

fn level(ui: &mut Ui, form: &mut Form, list: LevelList, index: usize, file: &str) {
    let game = form.game;
    let name = stem_of(file);
    if matches!(list, LevelList::Campaign | LevelList::More) {
        let has_next = index + 1 < list.files(game).len();
        for (sign, way, first) in [("⏶", "up", index.checked_sub(1)), ("⏷", "down", has_next.then_some(index))] {
            let button = named(ui.add_enabled(first.is_some(), Button::new(sign)), &format!("Move {name} {way}"));
            if button.clicked()
                && let Some(first) = first
            {
                form.change(list.swapping(first, game));
            }
        }
    }
    let typed = form::line(ui, &format!("Name of {name}"), name, "");
    if let Some(stem) = typed.and_then(|typed| file_name_for(&typed).ok()).filter(|stem| stem != name) {
        let folder = file.rsplit_once('/').map_or(String::new(), |(folder, _)| format!("{folder}/"));
        form.make(Making::Rename(Rename { from: Named::Level(file.into()), to: format!("{folder}{stem}.csv") }));
    }
    captions(ui, form, list, index, name);
    if named(ui.button("Edit"), &format!("Edit {name}")).clicked() {
        let origin = form.open.package.origin_of(file, &form.open.working_folder);
        form.commands.push(Command::Open(origin));
    }
    if clear_button(ui, name) {
        form.make(Making::Delete(Named::Level(file.into())));
    }
}

/// What players are told of a level, where `game.toml` holds that.
fn captions(ui: &mut Ui, form: &mut Form, list: LevelList, index: usize, name: &str) {
    let game = form.game;
    if list == LevelList::Campaign && !game.level_names.is_empty() {
        let mut names = game.names_of_levels();
        if let Some(typed) = form::line(ui, &format!("Caption of {name}"), &names[index], "its caption") {
            names[index] = typed;
            form.change(Change::of_field(Path::of("level_names"), names.into()));
        }
    }
    if list == LevelList::More {
        let level = &game.more_levels[index];
        for (key, text, hint) in [("name", &level.name, "its caption"), ("about", &level.about, "its idea, in a line")]
        {
            if let Some(typed) = form::line(ui, &format!("{key} of {name}"), text, hint) {
                form.change(Change::of_field(list.path().index(index).key(key), typed.into()));
            }
        }
    }
}

fn adding(ui: &mut Ui, form: &mut Form, list: LevelList, one: &str) {
    if ui.button(format!("➕ New {one}")).clicked() {
        form.make(Making::AddLevel(list, format!("{one}-{}", list.files(form.game).len() + 1)));
    }
    let unlisted = form.shelf.unlisted_levels(&form.open.package).to_vec();
    if unlisted.is_empty() {
        return;
    }
    ui.menu_button("Add from the folder", |ui| {
        for file in unlisted {
            if ui.button(&file).clicked() {
                form.change(list.adding(&file, form.game));
            }
        }
    });
}
