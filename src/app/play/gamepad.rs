//! What a gamepad's buttons mean.

use egui::Key;

use crate::content::Action;
use crate::platform::gamepads::Button;
use crate::profile::{Control, Seat};

pub fn controls(button: Button, seat: Seat) -> Vec<Control> {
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

pub fn menu_key(button: Button) -> Option<Key> {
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

#[test]
fn the_second_pad_joins_with_its_attack_button() {
    assert_eq!(controls(Button::West, Seat::Second), [Control::JOIN]);
}
