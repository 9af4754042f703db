//! The window's two tasks, and the names of the panels that serve them.

use strum::{EnumIter, EnumString, IntoEnumIterator, IntoStaticStr};

/// The task that the window is set out for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Play,
    Edit,
}

/// In the order of the Panels menu. Stored layouts name a panel by its title, so a change needs a migration.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumIter, EnumString, IntoStaticStr)]
pub enum Panel {
    Game,
    Canvas,
    #[strum(serialize = "3D view")]
    Diorama,
    Entities,
    Health,
    States,
    Inspector,
    Plots,
    Timescale,
    #[strum(serialize = "Frame stepper")]
    Stepper,
    Timeline,
    Breakpoints,
    Log,
    Events,
    Compare,
    Palette,
    Levels,
    Properties,
    History,
    Problems,
    Verdict,
    Difficulty,
    Kinds,
    #[strum(serialize = "Game setup")]
    Setup,
    Performance,
}

impl Panel {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::iter()
    }

    pub fn title(self) -> &'static str {
        self.into()
    }

    pub fn suits(self, mode: Mode) -> bool {
        use Panel::*;
        match self {
            Game | Health | States | Inspector | Plots | Timescale | Stepper | Timeline | Breakpoints | Log
            | Events | Compare => mode == Mode::Play,
            Canvas | Palette | Levels | Properties | History | Problems | Verdict | Difficulty => mode == Mode::Edit,
            Diorama | Entities | Kinds | Setup | Performance => true,
        }
    }
}
