//! What the pointer does on the lanes.

use egui::{CursorIcon, Pos2, Response, Ui};

use super::editing::{self, Drag};
use super::{Axis, Lane, Lanes, State, events, whole_run};
use crate::session::Session;
use crate::timeline::Timeline;

const FEWEST_TICKS: f64 = 30.0;

pub(super) fn use_pointer(
    ui: &Ui,
    response: &Response,
    axis: Axis,
    lanes: &Lanes,
    state: &mut State,
    play: &mut Session,
) {
    if let Some(press) = state.press_in_menu {
        let menu = response.context_menu(|ui| editing::menu_of(ui, press, play));
        state.press_in_menu = menu.map(|_| press);
    }
    if !response.dragged() {
        state.drag = None;
        state.marking_from = None;
    }
    let Some(position) = response.interact_pointer_pos().or(response.hover_pos()) else { return };
    if response.drag_started() {
        begin_drag(ui, response, axis, lanes, state, play);
    }
    let tick = axis.nearest_tick(position.x).min(play.timeline().end());
    if let Some(drag) = &mut state.drag {
        drag.go_to(ui, position.x, play);
    } else if let Some(from) = state.marking_from {
        play.playback.range = Some([from.min(tick), from.max(tick)]);
    } else if response.dragged() {
        play.go_to(tick);
    } else if position.x >= axis.area.left()
        && let Some(lane) = lanes.at(position.y, axis.area)
    {
        point(ui, response, position, lane, axis, state, play);
        zoom(ui, position.x, axis, state, play.timeline());
    }
}

fn begin_drag(ui: &Ui, response: &Response, axis: Axis, lanes: &Lanes, state: &mut State, play: &Session) {
    let Some(origin) = ui.input(|input| input.pointer.press_origin()) else { return };
    if ui.input(|input| input.modifiers.shift) {
        state.marking_from = Some(axis.nearest_tick(origin.x).min(play.timeline().end()));
    } else if let Some(Lane::Key(key)) = lanes.at(origin.y, axis.area)
        && play.debugger.edits_keys
        && axis.area.contains(origin)
    {
        state.drag = Some(Drag::begin(response, origin.x, key, axis, play));
    }
}

/// A hover or a click.
fn point(ui: &Ui, response: &Response, position: Pos2, lane: Lane, axis: Axis, state: &mut State, play: &mut Session) {
    let timeline = play.timeline();
    let event = events::near(position.x, lane, axis, timeline);
    let press = match lane {
        Lane::Key(key) => editing::press_near(position.x, key, axis, &timeline.whole_take().keys),
        _ => None,
    };
    let tip = match (event, press) {
        (Some((tick, event)), _) => Some(format!("Tick {tick}: {}", timeline.words_for(&event))),
        (None, Some(press)) => Some(format!("{}: {}", editing::ticks_in_words(press.first, press.last), lane.name())),
        (None, None) => None,
    };
    if state.press_in_menu.is_none()
        && let Some(tip) = tip
    {
        response.clone().on_hover_text_at_pointer(tip);
    }
    if response.secondary_clicked()
        && let Some(press) = press
    {
        state.press_in_menu = Some(press);
        response.context_menu(|ui| editing::menu_of(ui, press, play));
    }
    match (lane, event) {
        (_, Some((tick, event))) if response.clicked() => play.explain(tick, &event),
        (Lane::Key(key), _) if play.debugger.edits_keys => editing::point(ui, response, position.x, key, axis, play),
        (_, Some(_)) => ui.ctx().set_cursor_icon(CursorIcon::PointingHand),
        _ if response.clicked() => play.go_to(axis.nearest_tick(position.x)),
        _ => {}
    }
}

/// The wheel zooms about the tick at `x`, and turned sideways it pans.
fn zoom(ui: &Ui, x: f32, axis: Axis, state: &mut State, timeline: &Timeline) {
    let (wheel, pinch) = ui.input_mut(|input| (std::mem::take(&mut input.smooth_scroll_delta), input.zoom_delta()));
    if wheel == egui::Vec2::ZERO && pinch == 1.0 {
        return;
    }
    let [_, whole] = whole_run(timeline);
    let fixed = axis.exact_tick(x);
    let length = (axis.length() / f64::from((wheel.y / 150.0).exp() * pinch)).clamp(FEWEST_TICKS, whole);
    let panned = f64::from(wheel.x / axis.area.width()) * length;
    let first = (fixed - (fixed - axis.ticks[0]) * length / axis.length() - panned).clamp(0.0, whole - length);
    state.zoomed = (length < whole).then_some([first, first + length]);
}
