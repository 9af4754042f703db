//! What a gamepad's buttons mean.

use egui::Key;

use super::App;
use crate::content::Action;
use crate::platform::gamepads::{Button, ButtonChange};
use crate::profile::{Control, Seat};

fn controls(button: Button, seat: Seat) -> Vec<Control> {
    let act = |action| Control::Act(seat, action);
    match button {
        Button::DPadLeft => vec![act(Action::Left)],
        Button::DPadRight => vec![act(Action::Right)],
        Button::DPadUp => vec![act(Action::Up)],
        Button::DPadDown => vec![act(Action::Down)],
        Button::South => vec![Control::Start, act(Action::Jump), act(Action::Attack)],
        Button::West | Button::East => vec![act(Action::Attack)],
        Button::North => vec![Control::Continue, act(Action::Talk)],
        Button::LeftTrigger => vec![Control::Rewind],
        Button::LeftTrigger2 => vec![act(Action::Slower)],
        Button::RightTrigger2 => vec![act(Action::Faster)],
        Button::Start => vec![Control::Menu],
        _ => Vec::new(),
    }
}

fn menu_key(button: Button) -> Option<Key> {
    match button {
        Button::DPadLeft => Some(Key::ArrowLeft),
        Button::DPadRight => Some(Key::ArrowRight),
        Button::DPadUp => Some(Key::ArrowUp),
        Button::DPadDown => Some(Key::ArrowDown),
        Button::South => Some(Key::Enter),
        Button::East | Button::Start => Some(Key::Escape),
        _ => None,
    }
}

impl App {
    pub(super) fn route_gamepads(&mut self, ctx: &egui::Context) {
        while let Some(ButtonChange { is_second_pad, button, is_down }) = self.gamepads.take() {
            let mut controls = controls(button, if is_second_pad { Seat::Second } else { self.play.first_seat() });
            // A button does the first of its actions that the game has.
            controls.retain(|&control| self.user.keymap().key(control).is_some());
            match &mut self.menu {
                _ if !is_down => controls.into_iter().for_each(|control| self.play.release(control)),
                _ if self.dialog.is_some() || !ctx.input(|input| input.focused) => {}
                Some(menu) => menu_key(button).into_iter().for_each(|key| menu.steer(key)),
                None if self.mode == super::Mode::Play => {
                    self.play.regain_focus();
                    self.press(&controls, false, ctx);
                }
                None => {}
            }
        }
    }
}

#[test]
fn the_second_pad_joins_with_its_attack_button() {
    assert_eq!(controls(Button::West, Seat::Second), [Control::JOIN]);
}
