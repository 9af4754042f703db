//! A diorama that the mouse can go round, in the debugger or the editor.

use egui::{Align2, Button, CursorIcon, FontId, PointerButton, Response, Sense, Ui, UiBuilder, Vec2, vec2};

use super::paint::{Gpu, Projection, Textures, paint};
use super::theme;
use super::widgets::name_picture;
use crate::content::Game;
use crate::scene::diorama::{Camera, Orbit};
use crate::scene::{Area, Scene};
use crate::sim::EntityId;

const RADIANS_A_POINT: f32 = 0.006;
const HINT: &str = "Drag to orbit · right-drag to pan · scroll to zoom · click to select";

/// A click, and whoever it was on.
pub struct Picked(pub Option<EntityId>);

/// Fills `ui` with the scene that `scene_of` makes, for a camera that goes round the `followed` part of the world.
pub fn show(
    ui: &mut Ui,
    orbit: &mut Orbit,
    followed: Area,
    game: &Game,
    textures: &Textures,
    scene_of: impl FnOnce(Camera) -> Scene,
) -> Option<Picked> {
    if let Some(cause) = Gpu::of(ui.ctx()).failure() {
        ui.centered_and_justified(|ui| ui.label(format!("The graphics driver cannot draw the 3D view ({cause}).")));
        return None;
    }
    let (screen, response) =
        ui.allocate_exact_size(ui.available_size().max(Vec2::splat(1.0)), Sense::CLICK | Sense::DRAG);
    name_picture(&response, "Level in 3D");
    let camera_of = |orbit: &Orbit| orbit.camera(followed, screen.aspect_ratio().into(), game);
    let before = camera_of(orbit);
    let projection = Projection { view: before.view, screen };
    steer(ui, &response, orbit, &before, projection, game);

    let scene = scene_of(camera_of(orbit));
    paint(ui.painter(), screen, &scene, textures);
    add_hint_and_reset(ui, &response, orbit);
    if !response.clicked() {
        return None;
    }
    let clicked_at = response.interact_pointer_pos()?;
    Some(Picked(scene.diorama?.entity_at(projection.to_world(clicked_at), textures.art())))
}

fn steer(ui: &Ui, response: &Response, orbit: &mut Orbit, camera: &Camera, projection: Projection, game: &Game) {
    let moved = response.drag_delta();
    if response.dragged_by(PointerButton::Primary) && !ui.input(|input| input.modifiers.shift) {
        orbit.turn(glam::vec2(-moved.x, moved.y) * RADIANS_A_POINT, game);
    } else if response.dragged() {
        // From the middle, since near the horizon a point of the window is a long way.
        let middle = projection.screen.center();
        orbit.drag(camera, projection.to_world(middle), projection.to_world(middle + moved));
    }
    if response.dragged() {
        ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
    }
    if response.hovered() {
        orbit.zoom_by(ui.input(|input| (input.smooth_scroll_delta.y / 250.0).exp() * input.zoom_delta()));
    }
}

/// Until it has been moved, it says how. From then on it can be put back.
fn add_hint_and_reset(ui: &mut Ui, response: &Response, orbit: &mut Orbit) {
    let room = response.rect.shrink(8.0);
    if *orbit != Orbit::default() {
        let mut corner = ui.new_child(UiBuilder::new().max_rect(room));
        if corner.add(Button::new("Reset the Camera").small()).clicked() {
            *orbit = Orbit::default();
        }
    } else if response.hovered() {
        let colours = theme::of(ui);
        let galley = ui.painter().layout(HINT.into(), FontId::proportional(12.0), colours.text, room.width() - 12.0);
        let rect = Align2::CENTER_BOTTOM.anchor_size(room.center_bottom(), galley.size());
        ui.painter().rect_filled(rect.expand2(vec2(6.0, 3.0)), 4, colours.backdrop.gamma_multiply(0.88));
        ui.painter().galley(rect.min, galley, colours.text);
    }
}
