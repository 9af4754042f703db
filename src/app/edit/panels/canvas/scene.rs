//! What the canvas shows: the level, the overlays, the bots' findings, and the editor's own marks.

use super::{findings, strokes};
use crate::app::common::paint::Projection;
use crate::app::edit::workbench::Workbench;
use crate::content::{Goal, Marker};
use crate::editor::{Grip, Pointer, Tool};
use crate::geom::{Length, Pixel, Point, Rect, Size};
use crate::profile::Settings;
use crate::scene::{Align, Area, Art, Colour, Marks, Moment, Overlay, Scene, Spot};

/// A finer grid than this, in points, would be a grey wash; it is drawn every few cells instead.
const FINEST_GRID: f64 = 10.0;
/// Selected entities that are smaller than this, in points, are drawn as blocks of the selection's colour.
const SMALLEST_FRAMED: i64 = 12;
/// A selection with more than this in view gets one frame round it all.
const MOST_FRAMED: usize = 3000;
const MOST_PROBLEMS_MARKED: usize = 100;

pub fn of(
    bench: &Workbench,
    settings: &Settings,
    projection: Projection,
    hovering: Option<Pointer>,
    art: &Art,
) -> Scene {
    let snapshot = bench.editor.snapshot();
    let game = bench.game();
    let screen_pixel = projection.screen_pixel();
    let selection = bench.editor.document().selection();
    let displacement = bench.editor.displacement();
    let as_blocks = game.largest_side() < screen_pixel * SMALLEST_FRAMED && !game.is_seen_from_the_side();
    let marks_selection = as_blocks && !selection.is_empty() && !bench.editor.awaits_renumbering();
    let marked = displacement.or(marks_selection.then_some((selection, Pixel::default())));
    let marked = marked.map(|(rows, offset)| (snapshot.entities_on(rows), offset.point()));
    let marks = marked.as_ref().map(|(ids, offset)| Marks { ids, offset: *offset, as_blocks });
    let still = Moment::still(game, &snapshot.level, &snapshot.world);
    let moment = Moment { marks, hidden: bench.editor.kit.hidden, shows_unseen: true, ..still };
    let actors = moment.actors_near(projection.view, Overlay::REACH);
    let mut scene = Scene::of_actors(moment, projection.view, &actors, art);
    if settings.show_grid {
        // Just above the ground, and under the entities. A map's layers may cover all of that.
        let has_layers = game.kinds().any(|(_, kind)| kind.order.is_some());
        let entities = scene.items.split_off(if has_layers { scene.items.len() } else { scene.backdrop });
        add_grid(&mut scene, bench.editor.cell_of_ink().unwrap_or(settings.snapping.cell), projection.scale());
        scene.items.extend(entities);
    }
    if snapshot.shows_gate() && snapshot.world.goal() == Goal::Bosses {
        scene.sprite(art.id(&game.gate.picture), snapshot.level.gate_area(game), 0.4);
    }
    add_bounds(&mut scene, bench, screen_pixel);
    // These would be drawn where the entities were.
    if displacement.is_none() {
        scene.add_overlays(&settings.edit_overlays, moment, &actors);
        findings::add(&mut scene, bench, &settings.edit_overlays, screen_pixel);
        add_problems(&mut scene, bench, screen_pixel);
    }
    if !as_blocks || selection.len() <= MOST_FRAMED / 10 {
        add_selection(&mut scene, bench, screen_pixel);
    }
    if let Some(marquee) = bench.editor.marquee() {
        scene.highlight(marquee, Colour::GOLD, 1.0);
    }
    if let Some(pointer) = hovering
        && settings.edit_overlays.contains(&Overlay::JumpArc)
        && Overlay::JumpArc.suits(game)
    {
        scene.add_jump_arcs(pointer.at, game);
    }
    if let Some(pointer) = hovering
        && !bench.editor.is_in_gesture()
    {
        add_hover(&mut scene, bench, pointer);
    }
    strokes::add(&mut scene, &bench.editor, art);
    scene
}

fn add_grid(scene: &mut Scene, cell: Size, scale: f64) {
    let view = scene.view;
    let lines = |side: i32, from: f64, to: f64| {
        let step = f64::from(side) * (FINEST_GRID / (f64::from(side) * scale)).log2().ceil().max(0.0).exp2();
        ((from / step).ceil() as i64..=(to / step).floor() as i64).map(move |index| index as f64 * step)
    };
    let ink = Colour::LIGHT.faded(0.06);
    let width = 1.0 / scale;
    for x in lines(cell.width, view.min.x, view.max.x) {
        scene.fill(Area { min: Spot::new(x, view.min.y), max: Spot::new(x + width, view.max.y) }, ink);
    }
    for y in lines(cell.height, view.min.y, view.max.y) {
        scene.fill(Area { min: Spot::new(view.min.x, y), max: Spot::new(view.max.x, y + width) }, ink);
    }
}

/// The bounds limit a position, and are drawn round the ground that the player's box can cover.
fn add_bounds(scene: &mut Scene, bench: &Workbench, screen_pixel: Length) {
    let snapshot = bench.editor.snapshot();
    let game = bench.game();
    let view = scene.view.rect();
    let ground = snapshot.level.bounds().covered_by(game.player().size);
    for (inner, opacity) in [(snapshot.level.area(game).union(ground), 0.72), (ground, 0.4)] {
        let min = view.nearest(inner.min);
        let max = view.nearest(inner.max);
        for outside in [
            Rect::spanning(view.min, Point::new(view.max.x, min.y)),
            Rect::spanning(Point::new(view.min.x, max.y), view.max),
            Rect::spanning(Point::new(view.min.x, min.y), Point::new(min.x, max.y)),
            Rect::spanning(Point::new(max.x, min.y), Point::new(view.max.x, max.y)),
        ] {
            scene.fill(outside, Colour::NIGHT.faded(opacity));
        }
    }
    scene.frame(ground, Colour::SKY.faded(0.8), 1.5);
    for marker in snapshot.shown_markers() {
        // It is drawn a little smaller than it can be taken hold of.
        let handle = snapshot.handle_of(marker, screen_pixel, game).expanded(screen_pixel * -2);
        scene.fill(handle, if marker == Marker::Gate { Colour::VIOLET } else { Colour::SKY });
        scene.frame(handle, Colour::NIGHT, 1.0);
    }
}

fn add_problems(scene: &mut Scene, bench: &Workbench, screen_pixel: Length) {
    let view = scene.view.rect();
    let problems = bench.editor.snapshot().problems.iter();
    let placed =
        problems.filter_map(|problem| Some((problem, bench.area_of_row(problem.line? as usize - 1, screen_pixel)?)));
    for (problem, area) in placed.filter(|(_, area)| area.overlaps(view)).take(MOST_PROBLEMS_MARKED) {
        let colour = if problem.is_error() { Colour::ROSE } else { Colour::EMBER };
        let badge = Point::new(area.max.x, area.min.y);
        scene.highlight(area, colour, 1.5);
        scene.dot(badge.into(), 11.0, colour);
        scene.label("!".into(), Spot::from(badge).moved(0.0, 7.0 * scene.unit), Align::Centre, 20.0, Colour::LIGHT);
    }
}

pub fn add_selection(scene: &mut Scene, bench: &Workbench, screen_pixel: Length) {
    let view = scene.view.rect();
    let rows = bench.editor.document().selection().iter();
    let offset = bench.editor.previewed().unwrap_or_default().point();
    let areas = rows.filter_map(|row| Some(bench.area_of_row(row, screen_pixel)?.moved(offset)));
    let areas: Vec<Rect> = areas.filter(|area| area.overlaps(view)).collect();
    if areas.len() > MOST_FRAMED {
        if let Some(all) = areas.into_iter().reduce(Rect::union) {
            scene.highlight(all, Colour::GOLD, 2.0);
        }
        return;
    }
    for &area in areas.iter() {
        scene.fill(area, Colour::GOLD.faded(0.18));
    }
    for &area in areas.iter() {
        scene.frame(area, Colour::GOLD, 2.0);
    }
}

/// Frames what a click would select, or take up as ink.
fn add_hover(scene: &mut Scene, bench: &Workbench, pointer: Pointer) {
    let editor = &bench.editor;
    let area = match editor.kit.tool.with(pointer) {
        Tool::Eyedropper => editor.sample_at(pointer).map(|placed| placed.rect),
        Tool::Select => match editor.grip_at(pointer) {
            Some(Grip::Row(row)) => bench.area_of_row(row, pointer.screen_pixel),
            Some(Grip::Marker(marker)) => {
                Some(editor.snapshot().marker_area(marker, pointer.screen_pixel, bench.game()))
            }
            Some(Grip::Knob(_)) | None => None,
        },
        _ => None,
    };
    if let Some(area) = area {
        scene.frame(area, Colour::LIGHT, 1.0);
    }
}
