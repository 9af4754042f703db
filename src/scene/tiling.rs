//! Fits each tile in view to its neighbours. It is done for each frame, so a level stays plain rows.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::props::PlacedProp;
use super::tile_set::{Beyond, Tile, TileSet};
use super::{Art, Dimensions, Moment, PictureId};
use crate::content::{Game, KindId, Layer};
use crate::geom::{Length, Pixel, Point, Rect, Size};

/// With room for more tiles than this in the view, they are too small for their edges to be seen.
const MOST_IN_VIEW: i64 = 40_000;
/// Kinds with further sets than these in one view are drawn plain.
const MOST_SETS: usize = 32;

pub(super) struct Tiling<'a> {
    /// For each kind that has tiles: its set, and the index of its ground unless it is drawn plain.
    of_kind: Vec<Option<(&'a TileSet, Option<usize>)>>,
    grounds: Vec<Ground>,
}

/// What the tiles of one set cover, in quarters of a tile.
struct Ground {
    cell: Size,
    /// The column and row of the first quarter.
    first: [i64; 2],
    columns: i64,
    rows: i64,
    is_covered: Vec<bool>,
    /// Terrain that reaches the edge of this is taken to go on beyond it.
    seen: Rect,
    /// A back wall has no edge where it meets terrain.
    joins_terrain: bool,
}

impl<'a> Tiling<'a> {
    /// `props` are those in and just round `view`.
    pub fn of(moment: Moment, view: Rect, props: &[PlacedProp], art: &'a Art) -> Self {
        let game = moment.game;
        let mut tiling = Self { of_kind: Vec::new(), grounds: Vec::new() };
        let mut names: Vec<&str> = Vec::new();
        for (_, kind) in game.kinds() {
            let Some((name, set)) = kind.tiles.as_deref().and_then(|name| Some((name, art.tile_set(name)?))) else {
                tiling.of_kind.push(None);
                continue;
            };
            if !names.contains(&name)
                && names.len() < MOST_SETS
                && let Some(ground) = game.cell_of_set(name).and_then(|cell| Ground::new(cell, view, moment))
            {
                names.push(name);
                tiling.grounds.push(Ground { joins_terrain: kind.prop.is_some(), ..ground });
            }
            tiling.of_kind.push(Some((set, names.iter().position(|&known| known == name))));
        }
        if tiling.grounds.is_empty() {
            return tiling;
        }
        for (who, rect) in moment.world.fixtures_in(Self::surroundings(view, game), game) {
            tiling.cover(who.kind, rect.moved(moment.mark_of(who.id).unwrap_or_default()), game);
        }
        for &PlacedProp { kind, at, .. } in props {
            tiling.cover(kind, Rect::new(at, game[kind].size), game);
        }
        tiling
    }

    /// All that can be the neighbour of a tile in `view`.
    pub fn surroundings(view: Rect, game: &Game) -> Rect {
        view.expanded(game.largest_side() * 2)
    }

    fn cover(&mut self, kind: KindId, rect: Rect, game: &Game) {
        let own = self.of_kind[kind.index()].and_then(|(_, ground)| ground);
        let is_terrain = game[kind].layer() == Layer::Terrain;
        for (index, ground) in self.grounds.iter_mut().enumerate() {
            if own == Some(index) || (ground.joins_terrain && is_terrain) {
                ground.cover(rect);
            }
        }
    }

    /// Gives `draw` the pieces of an entity, and says whether its kind has tiles.
    pub fn draw(&self, kind: KindId, rect: Rect, mut draw: impl FnMut(PictureId, Rect)) -> bool {
        let Some((set, ground)) = self.of_kind[kind.index()] else { return false };
        let Some(ground) = ground.map(|index| &self.grounds[index]) else {
            draw(set.buried(), rect);
            return true;
        };
        for tile in ground.tiles_of(rect) {
            let at = tile.min.rounded();
            // The low bits of this hash repeat along a row.
            let chance = (FxBuildHasher.hash_one(FxBuildHasher.hash_one(at)) >> 40) as usize;
            match set.tile(ground.beyond(tile), chance) {
                Tile::Whole(picture) => draw(picture, tile),
                Tile::Quarters(pictures) => {
                    for (picture, corner) in pictures.into_iter().zip(corners_of(tile)) {
                        draw(picture, Rect::spanning(corner, tile.centre()));
                    }
                }
            }
        }
        true
    }
}

impl Ground {
    fn new(cell: Size, view: Rect, moment: Moment) -> Option<Self> {
        let quarter = quarter_of(cell);
        let area = view.widened(Pixel::new(2 * cell.width, 2 * cell.height).point());
        let columns = area.width().0 / quarter.x.0 + 2;
        let rows = area.height().0 / quarter.y.0 + 2;
        // In 3D a player's camera takes in more of the level than the flat one that the game was made for.
        let most = if moment.dimensions == Dimensions::Three { 3 * MOST_IN_VIEW } else { MOST_IN_VIEW };
        if columns.saturating_mul(rows) > 4 * most {
            return None;
        }
        let mut seen = moment.level.seen_area(moment.game);
        if moment.game.endless().is_some() {
            seen.min.x = area.min.x;
            seen.max.x = area.max.x;
        }
        let first = [area.min.x.0.div_euclid(quarter.x.0), area.min.y.0.div_euclid(quarter.y.0)];
        let is_covered = vec![false; (columns * rows) as usize];
        Some(Self { cell, first, columns, rows, is_covered, seen, joins_terrain: false })
    }

    /// The column and row of the quarter that a point is in.
    fn quarter_at(&self, at: Point) -> [i64; 2] {
        let quarter = quarter_of(self.cell);
        [at.x.0.div_euclid(quarter.x.0) - self.first[0], at.y.0.div_euclid(quarter.y.0) - self.first[1]]
    }

    /// The quarters whose middles it covers.
    fn cover(&mut self, rect: Rect) {
        let quarter = quarter_of(self.cell);
        let half = Point::new(quarter.x / 2, quarter.y / 2);
        let [left, top] = self.quarter_at(rect.min + half);
        let [right, bottom] = self.quarter_at(rect.max + half);
        for row in top.max(0)..bottom.min(self.rows) {
            for column in left.max(0)..right.min(self.columns) {
                self.is_covered[(row * self.columns + column) as usize] = true;
            }
        }
    }

    fn has(&self, at: Point) -> bool {
        let [column, row] = self.quarter_at(at);
        let is_known = (0..self.columns).contains(&column) && (0..self.rows).contains(&row);
        !is_known || self.is_covered[(row * self.columns + column) as usize]
    }

    fn beyond(&self, tile: Rect) -> [Beyond; 4] {
        let centre = tile.centre();
        let within_sight = self.seen.expanded(Length(-1));
        // What is out of sight counts as the nearest thing in sight, so nothing has an edge along the screen's.
        let is_seen = within_sight.overlaps(tile);
        let has = |at: Point| self.has(if is_seen { within_sight.nearest(at) } else { at });
        corners_of(tile).map(|corner| {
            let step = Point::new((corner.x - centre.x) / 2, (corner.y - centre.y) / 2);
            let inside = corner - step;
            let outside = corner + step;
            Beyond {
                sideways: has(Point::new(outside.x, inside.y)),
                upright: has(Point::new(inside.x, outside.y)),
                diagonally: has(outside),
            }
        })
    }

    /// Those in view. A box that is no whole number of tiles has them stretched.
    fn tiles_of(&self, rect: Rect) -> impl Iterator<Item = Rect> {
        let cell = self.cell.diagonal();
        let columns = ((rect.width() + cell.x / 2).0 / cell.x.0).max(1);
        let rows = ((rect.height() + cell.y / 2).0 / cell.y.0).max(1);
        let size = Point::new(rect.width() / columns, rect.height() / rows);
        let [left, top] = self.quarter_at(rect.min);
        let in_view = |start: i64, quarters: i64, tiles: i64| {
            if tiles < 16 { 0..tiles } else { (-start / 2 - 1).max(0)..((quarters - start) / 2 + 1).min(tiles) }
        };
        let across = in_view(left, self.columns, columns);
        in_view(top, self.rows, rows).flat_map(move |row| {
            across.clone().map(move |column| {
                let min = rect.min + Point::new(size.x * column, size.y * row);
                Rect { min, max: min + size }
            })
        })
    }
}

fn quarter_of(cell: Size) -> Point {
    Point::new(Length::pixels(cell.width) / 2, Length::pixels(cell.height) / 2)
}

/// In reading order.
fn corners_of(rect: Rect) -> [Point; 4] {
    [rect.min, Point::new(rect.max.x, rect.min.y), Point::new(rect.min.x, rect.max.y), rect.max]
}
