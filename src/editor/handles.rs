//! The handles of what is selected: the points of a path, its phase and pause, a range, and a link.

use std::num::NonZeroU16;

use super::easel::shape_of;
use super::{Editor, Pointer, Snap, Tool};
use crate::content::sheet::{Entry, Type};
use crate::content::{FURTHEST_ON_A_PATH, Game, Kind, PinKey, Pins, Placement, Target, Waypoints};
use crate::geom::{Length, Pixel, Point, Rect};
use crate::sim::Track;

/// A larger selection has no handles.
const MOST_SELECTED: usize = 8;
const MOST_LINKS_SHOWN: usize = 200;
const LONGEST_DRAGGED_PAUSE: i64 = 300;
const PAUSE_STEP: i64 = 15;
const PHASE_STEP: i64 = 5;

// In pixels of the screen.
const RAIL_LENGTH: i64 = 100;
const SPACING: i64 = 20;
/// From this near, a point of a path lines up with its neighbours.
const PULL: i64 = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Handle {
    FarEnd,
    Waypoint(usize),
    /// In the middle of a leg. Dragging it makes a waypoint with this index.
    Bend(usize),
    Phase,
    Pause,
    Range,
    Link,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Knob {
    pub row: usize,
    pub handle: Handle,
    pub at: Point,
    /// The ends of the line that it slides on.
    pub rail: Option<[Point; 2]>,
}

impl Editor {
    /// The selected rows that show their paths, ranges and links.
    pub fn adjustable(&self) -> Vec<(usize, Entry)> {
        let game = self.document.game();
        if self.document.selection().iter().nth(MOST_SELECTED).is_some() || self.previewed().is_some() {
            return Vec::new();
        }
        self.document.selected().filter(|(_, entry)| entry.what.takes_pins(game)).collect()
    }

    /// From the back to the front.
    pub fn knobs(&self, screen_pixel: Length) -> Vec<Knob> {
        if self.kit.tool != Tool::Select {
            return Vec::new();
        }
        let game = self.document.game();
        self.adjustable().into_iter().flat_map(|(row, entry)| knobs_of(row, entry, screen_pixel, game)).collect()
    }

    /// The boxes at the two ends of each link that the selection has a part in.
    pub fn links(&self) -> Vec<[Rect; 2]> {
        let game = self.document.game();
        let entities = &self.snapshot.level.entities;
        let mut links = Vec::new();
        if self.awaits_renumbering() {
            return links;
        }
        for (row, entry) in self.adjustable() {
            if entry.pins.to.is_none() && entry.pins.name.is_none() {
                continue;
            }
            let Some(own) = self.snapshot.placement(row) else { continue };
            let pairs = entities.iter().flat_map(|other| [[own, other], [other, own]]);
            let linked = pairs.filter(|[from, to]| leads_to(from, to, game)).take(MOST_LINKS_SHOWN);
            links.extend(linked.map(|ends| ends.map(|end| end.rect(game))));
        }
        links
    }
}

fn leads_to(from: &Placement, to: &Placement, game: &Game) -> bool {
    from.pins.to.is_some()
        && from.pins.to == to.pins.name.map(Target::from)
        && can_link(&game[from.kind], &game[to.kind])
}

pub(super) fn can_link(from: &Kind, to: &Kind) -> bool {
    if from.exit { to.is_destination() } else { to.linked.is_some() }
}

fn knobs_of(row: usize, entry: Entry, screen_pixel: Length, game: &Game) -> Vec<Knob> {
    let Type::Kind(kind) = entry.what else { return Vec::new() };
    let keys = game[kind].pin_keys();
    let pins = entry.pins;
    let body = shape_of(entry.what, game).moved(entry.at.point());
    let centre = body.centre();
    let gap = screen_pixel * SPACING;
    let knob = |handle, at| Knob { row, handle, at, rail: None };
    let mut knobs = Vec::new();
    if keys.contains(PinKey::Via) {
        let stops: Vec<Pixel> = Track::of(pins).stops_in_pixels().collect();
        for (index, leg) in stops.windows(2).enumerate() {
            let middle = centre + Rect::spanning(leg[0].point(), leg[1].point()).centre();
            if leg[0].point().walk_to(leg[1].point()) > gap * 2 && stops.len() - 2 < Waypoints::MOST {
                knobs.push(knob(Handle::Bend(index), middle));
            }
        }
        for (index, waypoint) in pins.waypoints().into_iter().enumerate() {
            knobs.push(knob(Handle::Waypoint(index), centre + waypoint.point()));
        }
        // On the box itself it would be in the way of moving that.
        let beside = Point::new(body.max.x + gap, centre.y);
        let is_at_start = pins.far_end() == Pixel::default();
        knobs.push(knob(Handle::FarEnd, if is_at_start { beside } else { centre + pins.far_end().point() }));

        let pause = i64::from(pins.pause.unwrap_or(0)).min(LONGEST_DRAGGED_PAUSE) * 100 / LONGEST_DRAGGED_PAUSE;
        for (rank, handle, percent) in [(1, Handle::Phase, pins.phase.unwrap_or(0).into()), (2, Handle::Pause, pause)] {
            let start = Point::new(body.min.x, body.max.y + gap * rank);
            let along = |percent: i64| start + Point::new(screen_pixel * RAIL_LENGTH * percent / 100, Length::ZERO);
            knobs.push(Knob { rail: Some([start, along(100)]), ..knob(handle, along(percent)) });
        }
    }
    if let Some(range) = range_of(entry, game) {
        knobs.push(knob(Handle::Range, centre + Point::new(range, Length::ZERO)));
    }
    if keys.contains(PinKey::To) {
        knobs.push(knob(Handle::Link, Point::new(centre.x, body.min.y - gap)));
    }
    knobs
}

fn range_of(entry: Entry, game: &Game) -> Option<Length> {
    let Type::Kind(kind) = entry.what else { return None };
    let usual = game[kind].usual_range()?;
    Some(Length::pixels(entry.pins.range.map_or(usual, u16::from).into()))
}

impl Knob {
    /// The pins of `entry`, which is this knob's row as it was at the press, with the knob at the pointer.
    pub(super) fn dragged(self, entry: Entry, pointer: Pointer, game: &Game) -> Pins {
        let mut pins = entry.pins;
        let offset = pointer.at - shape_of(entry.what, game).moved(entry.at.point()).centre();
        let stops: Vec<Pixel> = Track::of(pins).stops_in_pixels().collect();
        let mut waypoints = pins.waypoints();
        match self.handle {
            Handle::FarEnd => pins.set_far_end(lined_up(offset, &[stops[0], stops[stops.len() - 2]], pointer)),
            Handle::Waypoint(index) | Handle::Bend(index) => {
                if self.handle == Handle::Waypoint(index) {
                    waypoints.remove(index);
                }
                let before = stops[index];
                let after = waypoints.get(index).copied().unwrap_or(pins.far_end());
                let at = lined_up(offset, &[before, after], pointer);
                // Dropped on its neighbour, it is taken out.
                if at != before && at != after {
                    waypoints.insert(index, at);
                }
                pins.via = Waypoints::of(&waypoints);
            }
            Handle::Phase => {
                let percent = self.slid(pointer, 100, PHASE_STEP).min(100 - PHASE_STEP);
                pins.phase = (percent > 0).then_some(percent as u8);
            }
            Handle::Pause => {
                let ticks = self.slid(pointer, LONGEST_DRAGGED_PAUSE, PAUSE_STEP);
                pins.pause = (ticks > 0).then_some(ticks as u16);
            }
            Handle::Range => {
                let step = pointer.snap.grid.map_or(1.0, |cell| f64::from(cell.width));
                let pixels = (offset.length().to_pixels() / step).round() * step;
                pins.range = NonZeroU16::new(pixels.clamp(1.0, FURTHEST_ON_A_PATH.into()) as u16);
            }
            Handle::Link => {}
        }
        pins
    }

    /// From 0 to `most`.
    fn slid(self, pointer: Pointer, most: i64, step: i64) -> i64 {
        let Some([start, end]) = self.rail else { return 0 };
        let value = (pointer.at.x - start.x).0 * most / (end.x - start.x).0.max(1);
        (value.clamp(0, most) + step / 2) / step * step
    }
}

/// A point of a path: level with a neighbour where it nearly is, and otherwise whole cells from the start.
pub(super) fn lined_up(offset: Point, neighbours: &[Pixel], pointer: Pointer) -> Pixel {
    let snap = Snap { edges_within: (!pointer.is_free).then_some(pointer.screen_pixel * PULL), ..pointer.snap };
    let marks: Vec<Rect> = neighbours.iter().map(|at| Rect::at(at.point())).collect();
    let at = snap.position(Rect::at(offset), &marks);
    Pixel::new(at.x.clamp(-FURTHEST_ON_A_PATH, FURTHEST_ON_A_PATH), at.y.clamp(-FURTHEST_ON_A_PATH, FURTHEST_ON_A_PATH))
}
