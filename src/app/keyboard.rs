//! Decides who gets each key: a text field, a menu or dialog, the editor, or the game.
//!
//! egui moves its focus and presses buttons before the app sees a key. So a plugin takes the keys that the game or
//! the canvas has claimed out of the input before egui sees them.

use std::collections::BTreeMap;

use egui::{Event, Key, Modifiers, RawInput};

use super::saved_games::Beginning;
use super::{App, Command, Mode, command, field, layouts};
use crate::editor::{Selection, Tool};
use crate::geom::Pixel;
use crate::profile::Control;

const CANVAS_KEYS: [Key; 6] = [Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::ArrowDown, Key::Space, Key::Escape];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Owner {
    Field,
    /// The players' menu.
    Menu,
    #[default]
    DialogOrPopup,
    Editor,
    Game,
}

#[derive(Clone, Copy, Debug)]
enum Stroke {
    Down {
        key: Key,
        modifiers: Modifiers,
        repeat: bool,
    },
    /// The key in this place has this label.
    Layout {
        place: Key,
        label: Key,
    },
    Up(Key),
    FocusLost,
}

#[derive(Default)]
struct KeyTap {
    /// As of the end of the last frame, which is what the user saw when they pressed the key.
    owner: Owner,
    claimed: Vec<Key>,
    /// By place, each with the key that it went down as. A modifier can change that before it comes up.
    down: BTreeMap<Key, Key>,
    strokes: Vec<Stroke>,
}

impl egui::Plugin for KeyTap {
    fn debug_name(&self) -> &'static str {
        "key tap"
    }

    fn input_hook(&mut self, _: &egui::Context, input: &mut RawInput) {
        input.events.retain(|event| match *event {
            Event::Key { key, physical_key, pressed: true, modifiers, .. } => {
                self.strokes.extend(
                    physical_key.filter(|_| modifiers.is_none()).map(|place| Stroke::Layout { place, label: key }),
                );
                let repeat = self.down.contains_key(&physical_key.unwrap_or(key));
                self.down.entry(physical_key.unwrap_or(key)).or_insert(key);
                self.strokes.push(Stroke::Down { key, modifiers, repeat });
                !self.claimed.contains(&key)
            }
            Event::Key { key, physical_key, pressed: false, .. } => {
                self.strokes.push(Stroke::Up(self.down.remove(&physical_key.unwrap_or(key)).unwrap_or(key)));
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
    // Each sees the input as the one before has left it.
    layouts::install(ctx);
    field::install(ctx);
    ctx.add_plugin(KeyTap::default());
    // egui's own Ctrl+Q would close the window a second time, past whatever had held the first back.
    ctx.options_mut(|options| options.quit_shortcuts.clear());
}

/// What the command key is called on this system.
pub const COMMAND_KEY: &str = if cfg!(target_os = "macos") { "Cmd" } else { "Ctrl" };

/// Escape and the function keys are the program's, and a modifier is no key by itself.
pub fn can_be_bound(key: Key) -> bool {
    let is_modifier = ["Shift", "Control", "Alt", "Super"].iter().any(|name| key.name().starts_with(name));
    key != Key::Escape && !(Key::F1..=Key::F35).contains(&key) && !is_modifier
}

/// Whether Space is down and the canvas has it.
pub fn is_panning(ctx: &egui::Context) -> bool {
    ctx.with_plugin(|tap: &mut KeyTap| tap.owner == Owner::Editor && tap.down.contains_key(&Key::Space)) == Some(true)
}

impl App {
    /// Runs at the end of a frame, for the keys of the next.
    pub(super) fn claim_keys(&mut self, ctx: &egui::Context) {
        let (owner, claimed) = match self.mode {
            _ if self.dialog.is_some() || ctx.any_popup_open() => (Owner::DialogOrPopup, Vec::new()),
            _ if self.menu.is_some() => {
                (Owner::Menu, vec![Key::ArrowUp, Key::ArrowDown, Key::Tab, Key::Enter, Key::Escape])
            }
            _ if ctx.text_edit_focused() => (Owner::Field, Vec::new()),
            Mode::Edit => (Owner::Editor, CANVAS_KEYS.to_vec()),
            Mode::Play => (Owner::Game, CANVAS_KEYS.into_iter().chain(self.bindings().map(|(_, key)| key)).collect()),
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
                Stroke::Up(key) => self.controls_of(key).into_iter().for_each(|control| self.play.release(control)),
                Stroke::Layout { place, label } if self.user.learn_label(place, label) => {
                    self.user.refresh_keys(&self.game.package)
                }
                Stroke::Layout { .. } => {}
                Stroke::FocusLost => {
                    self.play.lose_focus();
                    self.workbench.editor.cancel_gesture();
                }
                Stroke::Down { key, modifiers, repeat } => self.key_down(owner, key, modifiers, repeat, ctx),
            }
            // A command can change what the next key means.
            self.apply_commands(ctx);
        }
        if owner == Owner::Editor {
            ctx.input(|input| self.commands.extend(input.events.iter().filter_map(clipboard_command)));
        }
    }

    /// Those that the game listens to now.
    fn bindings(&self) -> impl Iterator<Item = (Control, Key)> {
        let heard = self.user.keymap().bindings().filter(|&(control, _)| self.play.listens_to(control));
        heard.filter_map(|(control, name)| Some((control, Key::from_name(name)?)))
    }

    fn controls_of(&self, key: Key) -> Vec<Control> {
        self.bindings().filter_map(|(control, own)| (own == key).then_some(control)).collect()
    }

    /// `controls` are all those of one key or button. The menu's comes first, so that no clash locks a player out.
    pub(super) fn press(&mut self, controls: &[Control], repeat: bool, ctx: &egui::Context) {
        let has = |control| !repeat && controls.contains(&control);
        let command = if has(Control::Menu) {
            Command::PauseMenu
        } else if has(Control::Continue) && self.play.offers_more_levels() {
            Command::MoreLevels
        } else if has(Control::Continue)
            && self.play.is_at_title()
            && let Some(save) = self.continues.newest(self.play.course())
        {
            Command::Begin(Beginning::Save(save.clone()))
        } else if has(Control::NewGame) && self.play.offers_new_game() {
            Command::OfferNewGame
        } else if has(Control::Mute) {
            Command::ToggleMute
        } else {
            return self.play.press(controls, repeat);
        };
        self.request(command, ctx);
    }

    fn key_down(&mut self, owner: Owner, key: Key, modifiers: Modifiers, repeat: bool, ctx: &egui::Context) {
        if owner == Owner::DialogOrPopup || self.dialog.is_some() {
            if Command::Quit.has_shortcut(key, modifiers) && !repeat {
                self.commands.push(Command::Quit);
            }
            return;
        }
        let is_bound = |command: &Command| command.has_shortcut(key, modifiers);
        let controls = self.controls_of(key);
        let is_game_key = self.mode == Mode::Play && !controls.is_empty() && !modifiers.command && !modifiers.alt;
        let is_for_owner = |command: &Command| match owner {
            _ if self.menu.is_some() => matches!(command, Command::FullScreen | Command::Quit),
            Owner::Field => command.works_in_a_field(),
            _ => !is_game_key,
        };
        let command =
            command::listed().find(|command| is_bound(command) && is_for_owner(command) && self.can(command)).cloned();
        let was_waiting = self.mode == Mode::Play && !repeat && self.play.regain_focus();
        match command {
            Some(Command::Pause) if was_waiting => {}
            Some(command) if !repeat || command.repeats() => self.commands.push(command),
            Some(_) => {}
            None if let Some(menu) = &mut self.menu => {
                menu.press(key, modifiers, repeat, controls.contains(&Control::Menu))
            }
            // The key was meant for a menu that has closed since.
            None if owner == Owner::Field || owner == Owner::Menu => {}
            None if self.mode == Mode::Edit => self.canvas_key(key, modifiers, repeat),
            None if key == Key::Escape && !repeat && !was_waiting => {
                self.commands.push(if self.play.is_test() { Command::StopTest } else { Command::Quit });
            }
            None if modifiers.command || modifiers.alt => {}
            None => self.press(&controls, repeat, ctx),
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
