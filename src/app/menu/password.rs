//! The page that asks for a profile's password, or for a new one.

use super::profiles::Chosen;
use super::{Form, Page, PageContext, Turn};
use crate::app::common::Command;
use crate::content::Words;
use crate::platform::random;
use crate::profile::{Password, Profile, ProfileId, Refused};

pub struct Question {
    profile: Chosen,
    step: Step,
    text: String,
    complaint: Option<String>,
}

enum Step {
    /// For the one who played last, as the window opens.
    SignIn,
    /// Before that profile's page, from which it can be played, changed and deleted.
    Unlock,
    New,
    /// With what was typed first.
    Repeat(String),
}

impl Page {
    pub fn sign_in(id: ProfileId, profile: Profile) -> Self {
        Question::page(Chosen::of(id, &profile), Step::SignIn)
    }

    pub(super) fn unlock(profile: Chosen) -> Self {
        Question::page(profile, Step::Unlock)
    }

    pub(super) fn new_password(profile: Chosen) -> Self {
        Question::page(profile, Step::New)
    }
}

impl Question {
    fn page(profile: Chosen, step: Step) -> Page {
        Page::Password(Self { profile, step, text: String::new(), complaint: None })
    }

    pub(super) fn show(&mut self, form: &mut Form, context: &mut PageContext) -> Option<Turn> {
        let words = form.words;
        form.title(&self.profile.name.to_string());
        let prompt = words.text(match self.step {
            Step::SignIn | Step::Unlock => "password-ask",
            Step::New => "password-new",
            Step::Repeat(_) => "password-repeat",
        });
        match &self.complaint {
            Some(complaint) => form.note(complaint, form.colours.error),
            None => form.note(&prompt, form.colours.text),
        }
        let is_entered = form.secret_field(&prompt, &mut self.text);
        form.gap();
        form.footnote(words.text("password-about"), form.colours.weak);
        let mut turn = None;
        if form.button("menu-ok") || is_entered {
            let typed = std::mem::take(&mut self.text);
            match self.submit(typed, context, words) {
                Ok(next) => turn = Some(next),
                Err(complaint) => self.complaint = Some(complaint),
            }
        }
        let is_declined = match self.step {
            Step::SignIn => {
                let other = context.user.profile().name.to_string();
                form.row(&words.text_with("password-play-as", &[("name", &other)]), "")
            }
            _ => form.button("menu-cancel"),
        };
        if is_declined { Some(Turn::Back(1)) } else { turn }
    }

    fn submit(&mut self, typed: String, context: &mut PageContext, words: &Words) -> Result<Turn, String> {
        let profile = self.profile.clone();
        match &self.step {
            Step::SignIn => {
                self.check(&typed, context, words)?;
                context.commands.push(Command::ChooseProfile(profile.id));
                Ok(Turn::Close)
            }
            Step::Unlock => self.check(&typed, context, words).map(|()| Turn::Replace(Page::Profile(profile))),
            Step::New if typed.is_empty() => Err(words.text("password-empty")),
            Step::New => Ok(Turn::Replace(Self::page(profile, Step::Repeat(typed)))),
            Step::Repeat(first) if *first != typed => {
                self.step = Step::New;
                Err(words.text("password-differs"))
            }
            Step::Repeat(_) => {
                let password = Password::new(&typed, &random::bytes());
                context.user.set_password(&profile.id, Some(password)).map_err(|error| error.to_string())?;
                Ok(Turn::Back(2))
            }
        }
    }

    fn check(&self, typed: &str, context: &mut PageContext, words: &Words) -> Result<(), String> {
        let stored = context.user.find_profile(&self.profile.id).and_then(|profile| profile.password);
        match stored.map_or(Ok(()), |password| password.check(typed)) {
            Ok(()) => Ok(()),
            Err(Refused::Wrong) => Err(words.text_with("password-wrong", &[("name", &self.profile.name.to_string())])),
            Err(Refused::Damaged) => Err(words.text("password-damaged")),
        }
    }
}
