//! A level as it stood at one moment, and what is where in it.

use bit_set::BitSet;

use super::safety;
use crate::content::sheet::{Reading, Sheet};
use crate::content::{Game, KindId, Layer, Layers, Level, Placement, Problem, advice};
use crate::geom::{Point, Rect};
use crate::sim::{Actor, EntityId, Seed, World};

/// With more entities than this, a snapshot takes too long to be made for each step of a drag.
pub(super) const MOST_FOLLOWED_LIVE: usize = 4000;

/// The level as it stands, with all that follows from it. Background work shares it.
#[derive(Debug)]
pub struct Snapshot {
    pub level: Level,
    /// Its first tick, with the editor's seed.
    pub world: World,
    pub seed: Seed,
    /// The reader's, in line order, then an unsafe start and other advice.
    pub problems: Vec<Problem>,
    has_errors: bool,
}

impl Snapshot {
    pub(super) fn of(sheet: &Sheet, game: &Game, seed: Seed) -> Self {
        let Reading { level, mut problems } = sheet.read(game);
        problems.extend(safety::unsafe_start(&level, game));
        problems.extend(advice(&level, game));
        let world = World::new(&level, game, seed);
        // The canvas may want them all in order, and this need not be its thread.
        world.for_stacked_obstacles(level.area(game), game, |_, _| {});
        world.index_enemies(game);
        Self { has_errors: problems.iter().any(Problem::is_error), world, level, seed, problems }
    }

    pub fn has_errors(&self) -> bool {
        self.has_errors
    }

    pub(super) fn is_large(&self) -> bool {
        self.level.entities.len() + self.level.props.all().len() > MOST_FOLLOWED_LIVE
    }

    /// The entity or the prop that a row of the sheet places.
    pub fn placement(&self, row: usize) -> Option<&Placement> {
        let line = row as u32 + 1;
        let entity = self.level.index_on_line(line).map(|index| &self.level.entities[index]);
        entity.or_else(|| self.level.props.on_line(line))
    }

    /// The ids of the entities on `rows`.
    pub fn entities_on(&self, rows: &BitSet) -> BitSet {
        // This runs on every frame of a drag, and a bit at a time would take as long as the drawing.
        let byte = |eight: &[Placement]| {
            let bits = eight.iter().map(|entity| u8::from(rows.contains(entity.line as usize - 1)));
            bits.fold(0, |byte, bit| byte << 1 | bit) << (8 - eight.len())
        };
        BitSet::from_bytes(&self.level.entities.chunks(8).map(byte).collect::<Vec<u8>>())
    }

    pub fn actor(&self, row: usize) -> Option<&Actor> {
        self.world.actor(EntityId::on_line(row as u32 + 1, &self.level)?)
    }

    /// What overlaps `area` in some layers, from the back to the front.
    pub fn placed_in(&self, area: Rect, layers: Layers, game: &Game) -> Vec<Placed> {
        let mut props = self.level.props.within(area, game);
        props.sort_by_key(|prop| game[prop.kind].tiles.is_none());
        let props_of = |layer: Layer| {
            let own = props.iter().filter(move |prop| game[prop.kind].layer() == layer);
            own.map(|&prop| Placed::new(prop, prop.rect(game)))
        };
        let entities = self.world.stacked_in(area, game).into_iter();
        let entities =
            entities.filter_map(|(who, rect)| Some(Placed::new(self.level.entities.get(who.id.0 as usize)?, rect)));
        let all = props_of(Layer::Behind).chain(entities).chain(props_of(Layer::InFront));
        all.filter(|placed| layers.contains(game[placed.kind].layer())).collect()
    }

    /// From the front to the back.
    pub fn placed_at(&self, at: Point, layers: Layers, game: &Game) -> Vec<Placed> {
        let mut stack = self.placed_in(Rect::speck(at), layers, game);
        stack.reverse();
        stack
    }
}

/// A row, as it is seen on the canvas.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placed {
    pub row: usize,
    pub kind: KindId,
    pub rect: Rect,
}

impl Placed {
    fn new(placement: &Placement, rect: Rect) -> Self {
        Self { row: placement.line as usize - 1, kind: placement.kind, rect }
    }
}
