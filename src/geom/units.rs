//! Exact lengths, points and speeds.

use std::fmt;
use std::ops::{Add, AddAssign, Div, Mul, Neg, Sub, SubAssign};

use serde::{Deserialize, Serialize};

/// A distance or coordinate in millionths of a pixel, so that a [`Speed`] times a [`Factor`] is exact.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Length(pub i64);

impl Length {
    pub const ZERO: Self = Self(0);
    const PER_PIXEL: i64 = 1_000_000;

    pub const fn pixels(pixels: i32) -> Self {
        Self(pixels as i64 * Self::PER_PIXEL)
    }

    pub fn to_pixels(self) -> f64 {
        self.0 as f64 / Self::PER_PIXEL as f64
    }

    pub fn abs(self) -> Self {
        Self(self.0.abs())
    }

    pub fn squared(self) -> i128 {
        i128::from(self.0) * i128::from(self.0)
    }
}

impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_pixels().fmt(f)
    }
}

impl Add for Length {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Length {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Neg for Length {
    type Output = Self;
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl Mul<i64> for Length {
    type Output = Self;
    fn mul(self, times: i64) -> Self {
        Self(self.0 * times)
    }
}

impl Div<i64> for Length {
    type Output = Self;
    fn div(self, parts: i64) -> Self {
        Self(self.0 / parts)
    }
}

impl AddAssign for Length {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl SubAssign for Length {
    fn sub_assign(&mut self, other: Self) {
        self.0 -= other.0;
    }
}

/// An exact place in the world. y grows downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    pub x: Length,
    pub y: Length,
}

impl Point {
    pub const fn new(x: Length, y: Length) -> Self {
        Self { x, y }
    }

    pub fn rounded(self) -> Pixel {
        Pixel::nearest(self.x.to_pixels(), self.y.to_pixels())
    }

    pub fn distance_squared(self, other: Self) -> i128 {
        (self.x - other.x).squared() + (self.y - other.y).squared()
    }

    /// How far it is from (0, 0), in a straight line.
    pub fn length(self) -> Length {
        // Most paths are level or upright, and each is measured on every tick.
        if self.x == Length::ZERO || self.y == Length::ZERO {
            return self.x.abs() + self.y.abs();
        }
        Length(self.distance_squared(Self::default()).isqrt() as i64)
    }

    /// The same way from (0, 0), and `length` from it.
    pub fn scaled_to(self, length: Length) -> Self {
        let own = i128::from(self.length().0.max(1));
        let scaled = |part: Length| Length((i128::from(part.0) * i128::from(length.0) / own) as i64);
        Self::new(scaled(self.x), scaled(self.y))
    }

    /// The distance for someone who cannot walk diagonally.
    pub fn walk_to(self, other: Self) -> Length {
        (self.x - other.x).abs() + (self.y - other.y).abs()
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

/// A place or an offset in whole pixels, as level files hold them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Vec<i32>", into = "[i32; 2]")]
pub struct Pixel {
    pub x: i32,
    pub y: i32,
}

impl Pixel {
    /// No coordinate is further from 0 than this.
    pub const LIMIT: i32 = 10_000_000;

    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The nearest pixel within the limit.
    pub fn nearest(x: f64, y: f64) -> Self {
        Self::new(x.round() as i32, y.round() as i32).within_limit()
    }

    /// The lesser x, with the lesser y.
    pub fn min(self, other: Self) -> Self {
        Self::new(self.x.min(other.x), self.y.min(other.y))
    }

    pub fn max(self, other: Self) -> Self {
        Self::new(self.x.max(other.x), self.y.max(other.y))
    }

    pub fn within_limit(self) -> Self {
        Self::new(self.x.clamp(-Self::LIMIT, Self::LIMIT), self.y.clamp(-Self::LIMIT, Self::LIMIT))
    }

    pub const fn point(self) -> Point {
        Point::new(Length::pixels(self.x), Length::pixels(self.y))
    }
}

impl fmt::Display for Pixel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

impl Add for Pixel {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Pixel {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl TryFrom<Vec<i32>> for Pixel {
    type Error = &'static str;
    fn try_from(coordinates: Vec<i32>) -> Result<Self, Self::Error> {
        let [x, y] = coordinates[..] else { return Err("a position is two numbers, as in `[120, 300]`") };
        let pixel = Self::new(x, y);
        if pixel == pixel.within_limit() { Ok(pixel) } else { Err("a coordinate must be within ±10,000,000") }
    }
}

impl From<Pixel> for [i32; 2] {
    fn from(pixel: Pixel) -> Self {
        [pixel.x, pixel.y]
    }
}

/// `value` in whole thousandths, if it is above 0, at most 10, and has no more than three decimals.
fn thousandths_up_to_ten(value: f64) -> Result<u16, &'static str> {
    let thousandths = (value * 1000.0).round();
    if (1.0..=10_000.0).contains(&thousandths) && (value * 1000.0 - thousandths).abs() < 1e-6 {
        Ok(thousandths as u16)
    } else {
        Err("expected a number above 0 and up to 10, with three decimals at most")
    }
}

/// Thousandths of a pixel a tick, above 0 and up to 10 pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "f64")]
pub struct Speed(u16);

impl Speed {
    pub const SLOWEST: Self = Self(1);
    pub const FASTEST: Self = Self(10_000);

    pub fn nearest(pixels_a_tick: f64) -> Self {
        Self((pixels_a_tick * 1000.0).round() as u16).clamp(Self::SLOWEST, Self::FASTEST)
    }

    /// One of the speeds from `self` to `fastest`, picked by a random number.
    pub fn up_to(self, fastest: Self, random: u32) -> Self {
        let choices = u64::from(fastest.0.saturating_sub(self.0)) + 1;
        Self(self.0 + ((u64::from(random) * choices) >> 32) as u16)
    }

    pub fn step(self, factor: Factor) -> Length {
        Length(i64::from(self.0) * i64::from(factor.0))
    }
}

impl fmt::Display for Speed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f64::from(*self).fmt(f)
    }
}

impl TryFrom<f64> for Speed {
    type Error = &'static str;
    fn try_from(pixels_a_tick: f64) -> Result<Self, Self::Error> {
        thousandths_up_to_ten(pixels_a_tick).map(Self)
    }
}

impl From<Speed> for f64 {
    fn from(speed: Speed) -> Self {
        Self::from(speed.0) / 1000.0
    }
}

/// A multiplier of speed, in thousandths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "f64")]
pub struct Factor(u16);

impl Factor {
    pub const ONE: Self = Self(1000);
}

impl TryFrom<f64> for Factor {
    type Error = &'static str;
    fn try_from(factor: f64) -> Result<Self, Self::Error> {
        thousandths_up_to_ten(factor).map(Self)
    }
}

impl From<Factor> for f64 {
    fn from(factor: Factor) -> Self {
        Self::from(factor.0) / 1000.0
    }
}

/// A speed, or a change of speed, in thousandths of a pixel a tick. Unlike a [`Speed`], it goes up to 60 pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "f64", into = "f64")]
pub struct Pace(u16);

impl Pace {
    pub fn length(self) -> Length {
        Length(i64::from(self.0) * 1000)
    }
}

impl TryFrom<f64> for Pace {
    type Error = &'static str;
    fn try_from(pixels: f64) -> Result<Self, Self::Error> {
        let is_sensible = (0.001..=60.0).contains(&pixels);
        is_sensible.then(|| Self((pixels * 1000.0).round() as u16)).ok_or("expected a number from 0.001 to 60")
    }
}

impl From<Pace> for f64 {
    fn from(pace: Pace) -> Self {
        Self::from(pace.0) / 1000.0
    }
}
