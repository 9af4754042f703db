use super::*;
use crate::editor::Template;
use crate::platform::file_dialog::Answer;
use crate::store::Origin;

const NUDGED: &str = "Fae,101,100";

fn with_an_edit(home: &Path) -> Window {
    let mut window = Window::editing(home, "Fae,100,100");
    window.chord(CTRL, Key::A);
    window.tap(Key::ArrowRight);
    window
}

fn is_modified(window: &Window) -> bool {
    window.app().workbench.is_modified()
}

#[test]
fn nothing_drops_edits_unasked() {
    let home = home();
    fs::write(home.path().join("other.csv"), level_text("Fae,5,5")).unwrap();
    let mut window = with_an_edit(home.path());
    let ways: [fn(&mut Window); 4] = [
        |window| window.command(Command::New(Template::Boss)),
        |window| {
            let root = window.harness.input_mut().viewports.entry(egui::ViewportId::ROOT).or_default();
            root.events.push(egui::ViewportEvent::Close);
        },
        |window| [Key::F2, Key::Escape].into_iter().for_each(|key| window.tap(key)),
        |window| {
            let file = std::sync::Arc::new(Dropped(window.home.join("other.csv")));
            window.harness.input_mut().dropped_files.push(file);
        },
    ];
    for way in ways {
        way(&mut window);
        window.frames(3);
        assert!(window.shows("Save your edits?"));
        window.tap(Key::Escape);
        assert!(window.rows() == NUDGED && !window.app().window.may_close && window.app().dialog.is_none());
    }
    window.chord(CTRL, Key::O);
    window.choose("other.csv");
    window.frames(2);
    window.tap(Key::Enter);
    assert_eq!((window.file(), window.rows().as_str()), (level_text(NUDGED), "Fae,5,5"));
    assert_eq!(window.app().settings.recent_files[0], home.path().join("other.csv"));
}

#[test]
fn saving_a_built_in_level_asks_where_and_asks_again_before_replacing() {
    let home = home();
    fs::write(home.path().join("level.csv"), "precious").unwrap();
    let mut window = Window::open(home.path(), Opening::Edit(None));
    assert_eq!(window.app().workbench.origin(), &Origin::Embedded("levels/level0.csv".into()));
    window.chord(CTRL, Key::S);
    window.click("Save as a File");
    window.choose("level");
    assert!(window.shows("exists already") && window.file() == "precious");
    window.click("Replace");
    assert_eq!(window.file(), crate::testing::LEVEL0);
}

#[test]
fn a_failed_save_says_why_and_stays_modified() {
    let (home, folder) = (home(), home());
    fs::write(folder.path().join("a.csv"), level_text("Fae,100,100")).unwrap();
    let mut window = Window::open(home.path(), Opening::Edit(Some(folder.path().join("a.csv"))));
    window.chord(CTRL, Key::A);
    window.tap(Key::ArrowRight);
    drop(folder);
    window.chord(CTRL, Key::Q);
    window.tap(Key::Enter);
    assert!(window.shows("its folder does not exist") && is_modified(&window) && !window.app().window.may_close);
}

#[test]
fn an_outside_change_reloads_undoably_unless_it_is_half_written() {
    let home = home();
    let mut window = Window::editing(home.path(), "Fae,100,100 Wall,300,300");
    fs::write(home.path().join("level.csv"), "Fae,100,100\nWall,300,3").unwrap();
    window.wait_until(|window| window.shows("looks half-written"));
    assert_eq!(window.rows(), "Fae,100,100 Wall,300,300");
    fs::write(home.path().join("level.csv"), level_text("Fae,7,7")).unwrap();
    window.wait_until(|window| window.rows() == "Fae,7,7");
    assert!(!is_modified(&window) && !window.shows("half-written"));
    window.chord(CTRL, Key::Z);
    assert!(window.rows() == "Fae,100,100 Wall,300,300" && is_modified(&window));
}

#[test]
fn with_edits_here_an_outside_change_is_never_overwritten_unasked() {
    let home = home();
    let mut window = with_an_edit(home.path());
    fs::write(home.path().join("level.csv"), level_text("Fae,7,7")).unwrap();
    window.chord(CTRL, Key::S);
    assert!(window.shows("The file has changed"));
    window.tap(Key::Escape);
    assert_eq!((window.file(), window.rows().as_str()), (level_text("Fae,7,7"), NUDGED));
    window.click("Keep Mine");
    window.chord(CTRL, Key::S);
    assert_eq!(window.file(), level_text(NUDGED));
}

#[test]
fn work_lost_to_a_kill_is_offered_at_the_next_start_and_saved_work_is_not() {
    let home = home();
    let mut window = with_an_edit(home.path());
    window.frames(70);
    drop(window);
    let mut window = Window::open(home.path(), Opening::Campaign);
    assert_eq!(window.file(), level_text("Fae,100,100"));
    window.tap(Key::Enter);
    assert!(window.rows() == NUDGED && is_modified(&window) && window.app().mode == Mode::Edit);
    window.chord(CTRL, Key::S);
    assert_eq!(window.file(), level_text(NUDGED));
    drop(window);
    assert!(Window::open(home.path(), Opening::Campaign).app().dialog.is_none());
}

#[test]
fn no_other_level_is_opened_while_the_systems_save_as_dialog_is_up() {
    let home = home();
    let mut window = Window::editing(home.path(), "Fae,77,77");
    let (answer, answered) = std::sync::mpsc::channel();
    let dialog = crate::platform::jobs::Job::spawn(&window.app().ctx, move |_| answered.recv().unwrap());
    let chooser = crate::app::shell::files::Chooser::new(
        crate::app::shell::files::Purpose::SaveLevel(None),
        home.path().into(),
        String::new(),
    );
    window.harness.state_mut().files.asking = Some((dialog, chooser));
    window.chord(CTRL, Key::N);
    answer.send(Answer::Chosen(home.path().join("copy.csv"))).unwrap();
    window.wait_until(|window| window.shows("Saved"));
    assert_eq!(fs::read_to_string(home.path().join("copy.csv")).unwrap(), window.file());
}
