//! The timeline's lanes: keys, health, states and events, with the playhead over them.

use egui::{
    Align2, Color32, CursorIcon, FontId, Painter, Pos2, Rangef, Rect, Response, Sense, Shape, Stroke, Ui, pos2, vec2,
};

use crate::app::common::theme::{self, colour};
use crate::app::common::widgets::name_picture;
use crate::content::Action;
use crate::geom::{TICKS_PER_SECOND, Tick};
use crate::scene::{Colour, health_colour};
use crate::session::Session;
use crate::sim::{Event, Stance};
use crate::timeline::{Timeline, Vitals};

const LABEL_WIDTH: f32 = 66.0;
/// Each lane's name and share of the height.
const LANES: [(&str, f32); 7] = [
    ("", 1.0),
    ("Arrows", 1.0),
    ("Other keys", 1.0),
    ("Health", 1.9),
    ("Attack", 1.0),
    ("Invincible", 1.0),
    ("Events", 1.1),
];
/// A click this near to an event, in points, means that event.
const REACH: f32 = 7.0;
const FEWEST_TICKS: f64 = 30.0;
/// A short run is shown at this length, so that it does not start by stretching.
const OPENING_TICKS: f64 = 600.0;

#[derive(Default)]
pub struct State {
    /// The first and last tick shown, or `None` for the whole run.
    zoomed: Option<[f64; 2]>,
    /// Where a Shift-drag began.
    marking_from: Option<Tick>,
}

impl State {
    /// For lanes that fill `rect`, labels included.
    pub fn axis(&self, rect: Rect, timeline: &Timeline) -> Axis {
        Axis { ticks: self.zoomed.unwrap_or(whole_run(timeline)), area: rect.with_min_x(rect.left() + LABEL_WIDTH) }
    }
}

/// The first and last tick shown when nothing is zoomed.
fn whole_run(timeline: &Timeline) -> [f64; 2] {
    [0.0, f64::from(timeline.end().0).max(OPENING_TICKS) * 1.01]
}

/// Maps ticks onto the lanes' width.
#[derive(Clone, Copy)]
pub struct Axis {
    ticks: [f64; 2],
    pub area: Rect,
}

impl Axis {
    pub fn x(self, tick: Tick) -> f32 {
        let part = (f64::from(tick.0) - self.ticks[0]) / (self.ticks[1] - self.ticks[0]);
        self.area.left() + part.clamp(-1.0, 2.0) as f32 * self.area.width()
    }

    fn exact_tick(self, x: f32) -> f64 {
        self.ticks[0] + f64::from((x - self.area.left()) / self.area.width()) * (self.ticks[1] - self.ticks[0])
    }

    fn tick(self, x: f32) -> Tick {
        Tick(self.exact_tick(x).round() as u32)
    }

    /// At least a point wide, so that a single tick shows.
    fn span(self, from: Tick, to: Tick, lane: Rangef) -> Rect {
        Rect::from_x_y_ranges(self.x(from)..=self.x(to).max(self.x(from) + 1.0), lane)
    }

    fn lanes(self) -> [Rangef; LANES.len()] {
        let unit = self.area.height() / LANES.iter().map(|(_, share)| share).sum::<f32>();
        let mut top = self.area.top();
        LANES.map(|(_, share)| {
            top += share * unit;
            Rangef::new(top - share * unit + 1.5, top - 1.5)
        })
    }
}

pub fn show(ui: &mut Ui, state: &mut State, play: &mut Session) {
    let size = ui.available_size().max(vec2(LABEL_WIDTH + 40.0, 120.0)) - vec2(0.0, 1.0);
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
    name_picture(&response, "Lanes of the run");
    let whole = whole_run(play.timeline());
    let now = f64::from(play.timeline().now().0);
    state.zoomed.take_if(|[first, _]| *first > whole[1]);
    if let Some([first, last]) = state.zoomed.as_mut().filter(|[first, last]| !(*first..=*last).contains(&now))
        && !response.hovered()
    {
        let shift = (now - (*first + *last) / 2.0).max(-*first);
        *first += shift;
        *last += shift;
    }
    let axis = state.axis(rect, play.timeline());
    use_pointer(ui, &response, axis, whole, state, play);

    for ((name, _), lane) in LANES.into_iter().zip(axis.lanes()).skip(1) {
        ui.painter().text(
            pos2(rect.left(), lane.center()),
            Align2::LEFT_CENTER,
            name,
            FontId::proportional(12.0),
            theme::of(ui).weak,
        );
        ui.painter().rect_filled(Rect::from_x_y_ranges(axis.area.x_range(), lane), 2, theme::of(ui).backdrop);
    }
    let painter = ui.painter().with_clip_rect(axis.area.expand2(vec2(5.0, 0.0)));
    let [ruler, arrows, other_keys, health, attack, invincible, events] = axis.lanes();
    let timeline = play.timeline();
    paint_ruler(&painter, axis, ruler, timeline);
    // Two players share the key lanes, the first above the second.
    let players = if timeline.take().keys.at(timeline.end()).has_second_player() { 2 } else { 1 };
    for player in 0..players {
        let share = |lane: Rangef| {
            let height = lane.span() / players as f32;
            Rangef::new(lane.min + height * player as f32, lane.min + height * (player + 1) as f32)
        };
        paint_keys(&painter, axis, [arrows, other_keys].map(share), player, timeline);
    }
    paint_vitals(&painter, axis, [health, attack, invincible], timeline);
    paint_events(&painter, axis, events, timeline);
    if play.playback.range.is_some() {
        let [first, last] = play.range_or_all();
        let stroke = Stroke::new(1.0, colour(Colour::SKY));
        painter.rect(
            axis.span(first, last, axis.area.y_range()),
            0,
            colour(Colour::SKY.faded(0.12)),
            stroke,
            egui::StrokeKind::Inside,
        );
    }
    let x = axis.x(timeline.now());
    painter.vline(x, axis.area.y_range(), Stroke::new(1.5, theme::of(ui).warning));
    painter.add(pointer_shape(pos2(x, ruler.max), theme::of(ui).warning));
}

fn use_pointer(ui: &Ui, response: &Response, axis: Axis, whole: [f64; 2], state: &mut State, play: &mut Session) {
    let Some(position) = response.interact_pointer_pos().or(response.hover_pos()) else { return };
    let tick = axis.tick(position.x).min(play.timeline().end());
    let event = event_near(position, axis, play.timeline());
    if response.drag_started() {
        let (origin, shift) = ui.input(|input| (input.pointer.press_origin(), input.modifiers.shift));
        state.marking_from = match origin {
            Some(origin) if shift => Some(axis.tick(origin.x).min(play.timeline().end())),
            _ => None,
        };
    }
    match (state.marking_from, event) {
        (Some(from), _) if response.dragged() => play.playback.range = Some([from.min(tick), from.max(tick)]),
        (_, Some((tick, event))) if response.clicked() => play.explain(tick, &event),
        _ if response.dragged() || response.clicked() => play.go_to(tick),
        (_, Some((tick, event))) => {
            let line = event.log_line(play.timeline().game()).unwrap_or_default();
            response
                .clone()
                .on_hover_cursor(CursorIcon::PointingHand)
                .on_hover_text_at_pointer(format!("Tick {tick}: {line}"));
        }
        _ => {}
    }
    if response.hovered() {
        let (wheel, pinch) = ui.input_mut(|input| (std::mem::take(&mut input.smooth_scroll_delta), input.zoom_delta()));
        if wheel != egui::Vec2::ZERO || pinch != 1.0 {
            let fixed = axis.exact_tick(position.x);
            let length = axis.ticks[1] - axis.ticks[0];
            let zoomed = (length / f64::from((wheel.y / 150.0).exp() * pinch)).clamp(FEWEST_TICKS, whole[1]);
            let first =
                fixed - (fixed - axis.ticks[0]) * zoomed / length - f64::from(wheel.x / axis.area.width()) * zoomed;
            let first = first.clamp(0.0, whole[1] - zoomed);
            state.zoomed = (zoomed < whole[1]).then_some([first, first + zoomed]);
        }
    }
}

/// In the health lane, only a drop in the player's health counts.
fn event_near(position: Pos2, axis: Axis, timeline: &Timeline) -> Option<(Tick, Event)> {
    let [.., health, _, _, events] = axis.lanes();
    let counts = |event: &Event| {
        events.expand(2.0).contains(position.y)
            || (health.expand(2.0).contains(position.y) && hurts_player(event, timeline))
    };
    let distance = |tick: Tick| (axis.x(tick) - position.x).abs();
    let near = timeline.journal().iter().filter(|(tick, event)| distance(*tick) <= REACH && counts(event));
    near.min_by(|a, b| distance(a.0).total_cmp(&distance(b.0))).copied()
}

fn hurts_player(event: &Event, timeline: &Timeline) -> bool {
    matches!(event, Event::Fell(_)) || event.hit().is_some_and(|hit| timeline.game()[hit.on.kind].is_player())
}

fn paint_ruler(painter: &Painter, axis: Axis, lane: Rangef, timeline: &Timeline) {
    let ticks_a_label = (axis.ticks[1] - axis.ticks[0]) * 70.0 / f64::from(axis.area.width());
    let mut steps = [5, 10, 30]
        .into_iter()
        .chain([1, 2, 5, 10, 30, 60, 300, 600, 3600, 21_600].map(|seconds| seconds * TICKS_PER_SECOND));
    let step = steps.find(|&step| f64::from(step) >= ticks_a_label).unwrap_or(Tick::LAST.0);
    for tick in ((axis.ticks[0] as u32).next_multiple_of(step)..=axis.ticks[1] as u32).step_by(step as usize) {
        let x = axis.x(Tick(tick));
        painter.vline(x, lane.center()..=axis.area.bottom(), Stroke::new(1.0, theme::of(painter.ctx()).raised));
        if x + 40.0 < axis.area.right() {
            painter.text(
                pos2(x + 6.0, lane.center()),
                Align2::LEFT_CENTER,
                tick,
                FontId::proportional(11.0),
                theme::of(painter.ctx()).weak,
            );
        }
    }
    for &tick in timeline.bookmarks.range(..=timeline.end()) {
        painter.vline(axis.x(tick), lane.max..=axis.area.bottom(), Stroke::new(1.0, theme::of(painter.ctx()).good));
        painter.add(pointer_shape(pos2(axis.x(tick), lane.max), theme::of(painter.ctx()).good));
    }
}

fn pointer_shape(tip: Pos2, fill: Color32) -> Shape {
    Shape::convex_polygon(vec![tip + vec2(-5.0, -9.0), tip + vec2(5.0, -9.0), tip], fill, Stroke::NONE)
}

/// A bar, with its name on it where that fits.
fn bar(painter: &Painter, rect: Rect, fill: Colour, name: &str) {
    painter.rect_filled(rect, 0, colour(fill));
    if rect.height() > 11.0 && rect.intersect(painter.clip_rect()).width() > 6.5 * name.len() as f32 + 4.0 {
        let centre = rect.intersect(painter.clip_rect()).center();
        painter.text(centre, Align2::CENTER_CENTER, name, FontId::proportional(11.5), colour(Colour::NIGHT));
    }
}

fn paint_keys(painter: &Painter, axis: Axis, [arrows, other_keys]: [Rangef; 2], player: usize, timeline: &Timeline) {
    let shown = timeline
        .take()
        .keys
        .runs_from(Tick(axis.ticks[0] as u32))
        .take_while(|(before, ..)| f64::from(before.0) < axis.ticks[1]);
    // In a long run many presses fall on one point, and only the first of them is drawn.
    let mut painted_to = [f32::MIN; 2];
    for (before, last, controls) in shown {
        let controls = controls.of_player(player);
        let arrow = controls
            .direction()
            .map(|way| ([Colour::SKY, Colour::MINT, Colour::VIOLET, Colour::GOLD][way as usize], way.name()));
        let other = controls.held().iter().find(|action| action.acts_on_press());
        let other =
            other.map(|action| (if action == Action::Attack { Colour::EMBER } else { Colour::DIM }, action.name()));
        for ((lane, key), painted_to) in [(arrows, arrow), (other_keys, other)].into_iter().zip(&mut painted_to) {
            if let Some((fill, name)) = key
                && axis.x(last) > *painted_to
            {
                bar(painter, axis.span(before, last, lane), fill, name);
                *painted_to = axis.span(before, last, lane).right();
            }
        }
    }
}

fn paint_vitals(painter: &Painter, axis: Axis, [health, attack, invincible]: [Rangef; 3], timeline: &Timeline) {
    let full = timeline.game().player().full_health();
    for (from, to, points) in stretches(timeline, |vitals| vitals.health) {
        let part = f32::from(points) / f32::from(full);
        let rect = axis.span(from, to, Rangef::new(health.max - health.span() * part, health.max));
        let fill = health_colour((part * 100.0).round() as u32);
        painter.rect_filled(rect, 0, colour(fill.faded(0.4)));
        painter.hline(rect.x_range(), rect.top(), Stroke::new(1.5, colour(fill)));
        if rect.width() > 28.0 {
            painter.text(
                pos2(rect.left() + 4.0, health.max - 2.0),
                Align2::LEFT_BOTTOM,
                points,
                FontId::proportional(11.5),
                theme::of(painter.ctx()).text,
            );
        }
    }
    for (from, to, stance) in stretches(timeline, |vitals| vitals.stance).filter(|&(.., stance)| stance != Stance::Idle)
    {
        bar(
            painter,
            axis.span(from, to, attack),
            if stance == Stance::Attack { Colour::EMBER } else { Colour::DIM },
            stance.name(),
        );
    }
    for (from, to, _) in stretches(timeline, |vitals| vitals.invincible).filter(|&(.., is_invincible)| is_invincible) {
        bar(painter, axis.span(from, to, invincible), Colour::SKY, "invincible");
    }
}

/// The stretches of the run over which one of the player's vitals stays the same.
fn stretches<T: PartialEq>(timeline: &Timeline, of: fn(&Vitals) -> T) -> impl Iterator<Item = (Tick, Tick, T)> {
    let mut starts = timeline
        .vitals()
        .chunk_by(move |a, b| of(&a.1) == of(&b.1))
        .map(move |same| (same[0].0, of(&same[0].1)))
        .peekable();
    std::iter::from_fn(move || {
        let (from, value) = starts.next()?;
        Some((from, starts.peek().map_or(timeline.end(), |&(next, _)| next), value))
    })
}

/// A hit on the player points down and one by the player points up, so colour alone tells nothing.
fn paint_events(painter: &Painter, axis: Axis, lane: Rangef, timeline: &Timeline) {
    for &tick in timeline.take().pokes.keys() {
        painter.rect_filled(
            Rect::from_center_size(pos2(axis.x(tick), lane.center()), vec2(3.0, lane.span())),
            0,
            colour(Colour::VIOLET),
        );
    }
    for (tick, event) in timeline.journal() {
        let centre = pos2(axis.x(*tick), lane.center());
        let triangle = |way: f32, fill| {
            let corners = [vec2(-6.0, -5.0), vec2(6.0, -5.0), vec2(0.0, 6.0)].map(|corner| centre + corner * way);
            Shape::convex_polygon(corners.into(), fill, Stroke::NONE)
        };
        painter.add(match event {
            _ if hurts_player(event, timeline) => triangle(1.0, theme::of(painter.ctx()).error),
            Event::Hit(_) => triangle(-1.0, theme::of(painter.ctx()).good),
            _ => Shape::circle_filled(centre, 3.5, theme::of(painter.ctx()).text),
        });
    }
}
