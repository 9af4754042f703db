//! What the window is opened with, on a desktop or in a browser.

use std::path::PathBuf;

use crate::net::Listening;
use crate::platform::speakers::Device;
use crate::profile::Opening;
use crate::scene::{Art, Dimensions};
use crate::sim::Seed;
use crate::store::{Folders, Package};

pub struct Launch {
    pub package: Package,
    pub art: Art,
    /// The folder of other pictures that `art` was loaded with.
    pub res: Option<PathBuf>,
    /// `None` for a random one at each start of a level.
    pub seed: Option<Seed>,
    pub opening: Opening,
    /// From `--view`. It takes the place of the profile's choice.
    pub view: Option<Dimensions>,
    /// Where to wait for a guest, whenever the user hosts a game.
    pub listening: Listening,
    pub folders: Folders,
    /// Where `levels` is looked for.
    pub working_folder: PathBuf,
    /// The system's, such as `zh-CN`.
    pub locale: Option<String>,
    pub speakers: Box<dyn Device>,
}
