//! Opens the window, and sets it up for what the user asked for.

use std::path::PathBuf;
use std::sync::Arc;

use super::dialogs::Dialog;
use super::sound::Sound;
use super::user::User;
use super::workbench::Workbench;
use super::{App, Command, Docks, FileJobs, Mode, Notices, OpenGame, PanelStates, WindowState, fonts, keyboard, theme};
use crate::geom::VIEW;
use crate::platform::display;
use crate::platform::fonts::SystemFonts;
use crate::platform::speakers::Device;
use crate::profile::{Course, Opening};
use crate::scene::Art;
use crate::session::{Playlist, Session, fresh_seed};
use crate::sim::Seed;
use crate::store::{Folders, GameFiles, Origin, Package, Recovery};

const WINDOW_SIZE: [f32; 2] = [1500.0, 940.0];
const SMALLEST_WINDOW: [f32; 2] = [480.0, 360.0];

pub struct Launch {
    pub package: Package,
    pub art: Art,
    /// The folder of other pictures that `art` was loaded with.
    pub res: Option<PathBuf>,
    /// `None` for a random one at each start of a level.
    pub seed: Option<Seed>,
    pub opening: Opening,
    pub folders: Folders,
    /// Where `levels` is looked for.
    pub working_folder: PathBuf,
    /// The system's, such as `zh-CN`.
    pub locale: Option<String>,
    pub speakers: Box<dyn Device>,
}

pub fn run(launch: Launch) -> Result<(), String> {
    let mut options = window_options(&launch);
    display::prepare(&mut options)?;
    eframe::run_native("shadow-dimension", options, Box::new(|creation| Ok(create(&creation.egui_ctx, launch))))
        .map_err(|error| display::explain(&error))
}

pub fn create(ctx: &egui::Context, launch: Launch) -> Box<dyn eframe::App> {
    ctx.add_font_provider(Arc::new(SystemFonts::default()));
    Box::new(App::new(ctx, launch))
}

pub fn window_options(launch: &Launch) -> eframe::NativeOptions {
    let window = WindowState::new(&launch.opening);
    let mut viewport = egui::ViewportBuilder::default()
        .with_title(&launch.package.game.title)
        .with_app_id("shadow-dimension")
        .with_inner_size(if window.game_only { [VIEW.x as f32, VIEW.y as f32] } else { WINDOW_SIZE })
        .with_min_inner_size(SMALLEST_WINDOW)
        .with_fullscreen(window.full_screen);
    let icon =
        Package::default_game().picture("icon").ok().and_then(|(_, png)| eframe::icon_data::from_png_bytes(&png).ok());
    if let Some(icon) = icon {
        viewport = viewport.with_icon(icon);
    }
    eframe::NativeOptions { viewport, system_font_fallback: false, ..Default::default() }
}

impl App {
    pub(super) fn new(ctx: &egui::Context, launch: Launch) -> Self {
        let Launch { package, art, res, seed, opening, folders, working_folder, locale, speakers } = launch;
        theme::install(ctx);
        fonts::install(ctx, &art);
        keyboard::install(ctx);

        let (settings, set_aside) = folders.load_settings();
        let mut user = User::new(&folders, settings.profile.as_ref(), locale);
        user.tell_of(set_aside);
        user.migrate_save_point(&package, &working_folder);
        theme::follow(ctx, user.preferences());
        let course = match &opening {
            Opening::Play { level: Some(path), .. } => Course::Single(crate::store::absolute(path)),
            _ => Course::Campaign,
        };
        let files = GameFiles { package: package.clone(), working_folder: working_folder.clone(), seed };
        let playlist = Playlist::new(Box::new(files), course);
        let mut app = Self {
            ctx: ctx.clone(),
            play: Session::of_levels(playlist, 0)
                .with_standing(&user.profile().standing(&package.id()))
                .at_save_point(),
            continues: Default::default(),
            menu: None,
            sound: Sound::new(speakers),
            #[cfg(feature = "gamepad")]
            gamepads: crate::platform::gamepads::Gamepads::new(ctx),
            waiting_play: None,
            played_revision: None,
            workbench: Workbench::new(&package, seed.unwrap_or_else(fresh_seed), Recovery::new(&folders)),
            docks: Docks::new(&settings),
            panel_states: PanelStates::default(),
            stored_settings: settings.clone(),
            settings_retry: Default::default(),
            mode: Mode::Play,
            window: WindowState::new(&opening),
            dialog: None,
            files: FileJobs::default(),
            commands: Vec::new(),
            seed,
            res: res.clone().map(|folder| (package.source().into(), folder)),
            game: OpenGame::new(ctx, package, art, res),
            folders,
            working_folder,
            settings,
            user,
            notices: Notices::default(),
        };
        match opening {
            Opening::Campaign | Opening::Play { .. } => {}
            Opening::Edit(None) => app.commands.push(Command::EditMode),
            Opening::Edit(Some(path)) => app.commands.push(Command::Open(Origin::File(path))),
            Opening::Watch(path) => app.commands.push(Command::Watch(path)),
        }
        app.settle_into_game();
        app.apply_commands(ctx);
        app.offer_recovery();
        app
    }

    pub(super) fn offer_recovery(&mut self) {
        if !self.window.game_only {
            let (orphans, complaints) = Recovery::orphans(&self.folders, &self.game.package.game);
            complaints.into_iter().for_each(|complaint| self.notices.error(complaint));
            self.dialog = (!orphans.is_empty()).then_some(Dialog::Recover(orphans));
        }
    }
}
