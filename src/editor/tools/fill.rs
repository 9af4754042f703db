//! Paints or erases the cells that are joined to the one under the pointer and like it, as far as the level's bounds.

use std::ops::Range;

use super::Painter;
use super::eraser::piece_at;
use super::shape::Shape;
use crate::content::sheet::MOST_ROWS;
use crate::content::{KindId, Layer};
use crate::editor::cells::Cell;
use crate::editor::easel::Easel;
use crate::editor::{Pointer, Refusal, Stroke};
use crate::geom::Rect;

/// In a level of more cells than this, a fill looks at only so many round the pointer.
const MOST_SURVEYED: i32 = 4_000_000;
const MOST_ROWS_SURVEYED: i32 = 2000;

/// It is decided at the press.
#[derive(Debug)]
pub struct Fill(Result<Stroke, Refusal>);

impl Fill {
    pub fn new(kind: KindId, easel: Easel, pointer: Pointer) -> Self {
        let shape = Shape::new(kind, easel, pointer);
        let spans = Survey::new(shape, easel).and_then(|survey| survey.marked(shape, easel).flood(shape.first));
        Self(spans.map(|spans| shape.stroke(spans, easel)))
    }
}

impl Painter for Fill {
    fn stroke(&mut self, _: Easel, _: Pointer) -> Result<Stroke, Refusal> {
        self.0.clone()
    }
}

/// The cells that a fill may spread over.
struct Survey {
    columns: Range<i32>,
    rows: Range<i32>,
    /// The first and the last of the whole level.
    bounds: [Cell; 2],
    /// Row by row.
    is_open: Vec<bool>,
}

impl Survey {
    fn new(shape: Shape, Easel { snapshot, game, .. }: Easel) -> Result<Self, Refusal> {
        let level = &snapshot.level;
        let ground = level.bounds().covered_by(game.player().size).shared_with(level.seen_area(game));
        let bounds @ [first, last] = shape.lattice.cells_over(ground.ok_or(Refusal::OutOfBounds)?);
        let rows = around(shape.first.row, first.row..last.row + 1, MOST_ROWS_SURVEYED);
        let most_columns = MOST_SURVEYED / (rows.len() as i32).max(1);
        let columns = around(shape.first.column, first.column..last.column + 1, most_columns);
        if !columns.contains(&shape.first.column) || !rows.contains(&shape.first.row) {
            return Err(Refusal::OutOfBounds);
        }
        Ok(Self { is_open: Vec::new(), columns, rows, bounds })
    }

    /// From a tile, it spreads over that kind. From an empty cell, it is stopped by terrain and by its own layer's tiles.
    fn marked(mut self, shape: Shape, easel: Easel) -> Self {
        let Easel { snapshot, game, .. } = easel;
        let layers = shape.erases.unwrap_or(game[shape.kind].layer()) | Layer::Terrain;
        let start = piece_at(shape.lattice.area_of(shape.first).centre(), layers, easel);
        let spreads_over = start.map(|piece| piece.kind).filter(|&kind| game[kind].is_tile() || shape.erases.is_some());
        let matters = |id: KindId| match spreads_over {
            Some(tile) => game.tile_of(id) == tile || (game[id].tiles.is_some() && game[id].tiles == game[tile].tiles),
            None => layers.contains(game[id].layer()) && (game[id].is_tile() || id == shape.kind),
        };
        let matters: Vec<bool> = game.kinds().map(|(id, _)| matters(id)).collect();

        self.is_open = vec![spreads_over.is_none(); self.columns.len() * self.rows.len()];
        let all = snapshot.level.entities.iter().chain(snapshot.level.props.all());
        for placement in all.filter(|placement| matters[placement.kind.index()]) {
            self.mark(shape, placement.rect(game), spreads_over.is_some());
        }
        self
    }

    fn mark(&mut self, shape: Shape, area: Rect, is_open: bool) {
        let [first, last] = shape.lattice.cells_over(area);
        for row in first.row.max(self.rows.start)..(last.row + 1).min(self.rows.end) {
            for column in first.column.max(self.columns.start)..(last.column + 1).min(self.columns.end) {
                let index = self.index_of(Cell { column, row });
                self.is_open[index] = is_open;
            }
        }
    }

    fn index_of(&self, cell: Cell) -> usize {
        (cell.row - self.rows.start) as usize * self.columns.len() + (cell.column - self.columns.start) as usize
    }

    /// The first and the last cell of each span of a row, in reading order.
    fn flood(mut self, start: Cell) -> Result<Vec<[Cell; 2]>, Refusal> {
        let mut spans = Vec::new();
        let mut count = 0;
        let mut seeds = vec![start];
        while let Some(seed) = seeds.pop() {
            let Some(span @ [first, last]) = self.take_span(seed) else { continue };
            count += (last.column - first.column + 1) as usize;
            if count > MOST_ROWS || self.runs_out_of_survey(span) {
                return Err(Refusal::TooMany);
            }
            spans.push(span);
            for row in [seed.row - 1, seed.row + 1].into_iter().filter(|row| self.rows.contains(row)) {
                let cells = &self.is_open[self.index_of(Cell { row, ..first })..=self.index_of(Cell { row, ..last })];
                let starts = (0..cells.len()).filter(|&index| cells[index] && (index == 0 || !cells[index - 1]));
                seeds.extend(starts.map(|index| Cell { column: first.column + index as i32, row }));
            }
        }
        spans.sort_unstable_by_key(|[first, _]| (first.row, first.column));
        Ok(spans)
    }

    /// Closes the open cells to the left and right of `seed`.
    fn take_span(&mut self, seed: Cell) -> Option<[Cell; 2]> {
        let row_start = self.index_of(Cell { column: self.columns.start, ..seed });
        let row = &mut self.is_open[row_start..row_start + self.columns.len()];
        let at = (seed.column - self.columns.start) as usize;
        if !row[at] {
            return None;
        }
        let left = row[..at].iter().rposition(|&is_open| !is_open).map_or(0, |closed| closed + 1);
        let right = row[at..].iter().position(|&is_open| !is_open).map_or(row.len(), |closed| at + closed);
        row[left..right].fill(false);
        Some([left, right - 1].map(|index| Cell { column: self.columns.start + index as i32, ..seed }))
    }

    /// Whether it is at an edge of the survey that is no edge of the level.
    fn runs_out_of_survey(&self, [first, last]: [Cell; 2]) -> bool {
        let [least, most] = self.bounds;
        (first.column == self.columns.start && first.column > least.column)
            || (last.column == self.columns.end - 1 && last.column < most.column)
            || (first.row == self.rows.start && first.row > least.row)
            || (first.row == self.rows.end - 1 && first.row < most.row)
    }
}

/// At most `most` of `all`, as near round `middle` as they can be.
fn around(middle: i32, all: Range<i32>, most: i32) -> Range<i32> {
    let start = (middle - most / 2).min(all.end - most).max(all.start);
    start..(start + most).min(all.end)
}
