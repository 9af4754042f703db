//! A level's decoration. The world is built without it, so adding a prop changes no run.

use std::sync::OnceLock;

use super::{Game, Placement};
use crate::geom::{Grid, Rect};

#[derive(Clone, Debug, Default)]
pub struct Props {
    /// In file order, which is also from the back to the front within a layer.
    all: Vec<Placement>,
    /// Made when they are first looked for.
    grid: OnceLock<Grid>,
}

impl Props {
    pub(super) fn new(all: Vec<Placement>) -> Self {
        Self { all, grid: OnceLock::new() }
    }

    pub fn all(&self) -> &[Placement] {
        &self.all
    }

    pub fn on_line(&self, line: u32) -> Option<&Placement> {
        self.all.binary_search_by_key(&line, |prop| prop.line).ok().map(|index| &self.all[index])
    }

    /// In file order.
    pub fn within(&self, area: Rect, game: &Game) -> Vec<&Placement> {
        let grid = self.grid.get_or_init(|| Grid::new(self.all.iter().map(|prop| prop.rect(game))));
        let mut indices = Vec::new();
        grid.for_each(area, |index, _| indices.push(index));
        indices.sort_unstable();
        indices.into_iter().map(|index| &self.all[index]).collect()
    }
}

impl PartialEq for Props {
    fn eq(&self, other: &Self) -> bool {
        self.all == other.all
    }
}

impl Eq for Props {}
