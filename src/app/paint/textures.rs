//! A game's pictures as textures.

use std::sync::Arc;

use egui::{
    Color32, ColorImage, Pos2, Rect, TextureFilter, TextureHandle, TextureId, TextureOptions, TextureWrapMode, pos2,
    vec2,
};
use tiny_skia::Pixmap;

use crate::scene::{Art, PictureId};

/// Small pictures share a texture, so that any number of sprites is one mesh.
const ATLAS_SIDE: usize = 1024;
const LARGEST_IN_ATLAS: usize = 400;
/// Each picture's edge is repeated this far, so that filtering never takes in a neighbour.
const PADDING: usize = 4;

pub struct Textures {
    art: Arc<Art>,
    handles: Vec<TextureHandle>,
    /// For each picture, its texture and its part of it.
    pub(super) places: Vec<(TextureId, Rect)>,
}

impl Textures {
    pub fn new(art: Arc<Art>) -> Self {
        Self { art, handles: Vec::new(), places: Vec::new() }
    }

    pub fn art(&self) -> &Arc<Art> {
        &self.art
    }

    /// Uploads the pictures on the first call. Before the first frame, egui does not know how large a texture may be.
    pub fn load(&mut self, ctx: &egui::Context) {
        if !self.places.is_empty() {
            return;
        }
        let mut pages: Vec<ColorImage> = Vec::new();
        let mut shelf = Shelf::default();
        let mut places = Vec::new();
        for picture in self.art.pictures() {
            if picture.width().max(picture.height()) as usize > LARGEST_IN_ATLAS {
                pages.push(image_of(picture));
                places.push((pages.len() - 1, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0))));
            } else {
                places.push(shelf.add(picture, &mut pages));
            }
        }
        let options = TextureOptions {
            wrap_mode: TextureWrapMode::Repeat,
            ..TextureOptions::LINEAR.with_mipmap_mode(Some(TextureFilter::Nearest))
        };
        self.handles = pages.into_iter().map(|page| ctx.load_texture("art", page, options)).collect();
        self.places = places.into_iter().map(|(page, part)| (self.handles[page].id(), part)).collect();
    }

    pub(super) fn place(&self, picture: PictureId, mirrored: bool) -> (TextureId, Rect) {
        let (texture, mut part) = self.places[picture.index()];
        if mirrored {
            std::mem::swap(&mut part.min.x, &mut part.max.x);
        }
        (texture, part)
    }

    /// A picture as a widget, as large as fits in a square.
    pub fn icon(&self, name: &str, side: f32) -> egui::Image<'static> {
        let id = self.art.id(name);
        let (picture, (texture, part)) = (&self.art.pictures()[id.index()], self.places[id.index()]);
        let size = vec2(picture.width() as f32, picture.height() as f32);
        egui::Image::new((texture, size * side / size.max_elem())).uv(part)
    }
}

pub fn image_of(picture: &Pixmap) -> ColorImage {
    ColorImage::from_rgba_premultiplied([picture.width() as usize, picture.height() as usize], picture.data())
}

/// Fills atlas pages row by row.
#[derive(Default)]
struct Shelf {
    page: Option<usize>,
    left: usize,
    top: usize,
    bottom: usize,
}

impl Shelf {
    fn add(&mut self, picture: &Pixmap, pages: &mut Vec<ColorImage>) -> (usize, Rect) {
        let (width, height) = (picture.width() as usize, picture.height() as usize);
        let [outer_width, outer_height] = [width, height].map(|side| (side + 2 * PADDING).next_multiple_of(PADDING));
        if self.left + outer_width > ATLAS_SIDE {
            (self.left, self.top) = (0, self.bottom);
        }
        let page = self.page.filter(|_| self.top + outer_height <= ATLAS_SIDE).unwrap_or_else(|| {
            *self = Self { page: Some(pages.len()), ..Self::default() };
            pages.push(ColorImage::filled([ATLAS_SIDE; 2], Color32::TRANSPARENT));
            pages.len() - 1
        });
        let source = image_of(picture);
        for y in 0..outer_height {
            for x in 0..outer_width {
                let nearest = (x.saturating_sub(PADDING).min(width - 1), y.saturating_sub(PADDING).min(height - 1));
                pages[page][(self.left + x, self.top + y)] = source[nearest];
            }
        }
        let corner = pos2((self.left + PADDING) as f32, (self.top + PADDING) as f32);
        self.left += outer_width;
        self.bottom = self.bottom.max(self.top + outer_height);
        (page, Rect::from_min_size(corner, vec2(width as f32, height as f32)) / ATLAS_SIDE as f32)
    }
}
