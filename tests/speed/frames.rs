//! The whole app with its default panels, driven by keys and pointer. A frame is its UI and its tessellation.

use std::path::{Path, PathBuf};
use std::time::Duration;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, pos2, vec2};

use crate::app::desktop::create;
use crate::app::launch::Launch;
use crate::levels;
use crate::measure::{Target, median, median_time, report, time};
use crate::platform::speakers::Speakers;
use crate::profile::Opening;
use crate::sim::Seed;
use crate::store::{Folders, Package};

/// A point near the middle of the canvas in the default layout.
const ON_CANVAS: Pos2 = pos2(690.0, 430.0);

/// Of the level that 100,000 are spread over.
const SIDE: i32 = 317 * 120;

pub fn launch(home: &Path, opening: Opening) -> Launch {
    let package = Package::default_game();
    let art = package.art(None).unwrap();
    let folders = Folders::under(home);
    let speakers = Box::new(Speakers::default());
    Launch {
        package,
        art,
        res: None,
        seed: Some(Seed(0)),
        opening,
        view: None,
        listening: Default::default(),
        folders,
        working_folder: home.into(),
        locale: None,
        speakers,
    }
}

struct Window {
    ctx: egui::Context,
    app: Box<dyn eframe::App>,
    seconds: f64,
    /// Of the last frame.
    vertices: usize,
    has_diorama: bool,
    title: String,
    _home: tempfile::TempDir,
}

impl Window {
    fn editing(text: &str) -> Self {
        Self::in_game(Package::default_game(), text)
    }

    fn in_game(package: Package, text: &str) -> Self {
        Self::opening(package, text, |level| Opening::Edit(Some(level)))
    }

    /// The game alone, with no panels.
    fn playing(package: Package, text: &str) -> Self {
        let mut window = Self::opening(package, text, |level| Opening::Play { level: Some(level), full_screen: false });
        window.press(Modifiers::NONE, Key::Space);
        window
    }

    fn opening(package: Package, text: &str, opening: fn(PathBuf) -> Opening) -> Self {
        let home = tempfile::tempdir().unwrap();
        let ctx = egui::Context::default();
        std::fs::write(home.path().join("level.csv"), text).unwrap();
        let usual = launch(home.path(), opening(home.path().join("level.csv")));
        let app = create(&ctx, Launch { art: package.art(None).unwrap(), package, ..usual });
        let mut window =
            Self { ctx, app, seconds: 0.0, vertices: 0, has_diorama: false, title: String::new(), _home: home };
        window.settle();
        window
    }

    /// Lets the work in the background end, and gives the slowest frame meanwhile.
    ///
    /// The window's own clock hardly moves, so no recovery file comes due.
    fn settle(&mut self) -> f64 {
        let mut slowest = 0.0;
        for _ in 0..40 {
            slowest = self.frame([]).max(slowest);
            std::thread::sleep(Duration::from_millis(25));
        }
        slowest
    }

    fn frame(&mut self, events: impl IntoIterator<Item = Event>) -> f64 {
        self.seconds += 1e-4;
        let input = RawInput {
            events: events.into_iter().collect(),
            time: Some(self.seconds),
            max_texture_side: Some(8192),
            ..screen()
        };
        let mut frame = eframe::Frame::_new_kittest();
        time(|| {
            let mut output = self.ctx.run_ui(input, |ui| {
                self.app.logic(ui.ctx(), &mut frame);
                self.app.ui(ui, &mut frame);
            });
            output.textures_delta.clear();
            for command in output.viewport_output.values().flat_map(|viewport| &viewport.commands) {
                if let egui::ViewportCommand::Title(title) = command {
                    self.title.clone_from(title);
                }
            }
            self.has_diorama = output.shapes.iter().any(|each| matches!(each.shape, egui::Shape::Callback(_)));
            self.vertices = vertices(self.ctx.tessellate(output.shapes, 1.0));
        })
    }

    fn usual_frame(&mut self) -> f64 {
        median((0..60).map(|_| self.frame([])))
    }

    fn press(&mut self, modifiers: Modifiers, key: Key) -> f64 {
        self.frame([true, false].map(|pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers,
        }))
    }

    fn button(&mut self, pos: Pos2, pressed: bool) -> f64 {
        self.frame([Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE }])
    }

    /// The usual frame without the 3D view, and with it. They take turns, so that the machine's moods touch both alike.
    fn flat_and_in_3d(&mut self) -> [f64; 2] {
        let mut round = || {
            [false, true].map(|is_in_3d| {
                let time = self.usual_frame();
                assert_eq!(self.has_diorama, is_in_3d);
                self.press(Modifiers::NONE, Key::F12);
                time
            })
        };
        let rounds: Vec<[f64; 2]> = (0..5).map(|_| round()).collect();
        [0, 1].map(|index| median(rounds.iter().map(|round| round[index])))
    }

    /// A play-test, paused after one tick.
    fn pause_in_play(&mut self) {
        for key in [Key::F5, Key::F9, Key::F10] {
            self.press(Modifiers::NONE, key);
        }
        self.settle();
    }
}

fn screen() -> RawInput {
    RawInput { screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(1500.0, 940.0))), ..RawInput::default() }
}

fn vertices(primitives: Vec<egui::ClippedPrimitive>) -> usize {
    primitives
        .iter()
        .map(|each| if let egui::epaint::Primitive::Mesh(mesh) = &each.primitive { mesh.vertices.len() } else { 0 })
        .sum()
}

/// It keeps its memory from frame to frame, as ours does.
fn bare_mesh(quads: usize) -> f64 {
    let ctx = egui::Context::default();
    let mut kept = std::sync::Arc::new(egui::Mesh::default());
    median_time(60, || {
        let mut output = ctx.run_ui(screen(), |ui| {
            let mesh = std::sync::Arc::make_mut(&mut kept);
            mesh.vertices.clear();
            mesh.indices.clear();
            mesh.reserve_vertices(4 * quads);
            mesh.reserve_triangles(2 * quads);
            for quad in 0..quads {
                let rect =
                    Rect::from_min_size(pos2((quad % 400) as f32 * 3.0, (quad / 400) as f32 * 3.0), vec2(2.0, 2.0));
                mesh.add_rect_with_uv(rect, Rect::from_min_size(Pos2::ZERO, vec2(0.1, 0.1)), egui::Color32::WHITE);
            }
            ui.painter().add(egui::Shape::Mesh(kept.clone()));
        });
        output.textures_delta.clear();
        vertices(ctx.tessellate(output.shapes, 1.0))
    })
}

pub fn all_in_view() {
    let mut window = Window::editing(&levels::spread(100_000));
    window.frame([Event::PointerMoved(ON_CANVAS)]);
    report("frame, 100,000 in view: editing", window.usual_frame(), bare_mesh(100_000), Target::AtMost(3.0));
    assert!(window.vertices > 400_000);

    let mut window = Window::editing(&levels::pile(100_000));
    report("frame, 100,000 piled in view: editing", window.usual_frame(), bare_mesh(100_000), Target::AtMost(3.0));
    window.pause_in_play();
    report(
        "frame, 100,000 piled in view: playing, paused",
        window.usual_frame(),
        bare_mesh(100_000),
        Target::AtMost(3.0),
    );
    assert!(window.vertices > 400_000);
}

pub fn zoomed() {
    let large = levels::with_fae_in_the_middle(&levels::spread(100_000), SIDE);
    let mut windows = [&large, &levels::middle_screen(&large, SIDE)].map(|text| Window::editing(text));
    let mut compare = |work: &str, prepare: fn(&mut Window)| {
        windows.iter_mut().for_each(prepare);
        // In turn, so that the machine's moods touch both alike.
        let rounds: Vec<[f64; 2]> = (0..9).map(|_| windows.each_mut().map(Window::usual_frame)).collect();
        let [large, small] = [0, 1].map(|index| median(rounds.iter().map(|round| round[index])));
        report(work, large, small, Target::AtMost(1.5));
    };
    compare("frame, one screen of 100,000: editing", |window| {
        window.press(Modifiers::NONE, Key::Num0);
        window.frame([Event::PointerMoved(ON_CANVAS)]);
        window.settle();
    });
    compare("frame, one screen of 100,000: playing, paused", Window::pause_in_play);
}

pub fn in_3d() {
    let compare = |name: &str, mut window: Window| {
        let [flat, in_3d] = window.flat_and_in_3d();
        report(&format!("3D frame, {name}"), in_3d, flat, Target::AtMost(2.0));
    };
    for name in ["shadow-dimension", "escape", "dash", "depths"] {
        let package = Package::open(name.as_ref()).unwrap();
        let more = package.game.more_levels.iter().map(|level| &level.file);
        for file in package.game.levels.iter().chain(more) {
            let text = std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(file)).unwrap();
            compare(file, Window::playing(package.clone(), &text));
        }
    }
    compare("100,000 piled in view", Window::playing(Package::default_game(), &levels::pile(100_000)));
    let large = levels::with_fae_in_the_middle(&levels::spread(100_000), SIDE);
    compare("one screen of 100,000", Window::playing(Package::default_game(), &large));

    let [canvas, with_preview] = Window::editing(&levels::spread(100_000)).flat_and_in_3d();
    report("3D frame, 100,000 in view: what the preview adds", with_preview - canvas, canvas, Target::AtMost(2.0));
}

pub fn editing() {
    for (entities, name) in [(10_000, "10,000"), (100_000, "100,000")] {
        let mut window = Window::editing(&levels::spread(entities));
        window.frame([Event::PointerMoved(ON_CANVAS)]);
        let rounds: Vec<[f64; 5]> = (0..7).map(|_| edit_once(&mut window)).collect();
        let [still, figures @ ..] = [0, 1, 2, 3, 4].map(|step| median(rounds.iter().map(|round| round[step])));
        for (step, figure) in ["select all", "drag", "drop", "undo"].into_iter().zip(figures) {
            report(&format!("{step}, {name}"), figure, still, Target::AtMost(2.0));
        }
    }
}

/// The time of a frame with nothing selected, and then of the frame of each step.
fn edit_once(window: &mut Window) -> [f64; 5] {
    let still = window.usual_frame();
    let select = window.press(Modifiers::COMMAND, Key::A);
    window.button(ON_CANVAS, true);
    let drag =
        median((1..=30).map(|step| window.frame([Event::PointerMoved(ON_CANVAS + vec2(1.0, 0.5) * step as f32)])));
    let drop = window.button(ON_CANVAS + vec2(30.0, 15.0), false);
    window.settle();
    assert!(window.title.starts_with('*'), "nothing was dragged");
    // As for the other steps, the caches are warm.
    window.usual_frame();
    let undo = window.press(Modifiers::COMMAND, Key::Z);
    window.press(Modifiers::NONE, Key::Escape);
    window.frame([Event::PointerMoved(ON_CANVAS)]);
    window.settle();
    assert!(!window.title.starts_with('*'));
    [still, select, drag, drop, undo]
}

/// The commands that touch every row. Each figure is the slowest frame from the key to the end of the work.
pub fn whole_level() {
    let level = levels::spread(100_000);
    let mut window = Window::editing(&level);
    window.frame([Event::PointerMoved(ON_CANVAS)]);
    let rounds: Vec<[f64; 5]> = (0..5).map(|_| replace_all_once(&mut window, &level)).collect();
    let [still, figures @ ..] = [0, 1, 2, 3, 4].map(|step| median(rounds.iter().map(|round| round[step])));
    for (step, figure) in ["delete", "paste", "save", "play-test"].into_iter().zip(figures) {
        report(&format!("{step}, 100,000: the slowest frame"), figure, still, Target::None);
    }
}

/// The time of a still frame, and then of the slowest frame of each step.
fn replace_all_once(window: &mut Window, level: &str) -> [f64; 5] {
    let still = window.usual_frame();
    window.press(Modifiers::COMMAND, Key::A);
    let delete = window.press(Modifiers::NONE, Key::Delete).max(window.settle());
    assert!(window.vertices < 400_000, "nothing was deleted");
    window.frame([Event::PointerGone]);
    let paste = window.frame([Event::Paste(level.into())]).max(window.settle());
    assert!(window.vertices > 400_000, "nothing was pasted");
    window.press(Modifiers::NONE, Key::Escape);
    let save = window.press(Modifiers::COMMAND, Key::S).max(window.settle());
    assert!(!window.title.starts_with('*'), "nothing was saved");
    let test = window.press(Modifiers::NONE, Key::F5).max(window.settle());
    window.press(Modifiers::NONE, Key::F3);
    window.frame([Event::PointerMoved(ON_CANVAS)]);
    window.settle();
    [still, delete, paste, save, test]
}

/// A level of The Keep, whose tiles are drawn to fit, with room for 100,000 of them.
pub fn painting() {
    let mut window = Window::in_game(crate::testing::keep(), "Fae,-100,0\nTopLeft,0,0\nBottomRight,15176,15157\n");
    window.frame([Event::PointerMoved(ON_CANVAS)]);
    let rounds: Vec<[f64; 5]> = (0..7).map(|_| paint_once(&mut window)).collect();
    let [still, figures @ ..] = [0, 1, 2, 3, 4].map(|step| median(rounds.iter().map(|round| round[step])));
    for (step, figure) in ["fill: press", "fill: release", "stroke: drag", "stroke: release"].into_iter().zip(figures) {
        report(&format!("{step}, 100,000 tiles"), figure, still, Target::AtMost(3.0));
    }
}

/// The time of a still frame of the filled level, and then of the frame of each step.
fn paint_once(window: &mut Window) -> [f64; 5] {
    window.press(Modifiers::NONE, Key::F);
    window.usual_frame();
    let press = window.button(ON_CANVAS, true);
    let fill = window.button(ON_CANVAS, false);
    window.settle();
    assert!(window.vertices > 400_000, "nothing was filled");
    window.press(Modifiers::NONE, Key::E);
    let still = window.usual_frame();

    let along = |step: i32| ON_CANVAS + vec2(6.0, 3.0) * step as f32;
    let filled = window.vertices;
    window.button(ON_CANVAS, true);
    let drag = median((1..=30).map(|step| window.frame([Event::PointerMoved(along(step))])));
    let release = window.button(along(30), false);
    window.frame([Event::PointerMoved(ON_CANVAS)]);
    window.settle();
    assert_ne!(window.vertices, filled, "nothing was erased");
    for _ in 0..2 {
        window.press(Modifiers::COMMAND, Key::Z);
    }
    window.settle();
    [still, press, fill, drag, release]
}
