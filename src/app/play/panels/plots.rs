//! The selected entity's health and speed over the run.

use egui::{Ui, vec2};
use egui_plot::{Line, VLine};

use super::name_of;
use crate::app::common::plot::still_plot;
use crate::app::common::theme;
use crate::geom::Tick;
use crate::session::Session;
use crate::sim::Who;

pub fn show(ui: &mut Ui, play: &mut Session) {
    let start = play.timeline().start().clone();
    let now = play.timeline().now();
    let entity = play.debugger.selected.or(play.timeline().world().player().map(|player| player.id));
    let who = entity.and_then(|id| {
        let placed = start.level.entities.get(id.0 as usize).map(|placed| Who { id, kind: placed.kind });
        placed.or(play.timeline().world().actor(id).map(|actor| actor.who()))
    });
    let Some(who) = who.filter(|who| !start.game[who.kind].is_obstacle()) else {
        return theme::hint(ui, "Select a living thing to plot its health and speed over time.");
    };
    let (series, is_whole) = play.series(who.id);
    if !is_whole {
        ui.ctx().request_repaint();
    }
    let name = name_of(who, &start);
    let size = vec2(ui.available_width(), (ui.available_height() / 2.0 - 26.0).max(30.0));
    let mut clicked = None;
    let colours = theme::of(ui);
    for (is_health, colour, top) in
        [(true, colours.good, f64::from(start.game[who.kind].full_health())), (false, colours.cool, 1.0)]
    {
        let title = if is_health { format!("Health of {name}") } else { "Speed, in pixels a tick".into() };
        ui.weak(&title);
        let changes = series.changes();
        let ends = changes.iter().skip(1).map(|&(tick, _)| tick).chain([series.end()]);
        let steps = changes.iter().zip(ends).flat_map(|(&(from, sample), to)| {
            [from, to].map(|tick| [f64::from(tick.0), if is_health { sample.health.into() } else { sample.speed }])
        });
        let plot = still_plot(is_health).width(size.x).height(size.y).include_y(0.0).include_y(top).include_x(60.0);
        plot.show_axes([!is_health, true]).show(ui, |plot| {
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
