//! What a game must keep to, beyond what its types say.

use std::collections::BTreeSet;

use super::{Blocks, Game, Kind, KindId, Marker, Setting, quoted};

const VERSION: u32 = 1;
const MOST_KINDS: usize = 1000;

const SIDE_VIEW_PARTS: [&str; 17] = [
    "run",
    "jump",
    "throw",
    "fly",
    "item",
    "lock",
    "burns",
    "talk",
    "walk",
    "chase",
    "patterns",
    "path",
    "shot",
    "touch",
    "animation",
    "score",
    "stompable",
];
const PARTS_FROM_ABOVE: [&str; 4] = ["attack", "patrol", "fire", "trap"];
const EXPLORING_PARTS: [&str; 4] = ["item", "lock", "burns", "talk"];
const WAYS_TO_MOVE: [&str; 6] = ["player", "walk", "chase", "patterns", "path", "shot"];

/// What is wrong with a game, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct Mistake {
    /// The keys and list indices that lead to it, such as `kind.3.walk`.
    pub(super) path: String,
    pub(super) cause: String,
}

fn mistake<T>(path: impl Into<String>, cause: impl Into<String>) -> Result<T, Mistake> {
    Err(Mistake { path: path.into(), cause: cause.into() })
}

impl Game {
    pub(super) fn check_version(version: u32) -> Result<(), Mistake> {
        if version == VERSION {
            return Ok(());
        }
        mistake("version", format!("the game has version {version}, and this program reads version {VERSION}"))
    }

    /// Refuses what the types alone let through. Every game from outside passes here.
    pub fn checked(self) -> Result<Self, Mistake> {
        Self::check_version(self.version)?;
        if self.kinds.len() > MOST_KINDS {
            return mistake(format!("kind.{MOST_KINDS}"), format!("a game has at most {MOST_KINDS} kinds"));
        }
        let players: Vec<KindId> = self.kinds().filter(|(_, kind)| kind.is_player()).map(|(id, _)| id).collect();
        if players.len() != 1 {
            let path = players.get(1).map_or("kind".into(), |second| format!("kind.{}.player", second.index()));
            return mistake(path, "exactly one kind must be the `player`");
        }
        if self.settings.is_empty() || self.levels.is_empty() {
            let path = if self.levels.is_empty() { "levels" } else { "setting" };
            return mistake(path, "a game needs at least one setting and one level");
        }
        for (index, setting) in self.settings.iter().enumerate() {
            if let Some(name) = setting.music.as_deref().filter(|name| !Setting::MUSIC.contains(name)) {
                let cause = format!("there is no music {name:?}; there is {}", Setting::MUSIC.join(", "));
                return mistake(format!("setting.{index}.music"), cause);
            }
        }
        let (top_left, bottom_right) = (self.bounds.top_left, self.bounds.bottom_right);
        if top_left.x > bottom_right.x || top_left.y > bottom_right.y {
            let cause =
                format!("the `bounds` are inside out: `top_left` is {top_left} and `bottom_right` is {bottom_right}");
            return mistake("bounds", cause);
        }
        if self.endless().is_some() && self.co_op.is_some() {
            return mistake("co_op", "an endless game has no `[co_op]`");
        }
        let mut names: BTreeSet<String> = Marker::ALL.iter().map(|marker| marker.name().to_lowercase()).collect();
        for (id, kind) in self.kinds() {
            let checked = self.check_view(kind).and(kind.check_parts()).and(self.check_names(kind, &mut names));
            if let Err(Mistake { path, cause }) = checked {
                return mistake(format!("kind.{}.{path}", id.index()), format!("kind {:?}: {cause}", kind.name));
            }
        }
        Ok(self)
    }

    fn check_view(&self, kind: &Kind) -> Result<(), Mistake> {
        if self.side_view.is_none() {
            kind.refuse(&SIDE_VIEW_PARTS, "works only in a side view, and the game has no `[side_view]`")?;
            if kind.blocks == Some(Blocks::FromAbove) {
                return mistake("blocks", "`blocks = \"from_above\"` is for a game with a `[side_view]`");
            }
            return Ok(());
        }
        kind.refuse(&PARTS_FROM_ABOVE, "works only from above, and the game has a `[side_view]`")?;
        if kind.blocks == Some(Blocks::Enemies) {
            return mistake("blocks", "`blocks = \"enemies\"` does not work in a side view");
        }
        if kind.is_player() && kind.fly.is_none() && (kind.run.is_none() || kind.jump.is_none()) {
            return mistake("player", "in a side view a player needs `run` and `jump`, or `fly`");
        }
        if kind.is_player() && kind.fly.is_some() != self.endless().is_some() {
            return mistake("fly", "`fly` and `[side_view.endless]` need each other");
        }
        if self.endless().is_some() {
            kind.refuse(&EXPLORING_PARTS, "does not work in an endless game")?;
            if kind.is_enemy() {
                return mistake("health", "an endless game has no enemies with `health`");
            }
        }
        Ok(())
    }

    /// Those that `kind` has, which are added to `taken`, and those by which it refers to others.
    fn check_names(&self, kind: &Kind, taken: &mut BTreeSet<String>) -> Result<(), Mistake> {
        let own = kind.aliases.iter().map(|alias| ("aliases", alias)).chain([("name", &kind.name)]);
        for (path, name) in own {
            if name.is_empty() || !name.chars().all(char::is_alphanumeric) || !taken.insert(name.to_lowercase()) {
                return mistake(path, format!("the name {name:?} is used twice, or is not all letters and digits"));
            }
        }
        let items = [
            ("item", kind.item.as_ref().and(Some(&kind.name))),
            ("lock", kind.lock.as_ref()),
            ("throw.needs", kind.throw.as_ref().and_then(|throw| throw.needs.as_ref())),
            ("jump.again_with", kind.jump.as_ref().and_then(|jump| jump.again_with.as_ref())),
        ];
        // The inventory is a set of 64 bits.
        let is_item = |id: KindId| self[id].item.is_some() && id.index() < 64;
        for (path, name) in items {
            if let Some(name) = name.filter(|name| !self.kind_named(name).is_some_and(is_item)) {
                return mistake(path, format!("{name:?} is not one of the first 64 kinds with an `item` part"));
            }
        }
        let shots = [
            ("throw.shot", kind.throw.as_ref().map(|throw| &throw.shot)),
            ("patterns.volley.shot", kind.patterns.as_ref().map(|patterns| &patterns.volley.shot)),
        ];
        for (path, name) in shots {
            if let Some(name) = name.filter(|name| self.kind_named(name).is_none_or(|id| self[id].shot.is_none())) {
                return mistake(path, format!("{name:?} is not a kind with a `shot` part"));
            }
        }
        if let Some(name) = kind.setting.as_ref().filter(|&name| self.settings.iter().all(|own| own.name != *name)) {
            return mistake("setting", format!("its setting, {}, is not among the game's", quoted(name)));
        }
        Ok(())
    }
}

impl Kind {
    /// Whether its parts go together.
    fn check_parts(&self) -> Result<(), Mistake> {
        if self.is_player() {
            if self.health.is_none() {
                return mistake("player", "a player needs `health`");
            }
        } else {
            self.refuse(&["run", "jump", "fly", "throw", "attack"], "is only for the player")?;
        }
        if !self.is_obstacle() {
            self.refuse(&EXPLORING_PARTS, "is for what neither lives nor moves")?;
        }
        let ways: Vec<&str> = WAYS_TO_MOVE.into_iter().filter(|way| self.has_part(way)).collect();
        if let [first, second, ..] = ways[..] {
            return mistake(
                second,
                format!("`{first}` and `{second}` both move it, and a kind has only one such part"),
            );
        }
        if !self.is_enemy() {
            let of_enemies = ["walk", "chase", "patterns", "stompable", "boss", "patrol", "fire"];
            self.refuse(&of_enemies, "is for enemies, which have `health` and no `player`")?;
        }
        if self.shot.is_some() {
            self.refuse(&["health", "blocks"], "does not go with `shot`")?;
        }
        if self.path.is_some() && self.blocks == Some(Blocks::Everyone) {
            return mistake("blocks", "what follows a `path` can only block `from_above`");
        }
        if let Some(health) = self.health {
            self.refuse(&["blocks", "trap"], "is for obstacles, which have no `health`")?;
            if health.points == 0 {
                return mistake("health.points", "`health.points` must be above 0");
            }
        }
        if let Some(patrol) = self.patrol {
            if patrol.slowest > patrol.fastest {
                return mistake("patrol.slowest", "`patrol.slowest` is above `fastest`");
            }
            if patrol.percent_moving > 100 {
                return mistake("patrol.percent_moving", "`patrol.percent_moving` is above 100");
            }
        }
        Ok(())
    }

    /// Fails with the first of `parts` that it has. `why` follows that part's name.
    fn refuse(&self, parts: &[&str], why: &str) -> Result<(), Mistake> {
        match parts.iter().find(|part| self.has_part(part)) {
            Some(&part) => mistake(part, format!("`{part}` {why}")),
            None => Ok(()),
        }
    }

    fn has_part(&self, name: &str) -> bool {
        let parts = [
            ("animation", self.animation.is_some()),
            ("attack", self.attack.is_some()),
            ("blocks", self.blocks.is_some()),
            ("boss", self.boss),
            ("burns", self.burns),
            ("chase", self.chase.is_some()),
            ("fire", self.fire.is_some()),
            ("fly", self.fly.is_some()),
            ("health", self.health.is_some()),
            ("item", self.item.is_some()),
            ("jump", self.jump.is_some()),
            ("lock", self.lock.is_some()),
            ("path", self.path.is_some()),
            ("patrol", self.patrol.is_some()),
            ("patterns", self.patterns.is_some()),
            ("player", self.player.is_some()),
            ("run", self.run.is_some()),
            ("score", self.score.is_some()),
            ("shot", self.shot.is_some()),
            ("stompable", self.stompable),
            ("talk", !self.talk.is_empty()),
            ("throw", self.throw.is_some()),
            ("touch", self.touch.is_some()),
            ("trap", self.trap.is_some()),
            ("walk", self.walk.is_some()),
        ];
        parts.contains(&(name, true))
    }
}
