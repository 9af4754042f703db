//! The keys of each frame, apart from egui's own use of them.
//!
//! egui moves its focus and presses buttons before the app sees a key. So a plugin takes the keys that the game or
//! the canvas has claimed out of the input before egui sees them.

mod layouts;

use std::collections::BTreeMap;

use egui::{Event, Key, Modifiers, RawInput};

use super::field;
use crate::content::Words;
use crate::profile::Control;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Owner {
    Field,
    /// The players' menu.
    Menu,
    #[default]
    DialogOrPopup,
    Editor,
    Game,
}

#[derive(Clone, Copy, Debug)]
pub enum KeyEvent {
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
    /// With the modifiers that were down. The window system keeps the key itself back.
    Paste(Modifiers),
    FocusLost,
}

#[derive(Default)]
struct KeyTap {
    /// As of the end of the last frame, which is what the user saw when they pressed the key.
    owner: Owner,
    claimed: Vec<Key>,
    /// By place, each with the key that it went down as. A modifier can change that before it comes up.
    down: BTreeMap<Key, Key>,
    modifiers: Modifiers,
    events: Vec<KeyEvent>,
}

impl egui::Plugin for KeyTap {
    fn debug_name(&self) -> &'static str {
        "key tap"
    }

    fn input_hook(&mut self, _: &egui::Context, input: &mut RawInput) {
        input.events.retain(|event| match *event {
            Event::Key { key, physical_key, pressed: true, modifiers, .. } => {
                if let Some(place) = physical_key
                    && modifiers.is_none()
                {
                    self.events.push(KeyEvent::Layout { place, label: key });
                }
                let place = physical_key.unwrap_or(key);
                let repeat = self.down.contains_key(&place);
                self.down.entry(place).or_insert(key);
                self.events.push(KeyEvent::Down { key, modifiers, repeat });
                !self.claimed.contains(&key)
            }
            Event::Key { key, physical_key, pressed: false, .. } => {
                self.events.push(KeyEvent::Up(self.down.remove(&physical_key.unwrap_or(key)).unwrap_or(key)));
                true
            }
            Event::ModifiersChanged(modifiers) => {
                self.modifiers = modifiers;
                true
            }
            Event::Paste(_) => {
                self.events.push(KeyEvent::Paste(self.modifiers));
                true
            }
            Event::WindowFocused(false) => {
                self.down.clear();
                self.events.push(KeyEvent::FocusLost);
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

/// What it does, in the player's language.
pub fn name_of_control(control: Control, words: &Words) -> String {
    words.text(&format!("control-{}", control.name()))
}

/// Whether Space is down and the canvas has it.
pub fn is_panning(ctx: &egui::Context) -> bool {
    ctx.with_plugin(|tap: &mut KeyTap| tap.owner == Owner::Editor && tap.down.contains_key(&Key::Space)) == Some(true)
}

/// Gives the keys of the next frame to `owner`, and hides the `claimed` ones from egui.
pub fn claim(ctx: &egui::Context, owner: Owner, claimed: Vec<Key>) {
    ctx.with_plugin(|tap: &mut KeyTap| {
        tap.owner = owner;
        tap.claimed = claimed;
    });
}

/// What has happened since this was last called, and whom it was meant for.
pub fn take(ctx: &egui::Context) -> (Owner, Vec<KeyEvent>) {
    ctx.with_plugin(|tap: &mut KeyTap| (tap.owner, std::mem::take(&mut tap.events))).unwrap_or_default()
}
