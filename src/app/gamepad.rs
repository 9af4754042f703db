//! Gamepads. The first one that is used is the first player's, and the next is the second's.

use std::sync::mpsc::{self, Receiver};

use egui::Key;
use gilrs::{Axis, Button, EventType, Gilrs};

use super::App;
use crate::content::Action;
use crate::profile::{Control, Seat};

/// A stick counts as pushed beyond the first, and as let go within the second, so that it does not flutter.
const PUSHED: f32 = 0.5;
const LET_GO: f32 = 0.35;
const PAD: [Button; 4] = [Button::DPadLeft, Button::DPadRight, Button::DPadDown, Button::DPadUp];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Stroke {
    is_second_pad: bool,
    button: Button,
    is_down: bool,
}

pub struct Gamepads(Receiver<Stroke>);

impl Gamepads {
    /// Listens on a thread of its own, which wakes the window. With no gamepad support, nothing ever comes.
    pub fn new(ctx: &egui::Context) -> Self {
        let ((sender, strokes), ctx) = (mpsc::channel(), ctx.clone());
        std::thread::spawn(move || -> Option<()> {
            let (mut gilrs, mut hands) = (Gilrs::new().ok()?, Hands::default());
            loop {
                let Some(event) = gilrs.next_event_blocking(None) else { continue };
                let pad = event.id.into();
                let strokes = match event.event {
                    EventType::ButtonPressed(button, _) => hands.change_all(pad, vec![(button, true)]),
                    EventType::ButtonReleased(button, _) => hands.change_all(pad, vec![(button, false)]),
                    EventType::AxisChanged(axis, value, _) => hands.change_all(pad, stick(axis, value)),
                    EventType::Disconnected => hands.disconnect(pad),
                    _ => Vec::new(),
                };
                for stroke in strokes {
                    sender.send(stroke).ok()?;
                    ctx.request_repaint();
                }
            }
        });
        Self(strokes)
    }
}

/// Which pads are in use, and what is held on them.
#[derive(Default)]
struct Hands {
    /// The first player's pad and the second's. A pad takes the first that is free when it is first used.
    seats: [Option<usize>; 2],
    held: Vec<(usize, Button)>,
}

impl Hands {
    fn change(&mut self, pad: usize, button: Button, is_down: bool) -> Option<Stroke> {
        if self.held.contains(&(pad, button)) == is_down {
            return None;
        }
        let own_seat = self.seats.iter().position(|&seat| seat == Some(pad));
        let seat = own_seat.or_else(|| self.seats.iter().position(Option::is_none))?;
        self.seats[seat] = Some(pad);
        if is_down {
            self.held.push((pad, button));
        } else {
            self.held.retain(|&held| held != (pad, button));
        }
        Some(Stroke { is_second_pad: seat == 1, button, is_down })
    }

    fn change_all(&mut self, pad: usize, changes: Vec<(Button, bool)>) -> Vec<Stroke> {
        changes.into_iter().filter_map(|(button, is_down)| self.change(pad, button, is_down)).collect()
    }

    /// Lets go of all that it held, and leaves its seat for the next pad.
    fn disconnect(&mut self, pad: usize) -> Vec<Stroke> {
        let held = self.held.iter().filter(|(own, _)| *own == pad).map(|&(_, button)| (button, false));
        let strokes = self.change_all(pad, held.collect());
        for seat in &mut self.seats {
            seat.take_if(|own| *own == pad);
        }
        strokes
    }
}

/// The left stick, as the direction pad.
fn stick(axis: Axis, value: f32) -> Vec<(Button, bool)> {
    let ends = match axis {
        Axis::LeftStickX => [(PAD[0], -value), (PAD[1], value)],
        Axis::LeftStickY => [(PAD[2], -value), (PAD[3], value)],
        _ => return Vec::new(),
    };
    ends.into_iter()
        .filter(|(_, push)| !(LET_GO..=PUSHED).contains(push))
        .map(|(button, push)| (button, push > PUSHED))
        .collect()
}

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
    let keys = PAD.into_iter().zip([Key::ArrowLeft, Key::ArrowRight, Key::ArrowDown, Key::ArrowUp]);
    let mut keys = keys.chain([(Button::South, Key::Enter), (Button::East, Key::Escape), (Button::Start, Key::Escape)]);
    keys.find_map(|(own, key)| (own == button).then_some(key))
}

impl App {
    pub(super) fn route_gamepads(&mut self, ctx: &egui::Context) {
        while let Ok(Stroke { is_second_pad, button, is_down }) = self.gamepads.0.try_recv() {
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
fn a_stick_presses_once_without_flutter_and_the_next_pad_is_the_second_players() {
    let mut hands = Hands::default();
    let pushes = [0.2, 0.6, 0.45, 0.9, -0.8, 0.0].into_iter().flat_map(|value| stick(Axis::LeftStickX, value));
    let strokes: Vec<_> = pushes
        .filter_map(|(button, is_down)| hands.change(7, button, is_down))
        .map(|stroke| (stroke.button, stroke.is_down))
        .collect();
    assert_eq!(strokes, [(PAD[1], true), (PAD[0], true), (PAD[1], false), (PAD[0], false)]);
    assert!(hands.change(3, Button::West, true).unwrap().is_second_pad);
    assert_eq!(controls(Button::West, Seat::Second), [Control::JOIN]);
}

#[test]
fn a_pad_that_goes_lets_go_of_everything_and_its_replacement_takes_its_seat() {
    let mut hands = Hands::default();
    let buttons = [Button::East, Button::RightTrigger2, Button::DPadLeft];
    hands.change_all(7, buttons.map(|button| (button, true)).into());
    hands.change(3, Button::South, true);
    assert_eq!(hands.disconnect(7), buttons.map(|button| Stroke { is_second_pad: false, button, is_down: false }));
    assert!(!hands.change(9, Button::South, true).unwrap().is_second_pad);
    assert!(hands.change(3, Button::South, false).unwrap().is_second_pad);
}
