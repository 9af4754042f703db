//! The game's timescale, which K and L change too.

use egui::{Slider, Ui};

use crate::app::common::field::Number;
use crate::app::common::theme;
use crate::content::Words;
use crate::session::Session;
use crate::sim::{Poke, Timescale};

pub fn show(ui: &mut Ui, play: &mut Session, words: &Words) {
    let world = play.timeline().world();
    let game = play.timeline().game();
    if !game.has_timescale() {
        return theme::hint(ui, "This game has no timescale. The timeline sets the speed of playback.");
    }
    let mut steps = world.timescale().get();
    let has_enemies = world.began_with_enemies();
    let factor = f64::from(world.timescale().factor(game));
    ui.spacing_mut().slider_width = (ui.available_width() - 56.0).max(40.0);
    let before = steps;
    ui.add_enabled_ui(has_enemies, |ui| {
        ui.horizontal(|ui| {
            let range = -Timescale::LIMIT..=Timescale::LIMIT;
            ui.add(Slider::new(&mut steps, range.clone()).show_value(false));
            Number::new(steps, range).speed(0.05).edit(ui, "timescale", &mut steps);
        })
    });
    theme::hint(
        ui,
        if has_enemies {
            words.of_game(&format!("Enemies move at {factor}× speed. {{slower}} is slower, and {{faster}} faster."))
        } else {
            "Nothing here can be sped up or slowed down.".into()
        },
    );
    if steps != before {
        play.poke(Poke::Timescale(steps.into()));
    }
}
