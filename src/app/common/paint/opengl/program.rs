//! Compiles the shaders, and sets their uniforms.

use eframe::glow::{self, Context, HasContext};
use glam::{Mat3, Mat4, Vec2, Vec3, Vec4};
use rustc_hash::FxHashMap;

/// The first line of each shader. Desktop OpenGL reads the same language under another name.
const FOR_THE_WEB: &str = "#version 300 es";
const FOR_THE_DESKTOP: &str = "#version 330 core";

/// The vertex and the fragment shader of each of [`Programs`].
const SOURCES: [[&str; 2]; 5] = [
    [include_str!("shaders/mesh.vert"), include_str!("shaders/shadow.frag")],
    [include_str!("shaders/mesh.vert"), include_str!("shaders/lit.frag")],
    [include_str!("shaders/mesh.vert"), include_str!("shaders/unlit.frag")],
    [include_str!("shaders/square.vert"), include_str!("shaders/halo.frag")],
    [include_str!("shaders/square.vert"), include_str!("shaders/present.frag")],
];

#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Shadow,
    Lit,
    Unlit,
    Halo,
    Present,
}

pub(super) struct Programs(Vec<Program>);

struct Program {
    handle: glow::Program,
    /// By name.
    uniforms: FxHashMap<String, glow::UniformLocation>,
}

impl Programs {
    pub fn new(gl: &Context) -> Result<Self, String> {
        let version = gl.version();
        // WebGL 2 gives its version as OpenGL ES 3.0.
        let (name, least) = if version.is_embedded { ("OpenGL ES", (3, 0)) } else { ("OpenGL", (3, 3)) };
        if (version.major, version.minor) < least {
            return Err(format!(
                "it has {name} {}.{}, and {}.{} is needed",
                version.major, version.minor, least.0, least.1
            ));
        }
        let mut programs = Self(Vec::new());
        for sources in SOURCES {
            if let Err(cause) = programs.add(gl, sources) {
                programs.delete(gl);
                return Err(cause);
            }
        }
        Ok(programs)
    }

    fn add(&mut self, gl: &Context, [vertex, fragment]: [&str; 2]) -> Result<(), String> {
        let first_line = if gl.version().is_embedded { FOR_THE_WEB } else { FOR_THE_DESKTOP };
        unsafe {
            let program = gl.create_program()?;
            let own = self.0.push_mut(Program { handle: program, uniforms: FxHashMap::default() });
            for (stage, source) in [(glow::VERTEX_SHADER, vertex), (glow::FRAGMENT_SHADER, fragment)] {
                let shader = gl.create_shader(stage)?;
                gl.shader_source(shader, &source.replacen(FOR_THE_WEB, first_line, 1));
                gl.compile_shader(shader);
                let failure = (!gl.get_shader_compile_status(shader)).then(|| gl.get_shader_info_log(shader));
                gl.attach_shader(program, shader);
                // It lasts as long as the program that it is attached to.
                gl.delete_shader(shader);
                if let Some(log) = failure {
                    return Err(first_complaint(&log));
                }
            }
            gl.link_program(program);
            if !gl.get_program_link_status(program) {
                return Err(first_complaint(&gl.get_program_info_log(program)));
            }
            for uniform in
                (0..gl.get_active_uniforms(program)).filter_map(|index| gl.get_active_uniform(program, index))
            {
                let name = uniform.name.trim_end_matches("[0]");
                own.uniforms.extend(gl.get_uniform_location(program, name).map(|location| (name.into(), location)));
            }
        }
        Ok(())
    }

    pub fn take_up<'a>(&'a self, gl: &'a Context, purpose: Purpose) -> Uniforms<'a> {
        let program = &self.0[purpose as usize];
        unsafe { gl.use_program(Some(program.handle)) };
        Uniforms { gl, program }
    }

    pub fn delete(self, gl: &Context) {
        for program in self.0 {
            unsafe { gl.delete_program(program.handle) };
        }
    }
}

fn first_complaint(log: &str) -> String {
    format!("GLSL: {}", log.lines().next().unwrap_or_default())
}

/// Those of the program that is in use. One that its shaders do not read is passed over.
pub(super) struct Uniforms<'a> {
    gl: &'a Context,
    program: &'a Program,
}

impl Uniforms<'_> {
    pub fn set(&self, name: &str, value: impl Uniform) {
        if let Some(location) = self.program.uniforms.get(name) {
            value.send(self.gl, Some(location));
        }
    }
}

type Location<'a> = Option<&'a glow::UniformLocation>;

pub(super) trait Uniform {
    fn send(self, gl: &Context, to: Location);
}

impl Uniform for i32 {
    fn send(self, gl: &Context, to: Location) {
        unsafe { gl.uniform_1_i32(to, self) }
    }
}

impl Uniform for f32 {
    fn send(self, gl: &Context, to: Location) {
        unsafe { gl.uniform_1_f32(to, self) }
    }
}

impl Uniform for Vec2 {
    fn send(self, gl: &Context, to: Location) {
        unsafe { gl.uniform_2_f32_slice(to, self.as_ref()) }
    }
}

impl Uniform for Vec3 {
    fn send(self, gl: &Context, to: Location) {
        [self].as_slice().send(gl, to);
    }
}

impl Uniform for &[Vec3] {
    fn send(self, gl: &Context, to: Location) {
        unsafe { gl.uniform_3_f32_slice(to, bytemuck::cast_slice(self)) }
    }
}

impl Uniform for Vec4 {
    fn send(self, gl: &Context, to: Location) {
        [self].as_slice().send(gl, to);
    }
}

impl Uniform for &[Vec4] {
    fn send(self, gl: &Context, to: Location) {
        unsafe { gl.uniform_4_f32_slice(to, bytemuck::cast_slice(self)) }
    }
}

impl Uniform for Mat3 {
    fn send(self, gl: &Context, to: Location) {
        unsafe { gl.uniform_matrix_3_f32_slice(to, false, &self.to_cols_array()) }
    }
}

impl Uniform for Mat4 {
    fn send(self, gl: &Context, to: Location) {
        unsafe { gl.uniform_matrix_4_f32_slice(to, false, &self.to_cols_array()) }
    }
}
