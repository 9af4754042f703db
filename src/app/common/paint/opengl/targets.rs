//! What a diorama is drawn into before it reaches the window.
//!
//! They have their own depth buffers and smoothing, so the window needs neither, and opens where they are not to be had.

use eframe::glow::{self, Context, HasContext};

use crate::scene::diorama::SHADOW_MAP_SIDE;

const SAMPLES: i32 = 4;
/// They grow in steps of so many pixels, and not with every frame of a drag.
const STEP: u32 = 128;

pub(super) struct Targets {
    /// Two panels of different sizes each use a corner of the same ones.
    pub size: [i32; 2],
    pub shadows: glow::Framebuffer,
    pub shadow_map: glow::Texture,
    pub smoothed: glow::Framebuffer,
    colour_and_depth: [glow::Renderbuffer; 2],
    pub finished: glow::Framebuffer,
    pub picture: glow::Texture,
}

impl Targets {
    /// They have no size until [`Self::make_room`].
    pub fn new(gl: &Context) -> Result<Self, String> {
        unsafe {
            Ok(Self {
                size: [0; 2],
                shadows: gl.create_framebuffer()?,
                shadow_map: gl.create_texture()?,
                smoothed: gl.create_framebuffer()?,
                colour_and_depth: [gl.create_renderbuffer()?, gl.create_renderbuffer()?],
                finished: gl.create_framebuffer()?,
                picture: gl.create_texture()?,
            })
        }
    }

    /// Gives the size to draw at, which is less than is wanted only if the card takes no more.
    pub fn make_room(&mut self, gl: &Context, wanted: [i32; 2]) -> Result<[i32; 2], String> {
        if wanted[0] > self.size[0] || wanted[1] > self.size[1] {
            let limit = unsafe {
                gl.get_parameter_i32(glow::MAX_RENDERBUFFER_SIZE).min(gl.get_parameter_i32(glow::MAX_TEXTURE_SIZE))
            };
            let grown = [0, 1]
                .map(|axis| ((wanted[axis] as u32).next_multiple_of(STEP) as i32).max(self.size[axis]).min(limit));
            if grown != self.size {
                self.size = grown;
                self.allocate(gl)?;
            }
        }
        Ok([0, 1].map(|axis| wanted[axis].min(self.size[axis])))
    }

    fn allocate(&self, gl: &Context) -> Result<(), String> {
        let [width, height] = self.size;
        unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(self.shadows));
            let depth = [glow::DEPTH_COMPONENT24, glow::DEPTH_COMPONENT, glow::UNSIGNED_INT];
            attach(gl, self.shadow_map, glow::DEPTH_ATTACHMENT, [SHADOW_MAP_SIDE as i32; 2], depth);
            gl.tex_parameter_i32(glow::TEXTURE_2D, glow::TEXTURE_COMPARE_MODE, glow::COMPARE_REF_TO_TEXTURE as i32);
            gl.draw_buffers(&[glow::NONE]);
            gl.read_buffer(glow::NONE);
            check(gl, "shadow map")?;

            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(self.smoothed));
            let samples = SAMPLES.min(gl.get_parameter_i32(glow::MAX_SAMPLES));
            let uses = [(glow::COLOR_ATTACHMENT0, glow::RGBA8), (glow::DEPTH_ATTACHMENT, glow::DEPTH_COMPONENT24)];
            for (buffer, (attachment, format)) in self.colour_and_depth.into_iter().zip(uses) {
                gl.bind_renderbuffer(glow::RENDERBUFFER, Some(buffer));
                gl.renderbuffer_storage_multisample(glow::RENDERBUFFER, samples, format, width, height);
                gl.framebuffer_renderbuffer(glow::FRAMEBUFFER, attachment, glow::RENDERBUFFER, Some(buffer));
            }
            check(gl, "depth buffer")?;

            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(self.finished));
            attach(
                gl,
                self.picture,
                glow::COLOR_ATTACHMENT0,
                self.size,
                [glow::RGBA8, glow::RGBA, glow::UNSIGNED_BYTE],
            );
            check(gl, "colour buffer")
        }
    }

    pub fn delete(self, gl: &Context) {
        unsafe {
            for framebuffer in [self.shadows, self.smoothed, self.finished] {
                gl.delete_framebuffer(framebuffer);
            }
            for texture in [self.shadow_map, self.picture] {
                gl.delete_texture(texture);
            }
            for buffer in self.colour_and_depth {
                gl.delete_renderbuffer(buffer);
            }
        }
    }
}

/// To the framebuffer that is bound. The texture stays bound too.
fn attach(
    gl: &Context,
    texture: glow::Texture,
    attachment: u32,
    [width, height]: [i32; 2],
    [stored, format, unit]: [u32; 3],
) {
    unsafe {
        gl.bind_texture(glow::TEXTURE_2D, Some(texture));
        let nothing = glow::PixelUnpackData::Slice(None);
        gl.tex_image_2d(glow::TEXTURE_2D, 0, stored as i32, width, height, 0, format, unit, nothing);
        for filter in [glow::TEXTURE_MIN_FILTER, glow::TEXTURE_MAG_FILTER] {
            gl.tex_parameter_i32(glow::TEXTURE_2D, filter, glow::LINEAR as i32);
        }
        for wrap in [glow::TEXTURE_WRAP_S, glow::TEXTURE_WRAP_T] {
            gl.tex_parameter_i32(glow::TEXTURE_2D, wrap, glow::CLAMP_TO_EDGE as i32);
        }
        gl.framebuffer_texture_2d(glow::FRAMEBUFFER, attachment, glow::TEXTURE_2D, Some(texture), 0);
    }
}

fn check(gl: &Context, name: &str) -> Result<(), String> {
    match unsafe { gl.check_framebuffer_status(glow::FRAMEBUFFER) } {
        glow::FRAMEBUFFER_COMPLETE => Ok(()),
        status => Err(format!("OpenGL gives no {name}: {status:#X}")),
    }
}
