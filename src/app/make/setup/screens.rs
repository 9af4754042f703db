//! The page for the illustrations of a game's title and ending, and for the music that goes with them.

use egui::Ui;
use serde_json::json;
use strum::IntoEnumIterator;

use super::heading;
use crate::app::common::theme;
use crate::app::make::form::{self, Form, clear_button};
use crate::content::making::{Change, Field, Path, STAGE_FIELDS, Shape};
use crate::content::{Illustration, Occasion};

pub(super) fn show(ui: &mut Ui, form: &mut Form) {
    let game = form.game;
    if !game.uses_shared_rules() {
        return theme::hint(
            ui,
            "A game with no [top_view] or [side_view] has plain screens, as Shadow Dimension does.",
        );
    }
    theme::hint(ui, "With no layers, a screen shows the player running past the level's scenery.");
    for (name, key, own) in [("Title", "title", &game.screens.title), ("Ending", "ending", &game.screens.ending)] {
        heading(ui, name);
        ui.push_id(key, |ui| layers(ui, form, &Path::of("screens").key(key).key("layers"), own));
    }
    heading(ui, "Music");
    for occasion in Occasion::iter() {
        let help = "In place of the program's own";
        form.fields(
            ui,
            &Path::of("music_for"),
            &[Field { key: occasion.name(), shape: Shape::Music, help, is_optional: true }],
        );
    }
}

fn layers(ui: &mut Ui, form: &mut Form, list: &Path, illustration: &Illustration) {
    for index in 0..illustration.layers.len() {
        let name = format!("layer {}", index + 1);
        if form::row(ui, &name, "", |ui| clear_button(ui, &name)) {
            form.change(Change::named("Remove a layer").removing(list.index(index)));
        }
        for field in STAGE_FIELDS {
            form.field(ui, list.index(index).key(field.key), &format!("    {}", field.key), &field);
        }
    }
    if form::row(ui, "", "", |ui| ui.button("➕ New layer").clicked()) {
        let picture = &form.game.settings[0].background;
        form.change(Change::named("Add a layer").pushing(list.clone(), json!({ "picture": picture })));
    }
}
