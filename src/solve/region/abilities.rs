//! What a player can gain in a level that opens more of it: items, a power-up, and switches that are on.

use std::collections::{BTreeMap, BTreeSet};

use crate::content::{Action, Game, KindId, Name, Switch};
use crate::geom::Length;
use crate::sim::{EntityId, Who, World};

/// A level's further ones are taken to be held from the start.
const MOST_TOLD_APART: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ability {
    Item(KindId),
    Power,
    /// What has this name is being worked.
    Switched(Name),
}

/// A bit for each ability of a [`Needs`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Abilities(u64);

impl Abilities {
    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn has(self, other: Self) -> bool {
        other.without(self) == Self::default()
    }

    pub fn count(self) -> u32 {
        self.0.count_ones()
    }
}

/// The abilities that make a difference in one level.
#[derive(Clone)]
pub struct Needs {
    list: Vec<Ability>,
    /// The name by which each linked thing is worked.
    names: BTreeMap<EntityId, Name>,
    /// Those that can be lost again, since their switch can go off.
    pub passing: Abilities,
}

impl Needs {
    pub fn of(world: &World, game: &Game) -> Self {
        let item = |name: Option<&String>| Some(Ability::Item(game.kind_named(name?)?));
        let kinds = || world.kinds().iter().map(|&kind| &game[kind]);
        let mut wanted = BTreeSet::new();
        wanted.extend(kinds().filter_map(|kind| item(kind.lock.as_ref())));
        wanted.extend(game.player().jump.as_ref().and_then(|jump| item(jump.again_with.as_ref())));
        wanted.extend(game.player().glide.as_ref().and_then(|glide| item(glide.needs.as_ref())));
        if let Some(throw) = &game.player().throw
            && !throw.always
            && kinds().any(|kind| kind.burns || kind.boss)
        {
            wanted.insert(Ability::Power);
            wanted.extend(item(throw.needs.as_ref()));
        }

        let mut names = BTreeMap::new();
        let mut passing = Vec::new();
        for switch in world.all_obstacles() {
            let Some(how) = game[switch.kind].switch else { continue };
            let Some(name) = world.target_of(switch.id).and_then(|target| target.name()) else { continue };
            if wanted.insert(Ability::Switched(name)) {
                names.extend(world.linked(name).iter().map(|&id| (id, name)));
            }
            if how != Switch::Once {
                passing.push(Ability::Switched(name));
            }
        }
        let list = wanted.into_iter().take(MOST_TOLD_APART).collect();
        let mut needs = Self { list, names, passing: Abilities::default() };
        for ability in passing {
            needs.passing = needs.passing.with(needs.bit_of(ability));
        }
        needs
    }

    /// Empty for one that makes no difference, or is not told apart. So everyone has that.
    pub fn bit_of(&self, ability: Ability) -> Abilities {
        Abilities(self.list.binary_search(&ability).map_or(0, |index| 1 << index))
    }

    pub fn each(&self) -> impl Iterator<Item = (Ability, Abilities)> {
        self.list.iter().enumerate().map(|(index, &ability)| (ability, Abilities(1 << index)))
    }

    pub fn all(&self) -> Abilities {
        self.each().fold(Abilities::default(), |all, (_, bit)| all.with(bit))
    }

    /// Those that go with a player through an exit.
    pub fn portable(&self) -> Abilities {
        let portable = self.each().filter(|(ability, _)| !matches!(ability, Ability::Switched(_)));
        portable.fold(Abilities::default(), |all, (_, bit)| all.with(bit))
    }

    pub fn held_in(&self, world: &World) -> Abilities {
        let carried = &world.state().carried;
        let mut held = Abilities::default();
        for (ability, bit) in self.each() {
            let is_held = match ability {
                Ability::Item(kind) => carried.has(kind),
                Ability::Power => carried.is_powered,
                Ability::Switched(_) => false,
            };
            if is_held {
                held = held.with(bit);
            }
        }
        for name in world.switches_on().filter_map(|id| world.target_of(id)?.name()) {
            held = held.with(self.bit_of(Ability::Switched(name)));
        }
        held
    }

    /// What touching something gives.
    pub fn given_by(&self, who: Who, world: &World, game: &Game) -> Abilities {
        let kind = &game[who.kind];
        let mut given = Abilities::default();
        if kind.item.is_some() {
            given = self.bit_of(Ability::Item(who.kind));
        }
        if kind.touch.as_ref().is_some_and(|touch| touch.power_up) {
            given = given.with(self.bit_of(Ability::Power));
        }
        if kind.switch.is_some()
            && let Some(name) = world.target_of(who.id).and_then(|target| target.name())
        {
            given = given.with(self.bit_of(Ability::Switched(name)));
        }
        given
    }

    pub fn has_item(&self, held: Abilities, name: Option<&String>, game: &Game) -> bool {
        name.and_then(|name| game.kind_named(name)).is_some_and(|kind| held.has(self.bit_of(Ability::Item(kind))))
    }

    /// The slowest that a player can fall, if they can glide.
    pub fn glide_speed(&self, held: Abilities, game: &Game) -> Option<Length> {
        let glide = game.player().glide.as_ref()?;
        let is_able = glide.needs.is_none() || self.has_item(held, glide.needs.as_ref(), game);
        is_able.then(|| glide.fall_speed.length())
    }

    pub fn can_throw(&self, held: Abilities, game: &Game) -> bool {
        let Some(throw) = &game.player().throw else { return false };
        let is_armed = held.has(self.bit_of(Ability::Power)) || self.has_item(held, throw.needs.as_ref(), game);
        game.has_key_for(Action::Attack) && (throw.always || is_armed)
    }

    /// Whether a switch that leads to a linked thing is on.
    pub fn works(&self, held: Abilities, linked: EntityId) -> bool {
        self.names.get(&linked).is_some_and(|&name| held.has(self.bit_of(Ability::Switched(name))))
    }
}
