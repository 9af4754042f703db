//! Pulls a box that is being moved onto the grid, or against its neighbours.

use crate::geom::{Length, Pixel, Point, Rect, Size};

/// How far away, across the edge that snaps, a neighbour still counts.
pub(super) const NEIGHBOURHOOD: Length = Length::pixels(80);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Snap {
    pub grid: Option<Size>,
    /// How near an edge must come to a neighbour's.
    pub edges_within: Option<Length>,
}

impl Snap {
    /// The whole position for `wanted`. On each axis a neighbour's edge beats the grid.
    pub fn position(self, wanted: Rect, neighbours: &[Rect]) -> Pixel {
        let along = |axis: fn(Point) -> Length, cell: Option<i32>| {
            let start = axis(wanted.min);
            let end = axis(wanted.max);
            let edges = neighbours.iter().flat_map(|neighbour| [axis(neighbour.min), axis(neighbour.max)]);
            let pulls = edges.flat_map(|edge| [edge - start, edge - end]);
            let pull = pulls
                .filter(|pull| self.edges_within.is_some_and(|within| pull.abs() <= within))
                .min_by_key(|pull| pull.abs());
            match (pull, cell.map(f64::from)) {
                (Some(pull), _) => (start + pull).to_pixels(),
                (None, Some(cell)) => (start.to_pixels() / cell).round() * cell,
                (None, None) => start.to_pixels(),
            }
        };
        Pixel::nearest(
            along(|point| point.x, self.grid.map(|cell| cell.width)),
            along(|point| point.y, self.grid.map(|cell| cell.height)),
        )
    }
}
