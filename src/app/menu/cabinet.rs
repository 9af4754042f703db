//! The cabinet: a picture of each game, and the ways to begin one.

use std::path::PathBuf;

use super::entry::{Entry, Purpose};
use super::form::Card;
use super::saves::{Slots, describe};
use super::{Form, Page, PageContext, Turn};
use crate::app::common::Command;
use crate::app::common::command::Beginning;
use crate::app::common::thumbnail::Thumbnail;
use crate::app::play::saved_games::newest_continue;
use crate::content::{Phrase, Words};
use crate::platform::IS_BROWSER;
use crate::profile::Course;
use crate::store::{Package, SaveFile};

pub struct Cabinet {
    /// The added folders that `games` was made from.
    folders: Vec<PathBuf>,
    games: Vec<Shown>,
}

struct Shown {
    source: PathBuf,
    /// `None` if it cannot be opened, and then the picture says why.
    package: Option<Package>,
    saves: Vec<SaveFile>,
    picture: Thumbnail,
}

impl Page {
    pub fn cabinet(context: &mut PageContext) -> Self {
        Self::Cabinet(Cabinet::new(context))
    }

    pub fn more_levels(package: Package, context: &mut PageContext) -> Self {
        let origins = package.levels_of(&Course::More, context.working_folder).into_iter();
        let pictures = origins.map(|origin| Thumbnail::of_first_screen(package.clone(), origin)).collect();
        Self::MoreLevels(MoreLevels { package, pictures })
    }
}

impl Cabinet {
    fn new(context: &mut PageContext) -> Self {
        let folders = context.settings.game_folders.clone();
        let built_in = Package::built_in().map(|package| (package.source().into(), Ok(package)));
        let added = folders.iter().map(|folder| (folder.clone(), Package::open(folder)));
        let games = built_in.chain(added).map(|(source, opened)| match opened {
            Ok(package) => {
                let picture = Thumbnail::of_game(package.clone(), package.campaign(context.working_folder).remove(0));
                Shown { source, saves: context.user.list_saves(&package), package: Some(package), picture }
            }
            Err(error) => {
                Shown { source, package: None, saves: Vec::new(), picture: Thumbnail::Failed(error.to_string()) }
            }
        });
        Self { games: games.collect(), folders }
    }

    /// The card of the game that is open.
    pub(super) fn present(&self, context: &PageContext) -> usize {
        self.games.iter().position(|game| game.source == context.package.source()).unwrap_or(0)
    }

    pub(super) fn show(&mut self, form: &mut Form, context: &mut PageContext) -> Option<Turn> {
        if self.folders != context.settings.game_folders {
            *self = Self::new(context);
        }
        let words = form.words;
        form.title(&words.text("menu-cabinet"));
        let cards = self.games.iter_mut().map(|game| Card {
            title: game.package.as_ref().map_or_else(|| words.text("cabinet-broken"), |package| title(package, words)),
            detail: match &game.package {
                _ if game.source == context.package.source() => words.text("cabinet-open"),
                _ if !game.saves.is_empty() => words.text("cabinet-has-saves"),
                Some(package) if package.path().is_none() => words.text("cabinet-built-in"),
                _ => game.source.to_string_lossy().into(),
            },
            about: game.package.as_ref().map(|package| sentence(Phrase::About, package, words)).unwrap_or_default(),
            picture: &mut game.picture,
        });
        let current = form.cards(cards.collect(), 4, egui::vec2(236.0, 140.0));
        let told = current.and_then(|(index, _)| self.games[index].package.as_ref());
        form.paragraph(&told.map(|package| sentence(Phrase::Story, package, words)).unwrap_or_default(), 4);
        let chosen = current.filter(|&(_, is_chosen)| is_chosen);
        let mut turn = chosen.and_then(|(index, _)| match &self.games[index] {
            Shown { package: None, .. } => None,
            Shown { package: Some(package), saves, .. } if saves.is_empty() && package.game.more_levels.is_empty() => {
                if context.is_under_way(package) {
                    context.close_with(Command::PlayMode)
                } else {
                    context.begin(package, Beginning::Campaign)
                }
            }
            Shown { package: Some(package), saves, .. } => Some(Turn::Open(Page::Game(package.clone(), saves.clone()))),
        });
        if form.button("cabinet-open-bundle") {
            turn = context.close_with(Command::ChooseBundle);
        }
        // A browser has no folders of the user's to name.
        if !IS_BROWSER && form.button("cabinet-add") {
            turn = Some(Turn::Open(Page::Entry(Entry::new(Purpose::GameFolder, String::new()))));
        }
        if !self.folders.is_empty() && form.button("cabinet-remove") {
            turn = Some(Turn::Open(Page::RemoveGame));
        }
        if form.button("menu-back") { Some(Turn::Back(1)) } else { turn }
    }
}

/// An added game's own messages are only read once it is open, so it goes by its plain title.
fn title(package: &Package, words: &Words) -> String {
    if package.path().is_some() {
        package.game.title.to_uppercase()
    } else {
        words.phrase(Phrase::Title, &package.game)
    }
}

/// Nothing where that is the name of a message that has not been read.
fn sentence(phrase: Phrase, package: &Package, words: &Words) -> String {
    let text = words.phrase(phrase, &package.game);
    let is_a_name =
        text.contains('-') && text.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_".contains(letter));
    if is_a_name { String::new() } else { text }
}

pub(super) fn game(form: &mut Form, context: &mut PageContext, package: &Package, saves: &[SaveFile]) -> Option<Turn> {
    form.title(&title(package, form.words));
    let words = form.words;
    let mut turn = None;
    let has_save_point = context.user.profile().standing(&package.id()).has_save_point();
    let course = if context.has_open(package) { context.play.course() } else { None };
    let left = newest_continue(saves, course);
    // Whatever goes on comes first, so that Enter never loses anything.
    if context.is_under_way(package) {
        if form.row(&words.text("menu-continue"), &words.text("menu-continue-playing")) {
            turn = context.close_with(Command::PlayMode);
        }
    } else if let Some(save) = left {
        if form.row(&words.text("menu-continue"), &describe(save, &package.game, words)) {
            turn = context.begin(package, Beginning::Save(save.clone()));
        }
    } else if has_save_point && form.row(&words.text("menu-continue"), &words.text("menu-continue-save-point")) {
        turn = context.begin(package, Beginning::Campaign);
    }
    if form.button("menu-new-game") {
        turn = if has_save_point || context.is_under_way(package) {
            Some(Turn::Open(Page::NewGame(package.clone())))
        } else {
            context.begin(package, Beginning::NewGame)
        };
    }
    if form.button_if(!saves.is_empty(), "menu-load") {
        turn = Some(Turn::Open(Page::Saves(Slots::for_loading(package.clone(), context))));
    }
    if !package.game.more_levels.is_empty() && form.button("menu-more-levels") {
        turn = Some(Turn::Open(Page::more_levels(package.clone(), context)));
    }
    form.or_back(turn)
}

pub(super) fn confirm_new_game(form: &mut Form, context: &mut PageContext, package: &Package) -> Option<Turn> {
    let has_save_point = context.user.profile().standing(&package.id()).has_save_point();
    form.title(&form.words.text("menu-new-game"));
    let loss = if has_save_point { "menu-new-game-forgets" } else { "menu-new-game-ends" };
    form.note(&form.words.text(loss), form.colours.warning);
    // The cursor starts on the choice that loses nothing.
    let turn = form.button("menu-cancel").then_some(Turn::Back(1));
    if form.button("menu-new-game-yes") { context.begin(package, Beginning::NewGame) } else { turn }
}

pub(super) fn remove(form: &mut Form, context: &mut PageContext) -> Option<Turn> {
    form.title(&form.words.text("cabinet-remove"));
    form.note(&form.words.text("cabinet-remove-about"), form.colours.weak);
    let before = context.settings.game_folders.len();
    context.settings.game_folders.retain(|folder| {
        !form.row(&folder.file_name().unwrap_or_default().to_string_lossy(), &folder.to_string_lossy())
    });
    form.or_back((context.settings.game_folders.len() < before).then_some(Turn::Back(1)))
}

pub struct MoreLevels {
    package: Package,
    pictures: Vec<Thumbnail>,
}

impl MoreLevels {
    pub(super) fn show(&mut self, form: &mut Form, context: &mut PageContext) -> Option<Turn> {
        let words = form.words;
        let levels = &self.package.game.more_levels;
        let standing = context.user.profile().standing(&self.package.id());
        form.title(&words.text("menu-more-levels"));
        let cards = levels.iter().zip(&mut self.pictures).enumerate().map(|(index, (level, picture))| {
            let best = [("scores-time", false), ("scores-with-help", true)].into_iter().find_map(|(id, with_help)| {
                Some(format!("{}  {}", words.text(id), standing.best(&level.file, with_help).time?.clock()))
            });
            Card {
                picture,
                title: format!("{}  {}", index + 1, words.of_game(&level.name)),
                detail: best.unwrap_or_else(|| words.text("scores-not-won")),
                about: String::new(),
            }
        });
        let current = form.cards(cards.collect(), 3, egui::vec2(254.0, 190.0));
        if let Some((index, _)) = current {
            form.footnote(words.of_game(&levels[index].about), form.colours.text);
        }
        let turn = current
            .filter(|&(_, is_chosen)| is_chosen)
            .and_then(|(index, _)| context.begin(&self.package, Beginning::More(index)));
        form.or_back(turn)
    }
}
