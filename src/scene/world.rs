//! A moment of a world, and its camera.

use std::num::NonZeroU32;

use super::{Area, Corrections, Dimensions, Marks};
use crate::content::{Game, Kind, Layers, Level};
use crate::geom::{Length, Point, Rect, Tick};
use crate::sim::{Actor, Event, World};

/// Whoever has come further than this in a tick did not walk there.
pub(super) const LONGEST_SMOOTHED: Length = Length::pixels(130);

/// A world as it looks part of the way through its last tick, which keeps motion smooth on any display.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub game: &'a Game,
    pub level: &'a Level,
    pub world: &'a World,
    pub previous: &'a World,
    /// From 0, at `previous`, to 1, at `world`.
    pub blend: f64,
    /// The logged events of the last [`Moment::MEMORY`] ticks.
    pub recent: &'a [(Tick, Event)],
    /// The jumps, landings and other such events of that time, which the log leaves out.
    pub noted: &'a [(Tick, Event)],
    /// The ticks' worth of time for which a world that is over has been held on the screen.
    pub held_for: f64,
    /// In an endless game, the furthest that the player has come, in points.
    pub best_distance: Option<NonZeroU32>,
    /// Whether it has the flourishes that "reduce motion" takes away.
    pub is_lively: bool,
    pub dimensions: Dimensions,
    pub marks: Option<Marks<'a>>,
    /// Online, of the guesses that were wrong.
    pub corrections: Option<&'a Corrections>,
    /// Online, the score without the guesses, which could take points back.
    pub certain_score: Option<u32>,
    /// Those that the editor leaves out.
    pub hidden: Layers,
    /// Whether the kinds that are `unseen` are drawn, as in the editor.
    pub shows_unseen: bool,
}

impl<'a> Moment<'a> {
    pub fn still(game: &'a Game, level: &'a Level, world: &'a World) -> Self {
        Self {
            game,
            level,
            world,
            previous: world,
            blend: 1.0,
            recent: &[],
            noted: &[],
            held_for: 0.0,
            best_distance: None,
            is_lively: false,
            dimensions: Dimensions::Two,
            marks: None,
            corrections: None,
            certain_score: None,
            hidden: Layers::new(),
            shows_unseen: false,
        }
    }

    pub(super) fn draws(&self, kind: &Kind) -> bool {
        !self.hidden.contains(kind.layer()) && (self.shows_unseen || !kind.unseen)
    }

    /// How far from its true position an actor is drawn.
    pub fn lag(&self, actor: &Actor) -> Point {
        let correction = self.corrections.map(|corrections| corrections.of(actor.id, self.blend));
        self.lag_within_tick(actor) + correction.unwrap_or_default()
    }

    fn lag_within_tick(&self, actor: &Actor) -> Point {
        if self.blend >= 1.0 {
            return Point::default();
        }
        let Some(before) = self.previous.actor(actor.id) else { return Point::default() };
        let has_returned = before.health == 0 && actor.health > 0;
        if has_returned || before.at.walk_to(actor.at) > LONGEST_SMOOTHED {
            return Point::default();
        }
        scaled(before.at - actor.at, 1.0 - self.blend)
    }

    /// The box round those who are alive, or round all if none is.
    pub(super) fn followed_players(&self) -> Option<Rect> {
        let players = self.world.players();
        let followed = players.iter().filter(|player| player.health > 0 || players.iter().all(|each| each.health == 0));
        followed.map(|player| player.body(self.game).moved(self.lag(player))).reduce(Rect::union)
    }

    /// The view that a player sees. It follows them along each axis on which the bounds exceed it.
    pub fn camera(&self) -> Area {
        let steady = self.steady_camera();
        let shake = self.shake();
        Area { min: steady.min.moved(shake, 0.0), max: steady.max.moved(shake, 0.0) }
    }

    /// The part of the view on either side of a level that is made for a narrower one.
    pub(super) fn wings(&self) -> Option<Length> {
        let spare = Length::pixels(self.game.view_size().x) - self.world.ground(self.game).width();
        self.game.leaves_wings(spare.to_pixels() as i32).then_some(spare / 2)
    }

    fn steady_camera(&self) -> Area {
        let screen = Area::first_screen(self.game);
        let size = self.game.view_size().point();
        let Some(centre) = self.followed_players().map(Rect::centre) else { return screen };
        if self.game.endless().is_some() {
            // What is coming matters more than what is past.
            return screen.rect().moved(Point::new(centre.x - size.x / 6, Length::ZERO)).into();
        }
        let bounds = self.world.bounds();
        let all = self.level.area(self.game);
        let follow = |axis: fn(Point) -> Length| {
            let view = axis(size);
            if axis(bounds.min) >= Length::ZERO && axis(bounds.max) <= view {
                return Length::ZERO;
            }
            (axis(centre) - view / 2).min(axis(all.max) - view).max(axis(all.min))
        };
        let left = self.wings().map_or_else(|| follow(|point| point.x), |wing| bounds.min.x - wing);
        let min = Point::new(left, follow(|point| point.y));
        Rect { min, max: min + size }.into()
    }

    /// From the back to the front, with those that a drag has brought near.
    pub fn actors_near(&self, view: Area, margin: Length) -> Vec<&'a Actor> {
        let mut actors = Vec::new();
        self.world.for_actors_in(
            self.source_of(view.rect().expanded(margin + self.game.overhang())),
            self.game,
            |actor| actors.push(actor),
        );
        actors
    }
}

pub(super) fn scaled(offset: Point, share: f64) -> Point {
    let part = |length: Length| Length((length.0 as f64 * share) as i64);
    Point::new(part(offset.x), part(offset.y))
}
