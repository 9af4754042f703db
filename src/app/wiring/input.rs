//! Decides who gets each key and button: a text field, a menu or dialog, the editor, or the game.

use egui::{Event, Key, Modifiers};

use crate::app::App;
use crate::app::common::command::{self, Beginning};
use crate::app::common::keys::{self, KeyEvent, Owner};
use crate::app::common::{Command, Mode, Panel};
use crate::profile::Control;

const CANVAS_KEYS: [Key; 6] = [Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::ArrowDown, Key::Space, Key::Escape];
const MENU_KEYS: [Key; 5] = [Key::ArrowUp, Key::ArrowDown, Key::Tab, Key::Enter, Key::Escape];

impl App {
    /// Runs at the end of a frame, for the keys of the next.
    pub(super) fn claim_keys(&mut self, ctx: &egui::Context) {
        let owner = self.owner_of_keys(ctx);
        let claimed = match owner {
            Owner::DialogOrPopup | Owner::Field => Vec::new(),
            Owner::Menu => MENU_KEYS.to_vec(),
            Owner::Editor => CANVAS_KEYS.to_vec(),
            Owner::Game => CANVAS_KEYS.into_iter().chain(self.bindings().map(|(_, key)| key)).collect(),
        };
        if owner != Owner::Game {
            self.play.release_keys();
        }
        keys::claim(ctx, owner, claimed);
    }

    fn owner_of_keys(&self, ctx: &egui::Context) -> Owner {
        if self.dialog.is_some() || ctx.any_popup_open() {
            Owner::DialogOrPopup
        } else if self.menu.is_some() {
            Owner::Menu
        } else if ctx.text_edit_focused() {
            Owner::Field
        } else if self.mode == Mode::Edit {
            Owner::Editor
        } else {
            Owner::Game
        }
    }

    pub(super) fn route_keys(&mut self, ctx: &egui::Context) {
        let (owner, events) = keys::take(ctx);
        for event in events {
            match event {
                KeyEvent::Up(key) => {
                    for control in self.controls_of(key) {
                        self.play.release(control);
                    }
                }
                KeyEvent::Layout { place, label } => {
                    if self.user.learn_label(place, label) {
                        self.user.refresh_keys(&self.game.package);
                    }
                }
                KeyEvent::Paste(modifiers) if modifiers.command => self.workbench.pastes_in_place = modifiers.shift,
                KeyEvent::Paste(_) => {}
                KeyEvent::FocusLost => {
                    self.play.lose_focus();
                    self.workbench.editor.cancel_gesture();
                }
                KeyEvent::Down { key, modifiers, repeat } => self.key_down(owner, key, modifiers, repeat, ctx),
            }
            // A command can change what the next key means.
            self.apply_commands(ctx);
        }
        if owner == Owner::Editor && !self.is_canvas_covered() {
            ctx.input(|input| self.commands.extend(input.events.iter().filter_map(clipboard_command)));
        }
    }

    #[cfg(feature = "gamepad")]
    pub(super) fn route_gamepads(&mut self, ctx: &egui::Context) {
        use crate::app::play::gamepad::{controls, menu_key};

        while let Some(change) = self.gamepads.take() {
            let seat = if change.is_second_pad { crate::profile::Seat::Second } else { self.play.first_seat() };
            let mut controls = controls(change.button, seat);
            // A button does the first of its actions that the game has.
            controls.retain(|&control| self.user.keymap().key(control).is_some());
            if !change.is_down {
                for control in controls {
                    self.play.release(control);
                }
                continue;
            }
            if self.dialog.is_some() || !ctx.input(|input| input.focused) {
                continue;
            }
            if let Some(menu) = &mut self.menu {
                if let Some(key) = menu_key(change.button) {
                    menu.steer(key);
                }
            } else if self.mode == Mode::Play {
                self.play.regain_focus();
                self.press(&controls, false, ctx);
            }
        }
    }

    /// Then no key acts on the selection, which would change unseen.
    fn is_canvas_covered(&self) -> bool {
        self.mode == Mode::Edit && self.docks.is_covered(Mode::Edit, Panel::Canvas)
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
            _ if self.menu.is_some() => matches!(command, Command::FullScreen | Command::Toggle3d | Command::Quit),
            Owner::Field => command.works_in_a_field(),
            _ if self.is_canvas_covered() => {
                command.works_in_a_field() || matches!(command, Command::Undo | Command::Redo | Command::NewGame)
            }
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
            None if self.is_canvas_covered() => {}
            None if self.mode == Mode::Edit => {
                self.workbench.key_down(key, modifiers, repeat, self.settings.snapping.cell)
            }
            None if key == Key::Escape && !repeat && !was_waiting => {
                self.commands.push(if self.play.is_test() { Command::StopTest } else { Command::Quit });
            }
            None if modifiers.command || modifiers.alt => {}
            None => self.press(&controls, repeat, ctx),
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
