//! Draws a diorama. This is the only module that knows OpenGL, and it keeps to what WebGL 2 has.
//!
//! Every `unsafe` block in it calls OpenGL on the window's thread, with eframe's context current, and with objects that
//! this module made in that context and has not deleted.

mod meshes;
mod passes;
mod program;
mod targets;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use eframe::egui_glow::{self, CallbackFn};
use egui::{Id, PaintCallback, PaintCallbackInfo, Painter, Rect};
use passes::Renderer;

use super::Textures;
use super::textures::Place;
use crate::scene::diorama::Diorama;

/// What the graphics card holds for the 3D view. A window has one, which is empty until a diorama is drawn.
#[derive(Clone, Default)]
pub struct Gpu(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    renderer: Option<Renderer>,
    /// Why there can be no 3D view.
    failure: Option<String>,
}

impl Gpu {
    pub fn of(ctx: &egui::Context) -> Self {
        ctx.data_mut(|data| data.get_temp_mut_or_default::<Self>(Id::unique("gpu")).clone())
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Why the 3D view cannot be drawn, once it has been tried.
    pub fn failure(&self) -> Option<String> {
        self.state().failure.clone()
    }

    pub fn give_up(&self, cause: String) {
        self.state().failure = Some(cause);
    }

    /// Frees the meshes of pictures that are gone, as after a change of game, and with the last of them all the rest.
    pub fn free_unused(&self, frame: &eframe::Frame) {
        let Some(gl) = frame.gl() else { return };
        let mut state = self.state();
        let has_failed = state.failure.is_some();
        let is_unused = |renderer: &mut Renderer| has_failed || !renderer.meshes.keep_those_in_use(gl);
        if let Some(renderer) = state.renderer.take_if(is_unused) {
            renderer.delete(gl);
        }
    }

    fn draw(
        &self,
        diorama: &Diorama,
        places: &[Place],
        info: &PaintCallbackInfo,
        painter: &egui_glow::Painter,
    ) -> Result<(), String> {
        let mut state = self.state();
        if state.failure.is_some() {
            return Ok(());
        }
        let renderer = match &mut state.renderer {
            Some(renderer) => renderer,
            none => none.insert(Renderer::new(painter.gl())?),
        };
        renderer.draw(diorama, places, info, painter)
    }
}

pub(super) fn paint(painter: &Painter, screen: Rect, diorama: &Arc<Diorama>, textures: &Textures) {
    let ctx = painter.ctx().clone();
    let gpu = Gpu::of(&ctx);
    let diorama = diorama.clone();
    let places: Vec<Place> = diorama.batches.iter().map(|batch| textures.places()[batch.picture.index()]).collect();
    let callback = CallbackFn::new(move |info, painter| {
        if let Err(cause) = gpu.draw(&diorama, &places, &info, painter) {
            gpu.give_up(cause);
            ctx.request_repaint();
        }
    });
    painter.add(PaintCallback { rect: screen, callback: Arc::new(callback) });
}
