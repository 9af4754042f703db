//! Nothing is dropped without a question, whichever way the user leaves it.

use super::*;
use crate::app::shell::files::{Chooser, Purpose};
use crate::platform::file_dialog::Answer;
use crate::platform::jobs::Job;
use crate::store::Origin;

impl Window {
    /// What eframe does in place of a frame while the window is minimised.
    fn hidden_frame(&mut self, seconds: f64, events: Vec<egui::ViewportEvent>) -> Vec<egui::ViewportCommand> {
        let ctx = self.app().ctx.clone();
        let mut input = egui::RawInput { time: Some(ctx.time() + seconds), ..Default::default() };
        input
            .viewports
            .insert(egui::ViewportId::ROOT, egui::ViewportInfo { events, minimized: Some(true), ..Default::default() });
        eframe::App::raw_input_hook(self.harness.state_mut(), &ctx, &mut input);
        let output = ctx.run_logic(&input, |ctx| self.harness.state_mut().upkeep(ctx));
        output.viewport_commands.into_values().flatten().collect()
    }

    fn with_an_edit(home: &Path) -> Self {
        let mut window = Self::editing(home, "Fae,77,77");
        window.command(Command::SelectAll);
        window.tap(Key::ArrowRight);
        window
    }

    fn answer_of_system_dialog(&mut self, answer: Answer) {
        let dialog = Job::spawn(&self.app().ctx, |_| answer);
        let chooser = Chooser::new(Purpose::SaveLevel(None), self.home.clone(), String::new());
        self.harness.state_mut().files.asking = Some((dialog, chooser));
        self.wait_until(|window| window.app().files.asking.is_none());
        self.frames(2);
    }
}

fn watching(home: &Path) -> Window {
    let mut window = Window::open(home, Opening::Watch("tests/samples/v1-level0.sdrec".into()));
    window.wait_until(|window| window.app().play.is_paused());
    window
}

#[test]
fn a_recording_that_was_forked_is_asked_about_and_one_that_was_only_watched_is_not() {
    let home = home();
    let mut window = watching(home.path());
    window.taps(&[Key::End, Key::Escape]);
    assert!(window.app().window.may_close);

    for leave in [Command::Quit, Command::RestartCampaign, Command::SwitchGame("dash".into(), Beginning::Campaign)] {
        let mut window = watching(home.path());
        window.taps(&[Key::F9, Key::ArrowDown, Key::F9]);
        window.command(leave);
        assert!(window.shows("Save the recording?"));
        window.tap(Key::Escape);
        assert!(window.app().play.has_unsaved_changes() && !window.app().window.may_close);
    }

    let mut window = watching(home.path());
    window.taps(&[Key::F9, Key::ArrowDown, Key::F9, Key::Escape, Key::Enter]);
    let end = window.app().play.timeline().end();
    window.choose("fork");
    assert!(window.app().window.may_close);
    assert_eq!(crate::store::read_recording(&home.path().join("fork.sdrec")).unwrap().take.keys.end(), end);
}

#[test]
fn enter_in_the_cabinet_goes_on_with_the_present_game_and_a_new_one_asks_first() {
    for game in ["shadow-dimension", "depths"] {
        let home = home();
        let mut window = Window::of_game(home.path(), Package::open(game.as_ref()).unwrap(), Opening::Campaign);
        window.tap(Key::Space);
        window.frames(30);
        window.taps(&[Key::F4, Key::Enter, Key::Enter]);
        assert!(
            window.app().menu.is_none() && window.world().tick().0 > 30 && window.app().game.package.game.name == game
        );
    }
    let home = home();
    let mut window = Window::open(home.path(), Opening::Campaign);
    window.taps(&[Key::Space, Key::F4, Key::Enter, Key::ArrowDown, Key::Enter]);
    assert!(window.shows("ends the one that you are playing") && window.app().play.is_begun());
    window.click("Begin a new game");
    assert!(window.app().play.is_at_title());
}

#[test]
fn a_minimised_window_keeps_its_edits_within_a_second_and_comes_forward_to_ask() {
    use egui::ViewportCommand::{CancelClose, Focus, Minimized};
    let home = home();
    let mut window = Window::with_an_edit(home.path());
    let kept = || crate::store::list(&home.path().join("state/recovery")).unwrap_or_default().files.len();
    assert_eq!(kept(), 0);
    window.hidden_frame(0.9, Vec::new());
    assert!(kept() > 0);
    assert_eq!(window.hidden_frame(1.0, vec![egui::ViewportEvent::Close]), [CancelClose, Minimized(false), Focus]);
    window.frames(2);
    assert!(window.shows("Save your edits?"));
}

#[test]
fn the_shortcut_and_the_close_button_warn_of_a_failed_save_as_escape_does() {
    let home = home();
    fs::write(home.path().join("data"), "a file in the folder's place").unwrap();
    let mut window = Window::open(home.path(), Opening::Campaign);
    window.tap(Key::Space);
    window.send([Event::Key { key: Key::Q, physical_key: None, pressed: true, repeat: false, modifiers: CTRL }]);
    let commands = &window.harness.output().viewport_output[&egui::ViewportId::ROOT].commands;
    assert!(!commands.contains(&egui::ViewportCommand::Close) && !window.app().window.may_close);
    window.frames(2);
    assert!(window.shows("The game was not saved"));

    // A warning that has gone by no longer lets anyone out.
    window.hidden_frame(60.0, vec![egui::ViewportEvent::Close]);
    assert!(!window.app().window.may_close);
    window.hidden_frame(61.0, vec![egui::ViewportEvent::Close]);
    assert!(window.app().window.may_close);
}

#[test]
fn cancelling_a_later_question_gives_up_nothing_that_an_earlier_one_was_about() {
    let home = home();
    let mut window = Window::with_an_edit(home.path());
    window.set_players_speed(3.0);
    window.chord(CTRL, Key::Q);
    window.click("Discard the Changes");
    window.frames(2);
    window.click("Cancel");
    assert!(window.app().game.is_modified() && window.app().workbench.is_modified() && !window.app().window.may_close);
}

#[test]
fn saving_a_built_in_level_offers_a_copy_of_the_game_which_plays_the_edit() {
    let home = home();
    let mut window = Window::of_game(home.path(), Package::open("escape".as_ref()).unwrap(), Opening::Campaign);
    window.taps(&[Key::W, Key::F3]);
    let before = window.fae();
    window.command(Command::SelectAll);
    window.tap(Key::ArrowRight);
    window.chord(CTRL, Key::S);
    window.click("Make My Own Copy");
    window.tap(Key::F2);
    let file = window.app().game.package.folder().unwrap().join("levels/escape/2.csv");
    assert_eq!(
        (window.fae(), window.app().workbench.origin()),
        (before + Pixel::new(1, 0), &Origin::File(file.clone()))
    );
    assert!(!window.app().workbench.is_modified() && !fs::read_to_string(file).unwrap().contains("# game"));
}

#[test]
fn a_chosen_name_gets_its_ending_and_replacing_that_file_is_asked_about() {
    let home = home();
    let mut window = Window::with_an_edit(home.path());
    window.answer_of_system_dialog(Answer::Chosen(home.path().join("cave v1.2")));
    assert!(home.path().join("cave v1.2.csv").is_file());

    window.answer_of_system_dialog(Answer::Chosen(home.path().join("level")));
    assert!(window.shows("Replace the file?") && window.file().contains("Fae,77,77"));
    window.click("Replace");
    assert!(window.file().contains("Fae,78,77") && !home.path().join("level").exists());
}

#[test]
fn with_no_system_dialog_our_own_opens_and_can_make_a_folder() {
    let home = home();
    let mut window = Window::with_an_edit(home.path());
    window.answer_of_system_dialog(Answer::Cancelled);
    assert!(window.app().dialog.is_none());
    window.answer_of_system_dialog(Answer::NoDialog);
    window.click("New Folder");
    window.choose("caves");
    window.choose("v1.2");
    assert!(home.path().join("caves/v1.2.csv").is_file());
}

#[test]
fn a_level_opens_in_its_own_game_and_a_new_one_names_that_game() {
    let home = home();
    let mut window = Window::editing(home.path(), "Fae,5,5");
    for (text, game) in [("# game: depths\nFae,5,5\n", "depths"), ("Fae,5,5\nCrawler,90,5\n", "escape")] {
        fs::write(home.path().join("other.csv"), text).unwrap();
        window.command(Command::OpenFile(home.path().join("other.csv")));
        assert_eq!((window.app().game.package.game.name.as_str(), window.app().mode), (game, Mode::Edit));
        assert!(!window.app().workbench.editor.snapshot().has_errors());
    }
    window.chord(CTRL, Key::N);
    assert!(window.rows().starts_with("# game: escape # level.setting: woods Fae,"));
}

#[test]
fn a_large_file_beside_the_open_level_gets_no_thumbnail() {
    let home = home();
    let large = home.path().join("large.csv");
    fs::File::create(&large).unwrap().set_len(5 << 20).unwrap();
    let refusal = Package::default_game().level_for_thumbnail(&Origin::File(large)).unwrap_err();
    assert_eq!(refusal.cause, "too large to show");
}
