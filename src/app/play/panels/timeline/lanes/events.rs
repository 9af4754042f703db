//! The events that are marked on a lane.

use egui::{Color32, Painter, Pos2, Rangef, Rect, Shape, Stroke, pos2, vec2};

use super::{Axis, Lane};
use crate::app::common::theme::{self, colour};
use crate::geom::{Tick, Ticks};
use crate::scene::Colour;
use crate::sim::{EntityId, Event, Key, Who};
use crate::timeline::Timeline;

/// A click this near to an event, in points, means that event.
const REACH: f32 = 7.0;
/// A press is given up on at most so long after it.
const LONGEST_BUFFER: Ticks = Ticks(600);

/// Those in view, each on the tick that it is about.
fn on_lane(lane: Lane, axis: Axis, timeline: &Timeline) -> impl Iterator<Item = (Tick, Event)> {
    let [first, last] = axis.shown();
    let in_view = move |events: &'_ [(Tick, Event)]| {
        events.partition_point(|&(tick, _)| tick < first)
            ..events.partition_point(|&(tick, _)| tick <= last + LONGEST_BUFFER)
    };
    let all = [timeline.noted(), timeline.journal()].into_iter().flat_map(move |events| &events[in_view(events)]);
    all.filter(move |(_, event)| belongs_on(lane, event, timeline))
        .map(|&(tick, event)| (event.tick_of_cause(tick), event))
}

fn belongs_on(lane: Lane, event: &Event, timeline: &Timeline) -> bool {
    match (lane, event) {
        (Lane::Key(key), Event::Refused(refusal)) => {
            refusal.action.is_some_and(|action| key == Key { player: seat_of(refusal.player), action })
        }
        (Lane::InTheAir(player), Event::Jumped(who, _) | Event::Landed(who, _)) => seat_of(*who) == player,
        (Lane::Health(player), _) => player_hurt_by(event, timeline).is_some_and(|who| seat_of(who) == player),
        (Lane::Events, Event::Refused(refusal)) => refusal.action.is_none(),
        (Lane::Events, _) => !matches!(event, Event::Jumped(..) | Event::Landed(..)),
        _ => false,
    }
}

fn seat_of(player: Who) -> usize {
    usize::from(player.id == EntityId::SECOND_PLAYER)
}

fn player_hurt_by(event: &Event, timeline: &Timeline) -> Option<Who> {
    let hurt = event.hit().map(|hit| hit.on).or(event.victim());
    hurt.filter(|who| timeline.game()[who.kind].is_player())
}

/// One that is about a press lies in the middle of that.
fn x_of(tick: Tick, lane: Lane, axis: Axis) -> f32 {
    if matches!(lane, Lane::Key(_)) { axis.x(tick.previous()).midpoint(axis.x(tick)) } else { axis.x(tick) }
}

pub(super) fn near(x: f32, lane: Lane, axis: Axis, timeline: &Timeline) -> Option<(Tick, Event)> {
    let distance = |tick: Tick| (x_of(tick, lane, axis) - x).abs();
    let near = on_lane(lane, axis, timeline).filter(|&(tick, _)| distance(tick) <= REACH);
    near.min_by(|a, b| distance(a.0).total_cmp(&distance(b.0)))
}

/// Each sort has its own shape, so colour alone tells nothing.
pub(super) fn paint(painter: &Painter, axis: Axis, lane: Lane, heights: Rangef, timeline: &Timeline) {
    if lane == Lane::Events {
        for &tick in timeline.take().pokes.keys() {
            let mark = Rect::from_center_size(pos2(axis.x(tick), heights.center()), vec2(3.0, heights.span()));
            painter.rect_filled(mark, 0, colour(Colour::VIOLET));
        }
    }
    let colours = theme::of(painter.ctx());
    let size = (heights.span() / 2.0).clamp(2.5, 5.5);
    let mut last_x = f32::MIN;
    for (tick, event) in on_lane(lane, axis, timeline) {
        let centre = pos2(x_of(tick, lane, axis), heights.center());
        let hurts = player_hurt_by(&event, timeline).is_some();
        // In a long run many fall on one point.
        if (centre.x - last_x).abs() < 1.0 && !hurts {
            continue;
        }
        last_x = centre.x;
        let polygon = |corners: &[[f32; 2]], fill| {
            let corners = corners.iter().map(|&[x, y]| centre + vec2(x, y) * size);
            Shape::convex_polygon(corners.collect(), fill, Stroke::NONE)
        };
        painter.add(match event {
            Event::Refused(_) => cross(centre, size, colours.error, colours.backdrop),
            _ if hurts => polygon(&[[-1.0, -1.0], [1.0, -1.0], [0.0, 1.0]], colours.error),
            Event::Hit(_) => polygon(&[[1.0, 1.0], [-1.0, 1.0], [0.0, -1.0]], colours.good),
            Event::Collected(..) | Event::Gained(_) | Event::Reached(_) => {
                polygon(&[[0.0, -0.8], [0.7, 0.0], [0.0, 0.8], [-0.7, 0.0]], colour(Colour::GOLD))
            }
            _ => Shape::circle_filled(centre, size * 0.6, colours.text),
        });
    }
}

/// It lies on a press, so it has a ground of its own.
fn cross(centre: Pos2, size: f32, ink: Color32, ground: Color32) -> Shape {
    let stroke = |way: f32| {
        let arm = vec2(1.0, way) * size * 0.75;
        Shape::line_segment([centre - arm, centre + arm], Stroke::new(2.0, ink))
    };
    Shape::Vec(vec![Shape::circle_filled(centre, size + 0.5, ground), stroke(1.0), stroke(-1.0)])
}
