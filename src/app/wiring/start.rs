//! Puts the parts together, for what the user asked for.

use crate::app::App;
use crate::app::common::notices::Notices;
use crate::app::common::open_game::OpenGame;
use crate::app::common::sound::Sound;
use crate::app::common::user::User;
use crate::app::common::{Command, Mode, Panel, fonts, keys, theme};
use crate::app::edit::workbench::Workbench;
use crate::app::launch::Launch;
use crate::app::menu::Page;
use crate::app::play::lobby::Lobby;
use crate::app::shell::dialogs::Dialog;
use crate::app::shell::dock::Docks;
use crate::app::shell::files::FileJobs;
use crate::app::shell::panels::PanelStates;
use crate::app::shell::settings_file::SettingsFile;
use crate::app::shell::window::WindowState;
use crate::profile::{Course, Opening};
use crate::scene::Dimensions;
use crate::session::{Playlist, Session, fresh_seed};
use crate::store::{GameFiles, GameRecovery, Origin, Recovery};

impl App {
    pub fn new(ctx: &egui::Context, launch: Launch) -> Self {
        let Launch { package, art, res, seed, opening, view, listening, folders, working_folder, locale, speakers } =
            launch;
        theme::install(ctx);
        fonts::install(ctx, &art);
        keys::install(ctx);

        let (settings, set_aside) = folders.load_settings();
        let mut user = User::new(&folders, settings.profile.as_ref(), locale);
        user.tell_of(set_aside);
        user.migrate_save_point(&package, &working_folder);
        if let Some(view) = view {
            user.choose_view(view);
        }
        theme::follow(ctx, user.preferences());
        let course = match &opening {
            Opening::Play { level: Some(path), .. } | Opening::Host { level: Some(path) } => {
                Course::Single(crate::store::absolute(path))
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
            gamepads: crate::platform::gamepads::Gamepads::new(ctx),
            touches: Default::default(),
            waiting_play: None,
            played_revision: None,
            lobby: Lobby::new(listening),
            workbench: Workbench::new(&package, seed.unwrap_or_else(fresh_seed), Recovery::new(&folders)),
            docks: Docks::new(&settings),
            panel_states: PanelStates::default(),
            settings_file: SettingsFile::holding(&settings),
            mode: Mode::Play,
            window: WindowState::new(&opening),
            dialog: None,
            files: FileJobs::default(),
            commands: Vec::new(),
            seed,
            res: res.clone().map(|folder| (package.source().into(), folder)),
            game: OpenGame::new(ctx, package, art, res, &working_folder, GameRecovery::new(&folders)),
            folders,
            working_folder,
            settings,
            user,
            notices: Notices::default(),
        };
        // It has no folder to be found by, so without this there would be no way back to it from the cabinet.
        if app.game.package.is_bundle() && Command::Cabinet.is_offered() {
            app.settings.add_game_folder(app.game.package.source());
        }
        let may_sign_in = matches!(opening, Opening::Campaign | Opening::Play { .. } | Opening::Edit(_));
        match opening {
            Opening::Campaign | Opening::Play { .. } => {}
            Opening::Host { .. } => app.commands.push(Command::Host),
            Opening::Join(invite) => app.commands.extend(invite.parse().map(Command::Join)),
            Opening::Edit(None) => app.commands.push(Command::EditMode),
            Opening::Edit(Some(path)) => app.commands.push(Command::Open(Origin::File(path))),
            Opening::Watch(path) => app.commands.push(Command::Watch(path)),
        }
        app.settle_into_game();
        app.apply_commands(ctx);
        if app.mode == Mode::Edit && view == Some(Dimensions::Three) {
            app.docks.reveal(Mode::Edit, Panel::Diorama);
        }
        if let Some(invite) = app.lobby.invites.first() {
            crate::store::print_aside(&format!("invite: {invite}"));
        }
        app.offer_recovery();
        if may_sign_in {
            app.ask_for_password(ctx);
        }
        app
    }

    /// Of the profile that played last, if it has one. Until that is given, a profile without one is playing.
    fn ask_for_password(&mut self, ctx: &egui::Context) {
        let last = self.settings.profile.as_ref();
        let mut all = self.user.all_profiles();
        let (id, profile) = all.swap_remove(all.iter().position(|(id, _)| Some(id) == last).unwrap_or(0));
        if profile.password.is_some() {
            self.open_menu(|_| Page::sign_in(id, profile), ctx);
        }
    }

    /// The game's changes come first, since a level may have kinds that only they give it.
    pub(super) fn offer_recovery(&mut self) {
        if self.window.game_only {
            return;
        }
        let (orphans, complaints) = GameRecovery::orphans(&self.folders, &self.game.package);
        for complaint in complaints {
            self.notices.error(complaint);
        }
        match orphans.into_iter().next() {
            Some(newest) => self.dialog = Some(Dialog::RecoverGame(newest)),
            None => self.offer_recovery_of_levels(),
        }
    }

    pub(super) fn offer_recovery_of_levels(&mut self) {
        let (orphans, complaints) = Recovery::orphans(&self.folders, &self.game.package.game);
        for complaint in complaints {
            self.notices.error(complaint);
        }
        if !orphans.is_empty() {
            self.dialog = Some(Dialog::Recover(orphans));
        }
    }
}
