//! The first page.

use super::{Desk, Form, Page, Turn, saves};
use crate::app::Command;

pub(super) fn show(form: &mut Form, desk: &mut Desk) -> Option<Turn> {
    form.title(&form.words.text("menu-pause"));
    let mut turn = form.button("menu-resume").then_some(Turn::Close);
    if form.button("menu-restart") {
        turn = desk.close_with(Command::RestartLevel);
    }
    if let Some(second) = desk.play.second_players_name()
        && form.row(&form.words.text_with("menu-drop-player", &[("name", &form.words.name(second))]), "")
    {
        turn = desk.close_with(Command::DropSecondPlayer);
    }
    form.gap();
    if form.button_if(desk.play.place().is_some() && !desk.play.timeline().world().is_over(), "menu-save") {
        turn = Some(Turn::Open(Page::Saves(saves::Shelf::for_saving(desk))));
    }
    if form.button("menu-load") {
        turn = Some(Turn::Open(Page::Saves(saves::Shelf::for_loading(desk.package.clone(), desk))));
    }
    turn = form.button("menu-scores").then_some(Turn::Open(Page::Scores)).or(turn);
    form.gap();
    turn = form.button("menu-settings").then_some(Turn::Open(Page::Preferences)).or(turn);
    if form.row(&form.words.text("menu-profiles"), &desk.user.profile().name.to_string()) {
        turn = Some(Turn::Open(Page::Profiles(None)));
    }
    if form.button("menu-cabinet") {
        turn = Some(Turn::Open(Page::cabinet(desk)));
    }
    form.gap();
    if form.button("menu-quit") { desk.close_with(Command::Quit) } else { turn }
}
