//! Follows every flight from one site through the pockets, and finds the sites that it could touch.

use super::pockets::PocketId;
use super::sites::{FALL, SiteId, Sites};
use crate::geom::{Length, Point, Rect};

/// A site that can be touched with less than this to spare, sideways or in height, is hard to get to.
const SPARE: Point = Point::new(Length::pixels(24), Length::pixels(8));

/// The best that a player in one pocket can still do.
#[derive(Clone, Copy)]
struct Flight {
    pocket: PocketId,
    /// Where they came in, of which only the left and right count, and how far sideways they had gone by then.
    from: Rect,
    gone: Length,
    /// The height at which `curve` began.
    start: Length,
    curve: usize,
    /// They have been at least this high, so a way that is lower is one that they fall into.
    peak: Length,
    /// The x at which they left their first pocket, if they have, and how far sideways they went from there to `from`.
    via: Option<Length>,
    since_via: Length,
}

impl Flight {
    fn distance_to(&self, area: Rect) -> Length {
        self.gone + self.from.distance_across(area)
    }

    fn can_do_all_of(&self, other: &Self) -> bool {
        self.curve == other.curve
            && self.start <= other.start
            && self.peak >= other.peak
            && self.gone
                + (self.from.min.x - other.from.min.x).max(other.from.max.x - self.from.max.x).max(Length::ZERO)
                <= other.gone
    }
}

#[derive(Clone, Copy)]
pub struct Touch {
    pub site: SiteId,
    pub is_hard: bool,
    /// The x to make for first, and how far sideways it is from there to the middle of the site.
    pub via: Length,
    pub beyond: Length,
}

pub struct Flights<'a> {
    sites: &'a Sites,
    in_pocket: &'a [Vec<SiteId>],
    /// For each pocket, those from the present site.
    known: Vec<Vec<Flight>>,
    queue: Vec<Flight>,
    pub work: usize,
}

impl<'a> Flights<'a> {
    pub fn new(sites: &'a Sites, in_pocket: &'a [Vec<SiteId>]) -> Self {
        Self { sites, in_pocket, known: vec![Vec::new(); in_pocket.len()], queue: Vec::new(), work: 0 }
    }

    /// A site may be touched more than once.
    pub fn from(&mut self, site: SiteId, touches: &mut Vec<Touch>) {
        let site = self.sites.all[site];
        let Some(curve) = site.curve else { return };
        // A jump may begin a little below an edge, and rise from there.
        let peak = site.area.max.y + self.sites.curves[curve].grace_drop();
        self.offer(Flight {
            pocket: site.pocket,
            from: site.area,
            gone: Length::ZERO,
            start: site.area.min.y,
            curve,
            peak,
            via: None,
            since_via: Length::ZERO,
        });
        let mut next = 0;
        while let Some(&flight) = self.queue.get(next) {
            next += 1;
            self.touch(&flight, touches);
            self.go_on(&flight);
        }
        for flight in self.queue.drain(..) {
            self.known[flight.pocket].clear();
        }
    }

    fn highest(&self, flight: &Flight, distance: Length) -> Length {
        flight.start + self.sites.curves[flight.curve].drop_at(distance)
    }

    fn touch(&mut self, flight: &Flight, touches: &mut Vec<Touch>) {
        self.work += self.in_pocket[flight.pocket].len();
        for &site in &self.in_pocket[flight.pocket] {
            let area = self.sites.all[site].area;
            let distance = flight.distance_to(area);
            if self.highest(flight, distance) <= area.max.y {
                let is_hard = self.highest(flight, distance + SPARE.x) + SPARE.y > area.max.y;
                let middle = self.sites.all[site].middle(flight.from.centre()).x;
                touches.push(match flight.via {
                    Some(via) => {
                        Touch { site, is_hard, via, beyond: flight.since_via + (middle - flight.from.min.x).abs() }
                    }
                    None => Touch { site, is_hard, via: middle, beyond: Length::ZERO },
                });
            }
        }
    }

    fn go_on(&mut self, flight: &Flight) {
        let pockets = &self.sites.pockets.all;
        let here = &pockets[flight.pocket];
        for &pocket in &here.beside {
            let there = pockets[pocket].area;
            let x = if there.min.x > here.area.max.x { there.min.x } else { there.max.x };
            let top = there.min.y.max(here.area.min.y);
            let bottom = there.max.y.min(here.area.max.y);
            let opening = Rect { min: Point::new(x, top), max: Point::new(x, bottom) };
            let gone = flight.distance_to(opening);
            let highest = self.highest(flight, gone);
            if highest > bottom {
                continue;
            }
            let has_fallen = top > flight.peak && top - self.sites.curves[FALL].height() > highest;
            let since_via =
                flight.via.map_or(Length::ZERO, |_| flight.since_via + flight.from.distance_across(opening));
            let onwards = Flight { pocket, from: opening, via: flight.via.or(Some(x)), since_via, ..*flight };
            self.offer(if has_fallen {
                Flight { gone: Length::ZERO, start: top, curve: FALL, peak: Length(i64::MIN), ..onwards }
            } else {
                Flight { gone, peak: flight.peak.min(bottom), ..onwards }
            });
        }
        for &pocket in &here.above {
            let there = pockets[pocket].area;
            if self.highest(flight, flight.distance_to(there)) <= there.max.y {
                self.offer(Flight { pocket, peak: flight.peak.min(there.max.y), ..*flight });
            }
        }
    }

    fn offer(&mut self, flight: Flight) {
        let known = &mut self.known[flight.pocket];
        self.work += 1 + known.len();
        if !known.iter().any(|other| other.can_do_all_of(&flight)) {
            known.push(flight);
            self.queue.push(flight);
        }
    }
}
