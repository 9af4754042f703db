//! Draws a scene with egui.

mod opengl;
mod projection;
mod textures;

use std::sync::Arc;

use egui::{Color32, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, TextureId, Vec2, vec2};
pub use opengl::Gpu;
pub use projection::Projection;
pub use textures::{Textures, texture_of};

use super::fonts;
use super::theme::colour;
use crate::scene::{Align, Area, Colour, Item, PictureId, Scene, Stamp, Text};

/// Text smaller than this, in points, cannot be read and is left out.
const SMALLEST_TEXT: f32 = 5.0;
const MOST_TEXTS: usize = 1000;
/// The memory of a mesh with this many quads is used again in the next frame. Fresh pages cost more than filling them.
const LARGE_MESH_QUADS: usize = 10_000;

pub fn paint(painter: &Painter, screen: Rect, scene: &Scene, textures: &Textures) {
    let painter = painter.with_clip_rect(screen);
    painter.rect_filled(screen, 0, colour(Colour::NIGHT));
    if let Some(diorama) = &scene.diorama {
        opengl::paint(&painter, screen, diorama, textures);
    }
    let projection = Projection { view: scene.view, screen };
    let spare_mesh = textures.large_mesh.take().and_then(Arc::into_inner);
    let mut brush = Brush { painter, projection, textures, mesh: Mesh::default(), spare_mesh, texts: 0 };
    for item in &scene.items {
        brush.draw(item);
    }
    brush.flush();
}

/// A chequered ground, on which dark, light and clear pixels can all be told apart.
pub fn backing(ui: &egui::Ui, area: Rect) {
    const SQUARE: f32 = 10.0;
    let painter = ui.painter_at(area);
    painter.rect_filled(area, 0, Color32::from_gray(66));
    for row in 0..(area.height() / SQUARE).ceil() as usize {
        for column in (row % 2..(area.width() / SQUARE).ceil() as usize).step_by(2) {
            let corner = area.min + vec2(column as f32, row as f32) * SQUARE;
            painter.rect_filled(Rect::from_min_size(corner, Vec2::splat(SQUARE)), 0, Color32::from_gray(76));
        }
    }
}

struct Brush<'a> {
    painter: Painter,
    projection: Projection,
    textures: &'a Textures,
    /// The quads since the last item that was not one, or had another texture.
    mesh: Mesh,
    /// The large one of the last frame.
    spare_mesh: Option<Mesh>,
    texts: usize,
}

impl Brush<'_> {
    fn draw(&mut self, item: &Item) {
        let projection = self.projection;
        let radius_of = |radius: f64| (radius * projection.scale()) as f32;
        let shape = match *item {
            Item::Ground { picture, tile } => return self.ground(picture, tile),
            Item::Sprite { picture, area, quarter_turns, mirrored, opacity } => {
                let (texture, part) = self.textures.place(picture, mirrored);
                return self.quad(
                    texture,
                    part,
                    projection.rect(area),
                    quarter_turns,
                    Color32::WHITE.gamma_multiply(opacity),
                );
            }
            Item::Stamps(ref stamps) => return self.stamps(stamps),
            Item::Glow { picture, area, mirrored, strength } => {
                let (texture, part) = self.textures.place(picture, mirrored);
                let added = Color32::from_additive_luminance((strength * 255.0) as u8);
                return self.quad(texture, part, projection.rect(area), 0, added);
            }
            Item::Fill { area, colour: fill } => {
                let white = Rect::from_pos(egui::epaint::WHITE_UV);
                return self.quad(
                    TextureId::default(),
                    white,
                    projection.rect(area).intersect(projection.screen),
                    0,
                    colour(fill),
                );
            }
            Item::Frame { area, colour: edge, width } => {
                let rect = projection.rect(area).intersect(projection.screen.expand(8.0));
                Shape::rect_stroke(rect, 0, Stroke::new(width, colour(edge)), StrokeKind::Middle)
            }
            Item::Disc { centre, radius, colour: fill } => {
                Shape::circle_filled(projection.to_screen(centre), radius_of(radius), colour(fill))
            }
            Item::Ring { centre, radius, colour: edge, width } => {
                Shape::circle_stroke(projection.to_screen(centre), radius_of(radius), Stroke::new(width, colour(edge)))
            }
            Item::Line { ref points, colour: ink, width } => {
                let mut points: Vec<Pos2> = points.iter().map(|&spot| projection.to_screen(spot)).collect();
                points.dedup();
                // A path that doubles back on itself gets spikes at its joints, and separate segments do not.
                let segments = points
                    .windows(2)
                    .map(|ends| Shape::line_segment([ends[0], ends[1]], Stroke::new(width, colour(ink))));
                Shape::Vec(segments.collect())
            }
            Item::Polygon { ref points, colour: fill } => {
                // egui's smoothed edges put out spikes at the sharp corners of a shape that is seen edge on.
                self.use_texture(TextureId::default());
                let first = self.mesh.vertices.len() as u32;
                for &spot in points {
                    self.mesh.colored_vertex(projection.to_screen(spot), colour(fill));
                }
                for corner in 2..points.len() as u32 {
                    self.mesh.add_triangle(first, first + corner - 1, first + corner);
                }
                return;
            }
            Item::Text(ref text) => return self.text(text),
        };
        self.flush();
        self.painter.add(shape);
    }

    fn ground(&mut self, picture: PictureId, tile: Area) {
        let Projection { view, screen } = self.projection;
        let (texture, _) = self.textures.places()[picture.index()];
        let tiles = |x: f64, y: f64| vec2((x / tile.width()) as f32, (y / tile.height()) as f32);
        let start = tiles(view.min.x - tile.min.x, view.min.y - tile.min.y);
        let repeated = Rect::from_min_size(start.to_pos2(), tiles(view.width(), view.height()));
        self.quad(texture, repeated, screen, 0, Color32::WHITE);
    }

    fn stamps(&mut self, stamps: &[Stamp]) {
        let origin = self.projection.screen.min;
        let scale = self.projection.scale() as f32;
        let places = self.textures.places();
        let one_pixel = Vec2::splat(1.0 / self.painter.pixels_per_point());
        for alike in stamps.chunk_by(|a, b| places[a.picture.index()].0 == places[b.picture.index()].0) {
            if alike.len() >= LARGE_MESH_QUADS
                && let Some(mut spare) = self.spare_mesh.take()
            {
                self.flush();
                spare.vertices.clear();
                spare.indices.clear();
                self.mesh = spare;
            }
            self.use_texture(places[alike[0].picture.index()].0);
            // Room for the sprites that follow too, since growing a large mesh copies it.
            self.mesh.vertices.reserve(4 * (alike.len() + alike.len() / 8));
            self.mesh.indices.reserve(6 * (alike.len() + alike.len() / 8));
            let first = self.mesh.vertices.len() as u32;
            self.mesh.indices.extend(
                (0..alike.len() as u32).flat_map(|quad| [0, 1, 2, 2, 1, 3].map(|corner| first + 4 * quad + corner)),
            );
            self.mesh.vertices.extend(alike.iter().flat_map(|stamp| {
                // Anything smaller could fall between two pixels, and be lost from a far view.
                let rect = Rect::from_min_size(
                    origin + Vec2::from(stamp.offset) * scale,
                    (Vec2::from(stamp.size) * scale).max(one_pixel),
                );
                let part = places[stamp.picture.index()].1;
                let vertex = |pos, uv| egui::epaint::Vertex { pos, uv, color: Color32::WHITE };
                [
                    vertex(rect.min, part.min),
                    vertex(rect.right_top(), part.right_top()),
                    vertex(rect.left_bottom(), part.left_bottom()),
                    vertex(rect.max, part.max),
                ]
            }));
        }
    }

    fn use_texture(&mut self, texture: TextureId) {
        if texture != self.mesh.texture_id {
            self.flush();
            self.mesh.texture_id = texture;
        }
    }

    fn quad(&mut self, texture: TextureId, part: Rect, rect: Rect, quarter_turns: u8, tint: Color32) {
        if !rect.is_positive() {
            return;
        }
        self.use_texture(texture);
        let first = self.mesh.vertices.len();
        self.mesh.add_rect_with_uv(rect, part, tint);
        for _ in 0..quarter_turns {
            for vertex in &mut self.mesh.vertices[first..] {
                let offset = vertex.pos - rect.center();
                vertex.pos = rect.center() + vec2(-offset.y, offset.x);
            }
        }
    }

    fn text(&mut self, text: &Text) {
        let scale = self.projection.scale() as f32;
        self.texts += 1;
        if text.size * scale < SMALLEST_TEXT || self.texts > MOST_TEXTS {
            return;
        }
        let font = FontId::new(text.size * scale * self.textures.art().em(), fonts::display_family());
        let galley = lay_out_to_fit(&self.painter, &text.text, font, text.room * scale);
        let baseline = galley.rows.first().and_then(|row| row.glyphs.first()).map_or(0.0, |glyph| glyph.pos.y);
        let indent = if text.align == Align::Centre { galley.size().x / 2.0 } else { 0.0 };
        let corner = self.projection.to_screen(text.at) - vec2(indent, baseline);
        self.flush();
        if let Some(outline) = text.outline {
            let width = (outline * scale).round().max(1.0);
            let shade = colour(Colour::NIGHT);
            let shade = shade.gamma_multiply(f32::from(text.colour.0[3]) / 255.0);
            for [x, y] in
                [[-1.0, -1.0], [0.0, -1.0], [1.0, -1.0], [-1.0, 0.0], [1.0, 0.0], [-1.0, 1.0], [0.0, 1.0], [1.0, 1.0]]
            {
                self.painter.galley(corner + vec2(x, y) * width, galley.clone(), shade);
            }
        }
        self.painter.galley(corner, galley, colour(text.colour));
    }

    fn flush(&mut self) {
        if self.mesh.is_empty() {
            return;
        }
        let next = Mesh::with_texture(self.mesh.texture_id);
        let mesh = Arc::new(std::mem::replace(&mut self.mesh, next));
        if mesh.vertices.len() >= 4 * LARGE_MESH_QUADS {
            self.textures.large_mesh.set(Some(mesh.clone()));
        }
        self.painter.add(Shape::Mesh(mesh));
    }
}

/// One line, made smaller if it would be wider than `room`.
pub fn lay_out_to_fit(painter: &Painter, text: &str, font: FontId, room: f32) -> Arc<egui::Galley> {
    // Each new size fills egui's glyph atlas anew, so sizes are rounded, and have a ceiling for deep zooms.
    let lay_out = |size: f32| {
        let font = FontId::new(((size * 4.0).floor() / 4.0).clamp(1.0, 400.0), font.family.clone());
        painter.layout_no_wrap(text.into(), font, Color32::PLACEHOLDER)
    };
    let galley = lay_out(font.size);
    if galley.size().x <= room { galley } else { lay_out(font.size * room / galley.size().x) }
}
