//! Real frames in 3D. These need a display with OpenGL, so `cargo test` passes them over, and `.ci/run` runs each by
//! itself under Xvfb.

use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex};

use eframe::glow::{self, HasContext};
use egui::{Color32, ColorImage, ViewportCommand};
use winit::platform::x11::EventLoopBuilderExtX11;

use super::*;
use crate::app::common::paint::Gpu;
use crate::app::desktop::window_options;
use crate::profile::Control;
use crate::scene::{Area, Dimensions, Viewpoint, png};
use crate::testing::changed;

/// The first frames open the window, and bring the player down onto the ground.
const PICTURED_FRAME: u64 = 12;

/// What one window showed.
struct Report {
    picture: Arc<ColorImage>,
    viewpoint: Viewpoint,
    player: Area,
    failure: Option<String>,
    gl_error: u32,
    /// How many buffers and programs OpenGL had while it drew, and after a change of game.
    objects: [usize; 2],
}

/// Plays a little, takes a picture, changes the game, and closes.
struct Photographer {
    app: App,
    frames: u64,
    picture: Arc<Mutex<Option<Arc<ColorImage>>>>,
    report: Option<Report>,
    done: Sender<Report>,
}

fn count_objects(gl: &glow::Context) -> usize {
    let names = (1..2000).filter_map(std::num::NonZeroU32::new);
    // SAFETY: any name may be asked about.
    names
        .filter(|&name| unsafe { gl.is_buffer(glow::NativeBuffer(name)) || gl.is_program(glow::NativeProgram(name)) })
        .count()
}

impl eframe::App for Photographer {
    fn ui(&mut self, ui: &mut egui::Ui, frame: &mut eframe::Frame) {
        self.frames += 1;
        ui.request_repaint();
        match self.frames {
            2 => self.app.play.press(&[Control::Start], false),
            // From here on, the world is the one in the picture.
            PICTURED_FRAME => self.app.play.toggle_pause(),
            _ => {}
        }
        self.app.ui(ui, frame);
        let gl = frame.gl().unwrap();
        if self.frames == PICTURED_FRAME + 1 {
            let picture = self.picture.clone();
            ui.ctx().request_screenshot(move |taken| *picture.lock().unwrap() = Some(taken));
        }
        if let Some(mut report) = self.report.take() {
            report.objects[1] = count_objects(gl);
            self.done.send(report).unwrap();
            ui.send_viewport_cmd(ViewportCommand::Close);
        }
        let taken = self.picture.lock().unwrap().take();
        if let Some(picture) = taken {
            let moment = self.app.play.moment_as_shown(self.app.user.presentation(self.app.game.art(), false));
            self.report = Some(Report {
                picture,
                viewpoint: moment.viewpoint(),
                player: moment.world.players()[0].body(moment.game).into(),
                failure: Gpu::of(ui.ctx()).failure(),
                // SAFETY: it only asks.
                gl_error: unsafe { gl.get_error() },
                objects: [count_objects(gl), 0],
            });
            self.app.commands.push(Command::SwitchGame("escape".into(), Beginning::Campaign));
        }
    }
}

/// The player is a green slab, which nothing else in a game looks like.
fn photograph(package: Package, rows: Option<&str>) -> Report {
    let home = tempfile::tempdir().unwrap();
    let level = rows.map(|rows| {
        fs::write(home.path().join("level.csv"), level_text(rows)).unwrap();
        home.path().join("level.csv")
    });
    let (speakers, _heard) = crate::app::common::sound::capture();
    let mut launch = launch(home.path(), package, Opening::Play { level, full_screen: false }, speakers);
    launch.view = Some(Dimensions::Three);
    let mut green = tiny_skia::Pixmap::new(8, 8).unwrap();
    green.fill(tiny_skia::Color::from_rgba8(0, 255, 0, 255));
    for name in launch.package.game.player().picture_names() {
        launch.art.add_picture(name, &png(&green)).unwrap();
    }

    let mut options = window_options(&launch);
    options.event_loop_builder = Some(Box::new(|builder| _ = builder.with_x11().with_any_thread(true)));
    let (done, reports) = channel();
    let create = |creation: &eframe::CreationContext| -> Result<Box<dyn eframe::App>, _> {
        Ok(Box::new(Photographer {
            app: App::new(&creation.egui_ctx, launch),
            frames: 0,
            picture: Arc::default(),
            report: None,
            done,
        }))
    };
    eframe::run_native("real frames", options, Box::new(create)).unwrap();
    reports.try_recv().unwrap()
}

impl Report {
    /// Holds the green in the picture to where the player is in the world.
    fn assert_shows_the_player(&self, name: &str) {
        let is_green = |pixel: Color32| pixel.g() > 170 && pixel.g() - 75 > pixel.r().max(pixel.b());
        let [width, height] = self.picture.size;
        let mut green = egui::Rect::NOTHING;
        // The figure of their health, at the top, is green too.
        for y in 40..height {
            for x in (0..width).filter(|&x| is_green(self.picture[(x, y)])) {
                green.extend_with(egui::pos2(x as f32, y as f32));
            }
        }
        let screen = egui::Rect::from_min_size(Pos2::ZERO, egui::vec2(width as f32, height as f32));
        let projection = Projection::letterboxed(self.viewpoint.view(), screen);
        let feet = self.viewpoint.world_at(projection.to_world(green.center_bottom()));
        let expected = Spot::new(self.player.centre().x, self.player.max.y);
        assert!(
            (feet.x - expected.x).abs() < 8.0 && (feet.y - expected.y).abs() < 8.0,
            "{name}: {feet:?}, {expected:?}"
        );
        let tallness = f64::from(green.height()) / projection.scale() / self.player.height();
        assert!((0.7..1.4).contains(&tallness), "{name}: {green:?}");
    }
}

#[test]
#[ignore = "needs a display"]
fn each_game_is_drawn_with_its_player_in_place_and_is_freed_afterwards() {
    let tall_walls =
        [("version = 1", "version = 2"), ("picture = \"wall\"", "picture = \"wall\"\nin_3d = { height = 200 }")];
    let behind_a_wall = (changed(&Package::default_game(), &tall_walls), Some("Fae,500,300 Wall,462,365 Wall,520,365"));
    let games =
        ["shadow-dimension", "escape", "dash", "depths"].map(|name| (Package::open(name.as_ref()).unwrap(), None));
    for (package, rows) in games.into_iter().chain([behind_a_wall]) {
        let name = format!("{} {rows:?}", package.game.name);
        let report = photograph(package, rows);
        assert_eq!((&report.failure, report.gl_error), (&None, glow::NO_ERROR), "{name}");
        assert!(matches!(report.viewpoint, Viewpoint::In3d(_)));
        report.assert_shows_the_player(&name);
        let colours: std::collections::HashSet<_> = report.picture.pixels.iter().collect();
        assert!(colours.len() > 2000, "{name} has only {} colours", colours.len());

        // egui keeps one program and two buffers.
        assert!(report.objects[0] > 10, "{name}: {:?}", report.objects);
        assert_eq!(report.objects[1], 3, "{name}");
    }
}

#[test]
#[ignore = "needs a display with no more than OpenGL ES 2.0"]
fn with_an_old_driver_the_game_is_drawn_flat() {
    let report = photograph(Package::default_game(), None);
    assert_eq!(report.failure.as_deref(), Some("it has OpenGL ES 2.0, and 3.0 is needed"));
    assert!(matches!(report.viewpoint, Viewpoint::Flat(_)));
    report.assert_shows_the_player("flat");
}
