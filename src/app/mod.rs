//! The window, by what the user is doing.
//!
//! `play`, `edit`, `make` and `menu` build on `common`, and `shell` puts a frame round them. Only `wiring` knows [`App`].

#[cfg(browser)]
mod browser;
mod common;
#[cfg(not(browser))]
pub mod desktop;
mod edit;
pub mod launch;
mod make;
mod menu;
mod play;
mod shell;
#[cfg(test)]
mod tests;
mod wiring;

use std::path::PathBuf;

use common::notices::Notices;
use common::open_game::{OpenGame, Revision};
use common::sound::Sound;
use common::user::User;
use common::{Command, Mode};
use edit::workbench::Workbench;
use menu::Menu;
use play::lobby::Lobby;
use play::saved_games::Continues;
use play::touch::Touches;
use shell::dialogs::Dialog;
use shell::dock::Docks;
use shell::files::FileJobs;
use shell::panels::PanelStates;
use shell::settings_file::SettingsFile;
use shell::window::WindowState;

use crate::profile::Settings;
use crate::session::Session;
use crate::sim::Seed;
use crate::store::Folders;

/// Holds the parts, each of which keeps its own state and knows nothing of this. `wiring` passes work between them.
struct App {
    /// For waking the window from work in the background.
    ctx: egui::Context,
    folders: Folders,
    working_folder: PathBuf,
    /// From `--seed`.
    seed: Option<Seed>,
    /// The game that `--res` was given for, and that folder.
    res: Option<(PathBuf, PathBuf)>,
    settings: Settings,
    settings_file: SettingsFile,

    game: OpenGame,
    user: User,
    continues: Continues,
    sound: Sound,
    #[cfg(feature = "gamepad")]
    gamepads: crate::platform::gamepads::Gamepads,

    touches: Touches,

    mode: Mode,
    play: Session,
    /// The game that waits while `play` is a play-test.
    waiting_play: Option<Session>,
    /// The revision of the open game that `play` has taken on. `None` for a session that has just been shown.
    played_revision: Option<Revision>,
    lobby: Lobby,
    workbench: Workbench,

    window: WindowState,
    docks: Docks,
    panel_states: PanelStates,
    menu: Option<Menu>,
    dialog: Option<Dialog>,
    notices: Notices,

    commands: Vec<Command>,
    files: FileJobs,
}
