//! Painting, erasing, moving and stretching presses with the pointer.

use egui::{CursorIcon, PointerButton, Response, Ui};

use super::Axis;
use crate::geom::{Tick, Ticks};
use crate::session::Session;
use crate::sim::{Key, Press, Script};
use crate::timeline::Take;

/// In points. A press can be taken from so far outside it, and its ends from so far inside.
const GRIP: f32 = 4.0;

/// What a drag from some place would do.
#[derive(Clone, Copy)]
enum Grip {
    Paint(Key),
    Erase(Key),
    Move(Press),
    FirstTick(Press),
    LastTick(Press),
}

impl Grip {
    fn at(x: f32, key: Key, axis: Axis, keys: &Script) -> Self {
        let Some(press) = press_near(x, key, axis, keys) else { return Self::Paint(key) };
        let left = axis.x(press.first.previous());
        let right = axis.x(press.last);
        // A narrow one is moved. It can be stretched by painting beside it.
        if right - left < 4.0 * GRIP {
            Self::Move(press)
        } else if x < left + GRIP {
            Self::FirstTick(press)
        } else if x > right - GRIP {
            Self::LastTick(press)
        } else {
            Self::Move(press)
        }
    }

    fn cursor(self) -> CursorIcon {
        match self {
            Self::Paint(_) | Self::Erase(_) => CursorIcon::Crosshair,
            Self::Move(_) => CursorIcon::Grab,
            Self::FirstTick(_) | Self::LastTick(_) => CursorIcon::ResizeHorizontal,
        }
    }
}

pub(super) fn press_near(x: f32, key: Key, axis: Axis, keys: &Script) -> Option<Press> {
    if let Some(press) = keys.press_on(key, axis.tick_under(x)) {
        return Some(press);
    }
    let next = keys.presses_from(key, axis.tick_under(x - GRIP).previous()).next()?;
    if next.first > axis.tick_under(x + GRIP) {
        return None;
    }
    keys.press_on(key, next.first)
}

/// Each frame makes its keys from the input as it was, so a drag back undoes it.
pub(super) struct Drag {
    grip: Grip,
    from_x: f32,
    /// The run may grow or shrink, and the lanes must stay under the pointer.
    pub axis: Axis,
    before: Take,
    has_made_a_step: bool,
}

impl Drag {
    pub fn begin(response: &Response, x: f32, key: Key, axis: Axis, play: &Session) -> Self {
        let before = play.timeline().whole_take().clone();
        let erases = response.dragged_by(PointerButton::Secondary);
        let grip = if erases { Grip::Erase(key) } else { Grip::at(x, key, axis, &before.keys) };
        Self { grip, from_x: x, axis, before, has_made_a_step: false }
    }

    pub fn go_to(&mut self, ui: &Ui, x: f32, play: &mut Session) {
        let (keys, [first, last]) = self.keys_at(x);
        ui.ctx().set_cursor_icon(self.grip.cursor());
        let tip = egui::Tooltip::always_open(
            ui.ctx().clone(),
            ui.layer_id(),
            ui.scope_id().with("drag"),
            egui::PopupAnchor::Pointer,
        );
        tip.gap(14.0).show(|ui| ui.add(egui::Label::new(ticks_in_words(first, last)).extend()));

        let take = self.before.with_keys(keys);
        if self.has_made_a_step {
            play.amend_input(take);
        } else if take != self.before {
            self.has_made_a_step = true;
            play.edit_input(take);
        }
    }

    /// With the first and the last tick of what is being made.
    fn keys_at(&self, x: f32) -> (Script, [Tick; 2]) {
        let keys = &self.before.keys;
        let x = self.axis.area.x_range().clamp(x);
        let ticks_moved = (self.axis.exact_tick(x) - self.axis.exact_tick(self.from_x)).round() as i32;
        let moved = |tick: Tick| Tick(tick.0.saturating_add_signed(ticks_moved).max(1));
        let replaced = |press: Press, first, last| {
            let without = keys.with_key(press.key, press.first..=press.last, false);
            (without.with_key(press.key, first..=last, true), [first, last])
        };
        let first = self.axis.tick_under(x.min(self.from_x));
        let last = self.axis.tick_under(x.max(self.from_x));
        match self.grip {
            Grip::Paint(key) => (keys.with_key(key, first..=last, true), [first, last]),
            Grip::Erase(key) => (keys.with_key(key, first..=last, false), [first, last]),
            Grip::Move(press) => {
                let first = moved(press.first);
                (keys.with_press_moved(press, first), [first, first + press.first.until(press.last)])
            }
            Grip::FirstTick(press) => replaced(press, moved(press.first).min(press.last), press.last),
            Grip::LastTick(press) => replaced(press, press.first, moved(press.last).max(press.first)),
        }
    }
}

pub(super) fn ticks_in_words(first: Tick, last: Tick) -> String {
    if first == last { format!("Tick {first}") } else { format!("Ticks {first} to {last}") }
}

/// With no drag under way. A click presses the key for one tick, or goes to the press that is there.
pub(super) fn point(ui: &Ui, response: &Response, x: f32, key: Key, axis: Axis, play: &mut Session) {
    let keys = &play.timeline().whole_take().keys;
    ui.ctx().set_cursor_icon(Grip::at(x, key, axis, keys).cursor());
    if !response.clicked() {
        return;
    }
    let tick = axis.tick_under(x);
    match press_near(x, key, axis, keys) {
        Some(press) => play.go_to(press.first),
        None => play.edit_keys(keys.with_key(key, tick..=tick, true)),
    }
}

pub(super) fn menu_of(ui: &mut Ui, press: Press, play: &mut Session) {
    let keys = &play.timeline().whole_take().keys;
    let edited = [
        ui.button("One Tick Earlier").clicked().then(|| keys.with_press_moved(press, press.first - Ticks(1))),
        ui.button("One Tick Later").clicked().then(|| keys.with_press_moved(press, press.first.next())),
        ui.button("Erase the Press").clicked().then(|| keys.with_key(press.key, press.first..=press.last, false)),
    ];
    if let Some(keys) = edited.into_iter().flatten().next() {
        play.edit_keys(keys);
    }
}
