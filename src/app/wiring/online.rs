//! Hosting and joining, and what the window does for an online game in each frame.

use std::time::Duration;

use crate::app::App;
use crate::app::common::{Command, Mode};
use crate::app::menu::{Menu, Page};
use crate::app::play::lobby::{Joining, Outcome};
use crate::net::{Ending, Invite, Role, Together};
use crate::scene::Art;
use crate::session::{OnlineNews, Session};
use crate::store::Package;

/// How often a window that draws nothing new looks at its socket.
const LISTENING_INTERVAL: Duration = Duration::from_millis(25);

impl App {
    /// Then the window is a player's: it has no panels, and nothing can change the run but keys.
    pub fn is_online(&self) -> bool {
        self.play.role().is_some() || self.lobby.joining.is_some()
    }

    pub(super) fn can_online(&self, command: &Command) -> bool {
        use Command::*;
        let is_host = self.play.role() == Some(Role::Host);
        match command {
            PauseMenu | OnlineMenu | GoOffline | FullScreen | Toggle3d | ToggleMute | Quit => true,
            RestartLevel | SaveRecording => self.lobby.joining.is_none(),
            Begin(_) | OfferNewGame | SaveGame(..) => is_host,
            MoreLevels => is_host && !self.game.package.game.more_levels.is_empty(),
            _ => false,
        }
    }

    pub(super) fn open_online_menu(&mut self, ctx: &egui::Context) {
        self.open_menu(|_| Page::Online(Default::default()), ctx);
    }

    pub(super) fn host(&mut self, ctx: &egui::Context) {
        // From here on the game stays as it is, so the run and the guest both get it as it is now.
        self.pass_game_to_play();
        self.play.refresh_if_not_begun();
        if self.play.is_from_before_co_op() {
            return self.notices.error(self.user.words().text("online-restart-first"));
        }
        let parcel = match self.game.package.parcel(&self.working_folder) {
            Ok(parcel) => parcel,
            Err(error) => return self.notices.error(self.user.text_with_cause("online-not-sendable", error)),
        };
        let (socket, invites) = match self.lobby.listening.open() {
            Ok(opened) => opened,
            Err(ending) => return self.tell_of_ending(&ending),
        };
        self.play.host(Together::host(Box::new(socket), invites[0].secret.clone(), parcel));
        self.lobby.invites = invites;
        self.mode = Mode::Play;
        self.open_online_menu(ctx);
    }

    pub(super) fn join(&mut self, invite: Invite, ctx: &egui::Context) {
        if self.keep_progress() {
            self.lobby.joining = Some(Joining::new(ctx, invite));
            self.open_online_menu(ctx);
        }
    }

    pub(super) fn go_offline(&mut self, ctx: &egui::Context) {
        self.lobby.joining = None;
        if !self.play.is_guest() {
            return self.play.stop_hosting();
        }
        self.keep_achievements();
        let own_game = self.lobby.own_game.take().unwrap_or_default();
        let default_game = Package::default_game();
        let opened = [own_game.as_path(), default_game.source()].into_iter().find_map(|game| self.open_game(game));
        let (package, art, res) = opened.expect("the first game is built in");
        let left = self.take_up_game(package, art, res, ctx);
        self.play.debugger.remember_run(left.timeline());
        self.menu = None;
    }

    /// Runs in each frame, also while the window is hidden.
    pub(super) fn keep_in_touch(&mut self, has_paused: bool, ctx: &egui::Context) {
        // Joining replaces the open game, so nothing may be edited while it is under way.
        if !self.menu.as_ref().is_some_and(Menu::is_at_online_page) {
            self.lobby.joining = None;
        }
        match self.lobby.joining.take().map(|joining| joining.go_on(&self.folders)) {
            Some(Outcome::GoesOn(joining)) => self.lobby.joining = Some(joining),
            Some(Outcome::Joined(joined)) => self.become_guest(*joined, ctx),
            Some(Outcome::Failed(ending)) => self.tell_of_ending(&ending),
            None => {}
        }
        self.play.keep_in_touch(has_paused);
        for news in std::mem::take(&mut self.play.news.online) {
            match news {
                OnlineNews::GuestJoined => {
                    self.menu.take_if(|menu| menu.is_at_online_page());
                    self.notices.clear();
                    self.notices.info(self.user.words().text("online-guest-joined"));
                }
                OnlineNews::Ended(ending) => {
                    if self.play.is_guest() {
                        self.go_offline(ctx);
                    }
                    self.tell_of_ending(&ending);
                }
            }
        }
        if self.is_online() {
            ctx.request_repaint_after(if self.play.is_together() { Duration::ZERO } else { LISTENING_INTERVAL });
        }
    }

    fn become_guest(&mut self, (play, package, art): (Session, Package, Art), ctx: &egui::Context) {
        self.lobby.own_game = Some(self.game.package.source().into());
        self.take_up_game(package, art, None, ctx);
        let standing = self.user.profile().standing(&self.game.package.id());
        self.play = play.with_standing(&standing);
        self.menu = None;
    }

    fn tell_of_ending(&mut self, ending: &Ending) {
        let mut account = self.folders.account_of(ending, self.user.words());
        if self.play.role() == Some(Role::Host) {
            account = format!("{account} {}", self.user.words().text("online-may-rejoin"));
        }
        if matches!(ending, Ending::Left(_)) { self.notices.info(account) } else { self.notices.error(account) }
    }
}
