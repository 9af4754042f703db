//! What the editor's commands and keys do, where that is more than one edit.

use egui::{Key, Modifiers};

use super::Workbench;
use crate::app::common::command::Keep;
use crate::content::{Moves, Pin};
use crate::editor::{Selection, Tool};
use crate::geom::{Pixel, Size};
use crate::sim::Actor;
use crate::timeline::Start;

impl Workbench {
    pub fn key_down(&mut self, key: Key, modifiers: Modifiers, repeat: bool, cell: Size) {
        let step = if modifiers.shift { Pixel::new(cell.width, cell.height) } else { Pixel::new(1, 1) };
        match key {
            Key::ArrowLeft => self.nudge(Pixel::new(-step.x, 0), repeat),
            Key::ArrowRight => self.nudge(Pixel::new(step.x, 0), repeat),
            Key::ArrowUp => self.nudge(Pixel::new(0, -step.y), repeat),
            Key::ArrowDown => self.nudge(Pixel::new(0, step.y), repeat),
            Key::Escape if !repeat => self.back_out(),
            _ => {}
        }
    }

    fn nudge(&mut self, offset: Pixel, repeat: bool) {
        // An arrow that is still held from a play-test must not move the selection.
        if !repeat {
            self.nudging = true;
        }
        if self.nudging && !self.editor.is_in_gesture() {
            self.editor.apply(|document| document.nudge(offset));
        }
    }

    /// Gives up the gesture, or else the tool, or else the selection.
    fn back_out(&mut self) {
        if self.editor.cancel_gesture() {
            return;
        }
        if self.editor.kit.tool == Tool::Select {
            self.editor.change(|document| document.select(Selection::new()));
        }
        self.editor.kit.tool = Tool::Select;
    }

    pub fn pin_rolls(&mut self) {
        self.editor.catch_up();
        let snapshot = self.editor.snapshot().clone();
        self.editor.apply(|document| document.pin_rolls(&snapshot));
    }

    /// Whether it has the level of a run, with each entity on the same line.
    pub fn has_level_of(&self, start: &Start) -> bool {
        let own = self.editor.snapshot().level.entities.iter().map(|entity| (entity.line, entity.kind));
        let theirs = start.level.entities.iter().map(|entity| (entity.line, entity.kind));
        self.origin.file_name() == start.name && own.eq(theirs)
    }

    /// Writes one of a running entity's values into its row.
    pub fn keep_value(&mut self, line: u32, keep: Keep, at: Pixel, actor: Option<Actor>) {
        self.editor.change(|document| document.select([line as usize - 1].into()));
        self.editor.apply(|document| {
            document.change_selected("Keep the run's value for", |_, entry| match (keep, actor) {
                (Keep::Direction, Some(actor)) => entry.pins.set(Pin::Moves(Moves(actor.heading))),
                (Keep::Speed, Some(actor)) => entry.pins.set(Pin::Speed(actor.speed)),
                _ => entry.at = at,
            })
        });
    }
}
