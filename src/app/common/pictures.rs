//! Pictures in a panel, and a game's own as buttons.

use egui::{Image, Pos2, Rect, Response, Role, Sense, TextureHandle, Ui, Vec2, WidgetInfo};

use super::paint::Textures;
use super::theme;
use crate::content::frame_name;
use crate::scene::PictureId;

pub const BUTTON_SIDE: f32 = 38.0;
const PICTURE_SIDE: f32 = 32.0;
const GAP: f32 = 2.0;

/// At its own size.
pub fn paint_centred(ui: &Ui, image: &Image, centre: Pos2) {
    image.paint_at(ui, Rect::from_center_size(centre, image.size().unwrap_or_default()));
}

/// As large as fits in `frame` with its shape kept.
pub fn paint_fitted(ui: &Ui, texture: &TextureHandle, frame: Rect) {
    let size = texture.size_vec2() * (frame.size() / texture.size_vec2()).min_elem();
    Image::new(texture).paint_at(ui, Rect::from_center_size(frame.center(), size));
}

pub fn picture_button(ui: &mut Ui, picture: PictureId, textures: &Textures, is_chosen: bool, label: &str) -> Response {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(BUTTON_SIDE), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, label));
    if ui.is_rect_visible(rect) {
        ui.painter().rect_filled(rect, 4, ui.style().interact_selectable(&response, is_chosen).weak_bg_fill);
        paint_centred(ui, &textures.icon(picture, PICTURE_SIDE), rect.center());
    }
    response
}

/// The frames of a sheet, in its own rows where those fit. Gives the one that is clicked.
pub fn frame_grid(ui: &mut Ui, sheet: &str, textures: &Textures, is_chosen: impl Fn(usize) -> bool) -> Option<usize> {
    let Some(frames) = textures.art().sheet(sheet) else {
        theme::hint(ui, "This sheet could not be loaded. The Problems panel says why.");
        return None;
    };
    let columns = frames.columns.min((ui.available_width() / (BUTTON_SIDE + GAP)) as usize).max(1);
    let numbered: Vec<(usize, PictureId)> = frames.each.iter().copied().enumerate().collect();
    let mut clicked = None;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = Vec2::splat(GAP);
        for row in numbered.chunks(columns) {
            ui.horizontal(|ui| {
                for &(frame, picture) in row {
                    let name = frame_name(sheet, frame);
                    if picture_button(ui, picture, textures, is_chosen(frame), &name).on_hover_text(&name).clicked() {
                        clicked = Some(frame);
                    }
                }
            });
        }
    });
    clicked
}
