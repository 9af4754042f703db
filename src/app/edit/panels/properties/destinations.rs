//! The list of where an exit or a switch can lead, in this level and in the game's others.

use egui::{Popup, Role, ScrollArea, Ui, WidgetInfo};

use crate::app::common::open_game::OpenGame;
use crate::app::common::theme;
use crate::content::making::stem_of;
use crate::content::sheet::{Row, Sheet, Type};
use crate::content::{Game, Kind, Name, Target};
use crate::editor::Document;

/// Gives the one that is chosen. The levels are read when the list is opened.
pub(super) fn menu(ui: &mut Ui, is_exit: bool, document: &Document, open: &OpenGame) -> Option<Target> {
    let button = ui.button("⏷");
    button.widget_info(|| WidgetInfo::labeled(Role::Button, true, "Choose where it leads"));
    if button.clicked() {
        let listed = if is_exit { for_an_exit(document, open) } else { for_a_switch(document) };
        ui.data_mut(|data| data.insert_temp(button.id, listed));
    }
    let shown = Popup::menu(&button).show(|ui| {
        let listed: Vec<(String, Target)> = ui.data(|data| data.get_temp(button.id)).unwrap_or_default();
        if listed.is_empty() {
            theme::hint(ui, "Nothing that it could lead to has a name yet.");
        }
        let mut chosen = None;
        ScrollArea::vertical().show(ui, |ui| {
            for (words, target) in listed {
                if ui.button(words).clicked() {
                    chosen = Some(target);
                }
            }
        });
        chosen
    });
    shown?.inner
}

fn names_in(sheet: &Sheet, game: &Game, is_wanted: fn(&Kind) -> bool) -> Vec<Name> {
    let wanted = sheet
        .rows()
        .iter()
        .filter_map(Row::entry)
        .filter(|entry| matches!(entry.what, Type::Kind(kind) if is_wanted(&game[kind])));
    let mut names: Vec<Name> = wanted.filter_map(|entry| entry.pins.name).collect();
    names.sort_unstable();
    names.dedup();
    names
}

fn for_a_switch(document: &Document) -> Vec<(String, Target)> {
    let names = names_in(document.sheet(), document.game(), |kind| kind.linked.is_some());
    names.into_iter().map(|name| (name.to_string(), name.into())).collect()
}

fn for_an_exit(document: &Document, open: &OpenGame) -> Vec<(String, Target)> {
    let game = document.game();
    let here = names_in(document.sheet(), game, Kind::is_destination);
    let mut listed: Vec<(String, Target)> =
        here.into_iter().map(|name| (format!("{name}, in this level"), name.into())).collect();
    for file in game.playable_files() {
        let level = stem_of(file);
        listed.extend(Target::new(file).map(|target| (format!("{level}: its start"), target)));
        let Ok(sheet) = open.package.read_level(&open.package.origin_of(file, &open.working_folder)) else { continue };
        for name in names_in(&sheet, game, Kind::is_destination) {
            listed.extend(Target::new(&format!("{file}:{name}")).map(|target| (format!("{level}: {name}"), target)));
        }
    }
    listed
}
