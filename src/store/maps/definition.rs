//! Puts a map's kinds into `game.toml`. A field follows the map only until it has been changed here.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};

use super::casting::{Design, Fields, LOOKS, PLAYER, fields_of};
use super::model::{Map, Sort};
use super::record::Made;
use super::roles::Role;
use crate::content::making::{Change, Path, kind_name_like};
use crate::content::{Game, Kind, KindId, Marker};

/// A longer class gives its kind only so much of its name.
const LONGEST_NAME: usize = 32;

/// How the game came about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ownership {
    /// It is a template that is now being made into this map's game. Its kinds give way to the map's.
    Template,
    MadeFromThisMap,
    Other,
}

pub(super) struct Merger<'a> {
    map: &'a Map,
    game: &'a Game,
    ownership: Ownership,
    earlier: &'a BTreeMap<String, Made>,
    /// In lower case.
    taken_names: BTreeSet<String>,
    /// Kinds that a design has already.
    claimed: BTreeSet<KindId>,
    dropped: BTreeSet<KindId>,
    change: Change,
}

pub(super) struct Merged {
    pub change: Change,
    /// By design.
    pub names: Vec<String>,
    pub made: BTreeMap<String, Made>,
}

impl<'a> Merger<'a> {
    pub fn new(map: &'a Map, game: &'a Game, ownership: Ownership, earlier: &'a BTreeMap<String, Made>) -> Self {
        let of_kinds = game.kinds().flat_map(|(_, kind)| kind.aliases.iter().chain([&kind.name])).map(String::as_str);
        let taken_names = of_kinds.chain(Marker::ALL.map(Marker::name)).map(str::to_lowercase).collect();
        let change = Change::default();
        Self { map, game, ownership, earlier, taken_names, claimed: BTreeSet::new(), dropped: BTreeSet::new(), change }
    }

    pub fn merge(mut self, designs: &[Design]) -> Merged {
        // Those that have a kind already come first, so that no other takes that kind or its name.
        let mut names: Vec<Option<String>> = designs.iter().map(|design| self.known_kind(design)).collect();
        for (design, name) in designs.iter().zip(&mut names).filter(|(_, name)| name.is_none()) {
            *name = Some(self.adopted_kind(design, designs).unwrap_or_else(|| self.new_kind(design)));
        }
        let names: Vec<String> = names.into_iter().flatten().collect();
        for &id in self.dropped.iter().rev() {
            self.change = self.change.removing(Path::of_kind(id));
        }

        let mut made = BTreeMap::new();
        for (design, name) in designs.iter().zip(&names) {
            let Design { key, role, fields, is_a_stand_in, .. } = design;
            let group = self.map.groups[design.group.0].key();
            let own =
                Made { name: name.clone(), group, role: *role, fields: fields.clone(), is_a_stand_in: *is_a_stand_in };
            made.insert(key.clone(), own);
        }
        // A kind that the map no longer has stays in the game, and is known again if the map has it again.
        for (key, old) in self.earlier.iter().filter(|(_, old)| !names.contains(&old.name)) {
            made.entry(key.clone()).or_insert_with(|| old.clone());
        }
        Merged { change: self.change, names, made }
    }

    fn known_kind(&mut self, design: &Design) -> Option<String> {
        if design.key == PLAYER {
            return Some(self.player(design));
        }
        if design.role == Role::Kind
            && let Some(id) = self.game.kind_named(&self.map.groups[design.group.0].name)
        {
            if design.fields.is_empty() {
                self.claimed.insert(id);
                return Some(self.game[id].name.clone());
            }
            if self.ownership == Ownership::Template && self.claimed.insert(id) {
                self.restyle(id, &design.fields);
                return Some(self.game[id].name.clone());
            }
        }
        self.follow(design, self.earlier.get(&design.key)?)
    }

    fn player(&mut self, design: &Design) -> String {
        let id = self.game.player_id();
        let earlier = self.earlier.get(PLAYER).filter(|old| !old.fields.is_empty());
        match (self.ownership, earlier) {
            _ if design.fields.is_empty() => {}
            (Ownership::Other, _) => {}
            (_, None) => self.restyle(id, &design.fields),
            (_, Some(old)) => self.update(id, &old.fields, &design.fields, false),
        }
        let name = &self.game[id].name;
        if self.ownership != Ownership::Template || design.name.eq_ignore_ascii_case(name) {
            return name.clone();
        }
        let name = self.free_name(&design.name);
        self.set(Path::of_kind(id).key("name"), json!(name));
        name
    }

    /// A class whose picture or size has changed is still the same kind.
    fn adopted_kind(&mut self, design: &Design, designs: &[Design]) -> Option<String> {
        let group = self.map.groups[design.group.0].key();
        let is_gone = |key: &String| designs.iter().all(|own| own.key != *key);
        let is_class = self.map.groups[design.group.0].sort == Sort::Class;
        let candidates = self.earlier.iter().filter(|(key, old)| is_class && old.group == group && is_gone(key));
        candidates.into_iter().find_map(|(_, old)| self.follow(design, old))
    }

    /// `None` if the game no longer has the kind that `old` was.
    fn follow(&mut self, design: &Design, old: &Made) -> Option<String> {
        let as_it_was = as_read(&old.fields);
        let is_renamed = |(_, kind): &(KindId, &Kind)| {
            let now = fields_of(kind);
            ["picture", "size", "order"].iter().all(|key| now.get(*key) == as_it_was.get(*key))
        };
        let id = match self.game.kind_named(&old.name) {
            Some(id) => id,
            None if old.is_a_stand_in => return None,
            None => self.game.kinds().find(is_renamed)?.0,
        };
        if old.fields.is_empty() || self.game[id].is_player() || !self.claimed.insert(id) {
            return None;
        }
        self.update(id, &old.fields, &design.fields, old.role != design.role);
        Some(self.game[id].name.clone())
    }

    fn new_kind(&mut self, design: &Design) -> String {
        let name = self.free_name(&design.name);
        let mut fields = design.fields.clone();
        fields.insert("name".into(), json!(name));
        self.change = std::mem::take(&mut self.change).pushing(Path::of("kind"), fields);
        name
    }

    /// A template's kind of that name is dropped, unless another kind could name it.
    fn free_name(&mut self, wanted: &str) -> String {
        let wanted: String = wanted.chars().take(LONGEST_NAME).collect();
        let plain = kind_name_like(&wanted, |_| false);
        if self.ownership == Ownership::Template
            && let Some(id) = self.game.kind_named(&plain)
            && !self.game[id].is_player()
            && self.game[id].item.is_none()
            && self.game[id].shot.is_none()
            && self.claimed.insert(id)
        {
            self.dropped.insert(id);
            return plain;
        }
        let name = kind_name_like(&wanted, |name| self.taken_names.contains(&name.to_lowercase()));
        self.taken_names.insert(name.to_lowercase());
        name
    }

    /// Gives a kind the map's looks, and leaves what it does.
    fn restyle(&mut self, id: KindId, fields: &Fields) {
        for key in LOOKS {
            self.set(Path::of_kind(id).key(key), fields.get(key).cloned().unwrap_or_default());
        }
    }

    /// A new role is the user's own choice, and so `overrules` what they have changed before.
    fn update(&mut self, id: KindId, old: &Fields, new: &Fields, overrules: bool) {
        let now = fields_of(&self.game[id]);
        let as_it_was = as_read(old);
        for key in changed_keys(old, new) {
            if overrules || now.get(key) == as_it_was.get(key) {
                self.set(Path::of_kind(id).key(key), new.get(key).cloned().unwrap_or_default());
            }
        }
    }

    fn set(&mut self, path: Path, value: Value) {
        self.change = std::mem::take(&mut self.change).setting(path, value);
    }
}

pub(super) fn changed_keys<'a>(old: &'a Fields, new: &'a Fields) -> BTreeSet<&'a String> {
    old.keys().chain(new.keys()).filter(|key| old.get(*key) != new.get(*key)).collect()
}

/// As the game has those fields once it has read them, with their defaults filled in.
fn as_read(fields: &Fields) -> Fields {
    let mut named = fields.clone();
    named.insert("name".into(), json!(""));
    serde_json::from_value(named.into()).map_or(fields.clone(), |kind| fields_of(&kind))
}
