//! Units, rectangles and the collision grid. Knows nothing of games.

mod direction;
mod grid;
mod lazy_grid;
mod rect;
mod time;
mod units;

pub use direction::Direction;
pub use grid::Grid;
pub use lazy_grid::LazyGrid;
pub use rect::{Rect, Size};
pub use time::{TICKS_PER_SECOND, Tick, Ticks};
pub use units::{Factor, Length, Pace, Pixel, Point, Speed};

/// The size of the game's view in pixels, whatever the window's.
pub const VIEW: Pixel = Pixel::new(1024, 768);
