//! Boxes and their sizes.

use serde::{Deserialize, Serialize};

use super::{Direction, Length, Pixel, Point};

/// The size of a box in whole pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Vec<i32>", into = "[i32; 2]")]
pub struct Size {
    pub width: i32,
    pub height: i32,
}

impl Size {
    pub const LARGEST_SIDE: i32 = 4096;

    /// From a box's top left to its bottom right.
    pub const fn diagonal(self) -> Point {
        Pixel::new(self.width, self.height).point()
    }
}

/// From a list and not a pair, since TOML's reader would take a third number in silence.
impl TryFrom<Vec<i32>> for Size {
    type Error = &'static str;
    fn try_from(sides: Vec<i32>) -> Result<Self, Self::Error> {
        let [width, height] = sides[..] else { return Err("a size is two numbers, as in `[40, 60]`") };
        let sensible = |side| (1..=Self::LARGEST_SIDE).contains(&side);
        if sensible(width) && sensible(height) {
            Ok(Self { width, height })
        } else {
            Err("a width or height must be from 1 to 4096")
        }
    }
}

impl From<Size> for [i32; 2] {
    fn from(size: Size) -> Self {
        [size.width, size.height]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rect {
    pub min: Point,
    pub max: Point,
}

impl Rect {
    pub fn new(top_left: Point, size: Size) -> Self {
        Self { min: top_left, max: top_left + size.diagonal() }
    }

    /// The smallest rectangle that holds both points.
    pub fn spanning(a: Point, b: Point) -> Self {
        Self { min: Point::new(a.x.min(b.x), a.y.min(b.y)), max: Point::new(a.x.max(b.x), a.y.max(b.y)) }
    }

    /// It has no width or height.
    pub fn at(point: Point) -> Self {
        Self { min: point, max: point }
    }

    /// The smallest rectangle at a point, which overlaps whatever that point is in.
    pub fn speck(at: Point) -> Self {
        Self { min: at, max: at + Point::new(Length(1), Length(1)) }
    }

    pub fn width(self) -> Length {
        self.max.x - self.min.x
    }

    pub fn height(self) -> Length {
        self.max.y - self.min.y
    }

    pub fn centre(self) -> Point {
        Point::new((self.min.x + self.max.x) / 2, (self.min.y + self.max.y) / 2)
    }

    /// Boxes that only touch do not overlap.
    pub fn overlaps(self, other: Self) -> bool {
        self.min.x < other.max.x && other.min.x < self.max.x && self.min.y < other.max.y && other.min.y < self.max.y
    }

    /// Whether it has corners on both sides of the endless line through two points.
    pub fn straddles_line(self, from: Point, to: Point) -> bool {
        let side_of = |corner: Point| {
            let along = to - from;
            let aside = corner - from;
            (i128::from(along.x.0) * i128::from(aside.y.0) - i128::from(along.y.0) * i128::from(aside.x.0)).signum()
        };
        let corners = [self.min, Point::new(self.max.x, self.min.y), Point::new(self.min.x, self.max.y), self.max];
        let sides = corners.map(side_of);
        sides.iter().any(|&side| side > 0) && sides.iter().any(|&side| side <= 0)
    }

    /// Edges count as inside.
    pub fn contains(self, point: Point) -> bool {
        (self.min.x..=self.max.x).contains(&point.x) && (self.min.y..=self.max.y).contains(&point.y)
    }

    /// The point of this rectangle that is nearest to `point`.
    pub fn nearest(self, point: Point) -> Point {
        Point::new(point.x.max(self.min.x).min(self.max.x), point.y.max(self.min.y).min(self.max.y))
    }

    /// What both hold, edges included.
    pub fn shared_with(self, other: Self) -> Option<Self> {
        let min = Point::new(self.min.x.max(other.min.x), self.min.y.max(other.min.y));
        let max = Point::new(self.max.x.min(other.max.x), self.max.y.min(other.max.y));
        (min.x <= max.x && min.y <= max.y).then_some(Self { min, max })
    }

    /// By `margin.x` on the left and right, and by `margin.y` above and below.
    pub fn widened(self, margin: Point) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// How far to the left or right of it `other` begins. Zero where one is over the other.
    pub fn distance_across(self, other: Self) -> Length {
        (other.min.x - self.max.x).max(self.min.x - other.max.x).max(Length::ZERO)
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: Self::spanning(self.min, other.min).min, max: Self::spanning(self.max, other.max).max }
    }

    pub fn moved(self, offset: Point) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    pub fn expanded(self, margin: Length) -> Self {
        let margin = Point::new(margin, margin);
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The positions at which a box of `size` overlaps this one, the edges excluded.
    pub fn positions_overlapping(self, size: Size) -> Self {
        Self { min: self.min - size.diagonal(), max: self.max }
    }

    /// The ground that a box of `size` covers as its position ranges over this rectangle.
    pub fn covered_by(self, size: Size) -> Self {
        Self { min: self.min, max: self.max + size.diagonal() }
    }

    /// How far this box can go before it meets the near edge of `other`. Negative once past that edge.
    pub fn gap_to(self, other: Self, direction: Direction) -> Length {
        match direction {
            Direction::Left => self.min.x - other.max.x,
            Direction::Right => other.min.x - self.max.x,
            Direction::Up => self.min.y - other.max.y,
            Direction::Down => other.min.y - self.max.y,
        }
    }

    /// How far `point` can go before it passes the edge that it heads for. Negative once past that edge.
    pub fn room_for(self, point: Point, direction: Direction) -> Length {
        match direction {
            Direction::Left => point.x - self.min.x,
            Direction::Right => self.max.x - point.x,
            Direction::Up => point.y - self.min.y,
            Direction::Down => self.max.y - point.y,
        }
    }
}
