//! A stretch of a run, taken to be exported.

use std::path::Path;

use crate::content::Words;
use crate::geom::Tick;
use crate::progress::Progress;
use crate::scene::{Art, export_gif};
use crate::session::Session;
use crate::sim::World;
use crate::store;
use crate::timeline::{Start, Take};

pub struct Clip {
    start: Start,
    take: Take,
    first: World,
    last: Tick,
}

impl Clip {
    /// The marked range, or else the whole run.
    pub fn of(play: &Session) -> Self {
        let timeline = play.timeline();
        let [first, last] = play.range_or_all();
        Self { start: timeline.start().clone(), take: timeline.take().clone(), first: timeline.world_at(first), last }
    }

    pub fn write_gif(self, path: &Path, art: &Art, words: &Words, progress: &Progress) -> Result<(), String> {
        let Self { start, take, first, last } = self;
        let advance = |world: &mut World, events: &mut _| take.advance(world, &start.game, events);
        let gif = export_gif((&start.game, &start.level, art, words), first, last, advance, progress);
        store::write(path, &gif.map_err(|error| error.to_string())?).map_err(|error| error.to_string())
    }
}
