//! Two values of the selected entity, or of the run, over time.

use egui::{ComboBox, Ui, vec2};
use egui_plot::{Line, VLine};

use crate::app::common::plot::still_plot;
use crate::app::common::theme;
use crate::geom::Tick;
use crate::session::Session;
use crate::sim::{Quantity, Who};

/// What the user has chosen for each plot.
#[derive(Default)]
pub struct State([Option<Quantity>; 2]);

pub fn show(ui: &mut Ui, state: &mut State, play: &mut Session) {
    let start = play.timeline().start().clone();
    let game = &*start.game;
    let now = play.timeline().now();
    let world = play.timeline().world();
    let who = play.debugger.selected.or(world.player().map(|player| player.id)).and_then(|id| {
        let placed = start.level.entities.get(id.0 as usize).map(|placed| Who { id, kind: placed.kind });
        placed.or(world.entity(id).map(|entity| entity.who()))
    });
    let Some(who) = who else { return theme::hint(ui, "Select an entity to plot its values over time.") };
    let of_the_entity = Quantity::of_kind(&game[who.kind], game);
    let offered = [of_the_entity.clone(), Quantity::of_the_run(game)].concat();
    let usual = [
        [Quantity::Health, Quantity::Switch, Quantity::X],
        [if game.is_seen_from_the_side() { Quantity::Down } else { Quantity::Speed }, Quantity::Y, Quantity::Y],
    ];

    let size = vec2(ui.available_width(), (ui.available_height() / 2.0 - 30.0).max(30.0));
    let colours = theme::of(ui);
    let mut clicked = None;
    for (index, colour) in [colours.good, colours.cool].into_iter().enumerate() {
        let mut wanted = state.0[index].into_iter().chain(usual[index]);
        let quantity = wanted.find(|quantity| offered.contains(quantity)).unwrap_or(Quantity::X);
        let owner = if of_the_entity.contains(&quantity) { start.name_of(who) } else { "the run".into() };
        let title = format!("{} of {owner}", quantity.name(game));
        ComboBox::from_id_salt(index).selected_text(&title).show_ui(ui, |ui| {
            for &other in &offered {
                if ui.selectable_label(other == quantity, other.name(game)).clicked() {
                    state.0[index] = Some(other);
                }
            }
        });

        let (series, is_whole) = play.series(index, who.id, quantity);
        if !is_whole {
            ui.ctx().request_repaint();
        }
        let changes = series.changes();
        let ends = changes.iter().skip(1).map(|&(tick, _)| tick).chain([series.end()]);
        let steps =
            changes.iter().zip(ends).flat_map(|(&(from, value), to)| [from, to].map(|tick| [tick.0.into(), value]));
        let plot = still_plot(index).width(size.x).height(size.y).include_y(0.0).include_y(1.0).include_x(60.0);
        plot.show_axes([index == 1, true]).show(ui, |plot| {
            plot.line(Line::new(title, steps.collect::<Vec<_>>()).color(colour).width(1.5).allow_band(false));
            plot.vline(VLine::new("", now.0).color(colours.warning));
            if plot.response().clicked() {
                clicked = plot.pointer_coordinate().map(|point| Tick(point.x.round() as u32));
            }
        });
    }
    if let Some(tick) = clicked {
        play.go_to(tick);
    }
}
