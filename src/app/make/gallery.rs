//! A game's pictures and the frames of its sheets, to be picked by clicking.

use egui::{Popup, PopupCloseBehavior, Response, ScrollArea, Ui};

use super::Shelf;
use crate::app::common::open_game::OpenGame;
use crate::app::common::pictures::{frame_grid, picture_button};
use crate::app::common::theme;
use crate::content::frame_name;

const WIDTH: f32 = 420.0;
const HEIGHT: f32 = 380.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Picks {
    One,
    /// It stays open after each.
    Several,
}

/// Opens under `button`, and gives the name that is picked. The sheet that `like` is from comes first.
pub(super) fn popup(button: &Response, picks: Picks, like: &str, open: &OpenGame, shelf: &mut Shelf) -> Option<String> {
    let popup = Popup::menu(button).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    let shown = popup.show(|ui| {
        ui.set_width(WIDTH.min(ui.ctx().content_rect().width() - 30.0).max(60.0));
        if picks == Picks::Several {
            theme::hint(ui, "Click the frames in the order in which they are to play.");
        }
        let area = ScrollArea::vertical().max_height(HEIGHT).min_scrolled_height(HEIGHT);
        let picked = area.show(ui, |ui| show(ui, like, open, shelf)).inner;
        if picked.is_some() && picks == Picks::One {
            ui.close();
        }
        picked
    });
    shown?.inner
}

fn show(ui: &mut Ui, like: &str, open: &OpenGame, shelf: &mut Shelf) -> Option<String> {
    let game = &open.package.game;
    let mut picked = None;
    let mut sheets: Vec<&String> = game.sheets.keys().collect();
    sheets.sort_by_key(|sheet| *sheet != game.file_of_picture(like));
    for sheet in sheets {
        ui.strong(sheet);
        if let Some(frame) = frame_grid(ui, sheet, &open.textures, |frame| frame_name(sheet, frame) == like) {
            picked = Some(frame_name(sheet, frame));
        }
    }
    ui.strong("Whole pictures");
    ui.horizontal_wrapped(|ui| {
        for (name, thumbnail) in shelf.pictures(&open.package) {
            if !game.sheets.contains_key(name)
                && thumbnail.card(ui, [60.0, 44.0], name, name == like).on_hover_text(name).clicked()
            {
                picked = Some(name.clone());
            }
        }
    });
    theme::hint(ui, "Drop a PNG on the window to add another.");
    picked
}

/// A button that shows a picture, and gives another when one is picked.
pub(super) fn chooser(
    ui: &mut Ui,
    label: &str,
    name: Option<&str>,
    open: &OpenGame,
    shelf: &mut Shelf,
) -> Option<String> {
    let button = match name {
        Some(name) => picture_button(ui, open.art().id(name), &open.textures, false, label).on_hover_text(name),
        None => ui.button("Choose…"),
    };
    popup(&button, Picks::One, name.unwrap_or_default(), open, shelf)
}
