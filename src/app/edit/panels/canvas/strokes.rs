//! Shows what the tool in hand is about to paint or erase.

use egui::{Align2, FontId, Painter, vec2};

use crate::app::common::theme::colour;
use crate::app::edit::panels::palette::picture_of;
use crate::content::Game;
use crate::content::sheet::Type;
use crate::editor::{Editor, Run, Stroke, Tool};
use crate::geom::Rect;
use crate::scene::{Art, Colour, Scene};

/// A larger stroke is shown as blocks of colour.
const MOST_PICTURED: usize = 3000;
const GHOST_OPACITY: f32 = 0.6;

pub fn add(scene: &mut Scene, editor: &Editor, art: &Art) {
    let game = editor.document().game();
    let view = scene.view.rect();
    let Some(Ok(stroke)) = editor.preview() else { return };
    for area in stroke.erased().into_iter().filter(|area| area.overlaps(view)) {
        scene.fill(area, Colour::ROSE.faded(0.45));
    }
    let has_pictures = stroke.count() <= MOST_PICTURED;
    for &run in stroke.runs().iter().filter(|run| run.area(game).overlaps(view)) {
        if has_pictures {
            add_ghosts(scene, run, game, art);
            // Terrain can be much the colour of what lies behind it.
            if run.entry.what.is_tile(game) {
                scene.fill(run.area(game), Colour::MINT.faded(0.2));
            }
        } else {
            scene.fill(run.area(game), Colour::MINT.faded(0.45));
        }
    }
    if editor.kit.tool != Tool::Fill
        && let Some(all) = extent(stroke, game)
    {
        scene.frame(all, Colour::LIGHT.faded(0.8), 1.0);
    }
}

fn add_ghosts(scene: &mut Scene, run: Run, game: &Game, art: &Art) {
    for area in run.boxes(game) {
        match run.entry.what {
            Type::Kind(kind) => scene.add_sample(&game[kind], run.entry.pins, area, GHOST_OPACITY, art),
            Type::Marker(_) => scene.sprite(picture_of(run.entry.what, game, art), area, GHOST_OPACITY),
        }
    }
}

fn extent(stroke: &Stroke, game: &Game) -> Option<Rect> {
    stroke.runs().iter().map(|run| run.area(game)).reduce(Rect::union)
}

/// Beside the pointer: how much is being painted, or why nothing can be.
pub fn caption(painter: &Painter, editor: &Editor) {
    let Some(pointer) = painter.ctx().pointer_latest_pos() else { return };
    let (text, ink) = match (editor.preview(), editor.stroke_in_hand()) {
        (Some(Err(refusal)), _) => (refusal.to_string(), Colour::EMBER),
        (_, Some(stroke)) | (Some(Ok(stroke)), None) => match stroke.runs() {
            _ if stroke.count() < 2 => return,
            [block] => (format!("{} × {}", block.columns, block.rows), Colour::LIGHT),
            _ => (stroke.count().to_string(), Colour::LIGHT),
        },
        (None, None) => return,
    };
    tag(painter, pointer + vec2(18.0, 22.0), text, ink);
}

/// Text on a dark plate that starts at `left`, or as near there as keeps it on the canvas.
pub fn tag(painter: &Painter, left: egui::Pos2, text: String, ink: Colour) {
    let galley = painter.layout_no_wrap(text, FontId::proportional(12.5), colour(ink));
    let plate = Align2::LEFT_CENTER.anchor_size(left, galley.size() + vec2(8.0, 2.0));
    if !painter.clip_rect().expand(40.0).contains(left) {
        return;
    }
    let plate = plate.translate((painter.clip_rect().max - plate.max).min(egui::Vec2::ZERO));
    painter.rect_filled(plate, 3, colour(Colour::NIGHT.faded(0.85)));
    painter.galley(plate.min + vec2(4.0, 1.0), galley, colour(ink));
}
