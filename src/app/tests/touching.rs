//! The buttons of a touch screen.

use egui::{TouchDeviceId, TouchId, TouchPhase};

use super::*;

impl Window {
    /// Buttons go by their order: the menu's, the arrows, and then the actions.
    fn touch(&mut self, finger: u64, phase: TouchPhase, button: usize) {
        let pos = self.app().touch_buttons(&self.harness.ctx)[button].centre;
        self.send([Event::Touch { device_id: TouchDeviceId(0), id: TouchId(finger), phase, pos, force: None }]);
    }
}

#[test]
fn two_thumbs_run_and_jump_and_one_slides_from_arrow_to_arrow() {
    const MENU: usize = 0;
    const START: usize = 1;
    const LEFT: usize = 1;
    const RIGHT: usize = 2;
    const JUMP: usize = 3;
    let home = tempfile::tempdir().unwrap();
    let escape = Package::open("escape".as_ref()).unwrap();
    let mut window = Window::of_game(home.path(), escape, Opening::Play { level: None, full_screen: false });
    window.touch(0, TouchPhase::Start, START);
    window.frames(30);
    let start = window.fae();
    window.frames(5);
    assert!(window.app().play.screen().is_none());
    assert_eq!(window.fae(), start, "the thumb that started does not jump");

    window.touch(1, TouchPhase::Start, RIGHT);
    window.touch(2, TouchPhase::Start, JUMP);
    window.frames(12);
    assert!(window.fae().x > start.x && window.fae().y < start.y - 50);
    window.touch(1, TouchPhase::Move, LEFT);
    window.touch(2, TouchPhase::End, JUMP);
    window.frames(60);
    assert!(window.fae().x < start.x);

    window.touch(3, TouchPhase::Start, MENU);
    window.frames(2);
    assert!(window.app().menu.is_some() && window.app().touch_buttons(&window.harness.ctx).is_empty());
}
