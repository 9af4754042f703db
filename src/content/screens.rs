//! The illustrations of a game's title and ending.

use serde::{Deserialize, Serialize};

use crate::geom::{Pixel, Size};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Screens {
    pub title: Illustration,
    pub ending: Illustration,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Illustration {
    /// From the back to the front. With none, the level's own scenery is shown.
    pub layers: Vec<StageLayer>,
}

/// Its lengths are pixels of the game's view.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StageLayer {
    pub picture: String,
    #[serde(default)]
    pub at: Pixel,
    /// The view's, if it has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<Size>,
    /// How far it moves left in a second. It then repeats across.
    #[serde(default)]
    pub drift: i16,
    /// How far it rises and sinks.
    #[serde(default)]
    pub bob: u16,
    /// It fades and brightens.
    #[serde(default)]
    pub pulse: bool,
}

impl Screens {
    pub(super) const MOST_LAYERS: usize = 32;

    pub(super) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    pub(super) fn picture_names(&self) -> impl Iterator<Item = &str> {
        self.title.layers.iter().chain(&self.ending.layers).map(|layer| layer.picture.as_str())
    }
}
