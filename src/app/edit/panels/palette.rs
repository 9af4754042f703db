//! The kinds that can be painted, layer by layer, and the switches that hide and lock each layer.

use egui::collapsing_header::{CollapsingState, paint_default_icon};
use egui::{Align, Align2, FontId, Id, Image, Layout, Response, Role, Sense, Ui, WidgetInfo, vec2};

use crate::app::common::paint::Textures;
use crate::app::common::pictures::paint_centred;
use crate::app::common::theme;
use crate::content::sheet::Type;
use crate::content::{Game, Layer, Marker};
use crate::editor::Editor;
use crate::scene::{Art, PictureId};

const NARROWEST_CARD: f32 = 58.0;
const GAP: f32 = 3.0;
pub(super) const PICTURE_SIDE: f32 = 30.0;
const LAYERS: [Layer; 4] = [Layer::Terrain, Layer::Things, Layer::Behind, Layer::InFront];

pub fn show(ui: &mut Ui, editor: &mut Editor, textures: &Textures) {
    let game = editor.document().game().clone();
    ui.spacing_mut().item_spacing = vec2(GAP, GAP);
    for layer in LAYERS {
        let inks = inks_of(layer, &game);
        if inks.is_empty() || !heading(ui, layer, editor) {
            continue;
        }
        in_rows(ui, inks, |ui, ink, width| {
            let picture = picture_of(ink, &game, textures.art());
            let name = ink.name(&game);
            let is_chosen = editor.kit.ink == ink && editor.kit.tool.uses_ink();
            let response = card(ui, width, name, Some(textures.icon(picture, PICTURE_SIDE)), is_chosen);
            response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, format!("Place {name}")));
            if response.on_hover_text(name).clicked() {
                editor.kit.choose_ink(ink, &game);
            }
        });
    }
}

/// Slabs that would look the same as their tiles are left out.
fn inks_of(layer: Layer, game: &Game) -> Vec<Type> {
    let kinds =
        game.kinds().filter(|&(id, kind)| kind.layer() == layer && kind.shot.is_none() && game.ink_for(id) == id);
    let gate = (layer == Layer::Things && game.endless().is_none()).then_some(Type::Marker(Marker::Gate));
    kinds.map(|(id, _)| Type::Kind(id)).chain(gate).collect()
}

pub(super) fn picture_of(ink: Type, game: &Game, art: &Art) -> PictureId {
    match ink {
        Type::Kind(kind) => art.sample_of(&game[kind]),
        Type::Marker(_) => art.id(&game.gate.picture),
    }
}

/// Says whether the layer's kinds are to be shown. A game with many can have them folded away.
fn heading(ui: &mut Ui, layer: Layer, editor: &mut Editor) -> bool {
    let mut fold = CollapsingState::load_with_default_open(ui.ctx(), Id::unique(("palette", layer.name())), true);
    ui.horizontal(|ui| {
        let arrow = fold.show_toggle_button(ui, paint_default_icon);
        arrow.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Fold {}", layer.name())));
        ui.strong(layer.name());
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if switch(ui, "Lock", layer, editor.kit.locked.contains(layer)) {
                editor.toggle_locked(layer);
            }
            if switch(ui, "Hide", layer, editor.kit.hidden.contains(layer)) {
                editor.toggle_hidden(layer);
            }
        });
    });
    fold.store(ui.ctx());
    fold.is_open()
}

/// Says whether it was clicked.
fn switch(ui: &mut Ui, verb: &str, layer: Layer, is_on: bool) -> bool {
    let text = egui::RichText::new(verb).size(12.0).color(if is_on { theme::of(ui).text } else { theme::of(ui).weak });
    let response = ui.add(egui::Button::selectable(is_on, text).small());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_on, format!("{verb} {}", layer.name())));
    response.clicked()
}

/// Gives `show` each item, with the width that fills a row evenly.
pub(super) fn in_rows<T>(ui: &mut Ui, items: impl IntoIterator<Item = T>, mut show: impl FnMut(&mut Ui, T, f32)) {
    let room = ui.available_width() + GAP;
    let columns = (room / (NARROWEST_CARD + GAP)).floor().max(1.0);
    let width = (room / columns - GAP).max(1.0);
    let mut items = items.into_iter().peekable();
    while items.peek().is_some() {
        ui.horizontal(|ui| {
            for item in items.by_ref().take(columns as usize) {
                show(ui, item, width);
            }
        });
    }
}

pub(super) fn card(ui: &mut Ui, width: f32, name: &str, picture: Option<Image>, is_chosen: bool) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(width, PICTURE_SIDE + 19.0), Sense::click());
    ui.painter().rect_filled(rect, 5, ui.style().interact_selectable(&response, is_chosen).weak_bg_fill);
    if let Some(picture) = picture {
        let centre = rect.center_top() + vec2(0.0, 3.0 + PICTURE_SIDE / 2.0);
        paint_centred(ui, &picture, centre);
    }
    let ink = theme::of(ui).text;
    let mut job = egui::text::LayoutJob::simple_singleline(name.into(), FontId::proportional(11.5), ink);
    job.wrap = egui::text::TextWrapping::truncate_at_width(width - 2.0);
    let galley = ui.painter().layout_job(job);
    let place = Align2::CENTER_BOTTOM.anchor_size(rect.center_bottom() - vec2(0.0, 2.0), galley.size());
    ui.painter().galley(place.min, galley, ink);
    response
}
