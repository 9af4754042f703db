//! Places what comes one at a time: the player, the gate, and things that follow a path, which a drag draws.

use super::Painter;
use crate::content::sheet::{Entry, Type};
use crate::editor::easel::{Easel, shape_of};
use crate::editor::handles::lined_up;
use crate::editor::{Pointer, Refusal, Run, Stroke};
use crate::geom::{Pixel, Point};

/// In pixels of the screen. After a shorter drag, a path is the usual one.
const SHORTEST_DRAG: i64 = 12;
/// In widths of what follows it.
const USUAL_PATH: i32 = 2;

#[derive(Debug)]
pub struct Placing {
    entry: Entry,
    pressed_at: Point,
}

impl Placing {
    pub fn new(what: Type, easel: Easel, pointer: Pointer) -> Self {
        Self { entry: Entry::new(what, easel.place_under(what, pointer)), pressed_at: pointer.at }
    }
}

impl Painter for Placing {
    fn stroke(&mut self, easel: Easel, pointer: Pointer) -> Result<Stroke, Refusal> {
        let mut entry = self.entry;
        if !matches!(entry.what, Type::Kind(kind) if easel.game[kind].path.is_some()) {
            entry.at = easel.place_under(entry.what, pointer);
            return Ok(Stroke::Put(Run::single(entry)));
        }
        entry.pins.set_far_end(if pointer.at.walk_to(self.pressed_at) < pointer.screen_pixel * SHORTEST_DRAG {
            Pixel::new(shape_of(entry.what, easel.game).max.rounded().x * USUAL_PATH, 0)
        } else {
            lined_up(pointer.at - self.pressed_at, &[Pixel::default()], pointer)
        });
        Ok(Stroke::Lay(vec![Run::single(entry)]))
    }
}
