//! Shows the entities of a world, of which a view can hold a hundred thousand.

use bit_set::BitSet;
use rustc_hash::FxHashMap;

use super::figure::Figure;
use super::look::{Choice, Look};
use super::sink::{Sink, Walk};
use super::{Moment, PictureId};
use crate::content::{KindId, PinKey};
use crate::geom::{Direction, Length, Point, Rect, Tick};
use crate::sim::{Actor, EntityId, Obstacle, Who, beads};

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

    /// An endless game's things have no rows in the level, so they are known by their kinds and places.
    fn choices_in_chunks(&self, view: Rect) -> FxHashMap<(KindId, Point), Choice> {
        let mut choices = FxHashMap::default();
        for (piece, left) in self.world.chunks_beyond(view.min.x - self.game.largest_side(), self.game) {
            for row in &piece.rows {
                let choice = Choice::of(&row.pins());
                if choice.is_made()
                    && let Some(kind) = self.game.kind_named(&row.kind)
                {
                    choices.insert((kind, row.at.point() + Point::new(left, Length::ZERO)), choice);
                }
            }
        }
        choices
    }

    /// The part of the world that could show in `view`, once the marked entities are moved.
    pub(super) fn source_of(&self, view: Rect) -> Rect {
        self.marks.map_or(view, |marks| view.union(view.moved(Point::default() - marks.offset)))
    }
}

/// A figure that is turned or faded, and so is shown after the plain ones.
type Posed = (Figure, Look);

impl<S: Sink> Walk<'_, S> {
    /// `actors` are from the back to the front.
    pub(super) fn add_entities(&mut self, actors: &[&Actor]) {
        let Self { moment, art, tiling, .. } = *self;
        let players = actors.iter().rev().take_while(|actor| moment.game[actor.kind].is_player()).count();
        let (crowd, few) = actors.split_at(if actors.len() > MOST_LIVELY { actors.len() - players } else { 0 });
        let mut posed = self.add_obstacles();
        posed.extend(self.add_crowd(crowd));
        // An endless game lays its terrain as things.
        let mut few = few.to_vec();
        few.retain(|actor| {
            let add_tile = |picture, part| self.sink.add_plain(actor.who().into(), picture, part);
            moment.draws(&moment.game[actor.kind]) && !tiling.draw(actor.kind, actor.body(moment.game), add_tile)
        });

        for (figure, look) in posed {
            self.add_figure(&figure, look);
        }
        let choices = moment.choices_in_chunks(self.view);
        for actor in few {
            let figure = moment.figure_of_actor(actor);
            let choice = choices.get(&(actor.kind, actor.at)).copied().unwrap_or_default();
            let look = Look::of(&figure, moment, art).as_chosen(choice, &moment.game[actor.kind], art);
            self.add_figure(&figure, Look { flash: moment.flash_of(actor.id), ..look });
        }
        if moment.world.tick() > Tick::START {
            self.add_fires(actors);
        }
    }

    fn add_obstacles(&mut self) -> Vec<Posed> {
        let moment = self.moment;
        let game = moment.game;
        let mut posed = Vec::new();
        let is_wanted: Vec<bool> = game.kinds().map(|(_, kind)| moment.draws(kind) && kind.order.is_none()).collect();
        let may_choose: Vec<bool> = game.kinds().map(|(_, kind)| kind.pin_keys().contains(PinKey::Flip)).collect();
        let near = moment.source_of(self.view.expanded(game.overhang()));
        moment.world.for_stacked_obstacles(near, game, |obstacle, rect| {
            if !is_wanted[obstacle.kind.index()] {
                return;
            }
            let row = may_choose[obstacle.kind.index()].then(|| moment.level.entities.get(obstacle.id.0 as usize));
            let choice = row.flatten().map(|row| Choice::of(&row.pins)).unwrap_or_default();
            if let Some(turned) = self.add_obstacle(obstacle, rect, choice) {
                posed.push(turned);
            }
        });
        posed
    }

    /// One that is not plain is given back, and not drawn.
    #[inline(always)]
    pub(super) fn add_obstacle(&mut self, obstacle: &Obstacle, rect: Rect, choice: Choice) -> Option<Posed> {
        let Self { moment, art, tiling, .. } = *self;
        let shift = moment.mark_of(obstacle.id).unwrap_or_default();
        let add_tile =
            |picture, part: Rect| self.add_plain(obstacle.who(), picture, part.moved(Point::default() - shift));
        if tiling.draw(obstacle.kind, rect.moved(shift), add_tile) {
            return None;
        }
        let kind = &moment.game[obstacle.kind];
        let own_look = || Look::of(&moment.figure_of_obstacle(obstacle), moment, art);
        if kind.spin.is_some() || moment.trembling_of(obstacle.id, kind).is_some() {
            return Some((moment.figure_of_obstacle(obstacle), own_look()));
        }
        let mut look = if moment.is_lit(obstacle) {
            own_look()
        } else {
            Look::plain(*self.pictures[obstacle.kind.index()].get_or_insert_with(|| own_look().picture))
        };
        if choice.is_made() {
            look = look.as_chosen(choice, kind, art);
        }
        if !look.is_plain() {
            return Some((moment.figure_of_obstacle(obstacle), look));
        }
        self.add_plain(obstacle.who(), look.picture, kind.drawn_area(rect));
        None
    }

    /// All of a kind that face one way look like the first of them.
    fn add_crowd(&mut self, crowd: &[&Actor]) -> Vec<Posed> {
        let Self { moment, art, .. } = *self;
        let game = moment.game;
        let now = moment.world.tick();
        let mut posed = Vec::new();
        let mut looks = vec![[[None; 2]; Direction::ALL.len()]; game.kinds().count()];
        for actor in crowd {
            let known = &mut looks[actor.kind.index()][actor.facing as usize][usize::from(actor.is_invincible(now))];
            let look = known.get_or_insert_with(|| Look::of(&moment.figure_of_actor(actor), moment, art));
            if look.is_plain() {
                self.add_plain(actor.who(), look.picture, game[actor.kind].drawn_area(actor.body(game)));
            } else {
                posed.push((moment.figure_of_actor(actor), *look));
            }
        }
        posed
    }

    // As a call, it takes a tenth of a frame that has 100,000 entities.
    #[inline(always)]
    fn add_plain(&mut self, who: Who, picture: PictureId, area: Rect) {
        let mark = self.moment.mark_of(who.id);
        let is_block = mark.is_some() && self.moment.shows_blocks();
        let picture = if is_block { PictureId::MARK } else { picture };
        self.sink.add_plain(who.into(), picture, area.moved(mark.unwrap_or_default()));
    }

    pub(super) fn add_figure(&mut self, figure: &Figure, mut look: Look) {
        if self.moment.shows_blocks() && self.moment.mark_of(figure.who.id).is_some() {
            look.picture = PictureId::MARK;
        }
        let kind = &self.moment.game[figure.who.kind];
        let Some(spin) = kind.spin else {
            return self.sink.add_posed(figure.who.into(), look, look.area(kind, figure.rect));
        };
        for bead in beads(spin, figure.rect, self.moment.world.tick()) {
            self.sink.add_posed(figure.who.into(), look, bead);
        }
    }

    fn add_fires(&mut self, actors: &[&Actor]) {
        let Self { moment, art, .. } = *self;
        let pictures: Vec<_> =
            moment.game.kinds().map(|(_, kind)| kind.fire.as_ref().map(|fire| art.id(&fire.picture))).collect();
        for actor in actors {
            let Some(picture) = pictures[actor.kind.index()] else { continue };
            let Some((corner, rect)) = moment.world.fire_of(actor, moment.game) else { continue };
            let lag = if actors.len() > MOST_LIVELY { Point::default() } else { moment.lag(actor) };
            self.sink.add_fire(picture, moment.flickering(rect.moved(lag).into(), actor.id), corner.quarter_turns());
        }
    }
}
