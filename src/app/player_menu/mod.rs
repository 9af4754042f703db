//! The players' menu: a stack of pages over the game, in their language, for keys, mouse or gamepad.
//!
//! To add a page, give it a variant and a line in [`Page::show`], and write it with the rows of a [`Form`].

mod cabinet;

mod entry;
mod form;
mod keys;
mod pause;
mod preferences;
mod profiles;
mod saves;
mod scores;

use std::collections::VecDeque;
use std::path::Path;

use egui::{Key, Modifiers};
use form::{Cursor, Form};

use super::saved_games::Beginning;
use super::user::User;
use super::{App, Command};
use crate::profile::{Name, ProfileId, Settings, Slot};
use crate::session::Session;
use crate::store::{Package, SaveFile};

pub enum Page {
    Pause,
    Saves(saves::Shelf),
    Replace(Slot, SaveFile),
    Scores,
    Preferences,
    Keys(keys::State),
    /// Listed when it comes to the top.
    Profiles(Option<Vec<(ProfileId, Name)>>),
    Profile(ProfileId, Name),
    DeleteProfile(ProfileId, Name),
    Entry(entry::Entry),
    Cabinet(cabinet::Cabinet),
    /// The ways to begin a game of the cabinet, with its saves.
    Game(Package, Vec<SaveFile>),
    /// Asks before a new game takes the place of progress.
    NewGame(Package),
    MoreLevels(cabinet::MoreLevels),
    RemoveGame,
}

/// Where a page leads.
enum Turn {
    Open(Page),
    /// By so many pages.
    Back(usize),
    Close,
}

/// What the app lends to the pages.
pub struct Desk<'a> {
    ctx: &'a egui::Context,
    user: &'a mut User,
    pub package: &'a Package,
    play: &'a Session,
    /// Whether the open game has progress, also behind a play-test.
    is_begun: bool,
    working_folder: &'a Path,
    settings: &'a mut Settings,
    is_full_screen: bool,
    commands: &'a mut Vec<Command>,
}

impl Desk<'_> {
    fn close_with(&mut self, command: Command) -> Option<Turn> {
        self.commands.push(command);
        Some(Turn::Close)
    }

    fn has_open(&self, package: &Package) -> bool {
        package.source() == self.package.source()
    }

    fn is_under_way(&self, package: &Package) -> bool {
        self.has_open(package) && self.is_begun
    }

    fn begin(&mut self, package: &Package, beginning: Beginning) -> Option<Turn> {
        self.close_with(if self.has_open(package) {
            Command::Begin(beginning)
        } else {
            Command::SwitchGame(package.source().into(), beginning)
        })
    }
}

impl Page {
    /// This page, with its cursor on the item that it opens on.
    fn with_cursor(self, desk: &Desk) -> (Self, Cursor) {
        let first = if let Self::Cabinet(cabinet) = &self { cabinet.present(desk) } else { 0 };
        (self, Cursor::on(first))
    }

    fn show(&mut self, form: &mut Form, desk: &mut Desk) -> Option<Turn> {
        match self {
            Self::Pause => pause::show(form, desk),
            Self::Saves(shelf) => shelf.show(form, desk),
            Self::Replace(slot, file) => saves::confirm_replacing(form, desk, *slot, file),
            Self::Scores => scores::show(form, desk),
            Self::Preferences => preferences::show(form, desk),
            Self::Keys(state) => keys::show(form, desk, state),
            Self::Profiles(listed) => profiles::list(form, desk, listed),
            Self::Profile(id, name) => profiles::one(form, desk, id, name),
            Self::DeleteProfile(id, name) => profiles::confirm_deleting(form, desk, id, name),
            Self::Entry(entry) => entry.show(form, desk),
            Self::Cabinet(cabinet) => cabinet.show(form, desk),
            Self::Game(package, saves) => cabinet::game(form, desk, package, saves),
            Self::NewGame(package) => cabinet::confirm_new_game(form, desk, package),
            Self::MoreLevels(levels) => levels.show(form, desk),
            Self::RemoveGame => cabinet::remove(form, desk),
        }
    }
}

pub struct Menu {
    /// Never empty.
    pages: Vec<(Page, Cursor)>,
    /// One is taken in each frame, since each can change what the next one means.
    keys: VecDeque<Stroke>,
}

#[derive(Clone, Copy)]
struct Stroke {
    key: Key,
    /// It is the key that opens the menu, so it closes the pause page too.
    is_menu_key: bool,
    /// A gamepad's button cannot be bound in place of a key.
    is_on_keyboard: bool,
}

impl Menu {
    pub fn press(&mut self, key: Key, modifiers: Modifiers, repeat: bool, is_menu_key: bool) {
        let is_arrow = matches!(key, Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown);
        let key = if key == Key::Tab && modifiers.shift { Key::ArrowUp } else { key };
        if !repeat || (is_arrow && self.keys.is_empty()) {
            self.keys.push_back(Stroke { key, is_menu_key, is_on_keyboard: true });
        }
    }

    #[cfg(feature = "gamepad")]
    pub fn steer(&mut self, key: Key) {
        self.keys.push_back(Stroke { key, is_menu_key: false, is_on_keyboard: false });
    }

    /// Its volume is set by ear.
    pub fn wants_music(&self) -> bool {
        self.pages.last().is_some_and(|(_, cursor)| cursor.is_on(preferences::MUSIC_ROW))
    }
}

impl App {
    fn desk<'a>(&'a mut self, ctx: &'a egui::Context) -> Desk<'a> {
        Desk {
            ctx,
            is_begun: self.main_play().is_begun(),
            user: &mut self.user,
            package: &self.game.package,
            play: &self.play,
            working_folder: &self.working_folder,
            settings: &mut self.settings,
            is_full_screen: self.window.full_screen,
            commands: &mut self.commands,
        }
    }

    pub(super) fn open_menu(&mut self, first: impl FnOnce(&mut Desk) -> Page, ctx: &egui::Context) {
        let page = first(&mut self.desk(ctx)).with_cursor(&self.desk(ctx));
        self.menu = Some(Menu { pages: vec![page], keys: VecDeque::new() });
        self.play.regain_focus();
    }

    pub(super) fn show_menu(&mut self, ctx: &egui::Context) {
        if let Some(loading) = &self.files.loading {
            return form::show_progress(ctx, &self.user.words().text("saves-loading"), loading.progress().fraction());
        }
        let Some(mut menu) = self.menu.take() else { return };
        let Some((page, cursor)) = menu.pages.last_mut() else { return };
        let stroke = menu.keys.pop_front_if(|_| cursor.is_ready());
        let stroke =
            stroke.filter(|stroke| stroke.is_on_keyboard || stroke.key == Key::Escape || !keys::is_listening(page));
        let is_toggle = |stroke: Stroke| stroke.is_menu_key && !form::uses(stroke.key) && matches!(page, Page::Pause);
        let key = stroke.map(|stroke| if is_toggle(stroke) { Key::Escape } else { stroke.key });

        let words = self.user.words().clone();
        // Text behind text is hard to read, so only a running level shows through.
        let shows_game = matches!(page, Page::Pause) && self.play.screen().is_none() && !self.has_panels();
        let is_raw = keys::is_listening(page);
        let (turn, sound) =
            Form::show(ctx, cursor, &words, key, is_raw, shows_game, |form| page.show(form, &mut self.desk(ctx)));
        if turn.is_some() || sound.is_some() || key.is_some() || !menu.keys.is_empty() {
            ctx.request_repaint();
        }
        self.sound.play(sound.into_iter().collect(), self.user.preferences());
        match turn.or((key == Some(Key::Escape) && !is_raw).then_some(Turn::Back(1))) {
            Some(Turn::Open(page)) => menu.pages.push(page.with_cursor(&self.desk(ctx))),
            Some(Turn::Back(pages)) => menu.pages.truncate(menu.pages.len().saturating_sub(pages)),
            Some(Turn::Close) => menu.pages.clear(),
            None => {}
        }
        self.menu = Some(menu).filter(|menu| !menu.pages.is_empty());
    }
}
