//! Where the panels are. This is our own form and not the dock library's, so it outlives that library's versions.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layout {
    pub docked: Pane,
    pub floating: Vec<Floating>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pane {
    /// Panels by name.
    Tabs { panels: Vec<String>, active: usize },
    /// `share` is the part that the left one gets.
    Beside { share: f32, panes: Box<[Pane; 2]> },
    /// `share` is the part that the upper one gets.
    Stacked { share: f32, panes: Box<[Pane; 2]> },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Floating {
    pub position: [f32; 2],
    pub size: [f32; 2],
    pub pane: Pane,
}

impl Layout {
    /// A file can hold any number, and every panel must stay within reach.
    pub(super) fn keep_within_limits(&mut self) {
        self.docked.keep_within_limits();
        for Floating { position, size: [width, height], pane } in &mut self.floating {
            *position = position.map(|along| along.clamp(0.0, 8000.0));
            *width = width.clamp(120.0, 4000.0);
            *height = height.clamp(80.0, 4000.0);
            pane.keep_within_limits();
        }
    }
}

impl Pane {
    fn keep_within_limits(&mut self) {
        if let Self::Beside { share, panes } | Self::Stacked { share, panes } = self {
            *share = share.clamp(0.02, 0.98);
            for pane in panes.iter_mut() {
                pane.keep_within_limits();
            }
        }
    }
}
