//! The level in 3D, as it is painted. It looks at whatever the canvas shows.

use egui::Ui;

use super::canvas;
use crate::app::common::orbiting::{self, Picked};
use crate::app::common::paint::Textures;
use crate::app::edit::workbench::Workbench;
use crate::geom::Rect;
use crate::scene::diorama::Orbit;
use crate::scene::{Area, Marks, Moment, Overlay, Overlays, Scene, Viewpoint};

pub fn show(ui: &mut Ui, orbit: &mut Orbit, bench: &mut Workbench, overlays: &Overlays, textures: &Textures) {
    let snapshot = bench.editor.snapshot();
    let game = bench.game();
    let dragged = bench.editor.displacement().map(|(rows, offset)| (snapshot.entities_on(rows), offset.point()));
    let marks = dragged.as_ref().map(|(ids, offset)| Marks { ids, offset: *offset, as_blocks: false });
    let moment =
        Moment { marks, hidden: bench.editor.kit.hidden, ..Moment::still(game, &snapshot.level, &snapshot.world) };

    let picked = orbiting::show(ui, orbit, followed(bench, moment), game, textures, |camera| {
        let mut scene = Scene::of_world(moment, Viewpoint::In3d(camera), textures.art());
        scene.add_in_the_world(moment, |world| {
            if marks.is_none() {
                world.add_overlays(overlays, moment, &moment.actors_near(world.view, Overlay::REACH));
            }
            canvas::add_selection(world, bench, Default::default());
        });
        scene
    });
    if let Some(Picked(entity)) = picked {
        let placed = entity.and_then(|id| snapshot.level.entities.get(id.0 as usize));
        let free = placed.filter(|placed| !bench.editor.kit.locked.contains(game[placed.kind].layer()));
        let row = free.map(|placed| placed.line as usize - 1);
        bench.editor.change(|document| document.select(row.into_iter().collect()));
    }
}

/// The part of the level that is on the canvas.
fn followed(bench: &Workbench, moment: Moment) -> Area {
    let level = moment.level.area(moment.game);
    let on_the_canvas = bench.camera.shown().rect();
    let has_area = |part: &Rect| part.width() > Default::default() && part.height() > Default::default();
    on_the_canvas.shared_with(level).filter(has_area).map_or_else(|| moment.camera(), Area::from)
}
