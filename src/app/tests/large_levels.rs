//! What a large level does in the background comes out as it would at once.

use super::*;

const WALLS: usize = 6000;

fn walls() -> String {
    (0..WALLS).map(|rank| format!("Wall,{},{}\n", 200 + 70 * (rank % 80), 200 + 70 * (rank / 80))).collect()
}

fn large_level(home: &Path) -> Window {
    Window::editing(home, &format!("Fae,0,0 {} Gate,100,0 TopLeft,0,0 BottomRight,6000,6000", walls()))
}

fn entities(window: &Window) -> usize {
    window.app().workbench.editor.snapshot().level.entities.len()
}

fn delete_second_row(window: &mut Window) {
    let editor = &mut window.harness.state_mut().workbench.editor;
    editor.change(|document| document.select([1].into()));
    editor.apply(crate::editor::Document::delete);
}

#[test]
fn a_long_paste_is_one_step_and_is_saved_and_played() {
    let home = home();
    let mut window = large_level(home.path());
    window.command(Command::PasteText(walls()));
    window.wait_until(|window| entities(window) == 1 + 2 * WALLS);
    assert_eq!(window.app().workbench.editor.document().steps_done(), 1);

    window.command(Command::Save);
    window.wait_until(|window| !window.app().workbench.is_modified());
    assert_eq!(window.file().matches("Wall").count(), 2 * WALLS);

    window.command(Command::Test);
    window.wait_until(|window| window.app().play.is_test());
    assert_eq!(window.app().play.timeline().start().level.entities.len(), 1 + 2 * WALLS);
}

#[test]
fn a_long_paste_is_dropped_if_the_level_is_edited_first() {
    let home = home();
    let mut window = large_level(home.path());
    let app = window.harness.state_mut();
    app.workbench.paste(&app.ctx, walls(), app.settings.snapping, &mut app.notices);
    delete_second_row(&mut window);
    window.wait_until(|window| window.shows("edited meanwhile") && entities(window) == WALLS);
}

#[test]
fn an_edit_during_a_save_is_still_unsaved_and_the_next_save_finds_no_conflict() {
    let home = home();
    let mut window = large_level(home.path());
    delete_second_row(&mut window);
    let app = window.harness.state_mut();
    assert!(app.workbench.save_in_background(&app.ctx));
    delete_second_row(&mut window);
    window.wait_until(|window| window.shows("Saved"));
    assert_eq!(window.file().matches("Wall").count(), WALLS - 1);
    assert!(window.app().workbench.is_modified());

    window.command(Command::Save);
    window.wait_until(|window| !window.app().workbench.is_modified());
    assert_eq!(window.file().matches("Wall").count(), WALLS - 2);
}

#[test]
fn quitting_waits_for_a_save() {
    let home = home();
    let mut window = large_level(home.path());
    delete_second_row(&mut window);
    window.harness.state_mut().commands.extend([Command::Save, Command::Quit]);
    window.frames(1);
    assert!(window.app().window.may_close);
    assert_eq!(window.file().matches("Wall").count(), WALLS - 1);
}
