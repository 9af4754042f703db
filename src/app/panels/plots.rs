//! The selected entity's health and speed over the run.

use egui::{Ui, vec2};
use egui_plot::{AxisHints, GridInput, GridMark, Line, Plot, VLine};

use super::{Body, Panel, name_of};
use crate::app::{Mode, theme};
use crate::geom::Tick;
use crate::session::Session;

use crate::sim::Who;

pub const PANEL: Panel =
    Panel { title: "Plots", modes: &[Mode::Play], body: Body::Fitted, show: |ui, app| show(ui, app.play) };

fn show(ui: &mut Ui, play: &mut Session) {
    let (start, now) = (play.timeline().start().clone(), play.timeline().now());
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
    let (mut clicked, colours) = (None, theme::of(ui));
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
    clicked.into_iter().for_each(|tick| play.go_to(tick));
}

/// A plot that always shows all of its data, and leaves the wheel to the panel.
pub(super) fn still_plot<'a>(id: impl egui::AsIdSalt) -> Plot<'a> {
    let plot = Plot::new(id).allow_drag(false).allow_zoom(false).allow_scroll(false).allow_boxed_zoom(false);
    // These plots are small, and the usual spacing of labels would leave an axis with none.
    let (across, up) = (AxisHints::new_x().label_spacing(22.0..=26.0), AxisHints::new_y().label_spacing(10.0..=12.0));
    let (across, up) = (across.formatter(|mark, _| label_of(mark)), up.formatter(|mark, _| label_of(mark)));
    let plot = plot.custom_x_axes(vec![across]).custom_y_axes(vec![up.min_thickness(26.0)]);
    plot.allow_axis_zoom_drag(false).show_grid(false).x_grid_spacer(round_marks).y_grid_spacer(round_marks)
}

/// Up to five marks, at multiples of 1, 2 or 5 times a power of ten.
fn round_marks(GridInput { bounds: (low, high), .. }: GridInput) -> Vec<GridMark> {
    let least = ((high - low) / 4.0).max(1e-3);
    let power = 10_f64.powf(least.log10().floor());
    let step_size =
        [1.0, 2.0, 5.0].map(|digit| digit * power).into_iter().find(|&step| step >= least).unwrap_or(10.0 * power);
    let marks = ((low / step_size).ceil() as i64..=(high / step_size).floor() as i64).take(8);
    marks.map(|index| GridMark { value: index as f64 * step_size, step_size }).collect()
}

/// With the decimals that its step needs. The usual labels round a step of 0.5 to whole numbers.
fn label_of(mark: GridMark) -> String {
    let decimals = (-mark.step_size.log10()).ceil().max(0.0) as usize;
    format!("{:.decimals$}", mark.value)
}

#[test]
fn the_labels_of_an_axis_all_differ() {
    let labels =
        |high| round_marks(GridInput { bounds: (-0.001, high), base_step_size: 0.0 }).into_iter().map(label_of);
    assert_eq!(labels(1.05).collect::<Vec<_>>(), ["0.0", "0.5", "1.0"]);
    assert_eq!(labels(0.07).collect::<Vec<_>>(), ["0.00", "0.02", "0.04", "0.06"]);
    assert_eq!(labels(105.0).collect::<Vec<_>>(), ["0", "50", "100"]);
}
