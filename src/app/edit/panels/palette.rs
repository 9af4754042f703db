//! The kinds that can be placed.

use egui::{Align2, FontId, Role, Sense, Ui, WidgetInfo, vec2};

use crate::app::common::paint::Textures;
use crate::app::common::theme;
use crate::content::Marker;
use crate::content::sheet::Type;
use crate::editor::{Editor, Tool};
use crate::geom::Direction;

const NARROWEST_TILE: f32 = 76.0;
const PICTURE_SIDE: f32 = 50.0;

pub fn show(ui: &mut Ui, editor: &mut Editor, textures: &Textures) {
    let game = editor.document().game().clone();
    let select = egui::Button::new("Select and move").truncate().selected(editor.tool == Tool::Select);
    if ui.add_sized([ui.available_width(), 26.0], select).on_hover_text("Escape").clicked() {
        editor.tool = Tool::Select;
    }
    let kinds = game
        .kinds()
        .filter(|(_, kind)| kind.shot.is_none())
        .map(|(id, kind)| (Type::Kind(id), kind.picture.facing(Direction::Right)));
    let tiles: Vec<_> =
        kinds.chain(game.endless().is_none().then_some((Type::Marker(Marker::Gate), &*game.gate.picture))).collect();
    ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
    // A game with many kinds gets smaller tiles, so that they all show.
    let scale = if tiles.len() > 8 { 0.68 } else { 1.0 };
    let side = PICTURE_SIDE * scale * scale;
    let columns = (ui.available_width() / (NARROWEST_TILE * scale)).floor().max(1.0);
    let size = vec2((ui.available_width() + 4.0) / columns - 4.0, side + 24.0);
    for row in tiles.chunks(columns as usize) {
        ui.horizontal(|ui| {
            for &(what, picture) in row {
                let (rect, response) = ui.allocate_exact_size(size, Sense::click());
                let name = what.name(&game);
                let is_chosen = editor.tool == Tool::Place(what);
                response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, format!("Place {name}")));
                ui.painter().rect_filled(rect, 5, ui.style().interact_selectable(&response, is_chosen).weak_bg_fill);
                let icon = textures.icon(picture, side);
                let centre = rect.center_top() + vec2(0.0, 4.0 + side / 2.0);
                icon.paint_at(ui, egui::Rect::from_center_size(centre, icon.size().unwrap_or_default()));
                ui.painter().text(
                    rect.center_bottom() - vec2(0.0, 4.0),
                    Align2::CENTER_BOTTOM,
                    name,
                    FontId::proportional(12.5),
                    theme::of(ui).text,
                );
                if response.clicked() {
                    editor.tool = if is_chosen { Tool::Select } else { Tool::Place(what) };
                }
            }
        });
    }
}
