//! The pages that list, choose and delete profiles.

use super::entry::{Entry, Purpose};
use super::{Form, Page, PageContext, Turn};
use crate::app::common::Command;
use crate::profile::{Name, ProfileId};

pub(super) fn list(
    form: &mut Form,
    context: &mut PageContext,
    listed: &mut Option<Vec<(ProfileId, Name)>>,
) -> Option<Turn> {
    form.title(&form.words.text("menu-profiles"));
    let mut page = None;
    for (id, name) in listed.get_or_insert_with(|| context.user.all_profiles()) {
        let detail = if id == context.user.id() { form.words.text("profiles-playing") } else { String::new() };
        if form.row(&name.to_string(), &detail) {
            page = Some(Page::Profile(id.clone(), name.clone()));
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

pub(super) fn one(form: &mut Form, context: &mut PageContext, id: &ProfileId, name: &Name) -> Option<Turn> {
    form.title(&name.to_string());
    let mut turn = None;
    if form.button_if(id != context.user.id(), "profiles-choose") {
        turn = context.close_with(Command::ChooseProfile(id.clone()));
    }
    if form.button("profiles-rename") {
        turn = Some(Turn::Open(Page::Entry(Entry::new(Purpose::Rename(id.clone()), name.to_string()))));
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
