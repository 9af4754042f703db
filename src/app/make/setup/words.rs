//! The pages for a game's keys and its texts.

use egui::Ui;
use serde_json::Value;
use strum::IntoEnumIterator;

use super::heading;
use crate::app::common::theme;
use crate::app::make::form::{self, Form};
use crate::content::making::{Change, Field, Path, Shape};
use crate::content::{Action, Actions, Phrase, Words};

pub(super) fn keys(ui: &mut Ui, form: &mut Form) {
    theme::hint(ui, "These are the keys that the game comes with. Each player can change their own.");
    second_player(ui, form);
    let mut tables = vec![("One player", "keys")];
    if form.game.co_op.is_some() {
        tables.extend([("The first of two", "co_op.first"), ("The second of two", "co_op.second")]);
    }
    let fields: Vec<Field> = Actions::all().iter().map(field_of).collect();
    for (title, table) in tables {
        heading(ui, title);
        form.fields(ui, &Path::of(table), &fields);
    }
}

fn second_player(ui: &mut Ui, form: &mut Form) {
    let mut has_one = form.game.co_op.is_some();
    if ui.checkbox(&mut has_one, "A second player can join, at this keyboard or online").changed() {
        form.change(if has_one { Change::adding_second_player(form.game) } else { Change::removing_second_player() });
    }
    if form.game.co_op.is_some() {
        let name = Field { key: "name", shape: Shape::Text, help: "The second player's", is_optional: false };
        form.fields(ui, &Path::of("co_op"), &[name]);
    }
}

fn field_of(action: Action) -> Field {
    let help = match action {
        Action::Left | Action::Right | Action::Down => "Walks",
        Action::Up => "Walks from above. In a side view with no talk key, it talks",
        Action::Attack => "Strikes or throws",
        Action::Faster | Action::Slower => "Changes the enemies' speed, from above",
        Action::Jump => "Jumps, flies or flaps",
        Action::Talk => "Talks to whoever is near",
    };
    Field { key: action.name(), shape: Shape::Key, help, is_optional: true }
}

pub(super) fn texts(ui: &mut Ui, form: &mut Form, words: &Words) {
    theme::hint(
        ui,
        "An empty field has its usual text. {jump}, {attack}, {talk}, {move} and {start} name the player's keys.",
    );
    for phrase in Phrase::iter() {
        let path = Path::of("text").key(phrase.name());
        let own = form.value_at(&path);
        let shown = words.phrase(phrase, form.game);
        // It is about a key that this game does not have.
        if own.is_null() && shown.contains("{$") {
            continue;
        }
        let typed = form::row(ui, &phrase.name().replace('_', " "), &shown, |ui| {
            form::sentence(ui, &path.to_string(), own.as_str().unwrap_or(""), "the usual")
        });
        if let Some(text) = typed {
            form.change(Change::of_field(path, if text.is_empty() { Value::Null } else { text.into() }));
        }
    }
}
