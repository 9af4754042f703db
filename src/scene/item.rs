//! Things to draw, in the world's pixels.

use std::sync::Arc;

use super::PictureId;
use super::diorama::Diorama;
use crate::content::Game;
use crate::geom::{Length, Pixel, Point, Rect, VIEW};

/// A place in world pixels. An `f32` would lose whole pixels near the limit of a level's coordinates.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spot {
    pub x: f64,
    pub y: f64,
}

impl Spot {
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    pub fn moved(self, x: f64, y: f64) -> Self {
        Self::new(self.x + x, self.y + y)
    }

    /// The nearest point that a level could hold a part of.
    pub fn point(self) -> Point {
        let limit = f64::from(Pixel::LIMIT) * 2.0;
        let exact = |pixels: f64| Length((pixels.clamp(-limit, limit) * Length::pixels(1).0 as f64) as i64);
        Point::new(exact(self.x), exact(self.y))
    }
}

impl From<Point> for Spot {
    fn from(point: Point) -> Self {
        Self::new(point.x.to_pixels(), point.y.to_pixels())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Area {
    pub min: Spot,
    pub max: Spot,
}

impl Area {
    pub const VIEW: Self = Self { min: Spot::new(0.0, 0.0), max: Spot::new(VIEW.x as f64, VIEW.y as f64) };

    /// What a player of that game sees of a level that does not scroll.
    pub fn first_screen(game: &Game) -> Self {
        Self { min: Spot::default(), max: game.view_size().point().into() }
    }

    pub fn around(centre: Spot, width: f64, height: f64) -> Self {
        Self { min: centre.moved(-width / 2.0, -height / 2.0), max: centre.moved(width / 2.0, height / 2.0) }
    }

    pub fn width(self) -> f64 {
        self.max.x - self.min.x
    }

    pub fn height(self) -> f64 {
        self.max.y - self.min.y
    }

    pub fn centre(self) -> Spot {
        self.min.moved(self.width() / 2.0, self.height() / 2.0)
    }

    /// Clockwise from the top left.
    pub fn corners(self) -> [Spot; 4] {
        [self.min, Spot::new(self.max.x, self.min.y), self.max, Spot::new(self.min.x, self.max.y)]
    }

    pub fn rect(self) -> Rect {
        Rect { min: self.min.point(), max: self.max.point() }
    }
}

impl From<Rect> for Area {
    fn from(rect: Rect) -> Self {
        Self { min: rect.min.into(), max: rect.max.into() }
    }
}

/// sRGB, with alpha not premultiplied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub [u8; 4]);

impl Colour {
    pub const NIGHT: Self = Self::rgb(13, 10, 22);
    pub const LIGHT: Self = Self::rgb(240, 236, 250);
    pub const DIM: Self = Self::rgb(150, 141, 178);
    pub const GOLD: Self = Self::rgb(255, 205, 84);
    pub const SKY: Self = Self::rgb(96, 208, 255);
    pub const MINT: Self = Self::rgb(110, 232, 164);
    pub const EMBER: Self = Self::rgb(255, 142, 58);
    pub const ROSE: Self = Self::rgb(255, 92, 112);
    pub const VIOLET: Self = Self::rgb(196, 150, 255);

    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self([red, green, blue, 255])
    }

    pub fn faded(self, opacity: f32) -> Self {
        let [red, green, blue, alpha] = self.0;
        Self([red, green, blue, (f32::from(alpha) * opacity) as u8])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Centre,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    pub text: String,
    /// On the baseline.
    pub at: Spot,
    pub align: Align,
    /// From the font's ascent to its descent.
    pub size: f32,
    pub colour: Colour,
    /// The width of a dark outline, for text on a picture.
    pub outline: Option<f32>,
    /// A wider text is made smaller, since a translation or a key's name can have any length.
    pub room: f32,
}

impl Text {
    pub const USUAL_ROOM: f32 = 820.0;

    fn scaled(self, scale: f64) -> Self {
        let scale = scale as f32;
        Self {
            size: self.size * scale,
            room: self.room * scale,
            outline: self.outline.map(|width| width * scale),
            ..self
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stamp {
    pub picture: PictureId,
    /// From the view's top left, where an `f32` is exact enough.
    pub offset: [f32; 2],
    pub size: [f32; 2],
}

impl Stamp {
    pub fn area(&self, view: Area) -> Area {
        let min = view.min.moved(self.offset[0].into(), self.offset[1].into());
        Area { min, max: min.moved(self.size[0].into(), self.size[1].into()) }
    }
}

/// A line's `width` is in the screen's pixels, so that it is as fine at any zoom.
#[derive(Clone, Debug, PartialEq)]
pub enum Item {
    /// Fills the view with a background, repeated from one `tile` of it.
    Ground {
        picture: PictureId,
        tile: Area,
    },
    /// Stretched to `area`, then turned clockwise about its centre.
    Sprite {
        picture: PictureId,
        area: Area,
        quarter_turns: u8,
        mirrored: bool,
        opacity: f32,
    },
    /// Many plain sprites, at a third of the memory.
    Stamps(Vec<Stamp>),
    /// A picture whose light is added to what is there.
    Glow {
        picture: PictureId,
        area: Area,
        mirrored: bool,
        strength: f32,
    },
    Fill {
        area: Area,
        colour: Colour,
    },
    Frame {
        area: Area,
        colour: Colour,
        width: f32,
    },
    Disc {
        centre: Spot,
        radius: f64,
        colour: Colour,
    },
    Ring {
        centre: Spot,
        radius: f64,
        colour: Colour,
        width: f32,
    },
    Line {
        points: Vec<Spot>,
        colour: Colour,
        width: f32,
    },
    /// Convex.
    Polygon {
        points: Vec<Spot>,
        colour: Colour,
    },
    Text(Text),
}

impl Item {
    /// Scaled about (0, 0), which then goes to `origin`.
    fn placed(mut self, origin: Spot, scale: f64) -> Self {
        let place = |spot: &mut Spot| *spot = origin.moved(spot.x * scale, spot.y * scale);
        match &mut self {
            Self::Ground { tile: area, .. }
            | Self::Sprite { area, .. }
            | Self::Glow { area, .. }
            | Self::Fill { area, .. }
            | Self::Frame { area, .. } => {
                place(&mut area.min);
                place(&mut area.max);
            }
            Self::Disc { centre, radius, .. } | Self::Ring { centre, radius, .. } => {
                place(centre);
                *radius *= scale;
            }
            Self::Line { points, .. } | Self::Polygon { points, .. } => {
                for point in points {
                    place(point);
                }
            }
            Self::Stamps(stamps) => {
                for stamp in stamps {
                    stamp.offset = stamp.offset.map(|part| part * scale as f32);
                    stamp.size = stamp.size.map(|part| part * scale as f32);
                }
            }
            Self::Text(text) => {
                place(&mut text.at);
                *text = text.clone().scaled(scale);
            }
        }
        self
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    /// The part of the world that is shown.
    pub view: Area,
    /// In 3D, it fills the view.
    pub diorama: Option<Arc<Diorama>>,
    /// From back to front, on the diorama or else on [`Colour::NIGHT`].
    pub items: Vec<Item>,
    /// How many of the first items are background.
    pub backdrop: usize,
    /// The pixels of the world for one of a label or a mark. These are laid out as for the usual view, and so look the
    /// same in any game.
    pub unit: f64,
}

impl Scene {
    pub fn new(view: Area) -> Self {
        Self { view, diorama: None, items: Vec::new(), backdrop: 0, unit: 1.0 }
    }

    pub fn of_game(view: Area, game: &Game) -> Self {
        let own = Area::first_screen(game);
        let unit = (own.width() / Area::VIEW.width()).min(own.height() / Area::VIEW.height());
        Self { unit, ..Self::new(view) }
    }

    /// Adds what stays put on the screen. `draw` gets a view from (0, 0) that is at least as large as the usual one.
    pub fn add_on_screen(&mut self, draw: impl FnOnce(&mut Self)) {
        let far_corner = Spot::new(self.view.width() / self.unit, self.view.height() / self.unit);
        let mut screen = Self::new(Area { min: Spot::default(), max: far_corner });
        draw(&mut screen);
        let origin = self.view.min;
        let unit = self.unit;
        self.items.extend(screen.items.into_iter().map(|item| item.placed(origin, unit)));
    }

    pub fn sprite(&mut self, picture: PictureId, area: impl Into<Area>, opacity: f32) {
        self.items.push(Item::Sprite { picture, area: area.into(), quarter_turns: 0, mirrored: false, opacity });
    }

    pub fn fill(&mut self, area: impl Into<Area>, colour: Colour) {
        self.items.push(Item::Fill { area: area.into(), colour });
    }

    pub fn frame(&mut self, area: impl Into<Area>, colour: Colour, width: f32) {
        self.items.push(Item::Frame { area: area.into(), colour, width });
    }

    /// Its `radius` is in the world's pixels.
    pub fn ring(&mut self, centre: Spot, radius: f64, colour: Colour, width: f32) {
        self.items.push(Item::Ring { centre, radius, colour, width });
    }

    /// A frame with a wash of its colour inside.
    pub fn highlight(&mut self, area: impl Into<Area>, colour: Colour, width: f32) {
        let area = area.into();
        self.fill(area, colour.faded(0.16));
        self.frame(area, colour, width);
    }

    pub fn line(&mut self, points: impl IntoIterator<Item = Point>, colour: Colour, width: f32) {
        self.items.push(Item::Line { points: points.into_iter().map(Spot::from).collect(), colour, width });
    }

    /// Outlined text, to go over a picture. Its `size` is in [`Self::unit`]s.
    pub fn label(&mut self, text: String, at: Spot, align: Align, size: f32, colour: Colour) {
        let outline = Some(0.9 + size / 28.0);
        let text = Text { text, at, align, size, colour, outline, room: Text::USUAL_ROOM };
        self.items.push(Item::Text(text.scaled(self.unit)));
    }

    /// For a label that is `gap` [`Self::unit`]s over the middle of `body`.
    pub(super) fn spot_above(&self, body: Rect, gap: f64) -> Spot {
        Spot::from(Point::new(body.centre().x, body.min.y)).moved(0.0, -gap * self.unit)
    }

    /// Its `radius` is in [`Self::unit`]s.
    pub fn dot(&mut self, centre: Spot, radius: f64, colour: Colour) {
        self.items.push(Item::Disc { centre, radius: radius * self.unit, colour });
    }
}
