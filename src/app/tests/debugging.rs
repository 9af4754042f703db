use super::*;
use crate::app::play::panels::timeline::lanes::Lane;
use crate::geom::Tick;
use crate::sim::EntityId;

/// Walking right, Fae meets the demon's fire on tick 14.
const AMBUSH: &str = "Fae,400,340 Demon,500,400,moves=none,faces=left";

fn after_ambush(home: &Path) -> Window {
    let mut window = Window::paused_in(home, AMBUSH);
    window.send([key(Key::ArrowRight, true)]);
    for _ in 0..3 {
        window.click("Step N");
    }
    window.send([key(Key::ArrowRight, false)]);
    assert_eq!((window.world().tick(), window.fae()), (Tick(30), Pixel::new(460, 340)));
    window
}

#[test]
fn a_press_while_paused_waits_for_the_next_step_and_the_panels_show_it() {
    let home = home();
    let mut window = Window::paused_in(home.path(), "Fae,100,100 Demon,700,400,moves=up,speed=0.5");
    for key in [Key::A, Key::L] {
        window.tap(key);
    }
    assert!(window.shows("Next keys: attack + faster") && window.shows("Tick 0"));
    window.tap(Key::F10);
    for text in ["Tick 1", "attack 60", "0.75", "Sped up, Speed: 1"] {
        assert!(window.shows(text), "{text}");
    }
    for panel in [Panel::Timescale, Panel::Health] {
        window.reveal(panel);
    }
    assert!(window.shows("Enemies move at 1.5× speed. K is slower") && window.shows("Demon 2: 40/40"));
}

#[test]
fn the_timescale_slider_is_logged_input() {
    let home = home();
    let mut window = Window::paused_in(home.path(), AMBUSH);
    window.reveal(Panel::Timescale);
    let slider = window
        .harness
        .get_all_by_role(egui::Role::Slider)
        .map(|node| node.rect())
        .min_by_key(|rect| rect.top() as i32)
        .unwrap();
    window.drag(slider.left_center(), slider.left_center(), Modifiers::NONE);
    assert!(window.shows("Slowed down, Speed: -3"));
    window.tap(Key::L);
    window.tap(Key::F10);
    window.tap(Key::Home);
    assert_eq!(window.world().timescale().get(), -3);
    window.tap(Key::End);
    assert_eq!(window.world().timescale().get(), -2);
}

#[test]
fn the_table_sorts_and_shares_its_selection_with_the_view() {
    let home = home();
    let mut window = Window::paused_in(home.path(), "Fae,100,100 Tree,300,300 Wall,555,300");
    window.click_level(320.0, 320.0, Modifiers::NONE);
    assert!(window.shows("Tree 2"));
    window.reveal(Panel::Entities);
    window.click("555");
    assert_eq!(window.app().play.debugger.selected, Some(EntityId(2)));
    let top = |window: &Window, label| window.harness.get_by_label(label).rect().top();
    assert!(top(&window, "Tree") < top(&window, "Wall"));
    window.click("Line");
    assert!(top(&window, "Tree") > top(&window, "Wall"));
}

#[test]
fn a_log_line_or_a_drop_in_health_leads_to_the_hit_and_its_cause() {
    let home = home();
    let mut window = after_ambush(home.path());
    window.reveal(Panel::Health);
    window.click("Demon inflicts 10 damage");
    assert_eq!((window.world().tick(), window.app().play.debugger.selected), (Tick(14), Some(EntityId(1))));
    assert!(window.shows("The fire of Demon 2 overlapped Fae by 1 × 33 px") && window.shows("Fae: -10"));
    window.chord(Modifiers::SHIFT, Key::F10);
    assert!(window.shows("Fae: 100/100"));

    let near_the_drop = window.on_lane(Lane::Health(0), 14.0) + egui::vec2(5.0, 0.0);
    window.drag(near_the_drop, near_the_drop, Modifiers::NONE);
    assert_eq!(window.world().tick(), Tick(14));
}

#[test]
fn a_breakpoint_stops_a_run_backwards_forwards_and_live() {
    let home = home();
    let mut window = after_ambush(home.path());
    window.reveal(Panel::Breakpoints);
    window.click("Damage");
    let stops_on = |window: &mut Window, tick| {
        window.wait_until(|window| window.app().play.is_paused());
        assert_eq!(window.world().tick(), Tick(tick));
    };
    window.chord(Modifiers::SHIFT, Key::F8);
    stops_on(&mut window, 14);
    window.tap(Key::Home);
    window.tap(Key::F7);
    stops_on(&mut window, 14);
    window.tap(Key::End);
    window.harness.state_mut().play.playback.speed = 16.0;
    window.tap(Key::F9);
    stops_on(&mut window, 194);
}

#[test]
fn playing_on_from_the_past_keeps_the_old_future() {
    let home = home();
    let mut window = after_ambush(home.path());
    window.tap(Key::Home);
    window.tap(Key::ArrowUp);
    window.tap(Key::F10);
    assert_eq!(window.app().play.timeline().end(), Tick(1));
    window.click("Old futures (1)");
    window.click("Restore ticks 0 to 30");
    window.tap(Key::End);
    assert_eq!(window.fae(), Pixel::new(460, 340));
}

fn mark_ticks_6_to_18(window: &mut Window) {
    let axis = window.axis_of_lanes();
    let [from, to] = [6, 18].map(|tick| egui::pos2(axis.x(Tick(tick)), axis.area.top() + 4.0));
    window.drag(from, to, Modifiers::SHIFT);
}

#[test]
fn a_marked_range_loops() {
    let home = home();
    let mut window = after_ambush(home.path());
    mark_ticks_6_to_18(&mut window);
    window.click("Loop");
    let ticks: std::collections::BTreeSet<u32> =
        (0..30).map(|_| (window.frames(1), window.world().tick().0).1).collect();
    assert_eq!(ticks, (6..=18).collect());
}

#[test]
fn a_gif_has_the_marked_range() {
    let home = home();
    let mut window = after_ambush(home.path());
    mark_ticks_6_to_18(&mut window);
    window.command(Command::ExportGif);
    window.choose("clip");
    window.wait_until(|window| window.shows("Exported"));
    let decoder = gif::Decoder::new(fs::File::open(home.path().join("clip.gif")).unwrap()).unwrap();
    assert_eq!(decoder.into_iter().map(Result::unwrap).count(), 5);
}

#[test]
fn a_recording_opens_again_with_its_bookmark() {
    let home = home();
    let mut window = after_ambush(home.path());
    window.chord(CTRL, Key::B);
    window.command(Command::SaveRecording);
    window.choose("run");
    let mut window = Window::open(home.path(), Opening::Watch(home.path().join("run.sdrec")));
    window.wait_until(|window| window.shows("Recording of level.csv"));
    window.tap(Key::End);
    assert_eq!((window.fae(), window.app().play.timeline().bookmarks.first()), (Pixel::new(460, 340), Some(&Tick(30))));
}

#[test]
fn dragging_while_paused_pokes_the_run_and_can_be_kept_in_the_level() {
    let home = home();
    let mut window = after_ambush(home.path());
    window.drag(window.at(530.0, 420.0), window.at(730.0, 220.0), Modifiers::NONE);
    assert_eq!(window.app().play.timeline().take().pokes_at(Tick(30)).len(), 1);
    assert!(window.shows("Edits change this run, not the level") && window.rows() == AMBUSH);
    let keep_position = window.harness.get_all_by_label("Keep in level").next().unwrap().rect().center();
    window.drag(keep_position, keep_position, Modifiers::NONE);
    assert_eq!(window.rows(), "Fae,400,340 Demon,700,200,moves=none,faces=left");
}

#[test]
fn a_panic_leaves_a_recording_of_the_run() {
    let home = home();
    let mut window = after_ambush(home.path());
    let app = window.harness.state_mut();
    let ended =
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| app.keeping_work_on_panic(|_| panic!("on purpose"))));
    assert!(ended.is_err());
    let kept = fs::read_dir(home.path().join("state/crashes")).unwrap().next().unwrap().unwrap().path();
    assert_eq!(crate::store::read_recording(&kept).unwrap().take.keys.to_string(), "right*30");
}

#[test]
fn the_editor_opens_on_the_level_and_the_seed_of_a_recording() {
    let home = home();
    let timeline = crate::timeline::Timeline::new(crate::testing::start(AMBUSH, 7));
    crate::store::write_recording(&home.path().join("run.sdrec"), &crate::timeline::Recording::of(&timeline)).unwrap();
    let mut window = Window::open(home.path(), Opening::Watch(home.path().join("run.sdrec")));
    window.wait_until(|window| window.shows("Recording of test.csv"));
    window.tap(Key::F3);
    assert_eq!((window.rows().as_str(), window.app().workbench.editor.snapshot().seed), (AMBUSH, Seed(7)));
}

#[test]
fn breakpoints_outlast_a_play_test() {
    let home = home();
    let mut window = Window::paused_in(home.path(), AMBUSH);
    window.reveal(Panel::Breakpoints);
    window.click("Rebound");
    window.taps(&[Key::Escape, Key::F5]);
    assert!(window.app().play.is_test() && window.app().play.debugger.breakpoints().any_armed());
}

#[test]
fn an_export_outlasts_a_change_of_game_and_quitting_waits_for_it_to_succeed() {
    for result in [Ok("a.gif".into()), Err("the disk is full".into())] {
        let home = home();
        let succeeds = result.is_ok();
        let mut window = Window::open(home.path(), Opening::Campaign);
        let (finish, finished) = std::sync::mpsc::channel();
        let export = crate::platform::jobs::Job::spawn(&window.app().ctx, move |_| finished.recv().unwrap());
        window.harness.state_mut().files.exporting = Some(export);
        window.command(Command::SwitchGame("escape".into(), Beginning::Campaign));
        window.chord(CTRL, Key::Q);
        assert!(window.shows("Finishing the export") && !window.app().window.may_close);
        finish.send(result).unwrap();
        window.wait_until(|window| window.app().files.exporting.is_none());
        window.frames(3);
        assert_eq!(window.app().window.may_close, succeeds);
    }
}

#[test]
fn a_side_view_shows_its_own_states_and_no_timescale() {
    let home = home();
    let mut window = Window::of_game(home.path(), Package::open("escape".as_ref()).unwrap(), Opening::Campaign);
    window.taps(&[Key::F9, Key::F10]);
    assert!(window.shows("Lives: 3") && window.shows("standing") && !window.shows("Timescale"));
    window.set_field("Lives", "7");
    assert!(window.shows("Lives: 7") && window.app().docks.has(Mode::Play, Panel::Timescale));
}
