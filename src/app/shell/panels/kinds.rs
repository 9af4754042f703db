//! The numbers of the game's kinds, which take effect at once.

use std::sync::Arc;

use egui::{Button, ComboBox, Grid, Ui};

use crate::app::common::open_game::OpenGame;
use crate::app::common::widgets::command_button;
use crate::app::common::{Command, field, theme};
use crate::content::KindId;
use crate::content::numbers::{self, Number};

const WORLD: &str = "The world";

#[derive(Clone, Copy, Default, PartialEq)]
enum Subject {
    #[default]
    Player,
    Kind(KindId),
    World,
}

#[derive(Default)]
pub struct State {
    subject: Subject,
    /// The definition and subject that `numbers` are of.
    read_from: Option<(Arc<str>, Subject)>,
    numbers: Vec<Number>,
}

pub fn show(ui: &mut Ui, state: &mut State, open: &OpenGame, commands: &mut Vec<Command>) {
    let package = &open.package;
    let game = &open.package.game;
    let text = &open.package.definition;
    let kind = match state.subject {
        Subject::World => None,
        Subject::Kind(id) if game.kinds().any(|(own, _)| own == id) => Some(id),
        Subject::Kind(_) | Subject::Player => Some(game.player_id()),
    };
    if state.read_from.as_ref().is_none_or(|(read, subject)| read != text || *subject != state.subject) {
        state.numbers = match kind {
            Some(kind) => numbers::of_kind(text, game, kind),
            None => numbers::of_world(text, game),
        };
        state.read_from = Some((text.clone(), state.subject));
    }
    ui.horizontal_wrapped(|ui| {
        ComboBox::from_id_salt("kind").selected_text(kind.map_or(WORLD, |kind| &game[kind].name)).show_ui(ui, |ui| {
            if game.describes_its_view() {
                ui.selectable_value(&mut state.subject, Subject::World, WORLD);
            }
            for (id, kind) in game.kinds() {
                ui.selectable_value(&mut state.subject, Subject::Kind(id), &kind.name);
            }
        });
        let save = if package.folder().is_some() { "Save game.toml" } else { "Save as my copy" };
        command_button(ui, Button::new(save), open.is_tuned(), Command::SaveTuning, commands);
        command_button(ui, Button::new("Revert"), open.is_tuned(), Command::RevertTuning, commands);
    });
    ui.spacing_mut().item_spacing.y = 2.0;
    Grid::new(("numbers", kind)).num_columns(2).striped(true).show(ui, |ui| {
        for number in &state.numbers {
            let label = ui.label(&number.path);
            // The reader of the definition knows each number's own range, and its refusal is shown below.
            let field = field::Number::new(number.value, 0.0..=f64::from(u32::MAX));
            let field = if number.takes_fraction { field.speed(0.02).decimals(3) } else { field };
            let edited = field.show(ui, (kind, &number.path));
            edited.response.labelled_by(label.id);
            if let Some(value) = edited.value {
                commands.push(Command::Tune(number.set(text, value)));
            }
            ui.end_row();
        }
    });
    if open.is_in_conflict {
        ui.colored_label(
            theme::of(ui).warning,
            "game.toml has changed on disk. Revert loads it, and saving sets it aside.",
        );
    }
    if let Some(mistake) = &open.mistake {
        ui.colored_label(theme::of(ui).error, mistake);
    }
}
