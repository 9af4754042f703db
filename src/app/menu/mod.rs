//! The players' menu: a stack of pages over the game, in their language, for keys, mouse or gamepad.
//!
//! To add a page, give it a variant and a line in [`Page::show`], and write it with the rows of a [`Form`].

mod cabinet;
mod entry;
mod form;
mod keys;
mod online;
mod password;
mod pause;
mod preferences;
mod profiles;
mod saves;
mod scores;

use std::collections::VecDeque;
use std::path::Path;

use egui::{Key, Modifiers};
pub use form::show_progress;
use form::{Cursor, Form};

use crate::app::common::Command;
use crate::app::common::command::Beginning;
use crate::app::common::user::User;
use crate::app::play::lobby::Lobby;
use crate::content::Cue;
use crate::profile::{Name, Profile, ProfileId, Settings, Slot};
use crate::session::Session;
use crate::store::{Package, SaveFile};

pub enum Page {
    Pause,
    Saves(saves::Slots),
    Replace(Slot, SaveFile),
    Scores,
    Online(online::State),
    Preferences,
    Keys(keys::State),
    /// Listed when it comes to the top.
    Profiles(Option<Vec<(ProfileId, Profile)>>),
    Profile(profiles::Chosen),
    Password(password::Question),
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
    /// In the place of this one.
    Replace(Page),
    /// By so many pages.
    Back(usize),
    Close,
}

/// What the app lends to the pages.
pub struct PageContext<'a> {
    pub ctx: &'a egui::Context,
    pub user: &'a mut User,
    pub package: &'a Package,
    pub play: &'a Session,
    pub lobby: &'a Lobby,
    /// Whether the open game has progress, also behind a play-test.
    pub is_begun: bool,
    pub working_folder: &'a Path,
    pub settings: &'a mut Settings,
    pub is_full_screen: bool,
    pub commands: &'a mut Vec<Command>,
}

impl PageContext<'_> {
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
    fn with_cursor(self, context: &PageContext) -> (Self, Cursor) {
        let first = if let Self::Cabinet(cabinet) = &self { cabinet.present(context) } else { 0 };
        (self, Cursor::on(first))
    }

    fn show(&mut self, form: &mut Form, context: &mut PageContext) -> Option<Turn> {
        match self {
            Self::Pause => pause::show(form, context),
            Self::Saves(shelf) => shelf.show(form, context),
            Self::Replace(slot, file) => saves::confirm_replacing(form, context, *slot, file),
            Self::Scores => scores::show(form, context),
            Self::Online(state) => state.show(form, context),
            Self::Preferences => preferences::show(form, context),
            Self::Keys(state) => keys::show(form, context, state),
            Self::Profiles(listed) => profiles::list(form, context, listed),
            Self::Profile(chosen) => profiles::one(form, context, chosen),
            Self::Password(question) => question.show(form, context),
            Self::DeleteProfile(id, name) => profiles::confirm_deleting(form, context, id, name),
            Self::Entry(entry) => entry.show(form, context),
            Self::Cabinet(cabinet) => cabinet.show(form, context),
            Self::Game(package, saves) => cabinet::game(form, context, package, saves),
            Self::NewGame(package) => cabinet::confirm_new_game(form, context, package),
            Self::MoreLevels(levels) => levels.show(form, context),
            Self::RemoveGame => cabinet::remove(form, context),
        }
    }
}

pub struct Menu {
    /// The last one is shown.
    pages: Vec<(Page, Cursor)>,
    /// One is taken in each frame, since each can change what the next one means.
    keys: VecDeque<KeyPress>,
}

#[derive(Clone, Copy)]
struct KeyPress {
    key: Key,
    /// It is the key that opens the menu, so it closes the pause page too.
    is_menu_key: bool,
    /// A gamepad's button cannot be bound in place of a key.
    is_on_keyboard: bool,
}

impl Menu {
    pub fn new(first: Page, context: &PageContext) -> Self {
        Self { pages: vec![first.with_cursor(context)], keys: VecDeque::new() }
    }

    pub fn press(&mut self, key: Key, modifiers: Modifiers, repeat: bool, is_menu_key: bool) {
        let is_arrow = matches!(key, Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown);
        let key = if key == Key::Tab && modifiers.shift { Key::ArrowUp } else { key };
        if !repeat || (is_arrow && self.keys.is_empty()) {
            self.keys.push_back(KeyPress { key, is_menu_key, is_on_keyboard: true });
        }
    }

    #[cfg(feature = "gamepad")]
    pub fn steer(&mut self, key: Key) {
        self.keys.push_back(KeyPress { key, is_menu_key: false, is_on_keyboard: false });
    }

    /// Its volume is set by ear.
    pub fn wants_music(&self) -> bool {
        self.pages.last().is_some_and(|(_, cursor)| cursor.is_on(preferences::MUSIC_ROW))
    }

    pub fn is_at_online_page(&self) -> bool {
        matches!(self.pages.last(), Some((Page::Online(_), _)))
    }

    pub fn is_closed(&self) -> bool {
        self.pages.is_empty()
    }

    /// `covers_a_level` says that a running level, and nothing else, is behind it. Gives the sound to be played.
    pub fn show(&mut self, context: &mut PageContext, covers_a_level: bool) -> Option<Cue> {
        let ctx = context.ctx;
        let key = self.next_key();
        let (page, cursor) = self.pages.last_mut()?;
        let words = context.user.words().clone();
        // Text behind text is hard to read, so only a running level shows through.
        let shows_game = covers_a_level && matches!(page, Page::Pause);
        let is_raw = keys::is_listening(page);
        let (turn, sound) = Form::show(ctx, cursor, &words, key, is_raw, shows_game, |form| page.show(form, context));
        if turn.is_some() || sound.is_some() || key.is_some() || !self.keys.is_empty() {
            ctx.request_repaint();
        }
        match turn {
            Some(Turn::Open(page)) => self.pages.push(page.with_cursor(context)),
            Some(Turn::Replace(page)) => {
                self.go_back(1);
                self.pages.push(page.with_cursor(context));
            }
            Some(Turn::Back(pages)) => self.go_back(pages),
            Some(Turn::Close) => self.pages.clear(),
            None if key == Some(Key::Escape) && !is_raw => self.go_back(1),
            None => {}
        }
        sound
    }

    fn next_key(&mut self) -> Option<Key> {
        let (page, cursor) = self.pages.last()?;
        let press = self.keys.pop_front_if(|_| cursor.is_ready())?;
        if keys::is_listening(page) && !press.is_on_keyboard && press.key != Key::Escape {
            return None;
        }
        let closes_it = press.is_menu_key && !form::uses(press.key) && matches!(page, Page::Pause);
        Some(if closes_it { Key::Escape } else { press.key })
    }

    fn go_back(&mut self, pages: usize) {
        self.pages.truncate(self.pages.len().saturating_sub(pages));
    }
}
