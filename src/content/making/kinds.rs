//! Changes to a game's kinds: adding parts, and copying and deleting whole kinds.

use serde_json::{Value, json};

use super::change::Write;
use super::{Change, Path};
use crate::content::part_table::For;
use crate::content::{Action, Drawn, Game, Kind, KindId, Part};
use crate::geom::{Direction, Size};

/// The lengths and speeds that suit a game, going by its player.
#[derive(Clone, Copy)]
pub struct Proportions {
    height: f64,
    speed: f64,
    health: u16,
}

impl Proportions {
    pub fn of(game: &Game) -> Self {
        let player = game.player();
        let speed = player.player.map_or(1.0, |part| part.speed.into());
        Self { height: player.size.height.into(), speed, health: player.full_health() }
    }

    /// So many times the player's speed, as near as a walker can have it.
    pub fn speed(self, times: f64) -> f64 {
        ((self.speed * times * 100.0).round() / 100.0).clamp(0.01, 10.0)
    }

    /// So many times the player's height.
    pub fn pixels(self, times: f64) -> i32 {
        ((self.height * times).round() as i32).clamp(1, Size::LARGEST_SIDE)
    }

    /// About a fifth of the player's health.
    pub fn damage(self) -> u16 {
        self.health.div_ceil(5)
    }
}

impl Part {
    /// What it starts as, on a kind with this box and picture.
    pub(super) fn first_value(self, size: Size, picture: &str, game: &Game) -> Value {
        let scale = Proportions::of(game);
        let damage = scale.damage();
        let last_with = |part: Part| game.kinds().filter(|(_, kind)| kind.has(part)).last().map(|(_, kind)| &kind.name);
        match self {
            Self::Boss | Self::Stompable | Self::Burns | Self::Exit | Self::Place | Self::Unseen | Self::Secret => {
                json!(true)
            }
            Self::Player => json!({ "speed": scale.speed(1.0) }),
            Self::Health => json!({ "points": 1, "invincible_ticks": 20 }),
            Self::Blocks => json!("everyone"),
            Self::Attack => {
                let size = [(size.width * 3 / 2).min(Size::LARGEST_SIDE), size.height];
                json!({ "damage": 1, "size": size, "ticks": 12, "cooldown_ticks": 20, "picture": picture })
            }
            Self::Patrol => json!({ "percent_moving": 50, "slowest": scale.speed(0.1), "fastest": scale.speed(0.4) }),
            Self::Fire => json!({ "damage": damage, "range": scale.pixels(2.5), "size": size, "picture": picture }),
            Self::Trap => json!({ "damage": damage }),
            Self::Run => {
                let [slow, quick] = [0.08, 0.12].map(|times| scale.speed(times));
                json!({ "acceleration": slow, "braking": quick, "air_acceleration": slow })
            }
            Self::Jump => json!({
                "speed": scale.speed(3.0),
                "cut_speed": scale.speed(1.0),
                "stomp_speed": scale.speed(2.2),
                "grace_ticks": 6,
                "buffer_ticks": 7,
            }),
            Self::Fly => json!({ "thrust": scale.speed(0.2), "rise_speed": scale.speed(1.8) }),
            Self::Flap => json!({ "speed": scale.speed(2.0) }),
            Self::Throw => json!({ "shot": last_with(Self::Shot), "cooldown_ticks": 20, "always": true }),
            Self::Shot => json!({ "speed": scale.speed(2.0), "damage": 1, "ticks": 60 }),
            Self::Walk | Self::Path => json!({ "speed": scale.speed(0.35) }),
            Self::Chase => json!({ "speed": scale.speed(0.45), "range": scale.pixels(5.0) }),
            Self::Patterns => json!({
                "rest_ticks": 90,
                "warning_ticks": 40,
                "charge": { "speed": scale.speed(1.2), "ticks": 50 },
                "volley": { "shot": last_with(Self::Shot), "count": 3, "spread": scale.pixels(1.0) },
            }),
            Self::Glide => json!({ "fall_speed": scale.speed(0.5) }),
            Self::Shoots => {
                json!({ "shot": last_with(Self::Shot), "range": scale.pixels(7.0), "rest_ticks": 110, "warning_ticks": 35 })
            }
            Self::Ring | Self::Wave => json!({ "shot": last_with(Self::Shot) }),
            Self::Rain => {
                json!({ "shot": last_with(Self::Shot), "count": 3, "spread": scale.pixels(3.0), "height": scale.pixels(6.0) })
            }
            Self::Phases => json!([{ "health": 1, "rest_ticks": 45, "attacks": ["charge", "volley"] }]),
            Self::Armour => json!({ "dazed_ticks": 120 }),
            Self::ThrowsOff => json!(scale.speed(2.2)),
            Self::Pursues => json!({ "behind": scale.pixels(7.0) }),
            Self::Missile => json!({ "speed": scale.speed(1.5), "range": game.view_size().x, "warning_ticks": 60 }),
            Self::Spin => json!({ "beads": 5, "ticks": 240 }),
            Self::Crumbles => json!({ "ticks": 35, "gone_ticks": 150 }),
            Self::Shield => json!({ "safe_ticks": 90 }),
            Self::Magnet => json!({ "range": scale.pixels(4.0), "ticks": 600 }),
            Self::Grows => json!(damage.min(u8::MAX.into())),
            Self::Price => json!(100),
            Self::Touch => json!({ "hurt": damage }),
            Self::Score => json!(50),
            Self::Item => json!("YOU FOUND SOMETHING!"),
            Self::Lock => json!(last_with(Self::Item)),
            Self::Talk => json!(["HELLO!"]),
            Self::Animation => json!({ "frame_ticks": 8, "poses": {} }),
            Self::Switch => json!("once"),
            Self::Linked => json!("opens"),
            Self::Tiles => json!(game.kinds().find_map(|(_, kind)| kind.tiles.as_deref()).unwrap_or(picture)),
            Self::Prop => json!("behind"),
            Self::Drawn => json!({ "size": size }),
            Self::In3d => json!({}),
            Self::Order => json!(0),
        }
    }

    /// Why the game cannot have it yet, if it names a kind of which the game has none.
    pub(super) fn lack_in(self, game: &Game) -> Option<String> {
        let needed = match self {
            Self::Lock => Self::Item,
            Self::Throw | Self::Patterns | Self::Shoots | Self::Ring | Self::Wave | Self::Rain => Self::Shot,
            _ => return None,
        };
        let has_one = game.kinds().any(|(_, kind)| kind.has(needed));
        (!has_one).then(|| format!("`{self}` names a kind with `{needed}`, so make one of those first"))
    }

    /// Binds the key that it is worked by, unless the game has one for that.
    pub(super) fn with_its_key(self, change: Change, game: &Game) -> Change {
        let action = match self {
            Self::Attack | Self::Throw => Action::Attack,
            Self::Talk if !game.is_seen_from_the_side() || !game.has_key_for(Action::Up) => Action::Talk,
            _ => return change,
        };
        if game.has_key_for(action) {
            return change;
        }
        let of_two = game.co_op.iter().flat_map(|co_op| co_op.first.values().chain(co_op.second.values()));
        let taken: Vec<&String> = game.keys.values().chain(of_two).collect();
        let key =
            ["X", "Z", "E", "V", "G", "H"].into_iter().find(|key| taken.iter().all(|own| own != key)).unwrap_or("T");
        let change = change.setting(Path::of("keys").key(action.name()), key);
        match game.co_op {
            Some(_) => change.setting(Path::of("co_op.first").key(action.name()), key),
            None => change,
        }
    }
}

impl Change {
    /// A part for enemies brings `health` with it, and one that needs another brings that.
    pub fn adding_part(part: Part, id: KindId, game: &Game) -> Result<Self, String> {
        if let Some(lack) = part.lack_in(game) {
            return Err(lack);
        }
        let kind = &game[id];
        let mut change = Self::named(format!("Add {part} to {}", kind.name));
        let needs_health = part.row().is_for == For::Enemy && kind.health.is_none();
        let has_a_companion = part.companions().iter().any(|&other| kind.has(other));
        let companion = if has_a_companion { None } else { part.companions().first().copied() };
        if let Some(lack) = companion.and_then(|companion| companion.lack_in(game)) {
            return Err(lack);
        }
        for part in needs_health.then_some(Part::Health).into_iter().chain(companion).chain([part]) {
            let value = match part {
                Part::Linked if kind.path.is_some() => json!("moves"),
                _ => part.first_value(kind.size, kind.picture.facing(Direction::Right), game),
            };
            change = change.setting(Path::of_kind(id).key(&part.to_string()), value);
        }
        Ok(part.with_its_key(change, game))
    }

    pub fn removing_part(part: Part, id: KindId, game: &Game) -> Self {
        Self::named(format!("Remove {part} from {}", game[id].name)).removing(Path::of_kind(id).key(&part.to_string()))
    }

    pub fn duplicating_kind(id: KindId, game: &Game) -> Self {
        let copy = Path::of("kind").index(game.kinds.len());
        Self::named(format!("Duplicate {}", game[id].name))
            .with(Write::Copy(Path::of("kind"), id.index()))
            .setting(copy.key("name"), game.free_name(&game[id].name))
            .removing(copy.key("aliases"))
    }

    /// Gives a kind a box, and a place for its picture from there.
    pub fn boxing(id: KindId, kind: &Kind, size: Size, drawn: Drawn) -> Self {
        let is_over_the_box = drawn == Drawn { size, offset: Default::default() };
        Self::named(format!("Change the box of {}", kind.name))
            .setting(Path::of_kind(id).key("size"), json!(size))
            .setting(Path::of_kind(id).key("drawn"), if is_over_the_box { Value::Null } else { json!(drawn) })
    }
}

impl Game {
    pub fn free_name(&self, wanted: &str) -> String {
        kind_name_like(wanted, |name| crate::content::sheet::Type::named(name, self).is_some())
    }
}

/// A name for a new kind that is as like `wanted` as it can be: `old-key.png` gives `OldKey`.
pub fn kind_name_like(wanted: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut name = String::new();
    for word in wanted.split(|character: char| !character.is_alphanumeric()) {
        let mut characters = word.chars();
        name.extend(characters.next().into_iter().flat_map(char::to_uppercase).filter(|own| own.is_alphanumeric()));
        name.extend(characters);
    }
    let is_free = |name: &String| !name.is_empty() && !is_taken(name);
    if is_free(&name) {
        return name;
    }
    let stem = Some(name.trim_end_matches(char::is_numeric)).filter(|stem| !stem.is_empty()).unwrap_or("Kind");
    (2..).map(|number| format!("{stem}{number}")).find(is_free).expect("a game has only so many kinds")
}
