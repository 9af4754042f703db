//! A map in the canvas's corner, for a level that is larger than what is shown.

use std::sync::{Arc, Weak};

use egui::{Color32, ColorImage, Rect, Sense, Stroke, StrokeKind, TextureHandle, TextureOptions, Ui, Vec2, vec2};

use crate::app::common::paint::Projection;
use crate::app::common::theme::{self, colour};
use crate::app::common::widgets::name_picture;
use crate::app::edit::workbench::Workbench;
use crate::content::Game;
use crate::editor::Snapshot;
use crate::scene::{Area, Colour};

const LARGEST: Vec2 = vec2(220.0, 150.0);
/// The picture of the level, with the snapshot that it shows.
#[derive(Default)]
pub struct State(Option<(Weak<Snapshot>, TextureHandle)>);

pub fn show(ui: &mut Ui, state: &mut State, canvas: Projection, bench: &mut Workbench) {
    let level = &bench.editor.snapshot().level;
    let game = bench.game();
    let all = level.area(game);
    let view = canvas.view.rect();
    if !level.exceeds_view(bench.game()) || view.union(all) == view || canvas.screen.size().min_elem() < 240.0 {
        return;
    }
    let size = Projection::letterboxed(all.into(), Rect::from_min_size(egui::Pos2::ZERO, LARGEST)).screen.size();
    let map = Projection {
        view: all.into(),
        screen: Rect::from_min_size(canvas.screen.right_top() + vec2(-size.x - 14.0, 28.0), size),
    };
    let response = ui.interact(map.screen.expand(4.0), ui.scope_id().with("minimap"), Sense::CLICK | Sense::DRAG);
    name_picture(&response, "Minimap");

    let painter = ui.painter().with_clip_rect(response.rect);
    painter.rect(response.rect, 4, colour(Colour::NIGHT), Stroke::new(1.0, theme::of(ui).edge), StrokeKind::Inside);
    let snapshot = bench.editor.snapshot();
    state.0.take_if(|(shown, _)| shown.as_ptr() != Arc::as_ptr(snapshot));
    let (_, texture) = state.0.get_or_insert_with(|| {
        let image = picture(snapshot, game, map.view, size * ui.pixels_per_point());
        (Arc::downgrade(snapshot), ui.ctx().load_texture("minimap", image, TextureOptions::LINEAR))
    });
    egui::Image::new(&*texture).paint_at(ui, map.screen);
    let gate = snapshot.shows_gate().then(|| (level.gate_area(game), Colour::VIOLET));
    for (area, fill) in gate.into_iter().chain(snapshot.world.player().map(|player| (player.body(game), Colour::MINT)))
    {
        let rect = map.rect(area);
        painter.rect_filled(Rect::from_center_size(rect.center(), rect.size().max(Vec2::splat(5.0))), 0, colour(fill));
    }
    painter.rect_stroke(
        map.rect(canvas.view).intersect(map.screen).expand(1.0),
        0,
        Stroke::new(1.0, colour(Colour::GOLD)),
        StrokeKind::Middle,
    );

    if let Some(position) = response.interact_pointer_pos() {
        bench.camera.look_at(map.to_world(map.screen.clamp(position)));
        ui.ctx().request_repaint();
    }
}

fn picture(snapshot: &Snapshot, game: &Game, all: Area, size: Vec2) -> ColorImage {
    let [width, height] = [size.x, size.y].map(|side| side.ceil() as usize);
    let mut image = ColorImage::filled([width, height], Color32::TRANSPARENT);
    let scale = width as f64 / all.width();
    // Where many share a pixel, each is faint, so that a crowd shows how dense it is.
    let opacity = (image.pixels.len() as f32 / snapshot.level.entities.len() as f32 / 2.0).clamp(0.05, 1.0);
    let inks: Vec<Color32> = game
        .kinds()
        .map(|(_, kind)| colour(if kind.is_obstacle() { Colour::DIM } else { Colour::ROSE }.faded(opacity)))
        .collect();
    let span = |from: f64, to: f64, origin: f64, most: usize| {
        let [first, last] = [from, to].map(|place| ((place - origin) * scale) as usize);
        first.min(most)..last.max(first + 1).min(most)
    };
    for entity in &snapshot.level.entities {
        let Area { min, max } = entity.rect(game).into();
        for row in span(min.y, max.y, all.min.y, height) {
            for pixel in &mut image.pixels[row * width..][span(min.x, max.x, all.min.x, width)] {
                *pixel = pixel.blend(inks[entity.kind.index()]);
            }
        }
    }
    image
}
