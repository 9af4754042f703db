//! Opens the window, and sets it up for what the user asked for.

use std::path::PathBuf;
use std::sync::Arc;

use super::dialogs::Dialog;
use super::display;
use super::sound::{Device, Sound};
use super::user::User;
use super::workbench::Workbench;
use super::{App, Command, Docks, FileJobs, Mode, Notices, OpenGame, PanelStates, WindowState, fonts, keyboard, theme};
use crate::geom::VIEW;
use crate::profile::{Course, Opening};
use crate::scene::Art;
use crate::session::{Playlist, Session};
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
    if !launch.locale.as_ref().is_some_and(|locale| ["zh", "ja", "ko"].iter().any(|tag| locale.starts_with(tag))) {
        fonts::prefer_chinese_shapes();
    }
    let mut options = window_options(&launch);
    display::prepare(&mut options)?;
    eframe::run_native("shadow-dimension", options, Box::new(|creation| Ok(create(&creation.egui_ctx, launch))))
        .map_err(|error| display::explain(&error))
}

pub fn create(ctx: &egui::Context, launch: Launch) -> Box<dyn eframe::App> {
    // Once it has freed a block this large, glibc keeps the memory of a large mesh from frame to frame. Otherwise it
    // hands that back each time, and the page faults cost five times what the mesh does.
    drop(std::hint::black_box(Vec::<u8>::with_capacity(31 << 20)));
    ctx.add_font_provider(Arc::new(fonts::SystemFonts::default()));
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
            Opening::Play { level: Some(path), .. } => {
                Course::Single(std::path::absolute(path).unwrap_or_else(|_| path.clone()))
            }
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
            gamepads: super::gamepad::Gamepads::new(ctx),
            waiting_play: None,
            played_revision: None,
            workbench: Workbench::new(&package, seed.unwrap_or_else(Seed::random), Recovery::new(&folders)),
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
