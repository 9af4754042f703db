//! The page that asks for a line of text.

use super::{Form, PageContext, Turn};
use crate::app::common::Command;
use crate::content::Words;
use crate::profile::{Name, NameError, ProfileId};
use crate::store::{self, Package, ProfileError};

pub enum Purpose {
    NewProfile,
    Rename(ProfileId),
    Background,
    GameFolder,
    Invite,
}

pub struct Entry {
    purpose: Purpose,
    text: String,
    complaint: Option<String>,
}

impl Entry {
    pub(super) fn new(purpose: Purpose, text: String) -> Self {
        Self { purpose, text, complaint: None }
    }

    pub(super) fn show(&mut self, form: &mut Form, context: &mut PageContext) -> Option<Turn> {
        let [title, about] = match self.purpose {
            Purpose::NewProfile => ["profiles-new", "profiles-name-about"],
            Purpose::Rename(_) => ["profiles-rename", "profiles-name-about"],
            Purpose::Background => ["settings-background", "settings-background-about"],
            Purpose::GameFolder => ["cabinet-add", "cabinet-add-about"],
            Purpose::Invite => ["online-join", "online-join-about"],
        }
        .map(|id| form.words.text(id));
        form.title(&title);
        match &self.complaint {
            Some(complaint) => form.note(complaint, form.colours.error),
            None => form.note(&about, form.colours.weak),
        }
        let is_entered = form.field(&title, &mut self.text);
        form.gap();
        let mut turn = None;
        if form.button("menu-ok") || is_entered {
            match self.submit(context, form.words) {
                Ok(next) => turn = Some(next),
                Err(complaint) => self.complaint = Some(complaint),
            }
        }
        if form.button("menu-cancel") { Some(Turn::Back(1)) } else { turn }
    }

    fn submit(&self, context: &mut PageContext, words: &Words) -> Result<Turn, String> {
        let refusal = |error: ProfileError| match error {
            ProfileError::Name(NameError::Empty) => words.text("profiles-name-empty"),
            ProfileError::Name(NameError::Taken) => words.text("profiles-name-taken"),
            ProfileError::Name(NameError::TooLong) => {
                words.text_of("profiles-name-long", &[("most", Name::MOST_CHARACTERS.into())])
            }
            ProfileError::File(error) => error.to_string(),
        };
        let name = || Name::try_from(self.text.clone()).map_err(|error| refusal(error.into()));
        match &self.purpose {
            Purpose::NewProfile => {
                context.commands.push(Command::ChooseProfile(context.user.create(name()?).map_err(refusal)?))
            }
            Purpose::Rename(id) => return context.user.rename(id, name()?).map(|()| Turn::Back(2)).map_err(refusal),
            Purpose::Background => {
                let colour = self.text.parse().map_err(|()| words.text("settings-background-wrong"))?;
                context.user.change(move |profile| profile.preferences.background = colour);
            }
            Purpose::Invite => {
                let invite = self.text.parse().map_err(|_| words.text("online-not-an-invite"))?;
                context.commands.push(Command::Join(invite));
            }
            Purpose::GameFolder => {
                let package = Package::open(&store::typed_path(self.text.trim())).map_err(|error| error.to_string())?;
                if let Some(folder) = package.path() {
                    context.settings.add_game_folder(folder);
                }
            }
        }
        Ok(Turn::Back(1))
    }
}
