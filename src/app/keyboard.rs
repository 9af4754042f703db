//! Decides who gets each key: a text field, a menu or dialog, the editor, or the game.
//!
//! egui moves its focus and presses buttons before the app sees a key. So a plugin takes the keys that the game or
//! the canvas has claimed out of the input before egui sees them.

use std::collections::BTreeSet;

use egui::{Event, Key, Modifiers, RawInput};

use super::{App, Command, Mode, command};
use crate::editor::{Selection, Tool};
use crate::geom::Pixel;

const CANVAS_KEYS: [Key; 6] = [Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::ArrowDown, Key::Space, Key::Escape];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Owner {
    Field,
    #[default]
    MenuOrDialog,
    Editor,
    Game,
}

#[derive(Clone, Copy, Debug)]
enum Stroke {
    Down { key: Key, modifiers: Modifiers, repeat: bool },
    Up(Key),
    FocusLost,
}

#[derive(Default)]
struct KeyTap {
    /// As of the end of the last frame, which is what the user saw when they pressed the key.
    owner: Owner,
    claimed: Vec<Key>,
    down: BTreeSet<Key>,
    strokes: Vec<Stroke>,
}

impl egui::Plugin for KeyTap {
    fn debug_name(&self) -> &'static str {
        "key tap"
    }

    fn input_hook(&mut self, _: &egui::Context, input: &mut RawInput) {
        input.events.retain(|event| match *event {
            Event::Key { key, pressed: true, modifiers, .. } => {
                self.strokes.push(Stroke::Down { key, modifiers, repeat: !self.down.insert(key) });
                !self.claimed.contains(&key)
            }
            Event::Key { key, pressed: false, .. } => {
                self.down.remove(&key);
                self.strokes.push(Stroke::Up(key));
                true
            }
            Event::WindowFocused(false) => {
                self.down.clear();
                self.strokes.push(Stroke::FocusLost);
                true
            }
            _ => true,
        });
    }
}

pub fn install(ctx: &egui::Context) {
    ctx.add_plugin(KeyTap::default());
}

/// Whether Space is down and the canvas has it.
pub fn is_panning(ctx: &egui::Context) -> bool {
    ctx.with_plugin(|tap: &mut KeyTap| tap.owner == Owner::Editor && tap.down.contains(&Key::Space)) == Some(true)
}

impl App {
    /// Runs at the end of a frame, for the keys of the next.
    pub(super) fn claim_keys(&mut self, ctx: &egui::Context) {
        let (owner, claimed) = match self.mode {
            _ if self.dialog.is_some() || ctx.any_popup_open() => (Owner::MenuOrDialog, Vec::new()),
            _ if ctx.text_edit_focused() => (Owner::Field, Vec::new()),
            Mode::Edit => (Owner::Editor, CANVAS_KEYS.to_vec()),
            Mode::Play => (Owner::Game, CANVAS_KEYS.into_iter().chain(self.play.keys()).collect()),
        };
        if owner != Owner::Game {
            self.play.release_keys();
        }
        ctx.with_plugin(|tap: &mut KeyTap| (tap.owner, tap.claimed) = (owner, claimed));
    }

    pub(super) fn route_keys(&mut self, ctx: &egui::Context) {
        let Some((owner, strokes)) = ctx.with_plugin(|tap: &mut KeyTap| (tap.owner, std::mem::take(&mut tap.strokes)))
        else {
            return;
        };
        for stroke in strokes {
            match stroke {
                Stroke::Up(key) => self.play.key_up(key),
                Stroke::FocusLost => {
                    self.play.lose_focus();
                    self.workbench.editor.cancel_gesture();
                }
                Stroke::Down { key, modifiers, repeat } => self.key_down(owner, key, modifiers, repeat),
            }
            // A command can change what the next key means.
            self.apply_commands(ctx);
        }
        if owner == Owner::Editor {
            ctx.input(|input| self.commands.extend(input.events.iter().filter_map(clipboard_command)));
        }
    }

    fn key_down(&mut self, owner: Owner, key: Key, modifiers: Modifiers, repeat: bool) {
        if owner == Owner::MenuOrDialog || self.dialog.is_some() {
            return;
        }
        let is_bound = |command: &Command| {
            command
                .shortcuts()
                .iter()
                .any(|shortcut| shortcut.logical_key == key && modifiers.matches_exact(shortcut.modifiers))
        };
        let is_for_owner = |command: &Command| owner != Owner::Field || command.works_in_a_field();
        let command = command::listed().filter(is_bound).filter(is_for_owner).find(|command| self.can(command));
        let was_waiting = self.mode == Mode::Play && !repeat && self.play.regain_focus();
        match command {
            Some(Command::Pause) if was_waiting => {}
            Some(command) if !repeat || command.repeats() => self.commands.push(command),
            Some(_) => {}
            None if owner == Owner::Field => {}
            None if self.mode == Mode::Edit => self.canvas_key(key, modifiers, repeat),
            None if key == Key::Escape && !repeat && !was_waiting => {
                self.commands.push(if self.play.is_test() { Command::StopTest } else { Command::Quit });
            }
            None if modifiers.command || modifiers.alt => {}
            None => self.play.key_down(key, repeat),
        }
    }

    fn canvas_key(&mut self, key: Key, modifiers: Modifiers, repeat: bool) {
        let editor = &mut self.workbench.editor;
        let cell = self.settings.snapping.cell;
        let step = if modifiers.shift { Pixel::new(cell.width, cell.height) } else { Pixel::new(1, 1) };
        let offset = match key {
            Key::ArrowLeft => Pixel::new(-step.x, 0),
            Key::ArrowRight => Pixel::new(step.x, 0),
            Key::ArrowUp => Pixel::new(0, -step.y),
            Key::ArrowDown => Pixel::new(0, step.y),
            Key::Escape if !repeat => {
                if !editor.cancel_gesture() && std::mem::replace(&mut editor.tool, Tool::Select) == Tool::Select {
                    editor.change(|document| document.select(Selection::new()));
                }
                return;
            }
            _ => return,
        };
        // An arrow that is still held from a play-test must not move the selection.
        self.workbench.nudging = !repeat || self.workbench.nudging;
        if self.workbench.nudging && !editor.is_in_gesture() {
            editor.apply(|document| document.nudge(offset));
        }
    }
}

/// The window system turns Ctrl+X, C and V into events of their own.
fn clipboard_command(event: &Event) -> Option<Command> {
    match event {
        Event::Cut => Some(Command::Cut),
        Event::Copy => Some(Command::Copy),
        Event::Paste(text) => Some(Command::PasteText(text.clone())),
        _ => None,
    }
}
