//! The passes of a frame, in order. They leave egui's blending as it is, which is for premultiplied alpha.

use eframe::egui_glow;
use eframe::glow::{self, Context, HasContext};
use egui::PaintCallbackInfo;
use glam::{Mat4, Vec2, Vec3, Vec4, vec2, vec4};

use super::meshes::Meshes;
use super::program::{Programs, Purpose, Uniforms};
use super::targets::Targets;
use crate::app::common::paint::textures::Place;
use crate::scene::Colour;
use crate::scene::diorama::Finish::{self, *};
use crate::scene::diorama::{Diorama, MOST_LIGHTS, Mesh, SHADOW_MAP_SIDE};

/// The texture unit of the shadow map. Pictures have unit 0, as in egui.
const SHADOWS_UNIT: u32 = 1;
/// No alpha reaches it.
const NEVER: f32 = 2.0;

pub(super) struct Renderer {
    programs: Programs,
    targets: Targets,
    pub meshes: Meshes,
    /// For the squares, which have no attributes.
    empty_array: glow::VertexArray,
}

impl Renderer {
    pub fn new(gl: &Context) -> Result<Self, String> {
        Ok(Self {
            programs: Programs::new(gl)?,
            targets: Targets::new(gl)?,
            meshes: Meshes::default(),
            empty_array: unsafe { gl.create_vertex_array()? },
        })
    }

    /// `places` has the texture of each batch.
    pub fn draw(
        &mut self,
        diorama: &Diorama,
        places: &[Place],
        info: &PaintCallbackInfo,
        painter: &egui_glow::Painter,
    ) -> Result<(), String> {
        let gl = painter.gl();
        // egui's own viewport is cut to the window, which would squeeze a panel that is partly outside it.
        let on_screen = info.viewport * info.pixels_per_point;
        let [left, top, right, bottom] =
            [on_screen.left(), on_screen.top(), on_screen.right(), on_screen.bottom()].map(|edge| edge.round() as i32);
        let wanted = [(right - left).max(1), (bottom - top).max(1)];

        let prepared = self.meshes.send(gl, &diorama.batches).and_then(|()| self.targets.make_room(gl, wanted));
        if let Ok(size) = prepared {
            Frame { gl, painter, renderer: self, diorama, places, size }.draw();
        }
        unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, painter.intermediate_fbo());
            gl.viewport(left, info.screen_size_px[1] as i32 - bottom, wanted[0], wanted[1]);
        }
        self.present(gl, prepared?);
        Ok(())
    }

    fn present(&self, gl: &Context, [width, height]: [i32; 2]) {
        let [whole_width, whole_height] = self.targets.size;
        let uniforms = self.programs.take_up(gl, Purpose::Present);
        uniforms.set("share", vec2(width as f32 / whole_width as f32, height as f32 / whole_height as f32));
        unsafe {
            gl.enable(glow::SCISSOR_TEST);
            gl.bind_texture(glow::TEXTURE_2D, Some(self.targets.picture));
        }
        self.square(gl, &uniforms, Vec4::W, Vec2::ONE);
    }

    /// In clip space.
    fn square(&self, gl: &Context, uniforms: &Uniforms, middle: Vec4, half_size: Vec2) {
        uniforms.set("middle", middle);
        uniforms.set("half_size", half_size);
        unsafe {
            gl.bind_vertex_array(Some(self.empty_array));
            gl.draw_arrays(glow::TRIANGLE_STRIP, 0, 4);
        }
    }

    pub fn delete(self, gl: &Context) {
        self.programs.delete(gl);
        self.targets.delete(gl);
        self.meshes.delete(gl);
        unsafe { gl.delete_vertex_array(self.empty_array) };
    }
}

/// Which triangles of a mesh are drawn.
#[derive(Clone, Copy)]
enum Piece {
    Whole,
    Front,
    BehindTheFront,
}

struct Frame<'a> {
    gl: &'a Context,
    painter: &'a egui_glow::Painter,
    renderer: &'a Renderer,
    diorama: &'a Diorama,
    places: &'a [Place],
    /// In pixels.
    size: [i32; 2],
}

fn night() -> Vec3 {
    let Colour([red, green, blue, _]) = Colour::NIGHT;
    Vec3::new(red.into(), green.into(), blue.into()) / 255.0
}

impl Frame<'_> {
    fn draw(&self) {
        let gl = self.gl;
        let targets = &self.renderer.targets;
        let [width, height] = self.size;
        unsafe {
            gl.disable(glow::SCISSOR_TEST);
            gl.enable(glow::DEPTH_TEST);
            gl.depth_func(glow::LEQUAL);
            self.cast_shadows();

            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(targets.smoothed));
            gl.viewport(0, 0, width, height);
            gl.clear_color(night().x, night().y, night().z, 1.0);
            gl.clear(glow::COLOR_BUFFER_BIT | glow::DEPTH_BUFFER_BIT);
            gl.enable(glow::CULL_FACE);
            self.bind_shadow_map(Some(targets.shadow_map));
            self.draw_solids();
            self.bind_shadow_map(None);
            gl.disable(glow::CULL_FACE);
            gl.front_face(glow::CCW);
            gl.disable(glow::DEPTH_TEST);
            self.draw_halos();

            gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, Some(targets.finished));
            gl.blit_framebuffer(0, 0, width, height, 0, 0, width, height, glow::COLOR_BUFFER_BIT, glow::NEAREST);
        }
    }

    fn cast_shadows(&self) {
        let Diorama { sun, camera, .. } = self.diorama;
        unsafe {
            self.gl.bind_framebuffer(glow::FRAMEBUFFER, Some(self.renderer.targets.shadows));
            self.gl.viewport(0, 0, SHADOW_MAP_SIDE as i32, SHADOW_MAP_SIDE as i32);
            self.gl.clear(glow::DEPTH_BUFFER_BIT);
        }
        let uniforms = self.seen_from(Purpose::Shadow, sun.matrix, -sun.towards * camera.furthest() / 4.0);
        self.draw_batches(&uniforms, &[Block, Prop, Figure, Player], Piece::Whole);
    }

    fn bind_shadow_map(&self, texture: Option<glow::Texture>) {
        unsafe {
            self.gl.active_texture(glow::TEXTURE0 + SHADOWS_UNIT);
            self.gl.bind_texture(glow::TEXTURE_2D, texture);
            self.gl.active_texture(glow::TEXTURE0);
        }
    }

    fn draw_solids(&self) {
        let gl = self.gl;
        self.draw_unlit(&[Backdrop], NEVER, Vec4::ONE);

        // With a hole's opening in the depth buffer, the floor is not drawn over it.
        self.draw_batches(&self.lit(), &[Hole], Piece::BehindTheFront);
        unsafe { gl.color_mask(false, false, false, false) };
        self.draw_batches(&self.in_play(Purpose::Shadow), &[Hole], Piece::Front);
        unsafe { gl.color_mask(true, true, true, true) };

        self.draw_batches(&self.lit(), &[Block, Floor], Piece::Whole);
        self.draw_what_is_hidden(&[Figure, Burning]);
        self.draw_batches(&self.lit(), &[Prop, Figure, Burning], Piece::Whole);
        self.draw_what_is_hidden(&[Player]);
        self.draw_batches(&self.lit(), &[Player], Piece::Whole);

        self.draw_unlit(&[Haze], NEVER, Vec4::ONE);
        self.draw_unlit(&[Prop, Figure, Player, Burning], 0.5, Vec4::ONE);
    }

    /// Faintly, over what has been drawn so far. It comes before the figures, so that they do not hide themselves.
    fn draw_what_is_hidden(&self, finishes: &[Finish]) {
        unsafe { self.gl.depth_func(glow::GREATER) };
        self.draw_unlit(finishes, NEVER, vec4(0.66, 0.68, 0.8, 0.72));
        unsafe { self.gl.depth_func(glow::LEQUAL) };
    }

    /// Their front faces, which hide nothing.
    fn draw_unlit(&self, finishes: &[Finish], solid_from: f32, tint: Vec4) {
        let uniforms = self.in_play(Purpose::Unlit);
        uniforms.set("solid_from", solid_from);
        uniforms.set("tint", tint);
        unsafe { self.gl.depth_mask(false) };
        self.draw_batches(&uniforms, finishes, Piece::Front);
        unsafe { self.gl.depth_mask(true) };
    }

    fn draw_halos(&self) {
        const STRENGTH: f32 = 0.4;
        let camera = &self.diorama.camera;
        let matrix = camera.matrix();
        let [right, up] = camera.axes();
        let uniforms = self.renderer.programs.take_up(self.gl, Purpose::Halo);
        for light in self.diorama.lights.iter().filter(|light| light.halo > 0.0) {
            let half_size = matrix * ((right + up) * light.reach / 2.0).extend(0.0);
            uniforms.set("glow", light.colour * light.halo * STRENGTH);
            self.renderer.square(self.gl, &uniforms, matrix * light.source.extend(1.0), vec2(half_size.x, half_size.y));
        }
    }

    fn seen_from(&self, purpose: Purpose, camera: Mat4, eye: Vec3) -> Uniforms<'_> {
        let uniforms = self.renderer.programs.take_up(self.gl, purpose);
        uniforms.set("camera", camera);
        uniforms.set("eye", eye);
        uniforms
    }

    fn in_play(&self, purpose: Purpose) -> Uniforms<'_> {
        self.seen_from(purpose, self.diorama.camera.matrix(), self.diorama.camera.eye())
    }

    fn lit(&self) -> Uniforms<'_> {
        let Diorama { camera, sun, lights, gloom, .. } = self.diorama;
        let mut places = [Vec4::ZERO; MOST_LIGHTS];
        let mut colours = [Vec3::ZERO; MOST_LIGHTS];
        for (index, light) in lights.iter().enumerate() {
            places[index] = light.shines_from().extend(light.reach);
            colours[index] = light.colour;
        }
        let uniforms = self.in_play(Purpose::Lit);
        uniforms.set("shadows", SHADOWS_UNIT as i32);
        uniforms.set("sun_camera", sun.matrix);
        uniforms.set("to_sun", sun.towards);
        uniforms.set("shadow_cell", sun.cell);
        uniforms.set("up", sun.up);
        uniforms.set("furthest", camera.furthest());
        uniforms.set("gloom", *gloom);
        uniforms.set("night", night());
        uniforms.set("light_count", lights.len() as i32);
        uniforms.set("light_places", places.as_slice());
        uniforms.set("light_colours", colours.as_slice());
        uniforms
    }

    fn draw_batches(&self, uniforms: &Uniforms, finishes: &[Finish], piece: Piece) {
        for (index, (batch, &(texture, part))) in self.diorama.batches.iter().zip(self.places).enumerate() {
            if !finishes.contains(&batch.finish) {
                continue;
            }
            let in_the_texture = vec4(part.width(), part.height(), part.width(), part.height());
            uniforms.set("window", vec4(part.left(), part.top(), 0.0, 0.0) + batch.window * in_the_texture);
            uniforms.set("turn", batch.turn);
            uniforms.set("band", batch.band);
            uniforms.set("roundness", if matches!(batch.finish, Prop | Figure | Player) { 0.9 } else { 0.0 });
            uniforms.set("own_light", own_light(batch.finish));
            let indices = match piece {
                Piece::Whole => 0..batch.mesh.indices.len(),
                Piece::Front => 0..Mesh::FRONT_INDICES,
                Piece::BehindTheFront => Mesh::FRONT_INDICES..batch.mesh.indices.len(),
            };
            unsafe {
                self.gl.bind_texture(glow::TEXTURE_2D, self.painter.texture(texture));
                self.gl.front_face(if batch.turn.determinant() < 0.0 { glow::CW } else { glow::CCW });
            }
            self.renderer.meshes.draw(self.gl, index, batch, indices);
        }
    }
}

/// How bright it is with no light at all, where 1 is as it was painted.
fn own_light(finish: Finish) -> f32 {
    match finish {
        Burning => 1.1,
        Player | Hole => 0.8,
        Prop | Figure => 0.6,
        Backdrop | Floor | Block | Haze => 0.0,
    }
}
