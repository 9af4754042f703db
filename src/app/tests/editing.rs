use super::*;
use crate::geom::Tick;

const THREE: &str = "Fae,100,100 Wall,300,300 Tree,600,300";

fn selection(window: &Window) -> Vec<usize> {
    window.app().workbench.editor.document().selection().iter().collect()
}

fn history(window: &Window) -> Vec<&str> {
    window.app().workbench.editor.document().step_names().collect()
}

#[test]
fn a_drag_snaps_unless_ctrl_is_held_and_saves_as_one_changed_line() {
    let home = home();
    let mut window = Window::editing(home.path(), THREE);
    window.click_level(310.0, 310.0, Modifiers::NONE);
    window.drag(window.at(310.0, 310.0), window.at(347.0, 513.0), Modifiers::NONE);
    assert_eq!(window.rows(), "Fae,100,100 Wall,336,496 Tree,600,300");
    window.chord(CTRL, Key::Z);
    window.harness.set_pixels_per_point(1.75);
    window.tap(Key::Plus);
    window.drag(window.at(310.0, 310.0), window.at(347.0, 513.0), CTRL);
    window.chord(CTRL, Key::S);
    assert_eq!(window.file(), level_text("Fae,100,100 Wall,337,503 Tree,600,300"));
    assert_eq!(history(&window), ["Move Wall"]);
}

#[test]
fn escape_or_undo_in_mid_drag_puts_everything_back() {
    let home = home();
    let mut window = Window::editing(home.path(), THREE);
    window.click_level(310.0, 310.0, Modifiers::NONE);
    for (modifiers, cancel) in [(Modifiers::NONE, Key::Escape), (CTRL, Key::Z)] {
        window.press_and_move(window.at(310.0, 310.0), window.at(110.0, 110.0), Modifiers::NONE);
        window.frames(1);
        assert!(window.shows("Fae starts inside the Wall"));
        window.chord(modifiers, cancel);
        window.release(window.at(110.0, 110.0), Modifiers::NONE);
        assert_eq!((window.rows().as_str(), selection(&window), history(&window)), (THREE, vec![1], vec![]));
        assert!(window.shows("No problems") && !window.app().window.may_close);
    }
}

#[test]
fn click_shift_click_alt_click_marquee_and_select_all() {
    let home = home();
    let mut window = Window::editing(home.path(), &format!("{THREE} Demon,600,310"));
    window.click_level(310.0, 310.0, Modifiers::NONE);
    window.click_level(620.0, 320.0, Modifiers::SHIFT);
    assert_eq!(selection(&window), [1, 3]);
    window.click_level(620.0, 320.0, Modifiers::ALT);
    assert_eq!(selection(&window), [2]);
    window.drag(window.at(50.0, 50.0), window.at(400.0, 400.0), Modifiers::NONE);
    assert_eq!(selection(&window), [0, 1]);
    window.chord(CTRL, Key::A);
    assert_eq!(selection(&window), [0, 1, 2, 3]);
}

#[test]
fn the_palette_paints_a_row() {
    let home = home();
    let mut window = Window::editing(home.path(), "Fae,100,100");
    window.click("Place Wall");
    window.drag(window.at(349.0, 353.0), window.at(465.0, 360.0), Modifiers::NONE);
    assert_eq!(window.rows(), "Fae,100,100 Wall,348,330 Wall,406,330 Wall,464,330");
}

#[test]
fn the_arrows_nudge_by_a_pixel_or_a_cell() {
    let home = home();
    let mut window = Window::editing(home.path(), "Fae,100,100 Wall,436,320");
    window.click_level(450.0, 340.0, Modifiers::NONE);
    window.tap(Key::ArrowRight);
    window.chord(Modifiers::SHIFT, Key::ArrowDown);
    assert_eq!(window.rows(), "Fae,100,100 Wall,437,336");
}

#[test]
fn a_duplicate_lies_a_cell_away() {
    let home = home();
    let mut window = Window::editing(home.path(), "Fae,100,100 Wall,437,336");
    window.command(Command::SelectAll);
    window.chord(CTRL, Key::D);
    assert!(window.rows().ends_with("Wall,437,336 Wall,453,352"));
}

#[test]
fn a_cut_goes_to_the_clipboard_as_a_row() {
    let home = home();
    let mut window = Window::editing(home.path(), "Fae,100,100 Wall,453,352");
    window.click_level(460.0, 360.0, Modifiers::NONE);
    window.send([Event::Cut]);
    assert!(
        window
            .harness
            .output()
            .platform_output
            .commands
            .contains(&egui::OutputCommand::CopyText("Wall,453,352\n".into()))
    );
}

#[test]
fn a_paste_lands_at_the_pointer() {
    let home = home();
    let mut window = Window::editing(home.path(), "Fae,100,100 Wall,437,336");
    window.send([Event::PointerMoved(window.at(800.0, 160.0))]);
    window.send([Event::Paste("tree;0;0\nDemon;0;100;speed=0,5".into())]);
    assert!(window.rows().ends_with("Wall,437,336 Tree,800,160 Demon,800,260,speed=0.5"));
}

#[test]
fn the_history_names_each_step_and_goes_back_to_any() {
    let home = home();
    let mut window = Window::editing(home.path(), "Fae,100,100 Wall,436,320");
    window.click_level(450.0, 340.0, Modifiers::NONE);
    window.chord(CTRL, Key::D);
    window.tap(Key::Delete);
    assert_eq!(history(&window), ["Duplicate Wall", "Delete Wall"]);
    window.reveal(Panel::History);
    window.click("As opened");
    assert_eq!(window.app().workbench.editor.document().steps_done(), 0);
}

#[test]
fn the_gate_and_the_bounds_are_dragged_by_their_handles() {
    let home = home();
    let mut window = Window::editing(home.path(), "Fae,100,100");
    window.drag(window.at(960.0, 680.0), window.at(510.0, 410.0), CTRL);
    window.drag(window.at(1024.0, 768.0), window.at(824.0, 668.0), CTRL);
    window.chord(CTRL, Key::S);
    assert_eq!(window.file(), level_text("Fae,100,100 Gate,500,400 TopLeft,0,0 BottomRight,784,609"));
}

const LARGE: &str = "Fae,100,100 Gate,2900,1400 TopLeft,0,0 BottomRight,3000,1500";

#[test]
fn the_wheel_zooms_about_the_pointer() {
    let home = home();
    let mut window = Window::editing(home.path(), LARGE);
    let fixed = window.at(300.0, 300.0);
    let zoom = window.app().workbench.camera.zoom();
    window.send([Event::PointerMoved(fixed)]);
    window.send([Event::Zoom(3.0)]);
    assert!(window.app().workbench.camera.zoom() > 2.9 * zoom && window.at(300.0, 300.0).distance(fixed) < 0.1);
}

#[test]
fn a_drag_with_space_pans() {
    let home = home();
    let mut window = Window::editing(home.path(), LARGE);
    let fixed = window.at(300.0, 300.0);
    window.send([key(Key::Space, true)]);
    window.drag(fixed, fixed + egui::vec2(120.0, 40.0), Modifiers::NONE);
    window.send([key(Key::Space, false)]);
    assert!(window.at(300.0, 300.0).distance(fixed + egui::vec2(120.0, 40.0)) < 0.1);
}

#[test]
fn a_click_on_the_minimap_looks_there_and_edits_nothing() {
    let home = home();
    let mut window = Window::editing(home.path(), LARGE);
    window.tap(Key::Num0);
    window.click("Minimap");
    let centre = window.projection().view.centre();
    assert!((centre.x - 1520.0).abs() < 15.0 && history(&window).is_empty());
}

#[test]
fn shift_f_fits_the_level_again() {
    let home = home();
    let mut window = Window::editing(home.path(), LARGE);
    let zoom = window.app().workbench.camera.zoom();
    window.tap(Key::Num0);
    window.chord(Modifiers::SHIFT, Key::F);
    assert_eq!(window.app().workbench.camera.zoom(), zoom);
}

#[test]
fn a_problem_selects_its_row_which_can_be_mended_and_errors_stop_play() {
    let home = home();
    let mut window = Window::editing(home.path(), "Fae,100,100 Enemies.Demon,500,500");
    window.tap(Key::F5);
    assert!(window.app().mode == Mode::Edit && window.shows("cannot be played yet"));
    window.click("Error, line 2");
    window.click("Row in the file");
    window.chord(CTRL, Key::A);
    for text in ["Demon,5", "00,500"] {
        window.type_text(text);
    }
    window.tap(Key::Enter);
    assert_eq!((window.rows().as_str(), history(&window)), ("Fae,100,100 Demon,500,500", vec!["Retype line 2"]));
    window.click("Moves");
    window.click("down");
    window.chord(CTRL | Modifiers::SHIFT, Key::P);
    window.type_text("pin rolls");
    window.tap(Key::Enter);
    let speed = window.app().workbench.editor.snapshot().world.enemies()[0].speed;
    assert_eq!(window.rows(), format!("Fae,100,100 Demon,500,500,moves=down,speed={speed}"));
}

#[test]
fn a_play_test_uses_the_edits_and_the_seed_and_leaves_the_level_untouched() {
    let home = home();
    let mut window = Window::editing(home.path(), THREE);
    window.click("Seed");
    window.chord(CTRL, Key::A);
    window.type_text("18446744073709551615");
    window.tap(Key::Enter);
    window.send([Event::PointerMoved(window.at(820.0, 529.5))]);
    window.tap(Key::F6);
    assert_eq!((window.fae(), window.app().play.timeline().start().seed), (Pixel::new(800, 500), Seed(u64::MAX)));
    window.tap(Key::Escape);
    assert_eq!((window.app().mode, window.rows().as_str()), (Mode::Edit, THREE));
}

#[test]
fn closing_a_gap_turns_the_verdict_and_undoing_turns_it_back() {
    let home = home();
    let mut window = Window::editing(home.path(), "Fae,0,0 Wall,400,400 Gate,300,0 TopLeft,0,0 BottomRight,500,6");
    window.wait_until(|window| window.shows("won in 150 ticks"));
    window.click_level(410.0, 410.0, Modifiers::NONE);
    window.press_and_move(window.at(410.0, 410.0), window.at(170.0, 10.0), Modifiers::NONE);
    window.wait_until(|window| window.shows("Proved for one player: Fae cannot reach the gate"));
    window.release(window.at(170.0, 10.0), Modifiers::NONE);
    window.send([Event::Key { key: Key::Z, physical_key: None, pressed: true, repeat: false, modifiers: CTRL }]);
    assert!(!window.shows("Unwinnable"), "an old verdict is never shown");
    window.wait_until(|window| window.shows("Winnable"));
    window.click("Watch the win");
    window.wait_until(|window| window.app().play.is_test());
    assert_eq!(window.app().play.timeline().end(), Tick(150));
}

#[test]
fn the_last_play_test_is_played_again_while_an_entity_is_dragged() {
    let home = home();
    let mut window = Window::paused_in(home.path(), "Fae,100,100 Sinkhole,400,400");
    window.send([key(Key::ArrowRight, true)]);
    for _ in 0..3 {
        window.click("Step N");
    }
    window.send([key(Key::ArrowRight, false)]);
    window.tap(Key::Escape);
    window.wait_until(|window| window.shows("The same keys now: no change"));
    window.press_and_move(window.at(410.0, 410.0), window.at(170.0, 120.0), Modifiers::NONE);
    window.wait_until(|window| window.shows("The same keys now: not over after 30 ticks (0.5 s) with 30 damage"));
}

#[test]
fn difficulty_is_measured_and_its_hardest_seed_can_be_played() {
    let home = home();
    let mut window = Window::editing(home.path(), "Fae,900,680");
    window.reveal(Panel::Difficulty);
    window.click("Measure");
    window.wait_until(|window| window.shows("100 won, 0 lost"));
    let hardest =
        window.app().workbench.analysis.measurement.as_ref().unwrap().result.as_ref().unwrap().hardest().unwrap().seed;
    window.set_players_speed(3.0);
    assert!(window.shows("has changed since these figures"));
    window.command(Command::RevertDefinition);
    window.click(&format!("Play {hardest}"));
    assert!(window.app().play.is_test() && window.app().play.timeline().start().seed == hardest);
}

#[test]
fn a_side_view_has_its_proof_and_its_dead_end_in_the_panels() {
    let home = home();
    let rows = "Fae,20,541 Slab,0,600 Pillar,144,696 Slab,144,888 Pillar,288,696 Slab,288,600 Gate,400,520";
    let file = home.path().join("well.csv");
    fs::write(&file, level_text(&format!("{rows} TopLeft,0,0 BottomRight,440,1000"))).unwrap();
    let mut window = Window::of_game(home.path(), Package::open("escape".as_ref()).unwrap(), Opening::Edit(Some(file)));
    window.wait_until(|window| window.shows("Winnable") && window.shows("Dead end: at"));
    assert!(window.shows("Problems (1)"));

    window.drag(window.at(410.0, 530.0), window.at(410.0, 620.0), Modifiers::NONE);
    window.wait_until(|window| window.shows("is buried in Slab"));
}
