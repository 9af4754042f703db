//! What a game must keep to, beyond what its types say.

use std::collections::BTreeSet;

use super::{Blocks, Game, Kind, KindId, Marker, Setting};

const VERSION: u32 = 1;
const MOST_KINDS: usize = 1000;

impl Game {
    pub(super) fn wrong_version(version: u32) -> Option<String> {
        (version != VERSION)
            .then(|| format!("the game has version {version}, and this program reads version {VERSION}"))
    }

    /// Refuses what the types alone let through. Every game from outside passes here.
    pub fn checked(self) -> Result<Self, String> {
        if let Some(cause) = Self::wrong_version(self.version) {
            return Err(cause);
        }
        if self.kinds.len() > MOST_KINDS {
            return Err(format!("a game has at most {MOST_KINDS} kinds"));
        }
        if self.kinds.iter().filter(|kind| kind.is_player()).count() != 1 {
            return Err("exactly one kind must be the `player`".into());
        }
        if self.settings.is_empty() || self.levels.is_empty() {
            return Err("a game needs at least one setting and one level".into());
        }
        let mut music = self.settings.iter().filter_map(|setting| setting.music.as_deref());
        if let Some(name) = music.find(|name| !Setting::MUSIC.contains(name)) {
            return Err(format!("there is no music {name:?}; there is {}", Setting::MUSIC.join(", ")));
        }
        let (top_left, bottom_right) = (self.bounds.top_left, self.bounds.bottom_right);
        if top_left.x > bottom_right.x || top_left.y > bottom_right.y {
            return Err(format!(
                "the `bounds` are inside out: `top_left` is {top_left} and `bottom_right` is {bottom_right}"
            ));
        }
        let mut names: BTreeSet<String> = Marker::ALL.iter().map(|marker| marker.name().to_lowercase()).collect();
        for kind in &self.kinds {
            if let Some(fault) = kind.contradiction(self.side_view.is_some()) {
                return Err(format!("kind {:?}: {fault}", kind.name));
            }
            // The inventory is a set of 64 bits.
            let is_item = |id: KindId| self[id].item.is_some() && id.index() < 64;
            if let Some(name) = kind
                .item_names()
                .chain(kind.item.iter().map(|_| &kind.name))
                .find(|name| !self.kind_named(name).is_some_and(is_item))
            {
                return Err(format!("{name:?} is not one of the first 64 kinds with an `item` part"));
            }
            if kind.is_player() && kind.fly.is_some() != self.endless().is_some() {
                return Err(format!("kind {:?}: `fly` and `[side_view.endless]` need each other", kind.name));
            }
            if self.endless().is_some() && (kind.is_enemy() || kind.explores() || self.co_op.is_some()) {
                return Err(format!(
                    "kind {:?}: an endless game has no enemies with `health`, items, locks or talk, and no `[co_op]`",
                    kind.name
                ));
            }
            if let Some(name) =
                kind.shot_names().find(|name| self.kind_named(name).is_none_or(|id| self[id].shot.is_none()))
            {
                return Err(format!("{name:?} is not a kind with a `shot` part"));
            }
            if kind.setting.as_ref().is_some_and(|name| self.settings.iter().all(|setting| &setting.name != name)) {
                return Err(format!("kind {:?}: its setting is not among the game's", kind.name));
            }
            for name in kind.aliases.iter().chain([&kind.name]) {
                if name.is_empty() || !name.chars().all(char::is_alphanumeric) || !names.insert(name.to_lowercase()) {
                    return Err(format!("the name {name:?} is used twice, or is not all letters and digits"));
                }
            }
        }
        Ok(self)
    }
}

impl Kind {
    /// Why these parts cannot go together, if they cannot.
    fn contradiction(&self, is_side_view: bool) -> Option<&'static str> {
        let walks = [self.walk.is_some(), self.chase.is_some(), self.patterns.is_some()];
        let plays = self.run.is_some() || self.jump.is_some() || self.throw.is_some() || self.fly.is_some();
        let explores = self.explores();
        let others = [
            self.path.is_some(),
            self.shot.is_some(),
            self.touch.is_some(),
            self.animation.is_some(),
            self.score.is_some(),
        ];
        let has_side_parts = plays
            || explores
            || walks.contains(&true)
            || others.contains(&true)
            || self.stompable
            || self.blocks == Some(Blocks::FromAbove);
        let has_top_parts = self.attack.is_some()
            || self.patrol.is_some()
            || self.fire.is_some()
            || self.trap.is_some()
            || self.blocks == Some(Blocks::Enemies);
        let ways_to_move = walks
            .into_iter()
            .chain([self.path.is_some(), self.shot.is_some(), self.is_player()])
            .filter(|&has| has)
            .count();
        let faults = [
            (has_side_parts && !is_side_view, "it has a part that needs `[side_view]`"),
            (
                has_top_parts && is_side_view,
                "`attack`, `patrol`, `fire`, `trap` and blocking enemies only do not work in a side view",
            ),
            (
                is_side_view && self.is_player() && self.fly.is_none() && (self.run.is_none() || self.jump.is_none()),
                "in a side view a player needs `run` and `jump`, or `fly`",
            ),
            (plays && !self.is_player(), "only a player can have `run`, `jump`, `fly` and `throw`"),
            (
                explores && !self.is_obstacle(),
                "`item`, `lock`, `burns` and `talk` are for what neither lives nor moves",
            ),
            (ways_to_move > 1, "a kind has only one of `player`, `walk`, `chase`, `patterns`, `path` and `shot`"),
            (
                (walks.contains(&true) || self.stompable) && !self.is_enemy(),
                "`walk`, `chase`, `patterns` and `stompable` need `health`",
            ),
            (
                self.shot.is_some() && (self.health.is_some() || self.blocks.is_some()),
                "a `shot` has no `health` and blocks nothing",
            ),
            (
                self.path.is_some() && self.blocks == Some(Blocks::Everyone),
                "what follows a `path` can only block `from_above`",
            ),
            (self.is_player() && self.health.is_none(), "a player needs `health`"),
            (self.health.is_some_and(|health| health.points == 0), "`health.points` must be above 0"),
            (self.attack.is_some() && !self.is_player(), "only a player can have `attack`"),
            (
                (self.boss || self.patrol.is_some() || self.fire.is_some()) && !self.is_enemy(),
                "`boss`, `patrol` and `fire` are for enemies, which have `health` and no `player`",
            ),
            (
                (self.blocks.is_some() || self.trap.is_some()) && self.health.is_some(),
                "`blocks` and `trap` are for obstacles, which have no `health`",
            ),
            (self.patrol.is_some_and(|patrol| patrol.slowest > patrol.fastest), "`patrol.slowest` is above `fastest`"),
            (self.patrol.is_some_and(|patrol| patrol.percent_moving > 100), "`patrol.percent_moving` is above 100"),
        ];
        faults.into_iter().find_map(|(found, fault)| found.then_some(fault))
    }

    fn explores(&self) -> bool {
        self.item.is_some() || self.lock.is_some() || self.burns || !self.talk.is_empty()
    }

    /// The names of the items that it asks for.
    fn item_names(&self) -> impl Iterator<Item = &String> {
        let needed = self.throw.iter().flat_map(|throw| &throw.needs);
        self.lock.iter().chain(needed).chain(self.jump.iter().flat_map(|jump| &jump.again_with))
    }

    /// The names of the kinds that it shoots.
    fn shot_names(&self) -> impl Iterator<Item = &String> {
        self.throw.iter().map(|throw| &throw.shot).chain(self.patterns.iter().map(|patterns| &patterns.volley.shot))
    }
}
