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
