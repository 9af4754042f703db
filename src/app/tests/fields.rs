//! What is typed into a panel goes to the thing that it was typed for, or nowhere.

use super::*;

impl Window {
    fn field(&self, label: &str) -> Pos2 {
        self.harness.get_all_by_role_and_label(egui::Role::SpinButton, label).next().unwrap().rect().center()
    }

    /// Clicks a field, which selects its text, and types over that.
    fn type_into(&mut self, label: &str, text: &str) {
        let field = self.field(label);
        self.drag(field, field, Modifiers::NONE);
        self.type_text(text);
    }

    /// The press and the release come in one frame, as from a touchpad.
    fn quick_click(&mut self, pos: Pos2) {
        let button =
            |pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE };
        self.send([Event::PointerMoved(pos)]);
        self.send([button(true), button(false)]);
        self.frames(3);
    }
}

#[test]
fn health_that_is_typed_for_one_demon_is_its_own_when_another_is_clicked() {
    let home = home();
    for is_quick in [false, true] {
        let mut window = Window::paused_in(home.path(), "Fae,5,5 Demon,400,400,moves=none Demon,700,400,moves=none");
        window.click_level(420.0, 420.0, Modifiers::NONE);
        window.type_into("Health", "7");
        let other = window.at(720.0, 420.0);
        if is_quick {
            window.quick_click(other)
        } else {
            window.drag(other, other, Modifiers::NONE)
        }
        let health: Vec<u16> = window.world().enemies().iter().map(|demon| demon.health).collect();
        assert_eq!((health, window.app().play.debugger.selected.map(|id| id.0)), (vec![7, 40], Some(2)));
    }
}

#[test]
fn a_field_that_was_only_clicked_has_no_part_in_the_next_drag() {
    let home = home();
    let mut window = Window::editing(home.path(), "Fae,5,5 Wall,203,205");
    window.click_level(220.0, 220.0, Modifiers::NONE);
    let field = window.field("x");
    window.drag(field, field, Modifiers::NONE);
    window.drag(window.at(220.0, 220.0), window.at(420.0, 420.0), Modifiers::NONE);
    assert_eq!(window.rows(), "Fae,5,5 Wall,400,400");
    window.chord(CTRL, Key::Z);
    assert_eq!(window.rows(), "Fae,5,5 Wall,203,205");
}

#[test]
fn escape_and_what_is_no_number_change_nothing_and_enter_or_saving_takes_a_number() {
    let home = home();
    let mut window = Window::editing(home.path(), "Fae,5,5 Wall,700,200");
    window.click_level(720.0, 220.0, Modifiers::NONE);
    for (text, end) in [("123", Key::Escape), ("nan", Key::Enter), ("inf", Key::Tab), ("1.056", Key::Enter)] {
        window.type_into("x", text);
        window.tap(end);
        assert!(window.rows() == "Fae,5,5 Wall,700,200" && !window.app().workbench.is_modified(), "{text}");
    }
    window.type_into("x", "123");
    window.tap(Key::Enter);
    window.type_into("y", "45");
    window.chord(CTRL, Key::S);
    assert!(window.file().contains("Wall,123,45\n"));
    assert_eq!(window.app().workbench.editor.document().steps_done(), 2);
}

#[test]
fn a_position_that_is_typed_for_one_wall_does_not_move_the_next() {
    let home = home();
    let mut window = Window::editing(home.path(), "Fae,5,5 Wall,200,200 Wall,600,200");
    window.click_level(220.0, 220.0, Modifiers::NONE);
    window.type_into("y", "400");
    window.quick_click(window.at(620.0, 220.0));
    assert_eq!(window.rows(), "Fae,5,5 Wall,200,400 Wall,600,200");
}

#[test]
fn nan_is_no_poke() {
    let home = home();
    let mut window = Window::paused_in(home.path(), "Fae,300,300");
    window.click_level(310.0, 310.0, Modifiers::NONE);
    for label in ["Position", "Health", "Top speed"] {
        window.type_into(label, "nan");
        window.tap(Key::Enter);
    }
    assert!(window.app().play.timeline().take().pokes.is_empty());
}
