//! Draws the entities of a world seen from above, of which a view can hold a hundred thousand.

use bit_set::BitSet;

use super::{Art, Item, Moment, PictureId, Scene, Stamp};
use crate::content::{Kind, Pictures};
use crate::geom::{Facing, Length, Point, Rect, Tick};
use crate::sim::{Actor, EntityId, Stance};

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

    /// The part of the world that could show in `view`, once the marked entities are moved.
    pub(super) fn source_of(&self, view: Rect) -> Rect {
        self.marks.map_or(view, |marks| view.union(view.moved(Point::default() - marks.offset)))
    }
}

/// A kind's pictures by facing, looked up once for all of that kind.
struct Look {
    size: [f32; 2],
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
            size: [kind.size.width as f32, kind.size.height as f32],
            usual: ids(None),
            invincible: ids(kind.invincible_picture.as_ref()),
            attacking: ids(kind.attack.as_ref().map(|attack| &attack.picture)),
            steps: kind.steps.iter().map(|step| ids(Some(step))).collect(),
            fire: art.id(kind.fire.as_ref().map_or("", |fire| &fire.picture)),
        }
    }
}

impl Scene {
    pub(super) fn add_entities(&mut self, moment: Moment, actors: &[&Actor], art: &Art) {
        let Moment { game, world, .. } = moment;
        let looks: Vec<Look> = game.kinds().map(|(_, kind)| Look::of(kind, art)).collect();
        let (view, now) = (self.view.rect(), world.tick());
        let as_blocks = moment.marks.is_some_and(|marks| marks.as_blocks);
        let stamp = |id: EntityId, picture: PictureId, at: Point, size: [f32; 2]| {
            let mark = moment.mark_of(id);
            let offset = at + mark.unwrap_or_default() - view.min;
            let offset = [offset.x, offset.y].map(|length| length.0 as f32 / Length::pixels(1).0 as f32);
            Stamp { picture: if as_blocks && mark.is_some() { PictureId::MARK } else { picture }, offset, size }
        };

        let mut stamps = Vec::with_capacity(2 * actors.len());
        world.for_stacked_obstacles(moment.source_of(view), game, |obstacle, _| {
            let look = &looks[obstacle.kind.index()];
            stamps.push(stamp(obstacle.id, look.usual[Facing::Right as usize], obstacle.at, look.size));
        });
        let players = actors.iter().rev().take_while(|actor| game[actor.kind].is_player()).count();
        let (crowd, few) = actors.split_at(if actors.len() > MOST_LIVELY { actors.len() - players } else { 0 });
        stamps.extend(crowd.iter().map(|enemy| {
            let look = &looks[enemy.kind.index()];
            let pictures = if enemy.is_invincible(now) { look.invincible } else { look.usual };
            stamp(enemy.id, pictures[enemy.facing as usize], enemy.at, look.size)
        }));
        self.items.push(Item::Stamps(stamps));

        for actor in few {
            let picture = if as_blocks && moment.mark_of(actor.id).is_some() {
                PictureId::MARK
            } else {
                picture_of(actor, &looks[actor.kind.index()], moment, art)
            };
            let opacity = if actor.health == 0 && world.players().len() > 1 { 0.3 } else { 1.0 };
            let shift = moment.lag(actor) + moment.mark_of(actor.id).unwrap_or_default();
            self.sprite(picture, actor.present_box(now, game).moved(shift), opacity);
            self.flash_last_sprite(actor, moment);
        }
        if now > Tick::START {
            self.add_fires(moment, actors, &looks);
        }
    }

    fn add_fires(&mut self, moment: Moment, actors: &[&Actor], looks: &[Look]) {
        for actor in actors {
            if let Some((corner, rect)) = moment.world.fire_of(actor, moment.game) {
                let lag = if actors.len() > MOST_LIVELY { Point::default() } else { moment.lag(actor) };
                let (picture, area) =
                    (looks[actor.kind.index()].fire, moment.flickering(rect.moved(lag).into(), actor.id));
                self.items.push(Item::Sprite {
                    picture,
                    area,
                    quarter_turns: corner.quarter_turns(),
                    mirrored: false,
                    opacity: 1.0,
                });
            }
        }
    }
}

fn picture_of(actor: &Actor, look: &Look, moment: Moment, art: &Art) -> PictureId {
    let now = moment.world.tick();
    let pictures = match actor.stance(now) {
        Stance::Attack => look.attacking,
        _ if let Some(step) = moment.step_of(actor, look.steps.len()) => look.steps[step],
        _ if actor.is_invincible(now) => look.invincible,
        _ => look.usual,
    };
    let (first, co_op) = (pictures[actor.facing as usize], moment.game.co_op.as_ref());
    co_op.filter(|_| actor.id == EntityId::SECOND_PLAYER).map_or(first, |co_op| art.id(&co_op.picture(art.name(first))))
}
