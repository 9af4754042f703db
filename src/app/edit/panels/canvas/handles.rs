//! Draws the selection's paths, ranges and links, with the handles that change them.

use egui::{Painter, Pos2, Stroke, StrokeKind, vec2};

use super::strokes::tag;
use crate::app::common::paint::Projection;
use crate::app::common::theme::colour;
use crate::content::sheet::{Entry, Type};
use crate::content::{Game, PinKey};
use crate::editor::{Editor, Grip, Handle, Knob, Pointer};
use crate::geom::{Point, Rect, TICKS_PER_SECOND};
use crate::scene::Colour;
use crate::sim::Track;

const PATH: Colour = Colour::SKY;
const RANGE: Colour = Colour::EMBER;
const LINK: Colour = Colour::VIOLET;

struct Pen<'a> {
    painter: &'a Painter,
    projection: Projection,
}

pub fn paint(painter: &Painter, editor: &Editor, projection: Projection, hovering: Option<Pointer>) {
    let pen = Pen { painter, projection };
    let game = editor.document().game();
    let adjustable = editor.adjustable();
    if adjustable.is_empty() {
        return;
    }
    for &(_, entry) in &adjustable {
        pen.path(entry, game);
    }
    for [from, to] in editor.links() {
        pen.arrow(from.centre(), to.centre());
        painter.rect_stroke(projection.rect(to), 2, Stroke::new(1.5, colour(LINK)), StrokeKind::Outside);
    }
    if let Some([from, to]) = editor.loose_link() {
        pen.arrow(from, to);
    }
    let hovered = hovering.and_then(|pointer| editor.grip_at(pointer));
    for knob in editor.knobs(projection.screen_pixel()) {
        if let Some(&(_, entry)) = adjustable.iter().find(|&&(row, _)| row == knob.row) {
            pen.knob(knob, entry, hovered == Some(Grip::Knob(knob)), game);
        }
    }
}

fn box_of(entry: Entry, game: &Game) -> Rect {
    let size = if let Type::Kind(kind) = entry.what { game[kind].size } else { game.player().size };
    Rect::new(entry.at.point(), size)
}

impl Pen<'_> {
    fn at(&self, point: Point) -> Pos2 {
        self.projection.to_screen(point.into())
    }

    /// With a dark edge, so that it shows on any picture.
    fn line(&self, points: Vec<Pos2>, ink: Colour) {
        self.painter.line(points.clone(), Stroke::new(4.0, colour(Colour::NIGHT.faded(0.6))));
        self.painter.line(points, Stroke::new(2.0, colour(ink)));
    }

    fn arrow(&self, from: Point, to: Point) {
        let [from, to] = [from, to].map(|end| self.at(end));
        let back = (from - to).normalized() * 11.0;
        self.line(vec![from, to], LINK);
        self.line(vec![to + back + back.rot90() * 0.5, to, to + back - back.rot90() * 0.5], LINK);
    }

    fn path(&self, entry: Entry, game: &Game) {
        if !entry.what.pin_keys(game).contains(PinKey::Via) {
            return;
        }
        let body = box_of(entry, game);
        let track = Track::of(entry.pins);
        self.line(track.stops().map(|stop| self.at(body.centre() + stop)).collect(), PATH);
        for stop in track.stops().skip(1) {
            let ghost = self.projection.rect(body.moved(stop));
            self.painter.rect_stroke(ghost, 0, Stroke::new(1.0, colour(PATH.faded(0.7))), StrokeKind::Inside);
        }
    }

    fn knob(&self, knob: Knob, entry: Entry, is_hovered: bool, game: &Game) {
        let at = self.at(knob.at);
        let centre = box_of(entry, game).centre();
        let seconds = f64::from(entry.pins.pause.unwrap_or(0)) / f64::from(TICKS_PER_SECOND);
        let (ink, words) = match knob.handle {
            Handle::FarEnd => (PATH, is_hovered.then(|| "far end".into())),
            Handle::Waypoint(_) => (PATH, is_hovered.then(|| "waypoint: drop it on a neighbour to take it out".into())),
            Handle::Bend(_) => (PATH, is_hovered.then(|| "drag out a waypoint".into())),
            Handle::Phase => (Colour::GOLD, Some(format!("phase {}%", entry.pins.phase.unwrap_or(0)))),
            Handle::Pause => (Colour::GOLD, Some(format!("pause {seconds:.2} s"))),
            Handle::Range => (RANGE, Some(format!("range {}", (knob.at - centre).rounded().x))),
            Handle::Link => (LINK, Some(entry.pins.to.map_or("drag to link".into(), |to| format!("to {to}")))),
        };
        let mut end = at;
        if let Some(rail) = knob.rail {
            self.line(rail.map(|end| self.at(end)).to_vec(), Colour::DIM);
            end = self.at(rail[1]);
        }
        if knob.handle == Handle::Range {
            let middle = self.at(centre);
            self.painter.circle_stroke(middle, middle.distance(at), Stroke::new(1.5, colour(RANGE)));
        }
        let radius = if matches!(knob.handle, Handle::Bend(_)) { 3.5 } else { 5.5 };
        let edge = if is_hovered { Colour::LIGHT } else { Colour::NIGHT };
        self.painter.circle(at, radius, colour(ink), Stroke::new(1.5, colour(edge)));
        if let Some(words) = words {
            tag(self.painter, end + vec2(11.0, 0.0), words, Colour::LIGHT);
        }
    }
}
