//! The game's timescale, which K and L change too.

use egui::{Slider, Ui};

use super::{Body, Panel};
use crate::app::play::Play;
use crate::app::{Mode, theme};
use crate::content::Words;
use crate::sim::{Poke, Timescale};

pub const PANEL: Panel = Panel {
    title: "Timescale",
    modes: &[Mode::Play],
    body: Body::Form,
    show: |ui, app| show(ui, app.play, app.outlook.words),
};

fn show(ui: &mut Ui, play: &mut Play, words: &Words) {
    let (world, game) = (play.timeline().world(), play.timeline().game());
    let (mut steps, has_enemies) = (world.timescale().get(), world.began_with_enemies());
    let factor = f64::from(world.timescale().factor(game));
    ui.spacing_mut().slider_width = (ui.available_width() - 56.0).max(40.0);
    let slider = ui.add_enabled(has_enemies, Slider::new(&mut steps, -Timescale::LIMIT..=Timescale::LIMIT));
    theme::hint(
        ui,
        if has_enemies {
            words.of_game(&format!("Enemies move at {factor}× speed. {{slower}} is slower, and {{faster}} faster."))
        } else {
            "Nothing here can be sped up or slowed down.".into()
        },
    );
    if slider.changed() {
        play.poke(Poke::Timescale(steps.into()));
    }
}
