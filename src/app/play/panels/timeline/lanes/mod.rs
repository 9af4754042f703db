//! The timeline's lanes: keys, states, health and events, with the playhead over them.

mod axis;
mod editing;
mod events;
mod lane;
mod painting;
mod pointing;

pub use axis::Axis;
use egui::{Align2, FontId, Painter, Rangef, Rect, Sense, Shape, Stroke, Ui, pos2, vec2};
pub use lane::{Lane, Lanes};

use crate::app::common::theme::{self, colour};
use crate::app::common::widgets::name_picture;
use crate::geom::Tick;
use crate::scene::Colour;
use crate::session::Session;
use crate::sim::Press;
use crate::timeline::Timeline;

const LABEL_WIDTH: f32 = 78.0;
/// A short run is shown at this length, so that it does not start by stretching.
const OPENING_TICKS: f64 = 600.0;
/// Of each lane's height, at its foot.
const GHOSTS_SHARE: f32 = 0.42;

#[derive(Default)]
pub struct State {
    /// The first and last tick shown, or `None` for the whole run.
    zoomed: Option<[f64; 2]>,
    /// The present tick, as it was a frame ago.
    followed: Tick,
    /// Where a Shift-drag began.
    marking_from: Option<Tick>,
    drag: Option<editing::Drag>,
    press_in_menu: Option<Press>,
}

impl State {
    /// For lanes that fill `rect`, labels included.
    pub fn axis(&self, rect: Rect, timeline: &Timeline) -> Axis {
        let held = self.drag.as_ref().map(|drag| drag.axis.ticks);
        Axis {
            ticks: held.or(self.zoomed).unwrap_or(whole_run(timeline)),
            area: rect.with_min_x(rect.left() + LABEL_WIDTH),
        }
    }

    /// Brings the present tick back in view when it has moved.
    fn follow(&mut self, timeline: &Timeline, is_pointed_at: bool) {
        let has_moved = std::mem::replace(&mut self.followed, timeline.now()) != timeline.now();
        let now = f64::from(timeline.now().0);
        self.zoomed.take_if(|[first, _]| *first > whole_run(timeline)[1]);
        if let Some([first, last]) = self.zoomed.as_mut().filter(|[first, last]| !(*first..=*last).contains(&now))
            && has_moved
            && !is_pointed_at
        {
            let shift = (now - first.midpoint(*last)).max(-*first);
            *first += shift;
            *last += shift;
        }
    }
}

/// The first and last tick shown when nothing is zoomed.
fn whole_run(timeline: &Timeline) -> [f64; 2] {
    [0.0, f64::from(timeline.whole_take().keys.end().0).max(OPENING_TICKS) * 1.01]
}

pub fn show(ui: &mut Ui, state: &mut State, play: &mut Session) {
    let lanes = Lanes::of(play.timeline());
    let size = ui.available_size().max(vec2(LABEL_WIDTH + 40.0, lanes.least_height())) - vec2(0.0, 1.0);
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
    name_picture(&response, "Lanes of the run");
    state.follow(play.timeline(), response.hovered() || response.dragged());
    let axis = state.axis(rect, play.timeline());
    pointing::use_pointer(ui, &response, axis, &lanes, state, play);

    let colours = theme::of(ui);
    for (lane, heights) in lanes.laid_in(axis.area).skip(1) {
        let is_edited = play.debugger.edits_keys && matches!(lane, Lane::Key(_));
        let ink = if is_edited { colours.text } else { colours.weak };
        let font = FontId::proportional(heights.span().min(12.0));
        ui.painter().text(pos2(rect.left(), heights.center()), Align2::LEFT_CENTER, lane.name(), font, ink);
        ui.painter().rect_filled(Rect::from_x_y_ranges(axis.area.x_range(), heights.shrink(1.0)), 2, colours.backdrop);
    }
    paint_runs(&ui.painter().with_clip_rect(axis.area), axis, &lanes, play);
    paint_over_the_lanes(&ui.painter().with_clip_rect(axis.area.expand2(vec2(5.0, 0.0))), axis, play);
}

fn paint_runs(painter: &Painter, axis: Axis, lanes: &Lanes, play: &Session) {
    let mut faint = painter.clone();
    faint.set_opacity(0.5);
    for (lane, heights) in lanes.laid_in(axis.area) {
        let mut heights = heights.shrink(1.0);
        if lane == Lane::Ruler {
            painting::ruler(painter, axis, heights, play.timeline());
        } else if let Some(ghost) = play.ghost() {
            let border = heights.max - heights.span() * GHOSTS_SHARE;
            painting::lane(&faint, axis, lane, Rangef::new(border + 1.0, heights.max), &ghost.timeline);
            heights.max = border;
        }
        painting::lane(painter, axis, lane, heights, play.timeline());
    }
}

fn paint_over_the_lanes(painter: &Painter, axis: Axis, play: &mut Session) {
    let colours = theme::of(painter.ctx());
    let heights = axis.area.y_range();
    if let Some(tick) = play.comparison().and_then(|report| report.parting.worlds) {
        let ends = [heights.min, heights.max].map(|y| pos2(axis.x(tick), y));
        painter.add(Shape::dashed_line(&ends, Stroke::new(1.0, colours.text), 3.0, 3.0));
    }
    let timeline = play.timeline();
    let last_keys = timeline.whole_take().keys.end();
    if timeline.end() < last_keys {
        // The run does not come to these keys, or has not yet.
        painter.rect_filled(axis.span(timeline.end(), last_keys, heights), 0, colours.panel.gamma_multiply(0.6));
    }
    if play.playback.range.is_some() {
        let [first, last] = play.range_or_all();
        let stroke = Stroke::new(1.0, colour(Colour::SKY));
        painter.rect(
            axis.span(first, last, heights),
            0,
            colour(Colour::SKY.faded(0.12)),
            stroke,
            egui::StrokeKind::Inside,
        );
    }
    let x = axis.x(timeline.now());
    painter.vline(x, heights, Stroke::new(1.5, colours.warning));
    painter.add(painting::pointer_shape(pos2(x, heights.min + 12.0), colours.warning));
}
