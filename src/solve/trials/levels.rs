//! Random levels, in games with several sets of physics. Many lie close to the edge of what can be done.

use std::fmt::Write;
use std::sync::LazyLock;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use crate::content::sheet::Sheet;
use crate::content::{Game, definition};
use crate::sim::{Seed, World};

const TILE: i32 = 48;

/// What Escape lacks of the shared parts.
const MORE_KINDS: &str = r#"
[[kind]]
name = "Key"
size = [34, 34]
picture = "ember"
item = "KEY"

[[kind]]
name = "Wings"
size = [34, 34]
picture = "ember"
item = "WINGS"

[[kind]]
name = "Door"
size = [48, 480]
picture = "pillar"
blocks = "everyone"
lock = "Key"

[[kind]]
name = "Bramble"
size = [48, 480]
picture = "pillar"
blocks = "everyone"
burns = true

[[kind]]
name = "Cape"
size = [34, 34]
picture = "ember"
item = "CAPE"

[[kind]]
name = "Bars"
size = [48, 480]
picture = "pillar"
blocks = "everyone"
linked = "opens"

[[kind]]
name = "Stairs"
size = [64, 64]
picture = "gate"
exit = true
"#;

const CRACKED_WALL: &str = r#"
[[kind]]
name = "Cracked"
size = [48, 144]
picture = "door"
blocks = "everyone"
crumbles = { ticks = 20, gone_ticks = 60 }
"#;

const GLIDE: (&str, &str) = ("\nthrow =", "\nglide = { fall_speed = 2, needs = \"Cape\" }\nthrow =");

/// Each is a list of changes to Escape's numbers.
const PHYSICS: [&[(&str, &str)]; 4] = [
    &[],
    &[
        GLIDE,
        ("gravity = 0.7", "gravity = 0.25"),
        ("fall_speed = 14", "fall_speed = 5"),
        ("speed = 15,", "speed = 8,"),
        ("{ speed = 4.5 }", "{ speed = 3 }"),
    ],
    &[
        GLIDE,
        ("gravity = 0.7", "gravity = 1.5"),
        ("fall_speed = 14", "fall_speed = 24"),
        ("speed = 15,", "speed = 21,"),
        ("{ speed = 4.5 }", "{ speed = 8 }"),
        ("grace_ticks = 6", "grace_ticks = 0"),
    ],
    &[
        (
            "acceleration = 0.4, braking = 0.55, air_acceleration = 0.32",
            "acceleration = 0.15, braking = 0.1, air_acceleration = 0.1",
        ),
        GLIDE,
        ("stomp_speed = 11", "stomp_speed = 18"),
        ("grace_ticks = 6", "grace_ticks = 12"),
        ("lives = 3", "lives = 1"),
    ],
];

/// Likewise, to the Keep's.
const WALKS: [&[(&str, &str)]; 3] = [
    &[],
    &[("diagonal = true", "diagonal = false"), ("{ speed = 4 }", "{ speed = 7 }")],
    &[
        ("{ speed = 4 }", "{ speed = 2.5 }"),
        ("size = [40, 59]", "size = [24, 24]"),
        ("switch = \"toggle\"", "switch = \"once\""),
    ],
];

static GAMES: LazyLock<Vec<Game>> = LazyLock::new(|| {
    let escape = include_str!("../../../res/escape/game.toml")
        .replace("buffer_ticks = 7 }", "buffer_ticks = 7, again_with = \"Wings\" }")
        + MORE_KINDS;
    let keep = include_str!("../../../tests/games/keep/game.toml").to_owned() + CRACKED_WALL;
    let from_the_side = PHYSICS.iter().map(|changes| changed(&escape, changes));
    from_the_side.chain(WALKS.iter().map(|changes| changed(&keep, changes))).collect()
});

fn changed(text: &str, changes: &[(&str, &str)]) -> Game {
    let mut text = text.to_owned();
    for (from, to) in changes {
        assert!(text.contains(from), "{from}");
        text = text.replacen(from, to, 1);
    }
    definition::read(&text).unwrap()
}

pub struct Trial {
    pub game: Game,
    pub text: String,
    pub world: World,
}

impl Trial {
    pub fn new(seed: Seed) -> Self {
        let game = GAMES[seed.0 as usize % GAMES.len()].clone();
        let mut maker = Maker { random: seed.stream("level"), text: String::new() };
        if game.is_seen_from_the_side() {
            maker.side_view();
        } else {
            maker.top_view();
        }
        Self::of(game, maker.text)
    }

    /// In Escape with keys, doors, wings, levers and stairs, from rows that are separated by white space.
    pub fn from_the_side(rows: &str) -> Self {
        Self::of(GAMES[0].clone(), rows.split_whitespace().flat_map(|row| [row, "\n"]).collect())
    }

    /// Likewise, in the Keep.
    pub fn from_above(rows: &str) -> Self {
        Self::of(GAMES[PHYSICS.len()].clone(), rows.split_whitespace().flat_map(|row| [row, "\n"]).collect())
    }

    pub fn of(game: Game, text: String) -> Self {
        let reading = Sheet::from_text(&text, &game).unwrap().read(&game);
        assert!(reading.first_error().is_none(), "{:?}\n{text}", reading.first_error());
        Self { world: World::new(&reading.level, &game, Seed(0)), game, text }
    }
}

/// 200 by 16 tiles of Escape's ground, with steps, gaps and crawlers.
pub fn plain_level(seed: Seed) -> String {
    let mut maker = Maker { random: seed.stream("level"), text: String::new() };
    let mut column = 0;
    let mut top = 13;
    maker.put("Fae", 60, top * TILE - 59, "");
    while column < 200 {
        let end = (column + maker.between(5, 12)).min(200);
        maker.ground(column * TILE, end - column, top * TILE, 16 - top);
        if column > 0 && maker.one_in(2) {
            maker.put("Crawler", (column + 3) * TILE, top * TILE - 36, "");
        }
        column = end;
        if column < 190 {
            column += maker.between(0, 3);
            top = (top + maker.between(-2, 2)).clamp(9, 15);
        }
    }
    maker.put("Gate", 198 * TILE, top * TILE - 98, "");
    maker.bounds(199 * TILE, 16 * TILE);
    maker.text
}

struct Maker {
    random: ChaCha8Rng,
    text: String,
}

impl Maker {
    fn between(&mut self, least: i32, most: i32) -> i32 {
        self.random.random_range(least..=most)
    }

    fn one_in(&mut self, times: u32) -> bool {
        self.random.random_ratio(1, times)
    }

    fn put(&mut self, kind: &str, x: i32, y: i32, cells: &str) {
        writeln!(self.text, "{kind},{x},{y}{cells}").unwrap();
    }

    fn bounds(&mut self, right: i32, bottom: i32) {
        self.put("TopLeft", 0, 0, "");
        self.put("BottomRight", right, bottom, "");
    }

    fn ground(&mut self, left: i32, columns: i32, top: i32, rows: i32) {
        for column in 0..columns {
            for row in 0..rows {
                self.put("Ground", left + column * TILE, top + row * TILE, "");
            }
        }
    }

    /// A row of islands, crossed in either direction.
    fn side_view(&mut self) {
        // The left, right and top of each.
        let mut islands: Vec<[i32; 3]> = Vec::new();
        let mut left = 0;
        let mut top = 600;
        for _ in 0..self.between(3, 5) {
            let columns = self.between(2, 6);
            let right = left + columns * TILE;
            self.ground(left, columns, top, (800 - top) / TILE);
            islands.push([left, right, top]);
            let gap = if self.one_in(3) { 0 } else { self.between(40, 300) };
            self.furnish_gap(right, gap, top);
            left = right + gap;
            top = (top + self.between(-170, 170)).clamp(300, 720);
        }
        let width = islands[islands.len() - 1][1];
        if self.one_in(3) {
            islands.reverse();
        }
        for &island in &islands[1..] {
            self.furnish_island(island);
        }
        self.puzzle_from_the_side(&islands);
        let [left, _, top] = islands[0];
        self.put("Fae", left + 20, top - 59, "");
        let [left, _, top] = islands[islands.len() - 1];
        let height = if self.one_in(4) { self.between(150, 330) } else { 80 };
        self.put("Gate", left + 50, top - height, "");
        self.bounds(width, 768);
    }

    fn furnish_gap(&mut self, left: i32, gap: i32, top: i32) {
        let x = left + self.between(0, gap);
        let y = top + self.between(-170, 60);
        let mut path = format!(",dx={},dy={}", self.between(-1, 2) * 90, self.between(-2, 1) * 80);
        if self.one_in(3) {
            path += &format!(",via={}:{}", self.between(-1, 2) * 90, self.between(-2, 1) * 80);
            path += &format!(",pause={},phase={}", self.between(0, 40), self.between(0, 99));
        }
        match self.between(0, 9) {
            0 => self.put("Ledge", x, y, ""),
            1 | 2 => self.put("Lift", x, y, &path),
            3 | 4 => self.put("Bat", x, y, &path),
            5 => self.ground(left, gap / TILE + 1, y - 150, 1),
            6 => self.ground(left, gap / TILE + 1, 770, 1),
            7 => self.put("Crumbler", x, y, ""),
            _ => {}
        }
    }

    fn furnish_island(&mut self, [left, right, top]: [i32; 3]) {
        let x = self.between(left, right - 60);
        let kinds = [
            ("Spring", 28),
            ("Spikes", 24),
            ("Crawler", 36),
            ("Hound", 42),
            ("Beacon", 96),
            ("Pillar", 192),
            ("Rock", 48),
        ];
        if !self.one_in(4) {
            let &(kind, height) = kinds.choose(&mut self.random).unwrap();
            self.put(kind, x, top - height, "");
        }
    }

    /// Something that opens the way, anywhere, and what it opens, on the last island.
    fn puzzle_from_the_side(&mut self, islands: &[[i32; 3]]) {
        let &[left, right, top] = islands.choose(&mut self.random).unwrap();
        let x = self.between(left, right - 40);
        let y = top - self.between(40, 240);
        let [first, last] = [islands[0], islands[islands.len() - 1]];
        let [barrier_x, barrier_y] = [if first[0] < last[0] { last[0] } else { last[1] - TILE }, last[2] - 480];
        match self.between(0, 8) {
            0 => self.put("Wings", x, y, ""),
            1 => {
                self.put("Key", x, y, "");
                self.put("Door", barrier_x, barrier_y, "");
            }
            2 => {
                self.put("Ember", x, y, "");
                self.put("Bramble", barrier_x, barrier_y, "");
            }
            3 => {
                self.put("Lever", x, y, ",to=bars");
                self.put("Bars", barrier_x, barrier_y, ",name=bars");
            }
            4 => {
                self.put("Stairs", x, y, ",name=here,to=there");
                self.put("Stairs", last[0], last[2] - 64, ",name=there,to=here");
            }
            5 | 6 => self.put("Cape", x, y, ""),
            _ => {}
        }
    }

    /// Rooms in a row, with a way through each wall that may be shut.
    fn top_view(&mut self) {
        const ROWS: i32 = 10;
        const ROOM: i32 = 6 * TILE;
        let rooms = self.between(2, 4);
        let goes_left = self.one_in(3);
        let left_of = |room: i32| if goes_left { (rooms - 1 - room) * ROOM } else { room * ROOM };
        for wall in 1..rooms {
            let x = wall * ROOM - TILE;
            let first_open = self.between(0, ROWS - 3);
            for row in (0..ROWS).filter(|row| !(first_open..first_open + 3).contains(row)) {
                self.put("Block", x, row * TILE, "");
            }
            let room = self.between(0, rooms - 1) * self.between(0, 1);
            let opener = [left_of(room) + self.between(0, 190), self.between(0, 420)];
            self.shut(x, first_open * TILE, opener, &format!("way{wall}"));
        }
        for _ in 0..self.between(2, 6 * rooms) {
            let x = self.between(0, rooms * ROOM - TILE);
            let y = self.between(130, ROWS * TILE);
            let kind =
                *["Block", "Block", "Block", "Block", "Beetle", "Bat", "Shard"].choose(&mut self.random).unwrap();
            self.put(kind, x, y, "");
        }
        self.put("Fae", left_of(0) + 100, 10, "");
        let y = self.between(0, 400);
        self.put("Gate", left_of(rooms - 1) + 100, y, "");
        self.bounds(rooms * ROOM - 40, ROWS * TILE - 59);
    }

    fn shut(&mut self, x: i32, y: i32, [opener_x, opener_y]: [i32; 2], name: &str) {
        let to = format!(",to={name}");
        let named = format!(",name={name}");
        match self.between(0, 6) {
            0 => {
                self.put("Door", x, y, "");
                self.put("Key", opener_x, opener_y, "");
            }
            1 => {
                self.put("Bramble", x, y, "");
                self.put("Ember", opener_x, opener_y, "");
            }
            2 => {
                self.put("Bars", x, y, &named);
                self.put("Lever", opener_x, opener_y, &to);
            }
            3 => {
                self.put("Block", x, y, "");
                self.put("Slider", x, y + 70, &format!(",dx=96{named}"));
                self.put("Lever", opener_x, opener_y, &to);
            }
            4 => {
                // The opening is left a little wider or narrower than the player.
                let opening = self.between(50, 70);
                self.put("Block", x, y + opening, "");
                self.put("Block", x, y + 2 * TILE, "");
            }
            5 => self.put("Cracked", x, y, ""),
            _ => {}
        }
    }
}
