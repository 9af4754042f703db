//! A player saves, the game is changed under them, and they go on.

use std::collections::BTreeSet;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;

use super::*;
use crate::sim::Event as WorldEvent;
use crate::testing::seeded;

const HEAD: &str = r#"
version = 1
name = "cave"
title = "Cave"
bounds = { top_left = [0, 0], bottom_right = [3000, 768] }
gate = { at = [2900, 0], reach = [9, 9], picture = "dot", glow = "dot" }
setting = [{ name = "cave", background = "dot" }]
side_view = { gravity = 0.7, fall_speed = 14, lives = 1, respawn_ticks = 0, wake_range = 600, hud = { health = "dot", lives = "dot", score = "dot" } }
"#;
const FAE: &str = "health = { points = 3, invincible_ticks = 9 }
player = { speed = 9 }
run = { acceleration = 9, braking = 9, air_acceleration = 1 }
jump = { speed = 15, cut_speed = 5, stomp_speed = 11, grace_ticks = 6, buffer_ticks = 7 }";

#[derive(Clone, Debug)]
struct Kind {
    name: String,
    size: [i32; 2],
    parts: &'static str,
}

/// A game in which walking right meets three shards, the Ember and then a shrine, which has a floor to itself.
#[derive(Clone, Debug)]
struct Cave {
    kinds: Vec<Kind>,
    has_attack_key: bool,
    levels: Vec<String>,
    rows: Vec<(&'static str, Pixel)>,
}

#[derive(Clone, Debug)]
enum Change {
    AddItem(Index),
    SwapKinds(Index, Index),
    Resize(&'static str, [i32; 2]),
    AddKey,
    MoveShrine { by: Pixel, with_floor: bool },
    RemoveShrinesFloor,
    SwapRows(Index, Index),
    AddLevelInFront,
}

const SHRINES_FLOOR: Pixel = Pixel::new(400, 600);

impl Cave {
    fn new() -> Self {
        let kinds = [
            ("Fae", [40, 59], FAE),
            ("Floor", [400, 96], "blocks = \"everyone\""),
            ("Shard", [20, 20], "touch = { collect = 10 }"),
            ("Wings", [20, 20], "item = \"WINGS\""),
            ("Ember", [20, 20], "item = \"EMBER\""),
            ("Shrine", [60, 96], "touch = { save = true }"),
        ];
        let rows = [
            ("Fae", 10, 541),
            ("Floor", 0, 600),
            ("Floor", 400, 600),
            ("Shard", 140, 580),
            ("Shard", 170, 580),
            ("Shard", 170, 580),
            ("Ember", 220, 580),
            ("Shrine", 540, 504),
            ("Wings", 2000, 0),
        ];
        Self {
            kinds: kinds.map(|(name, size, parts)| Kind { name: name.into(), size, parts }).into(),
            has_attack_key: false,
            levels: vec!["cave.csv".into()],
            rows: rows.map(|(kind, x, y)| (kind, Pixel::new(x, y))).into(),
        }
    }

    fn change(&mut self, change: &Change) {
        match *change {
            Change::AddItem(place) => {
                let kind = Kind { name: format!("Item{}", self.kinds.len()), size: [9, 9], parts: "item = \"NEW\"" };
                self.kinds.insert(place.index(self.kinds.len()), kind);
            }
            Change::SwapKinds(a, b) => {
                let number = self.kinds.len();
                self.kinds.swap(a.index(number), b.index(number));
            }
            Change::Resize(name, size) => self.kinds.iter_mut().find(|kind| kind.name == name).unwrap().size = size,
            Change::AddKey => self.has_attack_key = true,
            Change::MoveShrine { by, with_floor } => {
                for (kind, at) in &mut self.rows {
                    if *kind == "Shrine" || (with_floor && (*kind, *at) == ("Floor", SHRINES_FLOOR)) {
                        *at = *at + by;
                    }
                }
            }
            Change::RemoveShrinesFloor => self.rows.retain(|&row| row != ("Floor", SHRINES_FLOOR)),
            Change::SwapRows(a, b) => {
                let number = self.rows.len();
                self.rows.swap(a.index(number), b.index(number));
            }
            Change::AddLevelInFront => self.levels.insert(0, format!("new{}.csv", self.levels.len())),
        }
    }

    /// Writes its files, and opens a window on them.
    fn open(&self, home: &Path) -> Window {
        let folder = home.join("cave");
        fs::create_dir_all(folder.join("pictures")).unwrap();
        image::RgbaImage::new(1, 1).save(folder.join("pictures/dot.png")).unwrap();
        let attack = if self.has_attack_key { r#", attack = "A""# } else { "" };
        let mut text = format!("{HEAD}levels = {:?}\n", self.levels);
        text += &format!("keys = {{ left = \"ArrowLeft\", right = \"ArrowRight\", jump = \"J\"{attack} }}\n");
        for Kind { name, size, parts } in &self.kinds {
            text += &format!("[[kind]]\nname = {name:?}\nsize = {size:?}\npicture = \"dot\"\n{parts}\n");
        }
        fs::write(folder.join("game.toml"), text).unwrap();
        for level in &self.levels {
            fs::write(folder.join(level), "Fae,0,0\n").unwrap();
        }
        let rows: String = self.rows.iter().map(|(kind, at)| format!("{kind},{},{}\n", at.x, at.y)).collect();
        fs::write(folder.join("cave.csv"), rows).unwrap();
        Window::of_game(home, Package::open(&folder).unwrap(), Opening::Play { level: None, full_screen: false })
    }

    /// Walks to the shrine, and quits there.
    fn play_to_the_shrine(&self, home: &Path) {
        let mut window = self.open(home);
        window.tap(Key::Space);
        window.hold(Key::ArrowRight, 60);
        assert!(window.world().state().saved.is_some());
        window.tap(Key::Escape);
    }
}

fn changes() -> impl Strategy<Value = Change> {
    let moved = (-300..1500, -200..50).prop_map(|(x, y)| Pixel::new(x, y));
    prop_oneof![
        any::<Index>().prop_map(Change::AddItem),
        any::<(Index, Index)>().prop_map(|(a, b)| Change::SwapKinds(a, b)),
        [20..90, 30..150].prop_map(|size| Change::Resize("Fae", size)),
        [10..120, 10..200].prop_map(|size| Change::Resize("Shrine", size)),
        Just(Change::AddKey),
        (moved, any::<bool>()).prop_map(|(by, with_floor)| Change::MoveShrine { by, with_floor }),
        Just(Change::RemoveShrinesFloor),
        any::<(Index, Index)>().prop_map(|(a, b)| Change::SwapRows(a, b)),
        Just(Change::AddLevelInFront),
    ]
}

impl Window {
    fn items(&self) -> BTreeSet<String> {
        let game = self.app().play.timeline().game();
        let carried = self.world().state().carried;
        game.kinds()
            .filter(|(id, kind)| kind.item.is_some() && carried.has(*id))
            .map(|(_, kind)| kind.name.clone())
            .collect()
    }

    fn continue_saved_game(&mut self) {
        let save = self.app().continues.newest(None).expect("there is a save to continue").clone();
        self.command(Command::Begin(Beginning::Save(save)));
        self.wait_until(|window| window.app().files.loading.is_none());
        assert!(self.app().play.waits_for_a_key(), "the save was not loaded");
    }

    /// Lets her stand for a while, and checks that she has what she had at the shrine.
    fn stands_safely_with_everything(&mut self) {
        self.tap(Key::A);
        self.frames(70);
        let timeline = self.app().play.timeline();
        assert!(timeline.journal().iter().all(|(_, event)| !matches!(event, WorldEvent::Fell(_))), "she fell");
        assert_eq!(timeline.world().players()[0].motion.pose, crate::content::Pose::Idle);
        assert_eq!((timeline.start().name.as_str(), timeline.world().state().carried.score), ("cave.csv", 30));
        assert_eq!(self.items(), ["Ember".to_owned()].into());
        let is_shard = |kind| timeline.game()[kind].name == "Shard";
        assert!(timeline.world().obstacles().all(|obstacle| !is_shard(obstacle.kind)), "a shard is back");
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_game_that_is_changed_at_random_always_continues_safely(rounds in vec((vec(changes(), 1..4), any::<bool>()), 2)) {
let home = home();
let mut cave = Cave::new();
        cave.play_to_the_shrine(home.path());
        for (changes, takes_the_save) in rounds {
for change in &changes {
            cave.change(change);
        }
            let mut window = cave.open(home.path());
            if takes_the_save {
                window.continue_saved_game();
                window.stands_safely_with_everything();
                window.command(Command::RestartLevel);
            } else {
                window.tap(Key::Space);
            }
            window.stands_safely_with_everything();
            window.tap(Key::Escape);
            prop_assert!(window.app().window.may_close);
        }
    }
}

#[test]
fn a_save_with_a_key_that_was_added_later_is_read_again() {
    let home = home();
    let mut cave = Cave::new();
    cave.play_to_the_shrine(home.path());
    cave.change(&Change::AddKey);
    for _ in 0..2 {
        let mut window = cave.open(home.path());
        window.continue_saved_game();
        window.stands_safely_with_everything();
        assert!(window.app().play.timeline().take().keys.to_string().contains("attack"));
        window.tap(Key::Escape);
    }
}

#[test]
fn a_shrine_that_has_moved_is_followed_and_one_over_a_pit_is_not_and_the_player_is_told() {
    for (with_floor, notice, place) in
        [(true, "nearest to where yours was", (1050, 441)), (false, "from the level's start", (10, 541))]
    {
        let home = home();
        let mut cave = Cave::new();
        cave.play_to_the_shrine(home.path());
        cave.change(&Change::MoveShrine { by: Pixel::new(500, -100), with_floor });
        let window = cave.open(home.path());
        assert!(window.shows(notice));
        assert_eq!(window.fae(), Pixel::new(place.0, place.1));
    }
}

#[test]
fn three_hundred_shards_and_one_that_moves_score_once_however_often_the_level_is_restarted() {
    let home = home();
    let mut cave = Cave::new();
    cave.kinds.push(Kind {
        name: "Moth".into(),
        size: [20, 20],
        parts: "touch = { collect = 5 }\npath = { speed = 1 }",
    });
    cave.rows
        .extend((0..300).map(|rank| ("Shard", Pixel::new(200 + rank, 580))).chain([("Moth", Pixel::new(300, 580))]));
    let mut window = cave.open(home.path());
    window.tap(Key::Space);
    for _ in 0..3 {
        window.hold(Key::ArrowLeft, 70);
        window.hold(Key::ArrowRight, 60);
        assert_eq!(window.world().state().carried.score, 3035);
        window.command(Command::RestartLevel);
    }
}

#[test]
fn a_title_with_a_save_point_says_what_each_way_does_and_a_new_game_asks_first() {
    let home = home();
    let cave = Cave::new();
    cave.play_to_the_shrine(home.path());
    let mut window = cave.open(home.path());
    let text = window.game_text();
    assert!(["WHERE YOU LEFT OFF", "LAST SAVE POINT", "A NEW GAME"].iter().all(|way| text.contains(way)), "{text}");
    window.taps(&[Key::N, Key::Enter]);
    assert_eq!(window.items().len(), 1);
    window.taps(&[Key::N, Key::ArrowDown, Key::Enter]);
    assert!(window.items().is_empty() && cave.open(home.path()).items().is_empty());
}

/// The sample's bit 11 was the Wings. If Depths gains a kind before them, the migration needs the old order.
#[test]
fn a_version_1_save_point_is_given_names_when_its_game_is_opened() {
    let home = home();
    let path = home.path().join("data/profiles/0/profile.json");
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::copy("tests/samples/v1-profile.json", &path).unwrap();
    let window = Window::of_game(home.path(), Package::open("depths".as_ref()).unwrap(), Opening::Campaign);
    assert_eq!((window.items(), window.world().state().carried.score), (["Wings".to_owned()].into(), 30));
    assert_eq!(window.app().play.timeline().start().collected.len(), 3);
    assert!(fs::read_to_string(path).unwrap().contains("Wings"));
}
