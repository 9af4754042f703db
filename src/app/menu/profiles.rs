//! The pages that list, choose and delete profiles.

use super::entry::{Entry, Purpose};
use super::{Form, Page, PageContext, Turn};
use crate::app::common::Command;
use crate::profile::{Name, Profile, ProfileId};

/// The profile that a page is about.
#[derive(Clone)]
pub struct Chosen {
    pub(super) id: ProfileId,
    pub(super) name: Name,
    has_password: bool,
}

impl Chosen {
    pub(super) fn of(id: ProfileId, profile: &Profile) -> Self {
        Self { id, name: profile.name.clone(), has_password: profile.password.is_some() }
    }
}

pub(super) fn list(
    form: &mut Form,
    context: &mut PageContext,
    listed: &mut Option<Vec<(ProfileId, Profile)>>,
) -> Option<Turn> {
    form.title(&form.words.text("menu-profiles"));
    let mut page = None;
    for (id, profile) in listed.get_or_insert_with(|| context.user.all_profiles()) {
        let chosen = Chosen::of(id.clone(), profile);
        let is_playing = id == context.user.id();
        let details = [("profiles-playing", is_playing), ("password-has", chosen.has_password)];
        let details: Vec<String> =
            details.iter().filter(|(_, holds)| *holds).map(|(id, _)| form.words.text(id)).collect();
        if form.row(&chosen.name.to_string(), &details.join("  ·  ")) {
            page = Some(if chosen.has_password && !is_playing { Page::unlock(chosen) } else { Page::Profile(chosen) });
        }
    }
    form.gap();
    if form.button("profiles-new") {
        page = Some(Page::Entry(Entry::new(Purpose::NewProfile, String::new())));
    }
    if page.is_some() {
        *listed = None;
    }
    form.footnote(form.words.text("profiles-about"), form.colours.weak);
    form.or_back(page.map(Turn::Open))
}

pub(super) fn one(form: &mut Form, context: &mut PageContext, chosen: &Chosen) -> Option<Turn> {
    let Chosen { id, name, has_password } = chosen;
    form.title(&name.to_string());
    let mut turn = None;
    if form.button_if(id != context.user.id(), "profiles-choose") {
        turn = context.close_with(Command::ChooseProfile(id.clone()));
    }
    if form.button("profiles-rename") {
        turn = Some(Turn::Open(Page::Entry(Entry::new(Purpose::Rename(id.clone()), name.to_string()))));
    }
    if form.button(if *has_password { "password-change" } else { "password-set" }) {
        turn = Some(Turn::Open(Page::new_password(chosen.clone())));
    }
    if *has_password && form.button("password-remove") {
        context.user.remove_password(id);
        turn = Some(Turn::Back(1));
    }
    if form.button("profiles-delete") {
        turn = Some(Turn::Open(Page::DeleteProfile(id.clone(), name.clone())));
    }
    form.or_back(turn)
}

pub(super) fn confirm_deleting(
    form: &mut Form,
    context: &mut PageContext,
    id: &ProfileId,
    name: &Name,
) -> Option<Turn> {
    form.title(&name.to_string());
    form.note(&form.words.text("profiles-delete-about"), form.colours.error);
    // The cursor starts on the choice that loses nothing.
    let turn = form.button("menu-cancel").then_some(Turn::Back(1));
    if form.button("profiles-delete") {
        context.commands.push(Command::DeleteProfile(id.clone()));
        return Some(Turn::Back(2));
    }
    turn
}
