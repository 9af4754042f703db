//! Draws a world: its ground, its entities and the health display.

use super::{Align, Area, Art, Colour, Item, Marks, Scene, Spot};
use crate::content::{Game, Goal, Level, Marker, Words};
use crate::geom::{Length, Point, Rect, Tick, VIEW};
use crate::sim::{Actor, Event, World};

/// How far outside the view an entity can be while its fire or label is inside.
const REACH_INTO_VIEW: Length = Length::pixels(128);

/// In a larger crowd than this, only the wounded have their health shown.
const MOST_LABELS: usize = 200;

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
    /// Whether it has the flourishes that "reduce motion" takes away.
    pub is_lively: bool,
    pub marks: Option<Marks<'a>>,
}

impl<'a> Moment<'a> {
    pub fn still(game: &'a Game, level: &'a Level, world: &'a World) -> Self {
        Self { game, level, world, previous: world, blend: 1.0, recent: &[], is_lively: false, marks: None }
    }

    /// How far from its true position an actor is drawn.
    pub fn lag(&self, actor: &Actor) -> Point {
        let before = (self.blend < 1.0).then(|| self.previous.actor(actor.id)).flatten();
        let Some(before) = before.filter(|before| before.health > 0 || actor.health == 0) else {
            return Point::default();
        };
        let part = |length: Length| Length((length.0 as f64 * (1.0 - self.blend)) as i64);
        Point::new(part(before.at.x - actor.at.x), part(before.at.y - actor.at.y))
    }

    /// The view that a player sees. It follows them along each axis on which the bounds exceed it.
    pub fn camera(&self) -> Area {
        let players = self.world.players();
        let followed = players.iter().filter(|player| player.health > 0 || players.iter().all(|each| each.health == 0));
        let boxes = followed.map(|player| player.body(self.game).moved(self.lag(player)));
        let Some(centre) = boxes.reduce(Rect::union).map(Rect::centre) else { return Area::VIEW };
        if self.game.endless().is_some() {
            // What is coming matters more than what is past.
            return Area::VIEW.rect().moved(Point::new(centre.x - VIEW.point().x / 6, Length::ZERO)).into();
        }
        let (bounds, all) = (self.world.bounds(), self.level.area(self.game));
        let follow = |axis: fn(Point) -> Length| {
            let view = axis(VIEW.point());
            if axis(bounds.min) >= Length::ZERO && axis(bounds.max) <= view {
                return Length::ZERO;
            }
            (axis(centre) - view / 2).min(axis(all.max) - view).max(axis(all.min))
        };
        let min = Point::new(follow(|point| point.x), follow(|point| point.y));
        Rect { min, max: min + VIEW.point() }.into()
    }

    /// From the back to the front, with those that a drag has brought near.
    pub fn actors_near(&self, view: Area, margin: Length) -> Vec<&'a Actor> {
        let mut actors = Vec::new();
        self.world.for_actors_in(self.source_of(view.rect().expanded(margin)), self.game, |actor| actors.push(actor));
        actors
    }
}

impl Scene {
    /// What a player sees.
    pub fn of_play(moment: Moment, art: &Art, words: &Words) -> Self {
        let actors = moment.actors_near(moment.camera(), REACH_INTO_VIEW);
        let mut scene = Self::of_actors(moment, moment.camera(), &actors, art);
        scene.add_flourishes(moment);
        match &moment.game.side_view {
            Some(view) => scene.add_hud(moment, view, art, words),
            None => scene.add_health(moment, &actors, words),
        }
        scene
    }

    /// A whole level as it starts.
    pub fn of_level(level: &Level, world: &World, game: &Game, art: &Art) -> Self {
        Self::of_world(Moment::still(game, level, world), level.area(game).into(), art)
    }

    /// The ground and the entities within `view`, with no text.
    pub fn of_world(moment: Moment, view: Area, art: &Art) -> Self {
        Self::of_actors(moment, view, &moment.actors_near(view, REACH_INTO_VIEW), art)
    }

    /// `actors` has at least those near the view. Finding them is the one look that a frame takes at all of them.
    pub fn of_actors(moment: Moment, view: Area, actors: &[&Actor], art: &Art) -> Self {
        let Moment { game, world, .. } = moment;
        let mut scene = Self::new(view);
        if game.side_view.is_some() {
            scene.add_parallax(moment, art);
        } else {
            scene.items.push(Item::Ground(art.id(&world.setting(game).background)));
        }
        scene.backdrop = scene.items.len();
        if matches!(world.goal(), Goal::Gate(_)) {
            scene.add_gate(moment, art);
        }
        if game.side_view.is_some() {
            scene.add_animated(moment, art)
        } else {
            scene.add_entities(moment, actors, art)
        }
        scene
    }

    fn add_gate(&mut self, moment: Moment, art: &Art) {
        const PULSE_TICKS: f64 = 150.0;
        let background = art.id(&moment.world.setting(moment.game).background);
        if art.painted_gate == Some((background, moment.level.marker(Marker::Gate, moment.game))) {
            return;
        }
        let gate = Area::from(moment.level.gate_area(moment.game));
        let phase = if moment.is_lively { moment.time() / PULSE_TICKS * std::f64::consts::TAU } else { 0.0 };
        let side = gate.height() * (2.3 + 0.12 * phase.cos());
        let glow = Area::around(gate.centre(), side, side);
        self.sprite(art.id(&moment.game.gate.glow), glow, 0.8 + 0.2 * phase.cos() as f32);
        self.sprite(art.id(&moment.game.gate.picture), gate, 1.0);
    }

    fn add_health(&mut self, moment: Moment, actors: &[&Actor], words: &Words) {
        let game = moment.game;
        let is_labelled = |actor: &&&Actor| {
            (actors.len() <= MOST_LABELS || actor.health < game[actor.kind].full_health())
                && game[actor.kind].is_enemy()
        };
        for actor in actors.iter().filter(is_labelled).take(MOST_LABELS) {
            self.add_percentage(actor, Spot::from(actor.at + moment.lag(actor)).moved(0.0, -6.0), 15.0, game);
        }
        if let Some(player) = moment.world.player() {
            self.add_percentage(player, self.view.min.moved(20.0, 25.0), 30.0, game);
        }
        if let Some(second) = moment.world.players().get(1) {
            self.label(
                words.name(second.who().name(game)),
                self.view.min.moved(900.0, 25.0),
                Align::Centre,
                30.0,
                Colour::SKY,
            );
            self.add_percentage(second, self.view.min.moved(944.0, 25.0), 30.0, game);
        }
    }

    fn add_percentage(&mut self, actor: &Actor, at: Spot, size: f32, game: &Game) {
        let percent = health_percent(actor, game);
        self.label(format!("{percent}%"), at, Align::Left, size, health_colour(percent));
    }
}

pub fn health_percent(actor: &Actor, game: &Game) -> u32 {
    let full = u32::from(game[actor.kind].full_health()).max(1);
    (u32::from(actor.health) * 200 + full) / (2 * full)
}

pub fn health_colour(percent: u32) -> Colour {
    match percent {
        0..35 => Colour::rgb(255, 0, 0),
        35..65 => Colour::rgb(230, 153, 0),
        _ => Colour::rgb(0, 204, 51),
    }
}
