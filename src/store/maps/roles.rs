//! What each layer, value and class of a map becomes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use strum::{EnumIter, EnumString, IntoEnumIterator, IntoStaticStr, VariantNames};

use super::model::{Group, Map, Sort};
use crate::content::Game;
use crate::content::making::Proportions;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumIter, EnumString, IntoStaticStr, VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Role {
    Decoration,
    InFront,
    Solid,
    Ledge,
    Hazard,
    Pickup,
    Enemy,
    Player,
    Goal,
    /// It does what the game's kind of its name does.
    Kind,
    LeftOut,
}

impl Role {
    /// As the command line spells it.
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Decoration => "Decoration",
            Self::InFront => "Decoration in front",
            Self::Solid => "Solid",
            Self::Ledge => "Ledge to jump through",
            Self::Hazard => "Hurts",
            Self::Pickup => "Pick-up",
            Self::Enemy => "Enemy",
            Self::Player => "The player",
            Self::Goal => "The goal",
            Self::Kind => "The kind of that name",
            Self::LeftOut => "Left out",
        }
    }

    /// Those that a group can have in that game.
    pub fn for_group(group: &Group, game: &Game) -> Vec<Self> {
        let has_namesake =
            group.sort == Sort::Class && game.kind_named(&group.name).is_some_and(|id| !game[id].is_player());
        let suits = |role: &Self| match role {
            Self::Ledge => game.is_seen_from_the_side(),
            Self::Kind => has_namesake,
            _ => true,
        };
        Self::iter().filter(suits).collect()
    }

    pub(super) fn is_terrain(self) -> bool {
        matches!(self, Self::Solid | Self::Ledge)
    }

    pub(super) fn is_decoration(self) -> bool {
        matches!(self, Self::Decoration | Self::InFront)
    }

    /// The parts that it gives a kind.
    pub(super) fn parts(self, game: &Game) -> Value {
        let scale = Proportions::of(game);
        match self {
            Self::Decoration | Self::Goal => json!({ "prop": "behind" }),
            Self::InFront => json!({ "prop": "front" }),
            Self::Solid => json!({ "blocks": "everyone" }),
            Self::Ledge => json!({ "blocks": "from_above" }),
            Self::Hazard => json!({ "touch": { "hurt": scale.damage() } }),
            Self::Pickup => json!({ "touch": { "collect": 10 } }),
            Self::Enemy => {
                let mut parts = json!({
                    "health": { "points": 1, "invincible_ticks": 0 },
                    "walk": { "speed": scale.speed(0.25) },
                    "touch": { "hurt": scale.damage() },
                    "score": 50,
                });
                if game.is_seen_from_the_side() {
                    parts["stompable"] = json!(true);
                }
                parts
            }
            Self::Player | Self::Kind | Self::LeftOut => json!({}),
        }
    }
}

/// By name. A layer and a class may have the same one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Roles {
    layers: BTreeMap<String, Role>,
    objects: BTreeMap<String, Role>,
}

impl Roles {
    pub fn of(&self, group: &Group) -> Option<Role> {
        let table = if group.sort == Sort::Class { &self.objects } else { &self.layers };
        table.get(&group.name).copied()
    }

    pub(super) fn set(&mut self, group: &Group, role: Role) {
        let table = if group.sort == Sort::Class { &mut self.objects } else { &mut self.layers };
        table.insert(group.name.clone(), role);
    }

    /// A level has one player and one goal, so whatever had that role becomes decoration.
    pub fn choose(&mut self, group: &Group, role: Role) {
        if matches!(role, Role::Player | Role::Goal) {
            self.take_away(role);
        }
        self.set(group, role);
    }

    /// All that had the role become decoration.
    pub fn take_away(&mut self, role: Role) {
        for own in self.layers.values_mut().chain(self.objects.values_mut()).filter(|own| **own == role) {
            *own = Role::Decoration;
        }
    }
}

impl Map {
    /// In any letter case. A layer's name takes in its values, and a value may go without its layer's name.
    pub fn groups_named(&self, name: &str) -> Vec<&Group> {
        let name = name.trim().to_lowercase();
        let is_it = |own: &str| own.to_lowercase() == name;
        let is_named = |group: &&Group| is_it(&group.name) || (group.sort != Sort::Class && is_it(&group.layer_name));
        let named: Vec<&Group> = self.groups.iter().filter(is_named).collect();
        if !named.is_empty() {
            return named;
        }
        self.groups.iter().filter(|group| is_it(group.label())).collect()
    }
}

impl Group {
    /// Its name, without that of a value's layer.
    pub(super) fn label(&self) -> &str {
        match self.sort {
            Sort::Layer | Sort::Class => &self.name,
            Sort::Value | Sort::Cells => &self.name[self.layer_name.len() + 1..],
        }
    }
}
