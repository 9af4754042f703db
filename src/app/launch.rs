//! Opens the window, and sets it up for what the user asked for.

use std::path::PathBuf;
use std::sync::Arc;

use super::dialogs::Dialog;
use super::play::Play;
use super::workbench::Workbench;
use super::{App, Chrome, Command, Docks, Errands, Mode, Notices, PanelStates, Textures, keyboard, theme};
use crate::geom::VIEW;
use crate::profile::Opening;
use crate::scene::Art;
use crate::sim::Seed;
use crate::store::{Folders, Origin, Package, Recovery};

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
}

pub fn run(launch: Launch) -> Result<(), String> {
    let chrome = chrome_for(&launch.opening);
    let mut viewport = egui::ViewportBuilder::default()
        .with_title(&launch.package.game.title)
        .with_app_id("shadow-dimension")
        .with_inner_size(if chrome.game_only { [VIEW.x as f32, VIEW.y as f32] } else { WINDOW_SIZE })
        .with_min_inner_size(SMALLEST_WINDOW)
        .with_fullscreen(chrome.full_screen);
    let icon =
        Package::default_game().picture("icon").ok().and_then(|(_, png)| eframe::icon_data::from_png_bytes(&png).ok());
    if let Some(icon) = icon {
        viewport = viewport.with_icon(icon);
    }
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let create = |creation: &eframe::CreationContext| Ok(Box::new(App::new(&creation.egui_ctx, launch)) as _);
    eframe::run_native("shadow-dimension", options, Box::new(create)).map_err(|error| error.to_string())
}

fn chrome_for(opening: &Opening) -> Chrome {
    match *opening {
        Opening::Play { full_screen, .. } => Chrome { full_screen, game_only: true },
        _ => Chrome { full_screen: false, game_only: false },
    }
}

impl App {
    pub(super) fn new(ctx: &egui::Context, launch: Launch) -> Self {
        let Launch { package, art, res, seed, opening, folders, working_folder } = launch;
        theme::install(ctx, &art);
        keyboard::install(ctx);
        let art = Arc::new(art);
        let mut notices = Notices::default();
        let (settings, complaint) = folders.load_settings();
        complaint.into_iter().for_each(|complaint| notices.error(complaint));

        let levels = match &opening {
            Opening::Play { level: Some(path), .. } => vec![Origin::File(path.clone())],
            _ => package.campaign(&working_folder),
        };
        let achievements = settings.achievements.get(&package.game.name).copied().unwrap_or_default();
        let mut app = Self {
            textures: Textures::new(art.clone()),
            tuning: super::tuning::Tuning::new(ctx, &package),
            res,
            play: Play::of_levels(package.clone(), levels, seed).resuming(achievements),
            waiting_play: None,
            workbench: Workbench::new(package.game.clone(), seed.unwrap_or_else(Seed::random), Recovery::new(&folders)),
            docks: Docks::new(&settings),
            panel_states: PanelStates::default(),
            stored_settings: settings.clone(),
            mode: Mode::Play,
            chrome: chrome_for(&opening),
            dialog: None,
            errands: Errands::default(),
            commands: Vec::new(),
            title: String::new(),
            may_close: false,
            seed,
            package,
            art,
            folders,
            working_folder,
            settings,
            notices,
        };
        match opening {
            Opening::Campaign | Opening::Play { .. } => {}
            Opening::Edit(None) => app.commands.push(Command::EditMode),
            Opening::Edit(Some(path)) => app.commands.push(Command::Open(Origin::File(path))),
            Opening::Watch(path) => app.commands.push(Command::Watch(path)),
        }
        app.check_key_names();
        app.apply_commands(ctx);
        if !app.chrome.game_only {
            let (orphans, complaints) = Recovery::orphans(&app.folders, &app.package.game);
            complaints.into_iter().for_each(|complaint| app.notices.error(complaint));
            if !orphans.is_empty() {
                app.dialog = Some(Dialog::Recover(orphans));
            }
        }
        app
    }
}
