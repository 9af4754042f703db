//! The page for the illustrations of a game's title and ending, and for the music that goes with them.

use egui::Ui;
use serde_json::json;
use strum::IntoEnumIterator;

use super::{heading, layers};
use crate::app::common::theme;
use crate::app::make::form::Form;
use crate::content::Occasion;
use crate::content::making::{Field, Path, STAGE_FIELDS, Shape};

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
        let list = Path::of("screens").key(key).key("layers");
        let new = json!({ "picture": game.settings[0].background });
        ui.push_id(key, |ui| layers(ui, form, &list, own.layers.len(), &STAGE_FIELDS, new));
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
