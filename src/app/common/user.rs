//! Whoever is playing: their profile, and the language and keys that follow from it.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use egui::Key;

use super::notices::Notices;
use super::paint::Gpu;
use super::timer::{RETRY_SECONDS, Timer};
use super::{fonts, theme};
use crate::content::{Language, Words};
use crate::profile::{Keymap, Name, Password, Preferences, Profile, ProfileId, Seat, Unusable};
use crate::scene::{Art, Dimensions};
use crate::session::Presentation;
use crate::sim::Seed;
use crate::store::{self, FileError, Folders, Package, ProfileError, Profiles, SaveFile, Saves, SetAside};
use crate::timeline::Start;

pub struct User {
    profiles: Profiles,
    id: ProfileId,
    profile: Profile,
    languages: Vec<Arc<Language>>,
    /// The system's, such as `zh-CN`.
    locale: Option<String>,
    /// What is printed on the key in each place, as far as presses have shown.
    labels: BTreeMap<Key, Key>,
    keymap: Keymap,
    words: Words,
    /// Whether the 3D view has been tried, and could not be drawn.
    lacks_3d: bool,
    /// To be told in the player's language, which is only known once there are fonts.
    failures: Vec<FileError>,
    retry: Timer,
}

impl User {
    /// The profile `last` if it has no password, or else one that has none.
    pub fn new(folders: &Folders, last: Option<&ProfileId>, locale: Option<String>) -> Self {
        let mut profiles = Profiles::new(folders);
        let (id, profile) = profiles.named_or_open(last);
        let words = Words::new(Arc::new(Language::new(Language::FALLBACK)));
        Self {
            profiles,
            id,
            profile,
            languages: Vec::new(),
            locale,
            labels: BTreeMap::new(),
            keymap: Keymap::default(),
            words,
            lacks_3d: false,
            failures: Vec::new(),
            retry: Timer::default(),
        }
    }

    /// A game can have messages of its own, so each game needs this.
    pub fn load_languages(&mut self, folders: &Folders, package: &Package, notices: &mut Notices) {
        let (languages, complaints) = store::languages(Some(folders), package);
        for complaint in complaints {
            notices.error(complaint);
        }
        self.words = Words::new(languages[0].clone());
        self.languages = languages;
    }

    /// Brings the keys, the words and the window's looks in line with the profile, and tells of what went wrong.
    pub fn refresh(&mut self, ctx: &egui::Context, package: &Package, seat: Seat, notices: &mut Notices) {
        theme::follow(ctx, self.preferences());
        self.refresh_keys(package);
        let wanted = Words::new(self.wanted_language().clone());
        let words = if Self::has_font(ctx, &wanted) {
            wanted
        } else {
            let fallback = Words::new(self.languages[0].clone());
            notices.error_once(
                fallback.text_with("notice-no-font", &[("language", &wanted.text("language-name-in-english"))]),
            );
            fallback
        };
        self.words = self.keymap.prompting(words, seat);

        if !self.lacks_3d
            && let Some(cause) = Gpu::of(ctx).failure()
        {
            self.lacks_3d = true;
            notices.error(self.text_with_cause("notice-no-3d", cause));
        }
        for SetAside { cause, kept_at } in self.profiles.set_aside.drain(..) {
            let path = kept_at.to_string_lossy();
            notices.error(match cause {
                Unusable::Damaged(cause) => {
                    self.words.text_with("notice-damaged", &[("path", &path), ("cause", &cause)])
                }
                Unusable::Newer(_) => self.words.text_with("notice-newer", &[("path", &path)]),
            });
        }
        for failure in std::mem::take(&mut self.failures) {
            notices.error_once(self.text_with_cause("notice-not-kept", failure));
        }
    }

    pub fn refresh_keys(&mut self, package: &Package) {
        let label_at = |name: &str| {
            Key::from_name(name).and_then(|place| self.labels.get(&place)).map_or(name, |label| label.name()).into()
        };
        let mut rebinds = self.profile.keys.get(&package.id()).cloned().unwrap_or_default();
        rebinds.retain(|_, name| Key::from_name(name).is_some());
        self.keymap = Keymap::of_game(&package.game, label_at).rebound(&rebinds);
    }

    pub fn has_font(ctx: &egui::Context, words: &Words) -> bool {
        ["language-name", "menu-settings"].into_iter().all(|id| fonts::can_draw(ctx, &words.text(id)))
    }

    pub fn wanted_language(&self) -> &Arc<Language> {
        let wanted = self.preferences().language.as_ref().or(self.locale.as_ref()).map_or("", String::as_str);
        Language::closest(&self.languages, wanted).unwrap_or(&self.languages[0])
    }

    pub fn languages(&self) -> &[Arc<Language>] {
        &self.languages
    }

    /// Says whether that was news.
    pub fn learn_label(&mut self, place: Key, label: Key) -> bool {
        self.labels.insert(place, label).unwrap_or(place) != label
    }

    pub fn id(&self) -> &ProfileId {
        &self.id
    }

    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    pub fn preferences(&self) -> &Preferences {
        &self.profile.preferences
    }

    pub fn keymap(&self) -> &Keymap {
        &self.keymap
    }

    pub fn words(&self) -> &Words {
        &self.words
    }

    /// A message that says why something failed.
    pub fn text_with_cause(&self, id: &str, cause: impl ToString) -> String {
        self.words.text_with(id, &[("cause", &cause.to_string())])
    }

    pub fn presentation<'a>(&'a self, art: &'a Art, has_continue: bool) -> Presentation<'a> {
        Presentation {
            words: &self.words,
            keymap: &self.keymap,
            art,
            reduce_motion: self.preferences().reduce_motion,
            dimensions: if self.lacks_3d { Dimensions::Two } else { self.preferences().view },
            has_continue,
        }
    }

    pub fn choose_view(&mut self, view: Dimensions) {
        // If 3D has failed, the next frame says so again.
        self.lacks_3d &= view == Dimensions::Two;
        self.change(move |profile| profile.preferences.view = view);
    }

    /// `change` is made again until it has been written.
    pub fn change(&mut self, change: impl Fn(&mut Profile) + 'static) {
        self.failures.extend(self.profiles.change(&self.id, &mut self.profile, change).err());
    }

    /// Writes the changes that could not be written before.
    pub fn catch_up(&mut self) -> Result<(), FileError> {
        if !self.profiles.has_unwritten(&self.id) {
            return Ok(());
        }
        self.profiles.catch_up(&self.id, &mut self.profile)
    }

    pub fn retry_when_due(&mut self, ctx: &egui::Context) {
        if self.retry.has_run_out(ctx) {
            // The player has been told of the first failure, and is told again on leaving.
            let _ = self.catch_up();
        }
        if self.profiles.has_unwritten(&self.id) {
            self.retry.start_unless_running(ctx, RETRY_SECONDS);
        }
    }

    /// Gives a version 1 save point the names of its things, before the game can change any further.
    pub fn migrate_save_point(&mut self, package: &Package, working_folder: &Path) {
        let Some(index) = self.profile.standing(&package.id()).level_of_numbered_save_point() else { return };
        let levels = package.campaign(working_folder);
        let origin = &levels[index.min(levels.len() - 1)];
        // A level that cannot be played says so when it is begun, and the save point waits for it to be mended.
        let Ok(sheet) = package.read_level(origin) else { return };
        let Ok(start) = Start::new(package.game.clone(), origin.file_name(), &sheet, Seed::default()) else { return };
        let game = package.id();
        self.change(move |profile| profile.standings.entry(game.clone()).or_default().name_save_point(&start));
    }

    pub fn tell_of(&mut self, set_aside: impl IntoIterator<Item = SetAside>) {
        self.profiles.set_aside.extend(set_aside);
    }

    pub fn saves(&self, package: &Package) -> Saves {
        self.profiles.saves(&self.id, &package.id())
    }

    pub fn list_saves(&mut self, package: &Package) -> Vec<SaveFile> {
        self.saves(package).list(&mut self.profiles.set_aside)
    }

    pub fn all_profiles(&mut self) -> Vec<(ProfileId, Profile)> {
        self.profiles.all()
    }

    /// Goes over to the profile `id`, whose password has been given, or to one without if that is gone.
    pub fn choose(&mut self, id: &ProfileId) {
        let (id, profile) = match self.profiles.find(id) {
            Some(profile) => (id.clone(), profile),
            None => self.profiles.named_or_open(None),
        };
        self.id = id;
        self.profile = profile;
    }

    /// As it is stored now.
    pub fn find_profile(&mut self, id: &ProfileId) -> Option<Profile> {
        self.profiles.find(id)
    }

    pub fn set_password(&mut self, id: &ProfileId, password: Option<Password>) -> Result<(), FileError> {
        self.profiles.set_password(id, password.clone())?;
        if *id == self.id {
            self.profile.password = password;
        }
        Ok(())
    }

    pub fn remove_password(&mut self, id: &ProfileId) {
        let failure = self.set_password(id, None).err();
        self.failures.extend(failure);
    }

    /// A new profile starts in the language that its maker reads.
    pub fn create(&mut self, name: Name) -> Result<ProfileId, ProfileError> {
        let mut profile = Profile::new(name);
        profile.preferences.language.clone_from(&self.preferences().language);
        self.profiles.create(&profile)
    }

    pub fn rename(&mut self, id: &ProfileId, name: Name) -> Result<(), ProfileError> {
        self.profiles.rename(id, name.clone())?;
        if *id == self.id {
            self.profile.name = name;
        }
        Ok(())
    }

    pub fn delete(&mut self, id: &ProfileId) {
        self.failures.extend(self.profiles.delete(id).err());
    }
}
