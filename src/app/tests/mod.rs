//! The whole app, driven through egui_kittest as a user would drive it. A frame is 1/60 s.

mod comparing;
mod continuing;
mod debugging;
mod editing;
mod fields;
mod finishing;
mod games;
mod in_3d;
mod input;
mod large_levels;
mod leaving;
mod making;
mod maps;
mod menus;
mod monkey;
mod online;
mod painting;
mod passwords;
mod playing;
#[cfg(target_os = "linux")]
mod real_frames;
mod safekeeping;
mod saving;
mod sharing;
mod touching;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use egui::{Event, Key, Modifiers, PointerButton, Pos2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::App;
use super::common::command::{self, Beginning, Making};
use super::common::paint::Projection;
use super::common::{Command, Mode, Panel};
use super::launch::Launch;
use super::play::panels::timeline::lanes;
use crate::content::making::Change;
use crate::geom::Pixel;
use crate::profile::Opening;
use crate::scene::Spot;
use crate::sim::{Seed, World};
use crate::store::{Folders, Package};
use crate::testing::{copy_of, level_text};

const CTRL: Modifiers = Modifiers::COMMAND;

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|error| error.to_string())
    }
}

struct Window {
    harness: Harness<'static, App>,
    home: PathBuf,
    heard: rodio::mixer::MixerSource,
}

impl Window {
    fn open(home: &Path, opening: Opening) -> Self {
        Self::of_game(home, Package::default_game(), opening)
    }

    fn of_game(home: &Path, package: Package, opening: Opening) -> Self {
        let (speakers, heard) = crate::app::common::sound::capture();
        let launch = launch(home, package, opening, speakers);
        let builder =
            Harness::builder().with_size([1500.0, 940.0]).with_step_dt(1.0 / 60.0).with_accessibility_check(false);
        let mut harness = builder.build_eframe(|creation| App::new(&creation.egui_ctx, launch));
        // A desktop that runs the tests must not get a real file dialog.
        harness.state_mut().settings.own_file_chooser = true;
        let mut window = Self { harness, home: home.into(), heard };
        window.frames(2);
        window
    }

    fn editing(home: &Path, rows: &str) -> Self {
        fs::write(home.join("level.csv"), level_text(rows)).unwrap();
        Self::open(home, Opening::Edit(Some(home.join("level.csv"))))
    }

    /// A play-test, paused on tick 0.
    fn paused_in(home: &Path, rows: &str) -> Self {
        let mut window = Self::editing(home, rows);
        window.send([key(Key::F5, true), key(Key::F5, false), key(Key::F9, true), key(Key::F9, false)]);
        window.frames(2);
        window
    }

    fn app(&self) -> &App {
        self.harness.state()
    }

    fn world(&self) -> &World {
        self.app().play.timeline().world()
    }

    fn fae(&self) -> Pixel {
        self.world().player().unwrap().at.rounded()
    }

    /// The editor's rows, without the bounds.
    fn rows(&self) -> String {
        let text = self.app().workbench.editor.document().sheet().to_text();
        text.lines()
            .filter(|row| !row.starts_with("TopLeft") && !row.starts_with("BottomRight"))
            .collect::<Vec<_>>()
            .join(" ")
    }

    fn file(&self) -> String {
        fs::read_to_string(self.home.join("level.csv")).unwrap()
    }

    fn frames(&mut self, frames: usize) {
        self.harness.run_steps(frames);
    }

    /// All in one frame.
    fn send(&mut self, events: impl IntoIterator<Item = Event>) {
        self.harness.input_mut().events.extend(events);
        self.frames(1);
    }

    fn tap(&mut self, tapped: Key) {
        self.chord(Modifiers::NONE, tapped);
    }

    fn chord(&mut self, modifiers: Modifiers, key: Key) {
        self.send([true, false].map(|pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers,
        }));
        self.frames(2);
    }

    fn taps(&mut self, keys: &[Key]) {
        for &key in keys.iter() {
            self.tap(key);
        }
    }

    /// Opens the players' menu, and clicks these rows in turn.
    fn menu(&mut self, rows: &[&str]) {
        self.tap(Key::P);
        for row in rows {
            self.click(row);
            self.frames(2);
        }
    }

    /// The lines of text that a player sees in the game's view.
    fn game_text(&self) -> String {
        let scene = self
            .app()
            .play
            .scene(self.app().user.presentation(self.app().game.art(), self.app().continues.newest(None).is_some()));
        let texts = scene
            .items
            .iter()
            .filter_map(|item| if let crate::scene::Item::Text(text) = item { Some(&*text.text) } else { None });
        texts.collect::<Vec<_>>().join("\n")
    }

    fn type_text(&mut self, text: &str) {
        self.send([Event::Text(text.into())]);
    }

    fn command(&mut self, command: Command) {
        self.harness.state_mut().commands.push(command);
        self.frames(3);
    }

    fn change(&mut self, change: Change) {
        self.command(Command::Make(Making::Change(change)));
    }

    fn set_players_speed(&mut self, speed: f64) {
        let path = crate::content::making::Path::of_kind(self.app().game.package.game.player_id()).then("player.speed");
        self.change(Change::of_field(path, speed.into()));
    }

    /// Types into the number field that has this label.
    fn set_field(&mut self, label: &str, value: &str) {
        self.enter_in(egui::Role::SpinButton, label, value);
    }

    fn enter_in(&mut self, role: egui::Role, label: &str, text: &str) {
        self.harness.get_by_role_and_label(role, label).focus();
        self.frames(2);
        self.chord(CTRL, Key::A);
        self.type_text(text);
        self.tap(Key::Enter);
    }

    fn drop_file(&mut self, path: PathBuf) {
        self.harness.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(path)));
        self.frames(4);
    }

    fn reveal(&mut self, panel: Panel) {
        let app = self.harness.state_mut();
        app.docks.reveal(app.mode, panel);
        self.frames(2);
    }

    fn hold(&mut self, held: Key, frames: usize) {
        self.send([key(held, true)]);
        self.frames(frames);
        self.send([key(held, false)]);
    }

    /// Clicks the last widget whose label holds `label`.
    fn click(&mut self, label: &str) {
        let centre = self.harness.get_all_by_label_contains(label).last().unwrap().rect().center();
        self.drag(centre, centre, Modifiers::NONE);
    }

    fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    /// Where a place in the level is in the window.
    fn at(&self, x: f64, y: f64) -> Pos2 {
        self.projection().to_screen(Spot::new(x, y))
    }

    fn projection(&self) -> Projection {
        if self.app().mode == Mode::Edit {
            let mut camera = self.app().workbench.camera;
            return camera.project(self.harness.get_by_label("Level canvas").rect(), None);
        }
        Projection::letterboxed(self.app().play.moment().camera(), self.harness.get_by_label("Running game").rect())
    }

    fn axis_of_lanes(&self) -> lanes::Axis {
        lanes::State::default().axis(self.harness.get_by_label("Lanes of the run").rect(), self.app().play.timeline())
    }

    /// The keys of tick 5 lie from 4 to 5.
    fn on_lane(&self, lane: lanes::Lane, tick: f32) -> Pos2 {
        let axis = self.axis_of_lanes();
        let lanes = lanes::Lanes::of(self.app().play.timeline());
        let (_, heights) = lanes.laid_in(axis.area).find(|&(own, _)| own == lane).unwrap();
        let [first, second] = [0, 1].map(|tick| axis.x(crate::geom::Tick(tick)));
        egui::pos2(egui::lerp(first..=second, tick), heights.center())
    }

    fn press_and_move(&mut self, from: Pos2, to: Pos2, modifiers: Modifiers) {
        self.send([Event::ModifiersChanged(modifiers), Event::PointerMoved(from)]);
        self.send([Event::PointerButton { pos: from, button: PointerButton::Primary, pressed: true, modifiers }]);
        self.send([Event::PointerMoved(from.lerp(to, 0.5))]);
        self.send([Event::PointerMoved(to)]);
    }

    fn release(&mut self, pos: Pos2, modifiers: Modifiers) {
        self.send([Event::PointerButton { pos, button: PointerButton::Primary, pressed: false, modifiers }]);
        self.send([Event::ModifiersChanged(Modifiers::NONE)]);
        self.frames(1);
    }

    fn drag(&mut self, from: Pos2, to: Pos2, modifiers: Modifiers) {
        self.press_and_move(from, to, modifiers);
        self.release(to, modifiers);
    }

    fn right_click(&mut self, pos: Pos2) {
        self.send([Event::PointerMoved(pos)]);
        for pressed in [true, false] {
            self.send([Event::PointerButton {
                pos,
                button: PointerButton::Secondary,
                pressed,
                modifiers: Modifiers::NONE,
            }]);
        }
        self.frames(2);
    }

    fn click_level(&mut self, x: f64, y: f64, modifiers: Modifiers) {
        self.drag(self.at(x, y), self.at(x, y), modifiers);
    }

    /// For work on other threads. The limit only keeps a failure from hanging.
    fn wait_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        for _ in 0..4000 {
            self.frames(1);
            if is_done(self) {
                return;
            }
            std::thread::sleep(Duration::from_millis(5));
        }
        panic!("it never came about");
    }

    /// Types a name into the file chooser that is open.
    fn choose(&mut self, name: &str) {
        self.frames(2);
        self.type_text(name);
        self.tap(Key::Enter);
    }
}

fn launch(
    home: &Path,
    package: Package,
    opening: Opening,
    speakers: Box<dyn crate::platform::speakers::Device>,
) -> Launch {
    let art = package.art_with_stand_ins(None).unwrap();
    let folders = Folders::under(home);
    Launch {
        locale: None,
        speakers,
        package,
        art,
        res: None,
        seed: Some(Seed(0)),
        opening,
        view: None,
        listening: crate::net::Listening { address: std::net::Ipv4Addr::LOCALHOST.into(), port: Some(0) },
        folders,
        working_folder: home.into(),
    }
}

fn key(key: Key, pressed: bool) -> Event {
    Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE }
}

fn home() -> tempfile::TempDir {
    tempfile::tempdir().unwrap()
}

#[test]
fn no_two_commands_share_a_shortcut_and_none_that_works_in_play_takes_a_game_key() {
    let home = home();
    let window = Window::open(home.path(), Opening::Campaign);
    let mut taken = Vec::new();
    for command in command::listed() {
        for shortcut in command.shortcuts() {
            assert!(!taken.contains(&shortcut), "{shortcut:?} is bound twice");
            taken.push(shortcut);
            let is_game_key =
                crate::testing::GAME.keys.values().any(|name| Key::from_name(name) == Some(shortcut.logical_key));
            assert!(
                shortcut.modifiers.any() || !is_game_key || !window.app().can(command),
                "{shortcut:?} is a game key"
            );
        }
    }
}

#[test]
fn a_closed_panel_stays_closed_after_a_restart_and_can_be_reopened_or_reset() {
    let home = home();
    let has = |window: &Window, panel| window.app().docks.has(Mode::Play, panel);
    let mut window = Window::open(home.path(), Opening::Campaign);
    window.command(Command::TogglePanel(Panel::Log));
    for panel in [Panel::Timescale, Panel::Timescale, Panel::Timeline, Panel::Timeline, Panel::Game, Panel::Game] {
        window.command(Command::TogglePanel(panel));
    }
    let layout = window.app().settings.play_layout.clone().unwrap();
    assert_eq!(layout.floating.len(), 2, "a panel with no neighbour comes back afloat");

    let mut window = Window::open(home.path(), Opening::Campaign);
    window.frames(3);
    assert!(!has(&window, Panel::Log) && has(&window, Panel::Timescale));
    assert_eq!(window.app().settings.play_layout, Some(layout));
    window.command(Command::ResetLayout);
    assert!(has(&window, Panel::Log));
    assert_eq!(window.app().settings.play_layout, None);
}

#[test]
fn a_panel_can_be_closed_while_its_tab_is_being_dragged() {
    let home = home();
    let mut window = Window::open(home.path(), Opening::Campaign);
    let tab = window.harness.get_all_by_label("Plots").next().unwrap().rect().center();
    window.press_and_move(tab, window.at(500.0, 400.0), Modifiers::NONE);
    window.frames(3);
    window.command(Command::TogglePanel(Panel::Plots));
    window.release(window.at(500.0, 400.0), Modifiers::NONE);
    assert!(!window.app().docks.has(Mode::Play, Panel::Plots));
}

#[test]
fn a_click_on_the_scroll_bar_of_a_flattened_table_is_harmless() {
    let home = home();
    let mut window = Window::paused_in(home.path(), crate::testing::LEVEL1);
    for panel in [Panel::States, Panel::Entities] {
        window.reveal(panel);
        let mut clicks = 0;
        for height in (140..400).step_by(12) {
            window.harness.set_size(egui::vec2(1500.0, height as f32));
            window.frames(2);
            let widgets = window.app().ctx.interactive_rects_last_pass();
            let bars: Vec<_> = widgets.iter().filter(|rect| rect.left() > 1450.0 && rect.width() < 14.0).collect();
            clicks += bars.len();
            // At its edges, a press misses the handle.
            for edge in bars.into_iter().flat_map(|bar| [bar.left_center(), bar.center_top() - egui::Vec2::Y]) {
                window.drag(edge, edge, Modifiers::NONE);
            }
        }
        assert!(clicks > 0);
    }
}

#[test]
fn every_panel_and_overlay_draws_in_a_tiny_window_and_all_can_be_closed() {
    let home = home();
    let mut window = Window::editing(home.path(), crate::testing::LEVEL1);
    window.harness.set_size(egui::vec2(240.0, 180.0));
    for (mode, enter) in [(Mode::Edit, Command::SelectAll), (Mode::Play, Command::Test)] {
        window.command(enter);
        for overlay in crate::scene::Overlay::ALL {
            window.command(Command::ToggleOverlay(overlay));
        }
        for panel in Panel::all().filter(|panel| panel.suits(mode)) {
            window.reveal(panel);
            window.command(Command::TogglePanel(panel));
            assert!(!window.app().docks.has(mode, panel));
        }
        window.command(Command::TogglePanel(Panel::Entities));
        assert!(window.app().docks.has(mode, Panel::Entities));
    }
}
