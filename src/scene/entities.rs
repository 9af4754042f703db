//! Draws the entities of a world, of which a view can hold a hundred thousand.

use bit_set::BitSet;

use super::figure::Figure;
use super::look::Look;
use super::{Art, Item, Moment, PictureId, Scene, Stamp};
use crate::geom::{Direction, Length, Point, Rect, Size, Tick};
use crate::sim::{Actor, EntityId};

/// In a larger crowd than this, enemies are drawn where they are on the tick, with no smoothing and no flash.
const MOST_LIVELY: usize = 5000;

/// Entities that the editor wants drawn differently, because there are too many to edit or to frame one by one.
#[derive(Clone, Copy)]
pub struct Marks<'a> {
    pub ids: &'a BitSet,
    /// How far they have been dragged from where the world has them.
    pub offset: Point,
    /// They are so small on the screen that a plain block shows them best.
    pub as_blocks: bool,
}

impl Moment<'_> {
    /// How far an entity is drawn from its place, if it is marked.
    pub(super) fn mark_of(&self, id: EntityId) -> Option<Point> {
        self.marks.filter(|marks| marks.ids.contains(id.0 as usize)).map(|marks| marks.offset)
    }

    fn shows_blocks(&self) -> bool {
        self.marks.is_some_and(|marks| marks.as_blocks)
    }

    /// The part of the world that could show in `view`, once the marked entities are moved.
    pub(super) fn source_of(&self, view: Rect) -> Rect {
        self.marks.map_or(view, |marks| view.union(view.moved(Point::default() - marks.offset)))
    }
}

/// Plain sprites that are being gathered into one item.
struct Stamps {
    origin: Point,
    stamps: Vec<Stamp>,
}

impl Stamps {
    fn add(&mut self, id: EntityId, picture: PictureId, at: Point, size: Size, moment: &Moment) {
        let mark = moment.mark_of(id);
        let offset = at + mark.unwrap_or_default() - self.origin;
        let is_block = mark.is_some() && moment.shows_blocks();
        self.stamps.push(Stamp {
            picture: if is_block { PictureId::MARK } else { picture },
            offset: [offset.x, offset.y].map(|length| length.0 as f32 / Length::pixels(1).0 as f32),
            size: [size.width as f32, size.height as f32],
        });
    }
}

impl Scene {
    /// `actors` are from the back to the front.
    pub(super) fn add_entities(&mut self, moment: Moment, actors: &[&Actor], art: &Art) {
        let players = actors.iter().rev().take_while(|actor| moment.game[actor.kind].is_player()).count();
        let (crowd, few) = actors.split_at(if actors.len() > MOST_LIVELY { actors.len() - players } else { 0 });
        let mut stamps = Stamps { origin: self.view.rect().min, stamps: Vec::with_capacity(2 * actors.len()) };
        let mut others = self.stamp_obstacles(&mut stamps, moment, art);
        others.extend(stamp_crowd(&mut stamps, crowd, moment, art));
        self.items.push(Item::Stamps(stamps.stamps));

        for (figure, look) in others {
            self.add_figure(&figure, look, moment);
        }
        for actor in few {
            let figure = moment.figure_of_actor(actor);
            self.add_figure(&figure, Look::of(&figure, moment, art), moment);
            self.flash_last_sprite(actor, moment);
        }
        if moment.world.tick() > Tick::START {
            self.add_fires(moment, actors, art);
        }
    }

    /// Gives those that a stamp cannot show.
    fn stamp_obstacles(&self, stamps: &mut Stamps, moment: Moment, art: &Art) -> Vec<(Figure, Look)> {
        let game = moment.game;
        let mut others = Vec::new();
        // All of a kind that are not lit look alike.
        let mut pictures = vec![None; game.kinds().count()];
        moment.world.for_stacked_obstacles(moment.source_of(self.view.rect()), game, |obstacle, _| {
            let look = || Look::of(&moment.figure_of_obstacle(obstacle), moment, art);
            let picture = if moment.is_lit(obstacle) {
                let look = look();
                if !look.is_plain() {
                    return others.push((moment.figure_of_obstacle(obstacle), look));
                }
                look.picture
            } else {
                *pictures[obstacle.kind.index()].get_or_insert_with(|| look().picture)
            };
            stamps.add(obstacle.id, picture, obstacle.at, game[obstacle.kind].size, &moment);
        });
        others
    }

    fn add_figure(&mut self, figure: &Figure, look: Look, moment: Moment) {
        let Look { mut picture, mirrored, quarter_turns, opacity } = look;
        if moment.shows_blocks() && moment.mark_of(figure.who.id).is_some() {
            picture = PictureId::MARK;
        }
        self.items.push(Item::Sprite { picture, area: figure.rect.into(), quarter_turns, mirrored, opacity });
    }

    fn add_fires(&mut self, moment: Moment, actors: &[&Actor], art: &Art) {
        let pictures: Vec<_> =
            moment.game.kinds().map(|(_, kind)| kind.fire.as_ref().map(|fire| art.id(&fire.picture))).collect();
        for actor in actors {
            let Some(picture) = pictures[actor.kind.index()] else { continue };
            let Some((corner, rect)) = moment.world.fire_of(actor, moment.game) else { continue };
            let lag = if actors.len() > MOST_LIVELY { Point::default() } else { moment.lag(actor) };
            let area = moment.flickering(rect.moved(lag).into(), actor.id);
            let quarter_turns = corner.quarter_turns();
            self.items.push(Item::Sprite { picture, area, quarter_turns, mirrored: false, opacity: 1.0 });
        }
    }
}

/// All of a kind that face one way look like the first of them. Gives those that a stamp cannot show.
fn stamp_crowd(stamps: &mut Stamps, crowd: &[&Actor], moment: Moment, art: &Art) -> Vec<(Figure, Look)> {
    let game = moment.game;
    let now = moment.world.tick();
    let mut others = Vec::new();
    let mut looks = vec![[[None; 2]; Direction::ALL.len()]; game.kinds().count()];
    for actor in crowd {
        let known = &mut looks[actor.kind.index()][actor.facing as usize][usize::from(actor.is_invincible(now))];
        let look = known.get_or_insert_with(|| Look::of(&moment.figure_of_actor(actor), moment, art));
        if look.is_plain() {
            stamps.add(actor.id, look.picture, actor.at, game[actor.kind].size, &moment);
        } else {
            others.push((moment.figure_of_actor(actor), *look));
        }
    }
    others
}
