//! The Game setup panel: all of `game.toml` but its kinds, page by page.

mod art;
mod levels;
mod screens;
mod words;

use egui::{RichText, ScrollArea, Ui};
use serde_json::Value;
use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

use super::form::{Form, clear_button, row};
use super::{Shelf, header};
use crate::app::common::Command;
use crate::app::common::open_game::OpenGame;
use crate::content::Words;
use crate::content::making::{Change, Field, Group, Path};

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Debug, EnumIter, IntoStaticStr)]
enum Page {
    #[default]
    #[strum(serialize = "Title and levels")]
    Levels,
    World,
    Settings,
    Illustrations,
    Sheets,
    Sounds,
    Keys,
    Texts,
}

#[derive(Default)]
pub struct State {
    page: Page,
}

impl State {
    pub fn show_sounds(&mut self) {
        self.page = Page::Sounds;
    }
}

pub fn show(
    ui: &mut Ui,
    state: &mut State,
    shelf: &mut Shelf,
    open: &OpenGame,
    words: &Words,
    commands: &mut Vec<Command>,
) {
    let form = &mut Form::new(open, shelf, commands);
    header::complaints(ui, open);
    ui.horizontal_wrapped(|ui| {
        for page in Page::iter() {
            ui.selectable_value(&mut state.page, page, <&str>::from(page));
        }
        ui.separator();
        header::buttons(ui, open, form.commands);
    });
    ui.separator();
    ScrollArea::vertical().id_salt(state.page).auto_shrink(false).show(ui, |ui| match state.page {
        Page::Levels => {
            group(ui, form, &Group::general());
            levels::show(ui, form);
        }
        Page::World => {
            for own in Group::of_world(form.game) {
                group(ui, form, &own);
            }
        }
        Page::Settings => art::settings(ui, form),
        Page::Illustrations => screens::show(ui, form),
        Page::Sheets => art::sheets(ui, form),
        Page::Sounds => art::sounds(ui, form),
        Page::Keys => words::keys(ui, form),
        Page::Texts => words::texts(ui, form, words),
    });
}

fn group(ui: &mut Ui, form: &mut Form, group: &Group) {
    heading(ui, group.title);
    form.fields(ui, &group.path, &group.fields);
}

/// The `count` layers in `list`, and a button that adds `new` to them.
fn layers(ui: &mut Ui, form: &mut Form, list: &Path, count: usize, fields: &[Field], new: Value) {
    for index in 0..count {
        let name = format!("layer {}", index + 1);
        if row(ui, &name, "", |ui| clear_button(ui, &name)) {
            form.change(Change::named("Remove a layer").removing(list.index(index)));
        }
        for field in fields {
            form.field(ui, list.index(index).key(field.key), &format!("    {}", field.key), field);
        }
    }
    if row(ui, "", "", |ui| ui.button("➕ New layer").clicked()) {
        form.change(Change::named("Add a layer").pushing(list.clone(), new));
    }
}

fn heading(ui: &mut Ui, title: &str) {
    ui.add_space(6.0);
    ui.label(RichText::new(title).strong().size(15.0));
}
