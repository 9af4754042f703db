//! The first page.

use super::{Form, Page, PageContext, Turn, saves};
use crate::app::common::Command;

pub(super) fn show(form: &mut Form, context: &mut PageContext) -> Option<Turn> {
    form.title(&form.words.text("menu-pause"));
    let mut turn = form.button("menu-resume").then_some(Turn::Close);
    if form.button("menu-restart") {
        turn = context.close_with(Command::RestartLevel);
    }
    // Online, nothing may take the place of the game or the player.
    let is_offline = context.play.role().is_none();
    if is_offline
        && let Some(second) = context.play.second_players_name()
        && form.row(&form.words.text_with("menu-drop-player", &[("name", &form.words.name(second))]), "")
    {
        turn = context.close_with(Command::DropSecondPlayer);
    }
    if Command::OnlineMenu.is_offered() && form.button("menu-online") {
        turn = Some(Turn::Open(Page::Online(Default::default())));
    }
    form.gap();
    if form.button_if(context.play.place().is_some() && !context.play.timeline().world().is_over(), "menu-save") {
        turn = Some(Turn::Open(Page::Saves(saves::Slots::for_saving(context))));
    }
    if form.button_if(!context.play.is_guest(), "menu-load") {
        turn = Some(Turn::Open(Page::Saves(saves::Slots::for_loading(context.package.clone(), context))));
    }
    if form.button("menu-scores") {
        turn = Some(Turn::Open(Page::Scores));
    }
    form.gap();
    if form.button("menu-settings") {
        turn = Some(Turn::Open(Page::Preferences));
    }
    if is_offline && form.row(&form.words.text("menu-profiles"), &context.user.profile().name.to_string()) {
        turn = Some(Turn::Open(Page::Profiles(None)));
    }
    if is_offline && Command::Cabinet.is_offered() && form.button("menu-cabinet") {
        turn = Some(Turn::Open(Page::cabinet(context)));
    }
    form.gap();
    if Command::Quit.is_offered() && form.button("menu-quit") { context.close_with(Command::Quit) } else { turn }
}
