//! Whole processes: `fmt` and `import` against Tiled, and the start of the window against an empty one.

use std::path::Path;
use std::process::{Command, Stdio};

use crate::app::desktop::{create, window_options};
use crate::frames::launch;
use crate::levels;
use crate::measure::{Target, median, report, time};
use crate::profile::Opening;

/// The CPU milliseconds of the children that have ended, which Linux counts in hundredths of a second.
fn childrens_cpu() -> Option<f64> {
    let stat = std::fs::read_to_string("/proc/self/stat").ok()?;
    stat.rsplit(") ").next()?.split(' ').skip(13).take(2).map(|ticks| Some(ticks.parse::<f64>().ok()? * 10.0)).sum()
}

fn mean_cpu(times: u32, command: &mut Command) -> Option<f64> {
    let before = childrens_cpu()?;
    for _ in 0..times {
        assert!(command.stderr(Stdio::null()).status().ok()?.success());
    }
    Some((childrens_cpu()? - before) / f64::from(times))
}

/// For reading `in.tmx` and writing it again.
fn cpu_of_tiled(folder: &Path) -> Option<f64> {
    let mut tiled = Command::new("tiled");
    tiled.current_dir(folder).args(["--export-map", "in.tmx", "out.tmx"]);
    mean_cpu(5, tiled.env("QT_QPA_PLATFORM", "offscreen").env("HOME", folder))
}

/// Half of the tiles are a backdrop and half are terrain, in a map that names neither a player nor a goal.
pub fn import() {
    const RUNS: u32 = 20;
    let folder = tempfile::tempdir().unwrap();
    let layer = |name: &str, is_filled: fn(u32) -> bool| {
        let gid = |cell: u32| if is_filled(cell / 500) { 1 + cell * 7 % 4 } else { 0 };
        let cells: Vec<String> = (0..200_000).map(|cell| gid(cell).to_string()).collect();
        format!(
            r#"<layer name="{name}" width="500" height="400"><data encoding="csv">{}</data></layer>"#,
            cells.join(",")
        )
    };
    let head =
        r#"<map version="1.8" orientation="orthogonal" width="500" height="400" tilewidth="16" tileheight="16">"#;
    let tileset =
        concat!(r#"<tileset firstgid="1" source=""#, env!("CARGO_MANIFEST_DIR"), r#"/tests/samples/maps/rocks.tsx"/>"#);
    let layers = layer("Back", |row| row % 4 == 2) + &layer("Ground", |row| row % 4 == 3);
    std::fs::write(folder.path().join("in.tmx"), format!("{head}{tileset}{layers}</map>")).unwrap();

    let into_a_new_folder = |run: u32| {
        let mut ours = Command::new(env!("CARGO_BIN_EXE_shadow-dimension"));
        ours.current_dir(&folder).args(["import", "in.tmx", "-o", &format!("out{run}")]).stdout(Stdio::null());
        mean_cpu(1, &mut ours)
    };
    let ours: Option<f64> = (0..RUNS).map(into_a_new_folder).sum();
    match ours.zip(cpu_of_tiled(folder.path())) {
        Some((ours, tiled)) => {
            let work = "CPU time of import, 100,000 tiles, against Tiled's export";
            report(work, ours / f64::from(RUNS), tiled, Target::AtMost(1.0))
        }
        None => println!("import: not measured, since that needs Linux and `tiled`"),
    }
}

pub fn fmt() {
    let folder = tempfile::tempdir().unwrap();
    let level = levels::spread(100_000);
    let objects = level.lines().zip(1..).map(|(row, id)| {
        let cells: Vec<_> = row.split(',').collect();
        format!(r#"<object id="{id}" type="{}" x="{}" y="{}" width="60" height="38"/>"#, cells[0], cells[1], cells[2])
    });
    let head = r#"<map version="1.8" orientation="orthogonal" width="1" height="1" tilewidth="16" tileheight="16">"#;
    let map = format!(r#"{head}<objectgroup id="1" name="level">{}</objectgroup></map>"#, objects.collect::<String>());
    std::fs::write(folder.path().join("in.csv"), &level).unwrap();
    std::fs::write(folder.path().join("in.tmx"), map).unwrap();

    let mut ours = Command::new(env!("CARGO_BIN_EXE_shadow-dimension"));
    ours.current_dir(&folder).args(["fmt", "in.csv", "-o", "out.csv"]);
    match mean_cpu(40, &mut ours).zip(cpu_of_tiled(folder.path())) {
        Some((ours, tiled)) => {
            report("CPU time of fmt, 100,000, against Tiled's export", ours, tiled, Target::Faster(10.0))
        }
        None => println!("fmt: not measured, since that needs Linux and `tiled`"),
    }
}

pub fn start() {
    if std::env::var_os("DISPLAY").or(std::env::var_os("WAYLAND_DISPLAY")).is_none() {
        return println!("start: not measured, since there is no display");
    }
    let home = tempfile::tempdir().unwrap();
    let run = |word| {
        time(|| {
            assert!(
                Command::new(std::env::current_exe().unwrap()).arg(word).current_dir(&home).status().unwrap().success()
            )
        })
    };
    let rounds: Vec<[f64; 3]> = (0..21).map(|_| ["our-window", "empty-window", "one-word-window"].map(run)).collect();
    let [ours, empty, one_word] = [0, 1, 2].map(|index| median(rounds.iter().map(|round| round[index])));
    report("start to first frame, against an empty eframe app", ours, empty, Target::AtMost(1.5));
    // An app that draws nothing spares the driver from compiling a shader.
    report("start to first frame, against an app with one word", ours, one_word, Target::None);
}

/// Opens a window, and ends the process as soon as one frame has been painted.
pub fn be_the_window_if_asked(word: &str) {
    struct OneFrame {
        app: Option<Box<dyn eframe::App>>,
        has_word: bool,
    }
    impl eframe::App for OneFrame {
        fn ui(&mut self, ui: &mut egui::Ui, frame: &mut eframe::Frame) {
            if ui.ctx().cumulative_frame_nr() > 0 {
                std::process::exit(0);
            }
            for app in self.app.iter_mut() {
                app.ui(ui, frame);
            }
            if self.has_word {
                ui.label("Word");
            }
            ui.ctx().request_repaint();
        }
    }
    let (options, launch) = match word {
        "our-window" => {
            let launch = launch(".".as_ref(), Opening::Campaign);
            (window_options(&launch), Some(launch))
        }
        "empty-window" | "one-word-window" => (
            eframe::NativeOptions {
                viewport: egui::ViewportBuilder::default().with_inner_size([1500.0, 940.0]),
                ..Default::default()
            },
            None,
        ),
        _ => return,
    };
    eframe::run_native(
        word,
        options,
        Box::new(|creation| {
            Ok(Box::new(OneFrame {
                app: launch.map(|launch| create(&creation.egui_ctx, launch)),
                has_word: word == "one-word-window",
            }))
        }),
    )
    .unwrap();
}
