//! A game's pictures as textures.

use std::cell::{Cell, OnceCell};
use std::sync::Arc;

use egui::{
    Color32, ColorImage, Pos2, Rect, TextureFilter, TextureHandle, TextureId, TextureOptions, TextureWrapMode, pos2,
    vec2,
};
use image::{ImageBuffer, Rgba};
use tiny_skia::Pixmap;

use crate::scene::{Art, PictureId};

/// Small pictures share a texture, so that any number of sprites is one mesh.
const ATLAS_SIDE: usize = 1024;
const LARGEST_IN_ATLAS: usize = 400;
/// Each picture's edge is repeated this far, so that filtering never takes in a neighbour.
const PADDING: usize = 4;

pub struct Textures {
    ctx: egui::Context,
    art: Arc<Art>,
    /// On first use: a title screen needs none, and before the first frame egui does not know how large one may be.
    uploaded: OnceCell<(Vec<TextureHandle>, Vec<Place>)>,
    /// The last large mesh that was painted with them.
    pub(super) large_mesh: Cell<Option<Arc<egui::Mesh>>>,
}

/// A picture's texture, and its part of that.
pub(super) type Place = (TextureId, Rect);

impl Textures {
    pub fn new(ctx: &egui::Context, art: Art) -> Self {
        Self { ctx: ctx.clone(), art: art.into(), uploaded: OnceCell::new(), large_mesh: Cell::default() }
    }

    pub fn art(&self) -> &Arc<Art> {
        &self.art
    }

    /// Once the first frame is up, has the driver take the pictures and compile its shader for them, so that a level
    /// does not begin with that wait.
    pub fn warm_up(&self, ui: &egui::Ui) {
        match self.uploaded.get() {
            Some(_) => {}
            None if ui.cumulative_frame_nr() == 0 => ui.request_repaint(),
            None => {
                let (texture, part) = self.places()[0];
                let speck = Rect::from_min_size(Pos2::ZERO, vec2(1.0, 1.0));
                ui.painter().image(texture, speck, part, Color32::TRANSPARENT);
            }
        }
    }

    /// By picture.
    pub(super) fn places(&self) -> &[Place] {
        &self.uploaded.get_or_init(|| self.upload()).1
    }

    fn upload(&self) -> (Vec<TextureHandle>, Vec<Place>) {
        let mut pages: Vec<ColorImage> = Vec::new();
        let mut shelf = Shelf::default();
        let mut places = Vec::new();
        for (id, picture) in self.art.pictures() {
            // Only a whole texture can repeat.
            if picture.width().max(picture.height()) as usize > LARGEST_IN_ATLAS || self.art.backgrounds.contains(&id) {
                pages.push(image_within_limit(&self.ctx, picture));
                places.push((pages.len() - 1, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0))));
            } else {
                places.push(shelf.add(picture, &mut pages));
            }
        }
        let repeating: Vec<usize> =
            self.art.backgrounds.iter().map(|background| places[background.index()].0).collect();
        let options_of = |page: usize| TextureOptions {
            // Any other picture would have a line of its far edge along each side.
            wrap_mode: if repeating.contains(&page) { TextureWrapMode::Repeat } else { TextureWrapMode::ClampToEdge },
            magnification: if self.art.is_pixel_art { TextureFilter::Nearest } else { TextureFilter::Linear },
            ..TextureOptions::LINEAR.with_mipmap_mode(Some(TextureFilter::Nearest))
        };
        let handles: Vec<_> =
            (0..).zip(pages).map(|(index, page)| self.ctx.load_texture("art", page, options_of(index))).collect();
        let places = places.into_iter().map(|(page, part)| (handles[page].id(), part)).collect();
        (handles, places)
    }

    pub(super) fn place(&self, picture: PictureId, mirrored: bool) -> Place {
        let (texture, mut part) = self.places()[picture.index()];
        if mirrored {
            std::mem::swap(&mut part.min.x, &mut part.max.x);
        }
        (texture, part)
    }

    /// A picture as a widget, as large as fits in a square.
    pub fn icon(&self, id: PictureId, side: f32) -> egui::Image<'static> {
        let picture = self.art.picture(id);
        let (texture, part) = self.places()[id.index()];
        let size = vec2(picture.width() as f32, picture.height() as f32);
        egui::Image::new((texture, size * side / size.max_elem())).uv(part)
    }
}

/// A picture that is shown by itself.
pub fn texture_of(ctx: &egui::Context, picture: &Pixmap) -> TextureHandle {
    let options = TextureOptions { magnification: TextureFilter::Nearest, ..TextureOptions::LINEAR };
    ctx.load_texture("picture", image_within_limit(ctx, picture), options)
}

/// Scaled down if it is larger than the graphics card takes.
fn image_within_limit(ctx: &egui::Context, picture: &Pixmap) -> ColorImage {
    let limit = ctx.input(|input| input.max_texture_side) as u32;
    let width = picture.width();
    let height = picture.height();
    if width.max(height) <= limit {
        return image_of(picture);
    }
    let whole = ImageBuffer::<Rgba<u8>, _>::from_raw(width, height, picture.data()).expect("it has four bytes a pixel");
    let small = image::imageops::thumbnail(&whole, width.min(limit), height.min(limit));
    ColorImage::from_rgba_premultiplied([small.width() as usize, small.height() as usize], &small)
}

fn image_of(picture: &Pixmap) -> ColorImage {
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
        let width = picture.width() as usize;
        let height = picture.height() as usize;
        let [outer_width, outer_height] = [width, height].map(|side| (side + 2 * PADDING).next_multiple_of(PADDING));
        if self.left + outer_width > ATLAS_SIDE {
            self.left = 0;
            self.top = self.bottom;
        }
        let page = match self.page {
            Some(page) if self.top + outer_height <= ATLAS_SIDE => page,
            _ => {
                *self = Self { page: Some(pages.len()), ..Self::default() };
                pages.push(ColorImage::filled([ATLAS_SIDE; 2], Color32::TRANSPARENT));
                pages.len() - 1
            }
        };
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
