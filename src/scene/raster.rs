//! Turns a scene into pixels with no window: for `render`, thumbnails and GIFs.

use ab_glyph::{Font, OutlineCurve};
use image::ImageEncoder;
use tiny_skia::{
    BlendMode, FillRule, FilterQuality, LineJoin, Paint, Path, PathBuilder, Pattern, Pixmap, Point, Shader, SpreadMode,
    Stroke, Transform,
};

use super::{Align, Area, Art, Colour, Item, PictureId, Scene, Spot, Text};

/// A picture of the scene's view whose longer side is `longer_side` pixels.
pub fn rasterise(scene: &Scene, art: &Art, longer_side: u32) -> Pixmap {
    let view = scene.view;
    let scale = f64::from(longer_side) / view.width().max(view.height());
    let side = |length: f64| ((length * scale).round() as u32).clamp(1, longer_side.max(1));
    let mut pixmap = Pixmap::new(side(view.width()), side(view.height())).expect("both sides are above 0");
    pixmap.fill(color(Colour::NIGHT));
    let mut canvas = Canvas { pixmap, view, scale, art };
    for item in &scene.items {
        canvas.draw(item);
    }
    canvas.pixmap
}

/// `picture` must be opaque, as every rasterised scene is.
pub fn png(picture: &Pixmap) -> Vec<u8> {
    let rgb: Vec<u8> = picture.pixels().iter().flat_map(|pixel| [pixel.red(), pixel.green(), pixel.blue()]).collect();
    let mut bytes = Vec::new();
    image::codecs::png::PngEncoder::new(&mut bytes)
        .write_image(&rgb, picture.width(), picture.height(), image::ExtendedColorType::Rgb8)
        .expect("memory takes any picture");
    bytes
}

struct Canvas<'a> {
    pixmap: Pixmap,
    view: Area,
    scale: f64,
    art: &'a Art,
}

impl Canvas<'_> {
    /// `None` where a shape is too small or too far away to have a path.
    fn draw(&mut self, item: &Item) -> Option<()> {
        match *item {
            Item::Ground { picture, tile } => self.ground(picture, tile)?,
            Item::Sprite { picture, area, quarter_turns, mirrored, opacity } => {
                self.sprite(picture, area, quarter_turns, mirrored, (opacity, BlendMode::SourceOver))?
            }
            Item::Stamps(ref stamps) => {
                for stamp in stamps {
                    self.sprite(stamp.picture, stamp.area(self.view), 0, false, (1.0, BlendMode::SourceOver));
                }
            }
            Item::Glow { picture, area, mirrored, strength } => {
                self.sprite(picture, area, 0, mirrored, (strength, BlendMode::Plus))?
            }
            Item::Fill { area, colour } => self.fill(&PathBuilder::from_rect(self.rect(area)?), colour),
            Item::Frame { area, colour, width } => {
                self.stroke(&PathBuilder::from_rect(self.rect(area)?), colour, width)
            }
            Item::Disc { centre, radius, colour } => self.fill(&self.circle(centre, radius)?, colour),
            Item::Ring { centre, radius, colour, width } => self.stroke(&self.circle(centre, radius)?, colour, width),
            Item::Line { ref points, colour, width } => self.stroke(&self.path(points)?, colour, width),
            Item::Polygon { ref points, colour } => self.fill(&self.path(points)?, colour),
            Item::Text(ref text) => {
                let path = self.lettering(text)?;
                if let Some(outline) = text.outline {
                    self.stroke(&path, Colour::NIGHT, 2.0 * outline * self.scale as f32);
                }
                self.fill(&path, text.colour);
            }
        }
        Some(())
    }

    fn path(&self, spots: &[Spot]) -> Option<Path> {
        let mut path = PathBuilder::new();
        for point in spots.iter().map(|&spot| self.point(spot)) {
            if path.is_empty() { path.move_to(point.x, point.y) } else { path.line_to(point.x, point.y) }
        }
        path.finish()
    }

    fn ground(&mut self, picture: PictureId, tile: Area) -> Option<()> {
        let shader = pattern(self.art, picture, self.rect(tile)?, SpreadMode::Repeat, 1.0);
        let all = tiny_skia::Rect::from_xywh(0.0, 0.0, self.pixmap.width() as f32, self.pixmap.height() as f32)?;
        self.pixmap.fill_rect(all, &Paint { shader, ..Paint::default() }, Transform::identity(), None);
        Some(())
    }

    fn sprite(
        &mut self,
        picture: PictureId,
        area: Area,
        quarter_turns: u8,
        mirrored: bool,
        (opacity, blend_mode): (f32, BlendMode),
    ) -> Option<()> {
        let rect = self.rect(area)?;
        let centre = self.point(area.centre());
        let shader = pattern(self.art, picture, rect, SpreadMode::Pad, opacity);
        let turn = Transform::from_rotate_at(90.0 * f32::from(quarter_turns), centre.x, centre.y);
        let turn = if mirrored { turn.pre_translate(2.0 * centre.x, 0.0).pre_scale(-1.0, 1.0) } else { turn };
        let path = PathBuilder::from_rect(rect);
        // Smoothed edges would show as seams between tiles.
        self.pixmap.fill_path(
            &path,
            &Paint { shader, blend_mode, anti_alias: false, ..Paint::default() },
            FillRule::Winding,
            turn,
            None,
        );
        Some(())
    }

    fn lettering(&self, text: &Text) -> Option<Path> {
        let fit = (text.room / self.art.text_width(&text.text, text.size)).min(1.0);
        let font = self.art.font();
        let size = text.size * fit * self.scale as f32;
        let unit = size / font.height_unscaled();
        let mut pen = self.point(text.at);
        if text.align == Align::Centre {
            pen.x -= self.art.text_width(&text.text, size) / 2.0;
        }
        let mut path = PathBuilder::new();
        for glyph in text.text.chars().map(|letter| font.glyph_id(letter)) {
            let place = |point: ab_glyph::Point| Point::from_xy(pen.x + point.x * unit, pen.y - point.y * unit);
            for curve in font.outline(glyph).into_iter().flat_map(|outline| outline.curves) {
                let [from, first, second, to] = match curve {
                    OutlineCurve::Line(from, to) => [from, from, to, to].map(place),
                    OutlineCurve::Cubic(from, first, second, to) => [from, first, second, to].map(place),
                    OutlineCurve::Quad(from, control, to) => {
                        let raised = |end: ab_glyph::Point| {
                            ab_glyph::point((end.x + 2.0 * control.x) / 3.0, (end.y + 2.0 * control.y) / 3.0)
                        };
                        [from, raised(from), raised(to), to].map(place)
                    }
                };
                if path.last_point() != Some(from) {
                    path.move_to(from.x, from.y);
                }
                path.cubic_to(first.x, first.y, second.x, second.y, to.x, to.y);
            }
            pen.x += font.h_advance_unscaled(glyph) * unit;
        }
        path.finish()
    }

    fn fill(&mut self, path: &Path, colour: Colour) {
        self.pixmap.fill_path(path, &solid(colour), FillRule::Winding, Transform::identity(), None);
    }

    fn stroke(&mut self, path: &Path, colour: Colour, width: f32) {
        let stroke = Stroke { width, line_join: LineJoin::Round, ..Stroke::default() };
        self.pixmap.stroke_path(path, &solid(colour), &stroke, Transform::identity(), None);
    }

    fn point(&self, spot: Spot) -> Point {
        let x = spot.x - self.view.min.x;
        let y = spot.y - self.view.min.y;
        Point::from_xy((x * self.scale) as f32, (y * self.scale) as f32)
    }

    fn rect(&self, area: Area) -> Option<tiny_skia::Rect> {
        let min = self.point(area.min);
        let max = self.point(area.max);
        tiny_skia::Rect::from_ltrb(min.x, min.y, max.x, max.y)
    }

    fn circle(&self, centre: Spot, radius: f64) -> Option<Path> {
        let centre = self.point(centre);
        PathBuilder::from_circle(centre.x, centre.y, (radius * self.scale) as f32)
    }
}

fn pattern(art: &Art, picture: PictureId, onto: tiny_skia::Rect, spread: SpreadMode, opacity: f32) -> Shader<'_> {
    let picture = art.picture(picture);
    let scale_x = onto.width() / picture.width() as f32;
    let scale_y = onto.height() / picture.height() as f32;
    let placing = Transform::from_row(scale_x, 0.0, 0.0, scale_y, onto.x(), onto.y());
    let quality = if art.is_pixel_art && scale_x >= 1.0 { FilterQuality::Nearest } else { FilterQuality::Bilinear };
    Pattern::new(picture.as_ref(), spread, quality, opacity, placing)
}

fn solid(colour: Colour) -> Paint<'static> {
    Paint { shader: Shader::SolidColor(color(colour)), ..Paint::default() }
}

fn color(Colour([red, green, blue, alpha]): Colour) -> tiny_skia::Color {
    tiny_skia::Color::from_rgba8(red, green, blue, alpha)
}
