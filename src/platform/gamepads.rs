//! Gamepads. The first one that is used is the first player's, and the next is the second's.

pub use gilrs::Button;
use gilrs::{Axis, Event, EventType, Gilrs};

use super::jobs::Wake;

/// A stick counts as pushed beyond the first, and as let go within the second, so that it does not flutter.
const PUSHED: f32 = 0.5;
const LET_GO: f32 = 0.35;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ButtonChange {
    pub is_second_pad: bool,
    pub button: Button,
    pub is_down: bool,
}

#[cfg(not(browser))]
pub struct Gamepads(std::sync::mpsc::Receiver<ButtonChange>);

#[cfg(not(browser))]
impl Gamepads {
    /// Listens on a thread of its own, which wakes `owner`. With no gamepad support, nothing ever comes.
    pub fn new(owner: &impl Wake) -> Self {
        let (sender, changes) = std::sync::mpsc::channel();
        let owner = owner.clone();
        std::thread::spawn(move || {
            let Ok(mut gilrs) = Gilrs::new() else { return };
            let mut pads = Pads::default();
            loop {
                let Some(event) = gilrs.next_event_blocking(None) else { continue };
                for change in pads.take_in(event) {
                    if sender.send(change).is_err() {
                        return;
                    }
                    owner.wake();
                }
            }
        });
        Self(changes)
    }

    /// The oldest change that has not been taken.
    pub fn take(&mut self) -> Option<ButtonChange> {
        self.0.try_recv().ok()
    }
}

/// A browser's have to be asked, so the page keeps frames coming while one is connected.
#[cfg(browser)]
pub struct Gamepads {
    gilrs: Option<Gilrs>,
    pads: Pads,
    changes: std::collections::VecDeque<ButtonChange>,
}

#[cfg(browser)]
impl Gamepads {
    pub fn new(_: &impl Wake) -> Self {
        Self { gilrs: Gilrs::new().ok(), pads: Pads::default(), changes: Default::default() }
    }

    pub fn take(&mut self) -> Option<ButtonChange> {
        while let Some(event) = self.gilrs.as_mut()?.next_event() {
            self.changes.extend(self.pads.take_in(event));
        }
        self.changes.pop_front()
    }
}

/// Which pads are in use, and what is held on them.
#[derive(Default)]
struct Pads {
    /// The first player's pad and the second's. A pad takes the first that is free when it is first used.
    seats: [Option<usize>; 2],
    held: Vec<(usize, Button)>,
}

impl Pads {
    fn take_in(&mut self, event: Event) -> Vec<ButtonChange> {
        let pad = event.id.into();
        match event.event {
            EventType::ButtonPressed(button, _) => self.change_all(pad, vec![(button, true)]),
            EventType::ButtonReleased(button, _) => self.change_all(pad, vec![(button, false)]),
            EventType::AxisChanged(axis, value, _) => self.change_all(pad, stick(axis, value)),
            EventType::Disconnected => self.disconnect(pad),
            _ => Vec::new(),
        }
    }

    fn change(&mut self, pad: usize, button: Button, is_down: bool) -> Option<ButtonChange> {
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
        Some(ButtonChange { is_second_pad: seat == 1, button, is_down })
    }

    fn change_all(&mut self, pad: usize, changes: Vec<(Button, bool)>) -> Vec<ButtonChange> {
        changes.into_iter().filter_map(|(button, is_down)| self.change(pad, button, is_down)).collect()
    }

    /// Lets go of all that it held, and leaves its seat for the next pad.
    fn disconnect(&mut self, pad: usize) -> Vec<ButtonChange> {
        let held = self.held.iter().filter(|(own, _)| *own == pad).map(|&(_, button)| (button, false));
        let changes = self.change_all(pad, held.collect());
        for seat in &mut self.seats {
            seat.take_if(|own| *own == pad);
        }
        changes
    }
}

/// The left stick, as the direction pad.
fn stick(axis: Axis, value: f32) -> Vec<(Button, bool)> {
    let ends = match axis {
        Axis::LeftStickX => [(Button::DPadLeft, -value), (Button::DPadRight, value)],
        Axis::LeftStickY => [(Button::DPadDown, -value), (Button::DPadUp, value)],
        _ => return Vec::new(),
    };
    ends.into_iter()
        .filter(|(_, push)| !(LET_GO..=PUSHED).contains(push))
        .map(|(button, push)| (button, push > PUSHED))
        .collect()
}

#[test]
fn a_stick_presses_once_without_flutter_and_the_next_pad_is_the_second_players() {
    let mut pads = Pads::default();
    let pushes = [0.2, 0.6, 0.45, 0.9, -0.8, 0.0].into_iter().flat_map(|value| stick(Axis::LeftStickX, value));
    let changes: Vec<_> = pushes
        .filter_map(|(button, is_down)| pads.change(7, button, is_down))
        .map(|change| (change.button, change.is_down))
        .collect();
    assert_eq!(
        changes,
        [(Button::DPadRight, true), (Button::DPadLeft, true), (Button::DPadRight, false), (Button::DPadLeft, false)]
    );
    assert!(pads.change(3, Button::West, true).unwrap().is_second_pad);
}

#[test]
fn a_pad_that_goes_lets_go_of_everything_and_its_replacement_takes_its_seat() {
    let mut pads = Pads::default();
    let buttons = [Button::East, Button::RightTrigger2, Button::DPadLeft];
    pads.change_all(7, buttons.map(|button| (button, true)).into());
    pads.change(3, Button::South, true);
    assert_eq!(pads.disconnect(7), buttons.map(|button| ButtonChange { is_second_pad: false, button, is_down: false }));
    assert!(!pads.change(9, Button::South, true).unwrap().is_second_pad);
    assert!(pads.change(3, Button::South, false).unwrap().is_second_pad);
}
