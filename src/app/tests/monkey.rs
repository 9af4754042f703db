//! Random clicks, drags, keys, text and commands through the whole app, in every game.
//!
//! `MONKEY_EVENTS` is the number of events in all. They come in spells that each have a seed and an empty home
//! folder; `MONKEY_SEED` is the first spell's, so a spell that fails can be run alone.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;

use egui::{RawInput, Rect, Vec2, vec2};
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use super::*;
use crate::app::shell::dialogs::Dialog;
use crate::content::sheet::Sheet;
use crate::platform::speakers::Device;
use crate::sim::Checksum;
use crate::testing::number_from_environment;
use crate::timeline::Recording;

const LONGEST_SPELL: u64 = 2500;
const GAME_KEYS: &[Key] = {
    use Key::*;
    &[ArrowLeft, ArrowRight, ArrowRight, ArrowUp, ArrowDown, Space, Enter, A, D, F, W, K, L, R]
};
const MENU_KEYS: &[Key] = &[
    Key::ArrowDown,
    Key::ArrowDown,
    Key::ArrowUp,
    Key::ArrowLeft,
    Key::ArrowRight,
    Key::Enter,
    Key::Enter,
    Key::Escape,
];
const MODIFIERS: [Modifiers; 7] =
    [Modifiers::NONE, Modifiers::NONE, Modifiers::NONE, Modifiers::NONE, Modifiers::SHIFT, Modifiers::ALT, CTRL];
const TEXTS: &[&str] = &[
    "0",
    "7",
    "-3",
    "0.5",
    "4096",
    "1e308",
    "-99999999999",
    "NaN",
    "inf",
    "",
    " ",
    "\"",
    "{ $x }",
    "小明",
    "\u{202E}🙂\0",
    "#123456",
    "Demon,300,200,moves=up,speed=10\nWall,10000000,-10000000",
    "x;y;Type\n1,5;2;Gate",
    "TopLeft,900,900",
];
const WINDOW_SIZES: [Vec2; 5] =
    [vec2(1500.0, 940.0), vec2(1500.0, 940.0), vec2(1024.0, 768.0), vec2(480.0, 360.0), vec2(60.0, 40.0)];

/// A panic on a thread in the background would otherwise only be printed.
static BACKGROUND_PANICS: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// A mixer that nothing reads.
struct NoSpeakers(rodio::mixer::Mixer);

impl NoSpeakers {
    fn new() -> Self {
        Self(rodio::mixer::mixer(1.try_into().unwrap(), 22_050.try_into().unwrap()).0)
    }
}

impl Device for NoSpeakers {
    fn mixer(&self) -> &rodio::mixer::Mixer {
        &self.0
    }
}

/// It drives egui directly, since a million frames have no time for kittest's accessibility tree.
struct Monkey<'a> {
    random: ChaCha8Rng,
    home: &'a Path,
    package: &'a Package,
    ctx: egui::Context,
    app: App,
    size: Vec2,
    seconds: f64,
}

impl<'a> Monkey<'a> {
    fn new(home: &'a Path, package: &'a Package, mut random: ChaCha8Rng) -> Self {
        let opening = match random.random_range(0..5) {
            0 => Opening::Play { level: None, full_screen: true },
            1 | 2 => Opening::Edit(None),
            _ => Opening::Campaign,
        };
        let ctx = egui::Context::default();
        let package_now = package.reopened().unwrap();
        let app = App::new(&ctx, launch(home, package_now, opening, Box::new(NoSpeakers::new())));
        Self { random, home, package, ctx, app, size: WINDOW_SIZES[0], seconds: 0.0 }
    }

    fn frame(&mut self, events: Vec<Event>) {
        self.app.files.system_has_no_dialog = true;
        self.seconds += *[0.016, 0.016, 0.016, 0.1, 2.0].choose(&mut self.random).unwrap();
        let input = RawInput {
            events,
            time: Some(self.seconds),
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, self.size)),
            max_texture_side: Some(8192),
            ..RawInput::default()
        };
        let mut frame = eframe::Frame::_new_kittest();
        let mut output = self.ctx.run_ui(input, |ui| {
            eframe::App::logic(&mut self.app, ui.ctx(), &mut frame);
            eframe::App::ui(&mut self.app, ui, &mut frame);
        });
        output.textures_delta.clear();
    }

    /// On a widget more often than not, since most are too small for chance to find.
    fn place(&mut self) -> Pos2 {
        let window = self.ctx.content_rect();
        let widgets = self.ctx.interactive_rects_last_pass();
        let widget = widgets.choose(&mut self.random).filter(|rect| rect.is_finite() && self.random.random_bool(0.6));
        widget.unwrap_or(&window).lerp_inside(vec2(self.random.random(), self.random.random()))
    }

    fn stroke(&mut self, key: Key, modifiers: Modifiers) {
        let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.frame(vec![event(true), event(false)]);
    }

    /// Now and then the button stays down, so that the next events come in mid-gesture.
    fn drag(&mut self, from: Pos2, to: Pos2) {
        let buttons = [PointerButton::Secondary, PointerButton::Middle];
        let button = *buttons.get(self.random.random_range(0..14)).unwrap_or(&PointerButton::Primary);
        let modifiers = *MODIFIERS.choose(&mut self.random).unwrap();
        let event = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers };
        self.frame(vec![Event::ModifiersChanged(modifiers), Event::PointerMoved(from), event(from, true)]);
        if from != to {
            self.frame(vec![Event::PointerMoved(to)]);
        }
        if self.random.random_bool(0.9) {
            self.frame(vec![event(to, false), Event::ModifiersChanged(Modifiers::NONE)]);
        }
    }

    /// Only whole paths are typed, and nothing is clicked, so that no file lands outside the home folder.
    fn answer_the_chooser(&mut self) {
        let path = self.home.join(
            ["a", "b", "a.csv", "a.sdrec", "a.tmx", "gone/a", "wisp.png", "tone.ogg"].choose(&mut self.random).unwrap(),
        );
        let is_unbounded = matches!(&self.app.dialog, Some(Dialog::Chooser(chooser)) if chooser.purpose.extensions() == ["gif"])
            && self.app.play.timeline().end().0 > 60;
        self.frame(Vec::new());
        self.frame(Vec::new());
        if !is_unbounded {
            self.stroke(Key::A, CTRL);
            self.frame(vec![Event::Text(path.to_string_lossy().into())]);
            self.stroke(Key::Enter, Modifiers::NONE);
        }
        // Once more for "Replace it?".
        for key in [Key::Enter, Key::Escape, Key::Escape].into_iter().skip(usize::from(is_unbounded)) {
            if matches!(self.app.dialog, Some(Dialog::Chooser(_))) {
                self.frame(Vec::new());
                self.stroke(key, Modifiers::NONE);
            }
        }
    }

    fn act(mut self, commands: &[Command]) -> Self {
        let from = self.place();
        let to = self.place();
        let random = &mut self.random;
        let text = TEXTS.choose(random).unwrap().to_string();
        let any_key = *Key::ALL.choose(random).unwrap();
        let modifiers = *MODIFIERS.choose(random).unwrap();
        let game_key = *GAME_KEYS.choose(random).unwrap();
        let menu_key = *MENU_KEYS.choose(random).unwrap();
        let command = commands.choose(random).unwrap().clone();
        let is_heads = random.random_bool(0.6);
        let size = *WINDOW_SIZES.choose(random).unwrap();
        let wheel = vec2(0.0, random.random_range(-900.0..900.0));
        match random.random_range(0..1000) {
            // With no quitting first, this is a crash.
            number if number < 2 || self.app.window.may_close => {
                let Self { home, package, random, app, .. } = self;
                drop(app);
                return Self::new(home, package, random);
            }
            _ if matches!(self.app.dialog, Some(Dialog::Chooser(_))) => self.answer_the_chooser(),
            // These have a field for a folder, which must stay in the home folder too.
            _ if matches!(self.app.dialog, Some(Dialog::NewGame(_) | Dialog::OwnCopy(_) | Dialog::ImportMap(_))) => {
                self.stroke(if is_heads { Key::Escape } else { Key::Enter }, Modifiers::NONE)
            }
            0..8 => self.size = size,
            8..14 => self.frame(vec![Event::WindowFocused(is_heads)]),
            14..20 => self.stroke(Key::P, Modifiers::NONE),
            20..45 => self.frame(vec![Event::Paste(text)]),
            _ if is_heads && self.ctx.text_edit_focused() => {
                self.frame(vec![Event::Text(text)]);
                self.stroke(Key::Enter, Modifiers::NONE);
            }
            45..75 => {
                let unit = egui::MouseWheelUnit::Point;
                let phase = egui::TouchPhase::Move;
                let source = egui::MouseWheelSource::Wheel;
                self.frame(vec![
                    Event::PointerMoved(from),
                    Event::MouseWheel { unit, delta: wheel, phase, source, modifiers },
                ]);
            }
            75..135 => self.stroke(any_key, modifiers),
            135..365 => self.drag(from, from),
            365..485 => self.drag(from, to),
            _ if self.app.menu.is_some() || self.app.dialog.is_some() => self.stroke(menu_key, Modifiers::NONE),
            485..700 => {
                self.app.commands.push(command);
                self.frame(Vec::new());
            }
            _ => self.frame(vec![key(game_key, is_heads)]),
        }
        self
    }

    fn check(&self) {
        let timeline = self.app.play.timeline();
        let (replayed, diverges_at) =
            Recording::from_bytes(&Recording::of(timeline).to_bytes()).unwrap().verify(|_| {});
        assert_eq!((Checksum::of(&replayed), diverges_at), (Checksum::of(&timeline.world_at(timeline.end())), None));

        let editor = &self.app.workbench.editor;
        let file = self.app.workbench.origin().path();
        assert!(file.is_none_or(|file| file.starts_with(self.home)), "{file:?} is outside the home folder");
        let game = self.app.workbench.game();
        let saved = Sheet::from_bytes(&editor.document().sheet().to_bytes(), game).unwrap();
        assert!(saved.read(game).level == editor.snapshot().level, "the canvas shows what saving would not write");
    }
}

fn assert_nothing_was_set_aside(folder: &Path) {
    let listing = crate::store::list(folder).unwrap();
    assert!(listing.files.iter().all(|file| !file.to_string_lossy().contains("unreadable")), "{listing:?}");
    for inner in listing.folders.iter() {
        assert_nothing_was_set_aside(inner);
    }
}

fn spell(seed: u64, events: u64, package: &Package) {
    let home = home();
    fs::copy("docs/images/wisp.png", home.path().join("wisp.png")).unwrap();
    fs::copy("tests/samples/tone.ogg", home.path().join("tone.ogg")).unwrap();
    let own = package.about().map(|_| copy_of(package, "own", home.path()));
    let package = own.as_ref().unwrap_or(package);
    let commands = command::listed().cloned().collect::<Vec<_>>();
    let mut monkey = Monkey::new(home.path(), package, Seed(seed).stream("monkey"));
    for left in (0..events).rev() {
        monkey = monkey.act(&commands);
        if left % 100 == 0 {
            monkey.check();
        }
    }
    drop(monkey);
    assert_nothing_was_set_aside(home.path());
    assert_eq!(std::mem::take(&mut *BACKGROUND_PANICS.lock().unwrap()), [""; 0]);
}

#[test]
fn nothing_panics_every_run_replays_and_every_file_opens_again() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        // The threads of tests have names.
        if std::thread::current().name().is_none() {
            BACKGROUND_PANICS.lock().unwrap().push(panic.to_string());
        }
        usual(panic);
    }));
    let packages: Vec<Package> = Package::built_in().chain(Package::templates()).collect();
    let first = number_from_environment("MONKEY_SEED", 0);
    let events = number_from_environment("MONKEY_EVENTS", 9000);
    let length = if first == 0 { events.div_ceil(packages.len() as u64) } else { events }.min(LONGEST_SPELL);
    let fails = |&seed: &u64| {
        catch_unwind(AssertUnwindSafe(|| spell(seed, length, &packages[seed as usize % packages.len()])))
            .inspect_err(|_| eprintln!("that was MONKEY_SEED={seed} MONKEY_EVENTS={length}"))
            .is_err()
    };
    assert_eq!(
        (first..first + events.div_ceil(length)).filter(fails).collect::<Vec<_>>(),
        [0; 0],
        "these spells failed"
    );
}
