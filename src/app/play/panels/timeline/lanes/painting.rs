//! What is drawn on each lane.

use egui::{Align2, Color32, FontId, Painter, Pos2, Rangef, Rect, Shape, Stroke, pos2, vec2};

use super::{Axis, Lane, events};
use crate::app::common::theme::{self, colour};
use crate::content::Action;
use crate::geom::{TICKS_PER_SECOND, Tick};
use crate::scene::{Colour, health_colour};
use crate::sim::{Key, Stance};
use crate::timeline::{Timeline, Vitals};

pub(super) fn lane(painter: &Painter, axis: Axis, lane: Lane, heights: Rangef, timeline: &Timeline) {
    let bars = |player, name: &str, fill, holds: fn(&Vitals) -> bool| {
        for (from, to, _) in stretches(timeline, player, holds).filter(|&(.., holds)| holds) {
            bar(painter, axis.span(from, to, heights), fill, name);
        }
    };
    match lane {
        Lane::Ruler => {}
        Lane::Key(key) => {
            presses(painter, axis, heights, key, timeline);
            events::paint(painter, axis, lane, heights, timeline);
        }
        Lane::InTheAir(player) => {
            bars(player, "", Colour::VIOLET.faded(0.7), |vitals| vitals.is_in_the_air && vitals.health > 0)
        }
        Lane::Attack(player) => {
            bars(player, Stance::Attack.name(), Colour::EMBER, |vitals| vitals.stance == Stance::Attack);
            bars(player, Stance::Cooldown.name(), Colour::DIM, |vitals| vitals.stance == Stance::Cooldown);
        }
        Lane::Invincible(player) => bars(player, "invincible", Colour::SKY, |vitals| vitals.invincible),
        Lane::Health(player) => health(painter, axis, heights, player, timeline),
        Lane::Events => events::paint(painter, axis, lane, heights, timeline),
    }
}

pub(super) fn ruler(painter: &Painter, axis: Axis, lane: Rangef, timeline: &Timeline) {
    let ticks_a_label = axis.length() * 70.0 / f64::from(axis.area.width());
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

pub(super) fn pointer_shape(tip: Pos2, fill: Color32) -> Shape {
    Shape::convex_polygon(vec![tip + vec2(-5.0, -9.0), tip + vec2(5.0, -9.0), tip], fill, Stroke::NONE)
}

/// A bar, with its name on it where that fits.
fn bar(painter: &Painter, rect: Rect, fill: Colour, name: &str) {
    let seen = rect.intersect(painter.clip_rect());
    if !seen.is_positive() {
        return;
    }
    painter.rect_filled(rect, 0, colour(fill));
    if !name.is_empty() && rect.height() > 11.0 && seen.width() > 6.5 * name.len() as f32 + 4.0 {
        painter.text(seen.center(), Align2::CENTER_CENTER, name, FontId::proportional(11.5), colour(Colour::NIGHT));
    }
}

fn presses(painter: &Painter, axis: Axis, heights: Rangef, key: Key, timeline: &Timeline) {
    let fill = match key.action {
        Action::Left | Action::Right | Action::Up | Action::Down => Colour::SKY,
        Action::Jump => Colour::MINT,
        Action::Attack => Colour::EMBER,
        Action::Faster | Action::Slower | Action::Talk => Colour::GOLD,
    };
    let [first, last] = axis.shown();
    // In a long run many presses fall on one point, and only the first of them is drawn.
    let mut painted_to = f32::MIN;
    for press in timeline.whole_take().keys.presses_from(key, first).take_while(|press| press.first <= last) {
        if axis.x(press.last) > painted_to {
            let rect = axis.span(press.first.previous(), press.last, heights);
            bar(painter, rect, fill, "");
            painted_to = rect.right();
        }
    }
}

fn health(painter: &Painter, axis: Axis, heights: Rangef, player: usize, timeline: &Timeline) {
    let full = timeline.game().player().full_health();
    for (from, to, points) in stretches(timeline, player, |vitals| vitals.health) {
        let part = (f32::from(points) / f32::from(full)).min(1.0);
        let rect = axis.span(from, to, Rangef::new(heights.max - heights.span() * part, heights.max));
        let fill = health_colour((part * 100.0).round() as u32);
        painter.rect_filled(rect, 0, colour(fill.faded(0.4)));
        painter.hline(rect.x_range(), rect.top(), Stroke::new(1.5, colour(fill)));
        if rect.width() > 28.0 && heights.span() > 11.0 {
            let corner = pos2(rect.left().max(axis.area.left()) + 4.0, heights.max);
            if corner.x + 20.0 < rect.right() {
                painter.text(
                    corner,
                    Align2::LEFT_BOTTOM,
                    points,
                    FontId::proportional(11.5),
                    theme::of(painter.ctx()).text,
                );
            }
        }
    }
}

/// The stretches of the run in which a player is there, and one of their vitals stays the same.
fn stretches<T: PartialEq>(
    timeline: &Timeline,
    player: usize,
    of: fn(&Vitals) -> T,
) -> impl Iterator<Item = (Tick, Tick, T)> {
    let value = move |(_, vitals): &(Tick, Option<Vitals>)| vitals.as_ref().map(of);
    let chunks = timeline.vitals(player).chunk_by(move |a, b| value(a) == value(b));
    let mut starts = chunks.map(move |same| (same[0].0, value(&same[0]))).peekable();
    std::iter::from_fn(move || {
        let (from, value) = starts.find_map(|(from, value)| Some((from, value?)))?;
        Some((from, starts.peek().map_or(timeline.end(), |&(next, _)| next), value))
    })
}
