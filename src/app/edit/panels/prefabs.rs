//! The game's prefabs, at the foot of the palette.

use egui::{Align, Button, Image, Layout, Role, Ui, WidgetInfo};

use super::palette::{PICTURE_SIDE, card, in_rows};
use crate::app::common::paint::Textures;
use crate::app::common::thumbnail::Thumbnail;
use crate::app::common::widgets::{command_button, has_regained_focus};
use crate::app::common::{Command, theme};
use crate::app::edit::workbench::Workbench;
use crate::store::Prefabs;

#[derive(Default)]
pub struct State {
    /// Those that were listed.
    of: Option<Prefabs>,
    cards: Vec<(String, Thumbnail)>,
}

pub fn show(
    ui: &mut Ui,
    state: &mut State,
    prefabs: &Prefabs,
    bench: &Workbench,
    textures: &Textures,
    commands: &mut Vec<Command>,
) {
    if state.of.as_ref() != Some(prefabs) || has_regained_focus(ui) {
        let with_picture = |name: String| {
            let thumbnail =
                Thumbnail::of_prefab(prefabs.clone(), name.clone(), bench.game().clone(), textures.art().clone());
            (name, thumbnail)
        };
        *state = State { of: Some(prefabs.clone()), cards: prefabs.names().into_iter().map(with_picture).collect() };
    }
    ui.horizontal(|ui| {
        ui.strong("Prefabs");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let can_keep = bench.can(&Command::NamePrefab) == Some(true);
            command_button(ui, Button::new("Keep…").small(), can_keep, Command::NamePrefab, commands);
        });
    });
    if state.cards.is_empty() {
        theme::hint(ui, "Keep a selection, to stamp it in any level.");
    }
    in_rows(ui, &mut state.cards, |ui, (name, thumbnail), width| {
        let picture = if let Thumbnail::Drawn(texture) = &*thumbnail {
            let size = texture.size_vec2();
            Some(Image::new((texture.id(), size * ((width - 6.0) / size.x).min(PICTURE_SIDE / size.y))))
        } else {
            None
        };
        let response = card(ui, width, name, picture, false);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Stamp {name}")));
        if ui.is_rect_visible(response.rect) {
            thumbnail.update(ui.ctx());
        }
        response.context_menu(|ui| {
            if ui.button("Delete").clicked() {
                commands.push(Command::DeletePrefab(name.clone()));
            }
        });
        if response.on_hover_text(&*name).clicked() {
            commands.push(Command::TakePrefab(name.clone()));
        }
    });
}
