//! The meshes that the graphics card holds. Each is sent once, and only its instances are sent for each frame.

use std::collections::hash_map::Entry;
use std::mem::offset_of;
use std::ops::Range;
use std::sync::{Arc, Weak};

use eframe::glow::{self, Context, HasContext};
use rustc_hash::FxHashMap;

use crate::scene::diorama::{Batch, Instance, Mesh, Vertex};

/// Each attribute of `mesh.vert`, in the order of their locations: how many floats it has, and where they are.
const OF_A_VERTEX: [(i32, usize); 5] = [
    (3, offset_of!(Vertex, position)),
    (3, offset_of!(Vertex, normal)),
    (2, offset_of!(Vertex, uv)),
    (2, offset_of!(Vertex, inward)),
    (1, offset_of!(Vertex, is_wall)),
];
const OF_AN_INSTANCE: [(i32, usize); 5] = [
    (3, offset_of!(Instance, centre)),
    (3, offset_of!(Instance, size)),
    (1, offset_of!(Instance, opacity)),
    (1, offset_of!(Instance, flash)),
    (1, offset_of!(Instance, rank)),
];

struct Held {
    /// It also keeps another mesh from getting the same address.
    source: Weak<Mesh>,
    array: glow::VertexArray,
    buffers: [glow::Buffer; 2],
}

#[derive(Default)]
pub(super) struct Meshes {
    /// By the address of the source.
    held: FxHashMap<usize, Held>,
    /// One for each batch of the diorama that was sent last, and perhaps more.
    instances: Vec<glow::Buffer>,
}

fn address_of(mesh: &Arc<Mesh>) -> usize {
    Arc::as_ptr(mesh).addr()
}

impl Meshes {
    pub fn send(&mut self, gl: &Context, batches: &[Batch]) -> Result<(), String> {
        for (index, batch) in batches.iter().enumerate() {
            if let Entry::Vacant(place) = self.held.entry(address_of(&batch.mesh)) {
                place.insert(Held::new(gl, &batch.mesh)?);
            }
            unsafe {
                if index == self.instances.len() {
                    self.instances.push(gl.create_buffer()?);
                }
                gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.instances[index]));
                gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytemuck::cast_slice(&batch.instances), glow::STREAM_DRAW);
            }
        }
        Ok(())
    }

    /// Some `indices` of each instance of the batch that was sent at `index`.
    pub fn draw(&self, gl: &Context, index: usize, batch: &Batch, indices: Range<usize>) {
        let first_byte = (indices.start * size_of::<u16>()) as i32;
        unsafe {
            gl.bind_vertex_array(Some(self.held[&address_of(&batch.mesh)].array));
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.instances[index]));
            for (location, (floats, offset)) in (OF_A_VERTEX.len() as u32..).zip(OF_AN_INSTANCE) {
                gl.vertex_attrib_pointer_f32(
                    location,
                    floats,
                    glow::FLOAT,
                    false,
                    size_of::<Instance>() as i32,
                    offset as i32,
                );
            }
            let instances = batch.instances.len() as i32;
            gl.draw_elements_instanced(
                glow::TRIANGLES,
                indices.len() as i32,
                glow::UNSIGNED_SHORT,
                first_byte,
                instances,
            );
        }
    }

    /// Says whether there are any.
    pub fn keep_those_in_use(&mut self, gl: &Context) -> bool {
        for (_, unused) in self.held.extract_if(|_, held| held.source.strong_count() == 0) {
            unused.delete(gl);
        }
        !self.held.is_empty()
    }

    pub fn delete(self, gl: &Context) {
        for held in self.held.into_values() {
            held.delete(gl);
        }
        for buffer in self.instances {
            unsafe { gl.delete_buffer(buffer) };
        }
    }
}

impl Held {
    fn new(gl: &Context, mesh: &Arc<Mesh>) -> Result<Self, String> {
        unsafe {
            let array = gl.create_vertex_array()?;
            let [vertices, indices] = [gl.create_buffer()?, gl.create_buffer()?];
            gl.bind_vertex_array(Some(array));
            gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(indices));
            gl.buffer_data_u8_slice(glow::ELEMENT_ARRAY_BUFFER, bytemuck::cast_slice(&mesh.indices), glow::STATIC_DRAW);
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(vertices));
            gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytemuck::cast_slice(&mesh.vertices), glow::STATIC_DRAW);
            for (location, (floats, offset)) in (0..).zip(OF_A_VERTEX) {
                gl.enable_vertex_attrib_array(location);
                gl.vertex_attrib_pointer_f32(
                    location,
                    floats,
                    glow::FLOAT,
                    false,
                    size_of::<Vertex>() as i32,
                    offset as i32,
                );
            }
            for location in (OF_A_VERTEX.len() as u32..).take(OF_AN_INSTANCE.len()) {
                gl.enable_vertex_attrib_array(location);
                gl.vertex_attrib_divisor(location, 1);
            }
            Ok(Self { source: Arc::downgrade(mesh), array, buffers: [vertices, indices] })
        }
    }

    fn delete(self, gl: &Context) {
        unsafe {
            gl.delete_vertex_array(self.array);
            for buffer in self.buffers {
                gl.delete_buffer(buffer);
            }
        }
    }
}
