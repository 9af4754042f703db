//! Which of a level's entities have names, which lead to them, and which have lines of their own.

use std::collections::BTreeMap;

use super::EntityId;
use crate::content::{Game, Lines, Name, Placement, Target};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Links {
    /// Of each switch and exit that has one.
    targets: BTreeMap<EntityId, Target>,
    /// The first place or exit of each name.
    destinations: BTreeMap<Name, EntityId>,
    /// What switches work.
    linked: BTreeMap<Name, Vec<EntityId>>,
    /// Of each talker who has their own.
    lines: BTreeMap<EntityId, Lines>,
}

impl Links {
    pub fn add(&mut self, id: EntityId, placement: &Placement, game: &Game) {
        if let Some(target) = placement.pins.to {
            self.targets.insert(id, target);
        }
        if let Some(lines) = placement.pins.say {
            self.lines.insert(id, lines);
        }
        let Some(name) = placement.pins.name else { return };
        if game[placement.kind].is_destination() {
            self.destinations.entry(name).or_insert(id);
        } else {
            self.linked.entry(name).or_default().push(id);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.targets.is_empty()
    }

    pub fn target_of(&self, id: EntityId) -> Option<Target> {
        self.targets.get(&id).copied()
    }

    pub fn lines_of(&self, id: EntityId) -> Option<Lines> {
        self.lines.get(&id).copied()
    }

    pub fn destination(&self, name: Name) -> Option<EntityId> {
        self.destinations.get(&name).copied()
    }

    pub fn linked(&self, name: Name) -> &[EntityId] {
        self.linked.get(&name).map_or(&[], Vec::as_slice)
    }
}
