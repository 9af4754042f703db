//! The maps are those of `tests/samples/maps`, with changes, and small ones that are written here.

mod again;
mod exporting;
mod ldtk;
mod tiled;

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use tiny_skia::Pixmap;

use super::{Edits, Import, Map, Plan, Role, Roles};
use crate::content::{Kind, Level};
use crate::progress::Progress;
use crate::scene::{Area, Moment, Scene, decode_png, rasterise};
use crate::sim::{Seed, World};
use crate::solve::{Verdict, solve};
use crate::store::assets::files_below;
use crate::store::{FileError, Package};
use crate::testing::copy_sample_maps;

/// A folder with the sample maps in it, and room for the game `out`.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(TempDir::new().unwrap());
        copy_sample_maps(desk.0.path());
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::write(self.path(name), bytes).unwrap();
    }

    #[track_caller]
    fn change(&self, name: &str, from: &str, to: &str) {
        let text = self.read(name);
        assert!(text.contains(from), "{name} has no {from}:\n{text}");
        self.write(name, text.replacen(from, to, 1));
    }

    fn asking(&self, map: &str) -> Import {
        let title = "Out".into();
        Import {
            map: self.path(map),
            folder: self.path("out"),
            title,
            template: None,
            game: None,
            roles: Roles::default(),
        }
    }

    fn plan(&self, map: &str) -> Result<Plan, FileError> {
        self.asking(map).plan(&Map::read(&self.path(map))?)
    }

    #[track_caller]
    fn import(&self, map: &str) -> Plan {
        self.import_with(self.asking(map), &[])
    }

    #[track_caller]
    fn import_with(&self, mut import: Import, roles: &[(&str, Role)]) -> Plan {
        let map = Map::read(&import.map).unwrap();
        for &(name, role) in roles {
            import.roles.choose(map.groups_named(name)[0], role);
        }
        let plan = import.plan(&map).unwrap();
        assert_eq!(plan.edited, [""; 0]);
        plan.write(Edits::Keep).unwrap();
        plan
    }

    fn refusal(&self, map: &str) -> String {
        self.plan(map).err().expect("it is refused").to_string()
    }

    fn game(&self) -> Package {
        Package::open(&self.path("out")).unwrap().complete().unwrap()
    }

    fn kind(&self, name: &str) -> Kind {
        let game = self.game().game;
        game[game.kind_named(name).unwrap_or_else(|| panic!("no {name} in {}", self.read("out/game.toml")))].clone()
    }

    /// It has neither errors nor warnings.
    #[track_caller]
    fn level(&self, index: usize) -> Level {
        let package = self.game();
        let reading = package.read_level(&package.campaign("".as_ref())[index]).unwrap().read(&package.game);
        assert_eq!(reading.problems, []);
        reading.level
    }

    fn picture(&self, index: usize) -> Pixmap {
        let package = self.game();
        let level = self.level(index);
        let art = package.art(None).unwrap();
        let world = World::new(&level, &package.game, Seed(0));
        let view = Area::from(level.bounds().covered_by(package.game.player().size));
        let scene = Scene::of_world(Moment::still(&package.game, &level, &world), view, &art);
        rasterise(&scene, &art, view.width().max(view.height()) as u32)
    }

    fn is_won(&self, index: usize) -> bool {
        let game = self.game().game;
        let world = World::new(&self.level(index), &game, Seed(0));
        matches!(solve(&world, &game, &Progress::default()), Ok(Verdict::Winnable(_)))
    }

    fn roles(&self, map: &str) -> String {
        let map = Map::read(&self.path(map)).unwrap();
        let roles = self.asking(&map.file_name()).first_choices(&map).unwrap().1.unwrap();
        let each: Vec<String> =
            map.groups.iter().map(|group| format!("{}={}", group.name, roles.of(group).unwrap().name())).collect();
        each.join(" ")
    }

    /// Every file of the game.
    fn snapshot(&self) -> Vec<(String, Vec<u8>)> {
        let mut names = files_below(&self.path("out"));
        names.sort();
        names.into_iter().map(|name| (name.clone(), fs::read(self.path("out").join(name)).unwrap())).collect()
    }
}

fn picture_at(path: &Path) -> Pixmap {
    decode_png(&fs::read(path).unwrap()).unwrap()
}

/// Blending rounds differently in each renderer.
#[track_caller]
fn assert_alike(ours: &Pixmap, theirs: &Pixmap) {
    assert_eq!([ours.width(), ours.height()], [theirs.width(), theirs.height()]);
    let differs = |&index: &usize| ours.data()[index].abs_diff(theirs.data()[index]) > 3;
    let first = (0..ours.data().len()).find(differs).map(|index| index as u32 / 4);
    assert_eq!(first.map(|pixel| (pixel % ours.width(), pixel / ours.width())), None);
}
