//! The run in 3D, from wherever the developer likes.

use egui::Ui;

use super::marks;
use crate::app::common::orbiting::{self, Picked};
use crate::app::common::paint::Textures;
use crate::scene::diorama::Orbit;
use crate::scene::{Overlays, Scene, Viewpoint};
use crate::session::{Presentation, Session};

pub fn show(
    ui: &mut Ui,
    orbit: &mut Orbit,
    play: &mut Session,
    presentation: Presentation,
    overlays: &Overlays,
    textures: &Textures,
) {
    let moment = play.moment_as_shown(presentation);
    let picked = orbiting::show(ui, orbit, moment.camera(), moment.game, textures, |camera| {
        let mut scene = Scene::of_world(moment, Viewpoint::In3d(camera), textures.art());
        play.add_ghost(&mut scene, textures.art());
        marks::add(&mut scene, play, overlays);
        scene
    });
    if let Some(Picked(entity)) = picked {
        play.debugger.selected = entity;
    }
}
