//! Choosing the 3D view, and its panel. Nothing is drawn here; `real_frames` does that.

use super::*;
use crate::app::common::paint::Gpu;
use crate::scene::Dimensions;
use crate::sim::EntityId;

impl Window {
    fn is_in_3d(&self) -> bool {
        let app = self.app();
        app.play.scene(app.user.presentation(app.game.art(), false)).diorama.is_some()
    }

    fn middle_of_3d_panel(&self) -> Pos2 {
        self.harness.get_by_label("Level in 3D").rect().center()
    }

    fn click_at(&mut self, pos: Pos2) {
        self.send([Event::PointerMoved(pos)]);
        for pressed in [true, false] {
            self.send([Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed,
                modifiers: Modifiers::NONE,
            }]);
        }
    }
}

fn playing(home: &Path) -> Window {
    let mut window = Window::open(home, Opening::Play { level: None, full_screen: false });
    window.tap(Key::Space);
    window
}

#[test]
fn the_key_and_the_settings_switch_the_view_and_the_profile_keeps_it() {
    let home = tempfile::tempdir().unwrap();
    let mut window = playing(home.path());
    assert!(!window.is_in_3d());
    window.tap(Key::F12);
    assert!(window.is_in_3d());
    drop(window);

    let mut window = playing(home.path());
    assert!(window.is_in_3d());
    window.menu(&["Settings", "View (F12)"]);
    assert!(!window.is_in_3d());
}

#[test]
fn the_option_chooses_the_view_and_opens_the_editors_preview() {
    let home = tempfile::tempdir().unwrap();
    let (speakers, _heard) = crate::app::common::sound::capture();
    let usual = launch(home.path(), Package::default_game(), Opening::Edit(None), speakers);
    let app = App::new(&egui::Context::default(), Launch { view: Some(Dimensions::Three), ..usual });
    assert!(app.docks.has(Mode::Edit, Panel::Diorama));
    drop(app);
    assert!(playing(home.path()).is_in_3d());
}

#[test]
fn switching_changes_no_run() {
    let [flat, switched] = [Key::F15, Key::F12].map(|between| {
        let home = tempfile::tempdir().unwrap();
        let mut window = playing(home.path());
        window.send([key(Key::ArrowRight, true)]);
        for _ in 0..5 {
            window.frames(7);
            window.tap(between);
        }
        (window.is_in_3d(), window.world().clone())
    });
    assert!(!flat.0 && switched.0);
    assert_eq!(flat.1, switched.1);
}

#[test]
fn where_3d_cannot_be_drawn_a_notice_says_why_and_the_game_goes_on_flat() {
    let home = tempfile::tempdir().unwrap();
    let mut window = playing(home.path());
    window.tap(Key::F12);
    Gpu::of(&window.harness.ctx).give_up("it has no shaders".into());
    let tick = window.world().tick();
    window.frames(5);
    window.harness.get_by_label_contains("cannot draw the 3D view (it has no shaders), so the game goes on in 2D");
    assert!(!window.is_in_3d() && window.world().tick() > tick);
    assert_eq!(window.app().user.preferences().view, Dimensions::Three, "another computer may draw it");
}

#[test]
fn a_click_in_the_debuggers_panel_selects_and_a_drag_orbits() {
    let home = tempfile::tempdir().unwrap();
    let mut window = Window::paused_in(home.path(), "Fae,100,100 Wall,483,351");
    window.command(Command::TogglePanel(Panel::Diorama));
    let middle = window.middle_of_3d_panel();
    assert!(middle.x > window.harness.get_by_label("Running game").rect().right());
    window.click_at(middle);
    assert_eq!(window.app().play.debugger.selected, Some(EntityId(1)));

    assert!(window.harness.query_by_label("Reset the Camera").is_none());
    let button = |pos, pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    let aside = middle + egui::vec2(90.0, 0.0);
    for event in [button(middle, true), Event::PointerMoved(aside), button(aside, false)] {
        window.send([event]);
    }
    window.click("Reset the Camera");
    window.frames(2);
    assert!(window.harness.query_by_label("Reset the Camera").is_none());
    window.click_at(aside);
    assert_eq!(window.app().play.debugger.selected, None);
}

#[test]
fn in_the_editor_the_key_opens_a_preview_in_which_rows_are_selected() {
    let home = tempfile::tempdir().unwrap();
    let mut window = Window::editing(home.path(), "Fae,100,100 Wall,483,351");
    window.tap(Key::F12);
    window.click_at(window.middle_of_3d_panel());
    window.tap(Key::Delete);
    assert_eq!(window.rows(), "Fae,100,100");
    assert_eq!(window.app().user.preferences().view, Dimensions::Two);
}
