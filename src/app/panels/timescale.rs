//! The game's timescale, which K and L change too.

use egui::{Slider, Ui};

use crate::app::play::Play;
use crate::app::theme;
use crate::sim::{Poke, Timescale};

pub fn show(ui: &mut Ui, play: &mut Play) {
    let (world, game) = (play.timeline().world(), play.timeline().game());
    let (mut steps, has_enemies) = (world.timescale().get(), world.began_with_enemies());
    let factor = f64::from(world.timescale().factor(game));
    ui.spacing_mut().slider_width = (ui.available_width() - 56.0).max(40.0);
    let slider = ui.add_enabled(has_enemies, Slider::new(&mut steps, -Timescale::LIMIT..=Timescale::LIMIT));
    theme::hint(
        ui,
        if has_enemies {
            format!("Enemies move at {factor}× speed. K is slower, and L faster.")
        } else {
            "Nothing here can be sped up or slowed down.".into()
        },
    );
    if slider.changed() {
        play.poke(Poke::Timescale(steps.into()));
    }
}
