//! Draws a world: its ground, its entities and the health display.

use super::{Align, Area, Art, Colour, Item, PictureId, Scene, Spot};
use crate::content::{Game, Goal, Kind, Level, Pictures, Words};
use crate::geom::{Facing, Length, Point, Rect, Tick, VIEW};
use crate::sim::{Actor, EntityId, Event, Stance, World};

/// How far outside the view an entity can be while its fire or label is inside.
const REACH_INTO_VIEW: Length = Length::pixels(128);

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
}

impl<'a> Moment<'a> {
    pub fn still(game: &'a Game, level: &'a Level, world: &'a World) -> Self {
        Self { game, level, world, previous: world, blend: 1.0, recent: &[], is_lively: false }
    }

    /// How far from its true position an actor is drawn.
    pub fn lag(&self, actor: &Actor) -> Point {
        let Some(before) = (self.blend < 1.0)
            .then(|| self.previous.actor(actor.id))
            .flatten()
            .filter(|before| before.health > 0 || actor.health == 0)
        else {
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

    pub fn actors_near(&self, view: Area, margin: Length) -> impl Iterator<Item = &'a Actor> + use<'a> {
        let (game, near) = (self.game, view.rect().expanded(margin));
        self.world
            .things()
            .iter()
            .chain(self.world.enemies())
            .chain(self.world.players())
            .filter(move |actor| actor.body(game).overlaps(near))
    }
}

/// A kind's pictures by facing, looked up once for all of that kind.
struct Look {
    usual: [PictureId; 2],
    invincible: [PictureId; 2],
    attacking: [PictureId; 2],
    steps: Vec<[PictureId; 2]>,
    fire: PictureId,
}

impl Look {
    fn of(kind: &Kind, art: &Art) -> Self {
        let ids =
            |pictures: Option<&Pictures>| Facing::ALL.map(|way| art.id(pictures.unwrap_or(&kind.picture).facing(way)));
        Self {
            usual: ids(None),
            invincible: ids(kind.invincible_picture.as_ref()),
            attacking: ids(kind.attack.as_ref().map(|attack| &attack.picture)),
            steps: kind.steps.iter().map(|step| ids(Some(step))).collect(),
            fire: art.id(kind.fire.as_ref().map_or("", |fire| &fire.picture)),
        }
    }
}

impl Scene {
    /// What a player sees.
    pub fn of_play(moment: Moment, art: &Art, words: &Words) -> Self {
        let mut scene = Self::of_world(moment, moment.camera(), art);
        scene.add_flourishes(moment);
        match &moment.game.side_view {
            Some(view) => scene.add_hud(moment, view, art, words),
            None => scene.add_health(moment, words),
        }
        scene
    }

    /// A whole level as it starts.
    pub fn of_level(level: &Level, world: &World, game: &Game, art: &Art) -> Self {
        Self::of_world(Moment::still(game, level, world), level.area(game).into(), art)
    }

    /// The ground and the entities within `view`, with no text.
    pub fn of_world(moment: Moment, view: Area, art: &Art) -> Self {
        let Moment { game, level, world, .. } = moment;
        let looks: Vec<Look> = game.kinds().map(|(_, kind)| Look::of(kind, art)).collect();
        let mut scene = Self::new(view);
        if game.side_view.is_some() {
            scene.add_parallax(moment, art);
        } else {
            scene.items.push(Item::Ground(art.id(&game.settings[level.setting(game)].background)));
        }
        scene.backdrop = scene.items.len();
        if matches!(world.goal(), Goal::Gate(_)) {
            scene.add_gate(moment, art);
        }
        if game.side_view.is_some() {
            scene.add_animated(moment, art);
            return scene;
        }

        for (who, rect) in
            world.stacked_in(view.rect(), game).into_iter().filter(|(who, _)| game[who.kind].is_obstacle())
        {
            scene.sprite(looks[who.kind.index()].usual[Facing::Right as usize], rect, 1.0);
        }

        let now = world.tick();
        let mut fires = Vec::new();
        for actor in moment.actors_near(view, REACH_INTO_VIEW) {
            let (look, lag) = (&looks[actor.kind.index()], moment.lag(actor));
            let pictures = match actor.stance(now) {
                Stance::Attack => look.attacking,
                _ if let Some(step) = moment.step_of(actor, look.steps.len()) => look.steps[step],
                _ if actor.is_invincible(now) => look.invincible,
                _ => look.usual,
            };
            let picture = game
                .co_op
                .as_ref()
                .filter(|_| actor.id == EntityId::SECOND_PLAYER)
                .map_or(pictures[actor.facing as usize], |co_op| {
                    art.id(&co_op.picture(art.name(pictures[actor.facing as usize])))
                });
            let opacity = if actor.health == 0 && world.players().len() > 1 { 0.3 } else { 1.0 };
            scene.sprite(picture, actor.present_box(now, game).moved(lag), opacity);
            scene.flash_last_sprite(actor, moment);
            fires.extend(world.fire_of(actor, game).filter(|_| now > Tick::START).map(|(corner, rect)| Item::Sprite {
                picture: look.fire,
                area: moment.flickering(rect.moved(lag).into(), actor.id),
                quarter_turns: corner.quarter_turns(),
                mirrored: false,
                opacity: 1.0,
            }));
        }
        scene.items.extend(fires);
        scene
    }

    fn add_gate(&mut self, moment: Moment, art: &Art) {
        const PULSE_TICKS: f64 = 150.0;
        let gate = Area::from(moment.level.gate_area(moment.game));
        let phase = if moment.is_lively { moment.time() / PULSE_TICKS * std::f64::consts::TAU } else { 0.0 };
        let side = gate.height() * (2.3 + 0.12 * phase.cos());
        let glow = Area::around(gate.centre(), side, side);
        self.sprite(art.id(&moment.game.gate.glow), glow, 0.8 + 0.2 * phase.cos() as f32);
        self.sprite(art.id(&moment.game.gate.picture), gate, 1.0);
    }

    fn add_health(&mut self, moment: Moment, words: &Words) {
        let game = moment.game;
        for actor in moment.actors_near(self.view, REACH_INTO_VIEW).filter(|actor| game[actor.kind].is_enemy()) {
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
