//! The cursor that the arrows move among a page's items.

use egui::{Key, Rect, Vec2};

/// Which of a page's items has the keys.
#[derive(Default)]
pub struct Cursor {
    pub(super) index: usize,
    /// Each item's place in the last frame, from which the arrows find the next.
    pub(super) places: Vec<Rect>,
    /// Of the current item: its message, and whether it uses the left and right arrows itself.
    pub(super) name: &'static str,
    pub(super) holds_sideways: bool,
    /// Of all rows, for centring them.
    pub(super) height: f32,
}

impl Cursor {
    pub fn on(index: usize) -> Self {
        Self { index, ..Self::default() }
    }

    /// Whether the page has been laid out, so that a key can mean something.
    pub fn is_ready(&self) -> bool {
        !self.places.is_empty()
    }

    pub fn is_on(&self, name: &str) -> bool {
        self.name == name
    }

    /// Goes to the nearest item that way. Up and down wrap round.
    pub(super) fn steer(&mut self, key: Key) {
        let Some(&from) = self.places.get(self.index) else { return };
        let way = match key {
            Key::Tab => {
                self.index = (self.index + 1) % self.places.len();
                return;
            }
            Key::ArrowUp => Vec2::UP,
            Key::ArrowDown => Vec2::DOWN,
            Key::ArrowLeft if !self.holds_sideways => Vec2::LEFT,
            Key::ArrowRight if !self.holds_sideways => Vec2::RIGHT,
            _ => return,
        };
        let offsets = self.places.iter().enumerate().filter_map(|(index, place)| {
            let offset = place.center() - from.center();
            let along = offset.dot(way).round() as i32;
            let aside = offset.dot(way.rot90()).abs().round() as i32;
            (along != 0 && (way.y != 0.0 || (aside == 0 && along > 0))).then_some(((along < 0, along, aside), index))
        });
        self.index = offsets.min().map_or(self.index, |(_, index)| index);
    }
}

/// Whether a page has a use of its own for this key.
pub fn uses(key: Key) -> bool {
    matches!(key, Key::ArrowUp | Key::ArrowDown | Key::ArrowLeft | Key::ArrowRight | Key::Tab | Key::Enter | Key::Space)
}
