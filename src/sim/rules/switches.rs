//! Switches, and the things that they open or move.

use std::collections::BTreeSet;

use super::living_boxes;
use crate::content::{Game, Name, Switch};
use crate::sim::{EntityId, Event, Who, World};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Switches {
    pub on: BTreeSet<EntityId>,
    /// As of the last save point. It changes no later tick.
    pub on_when_saved: BTreeSet<EntityId>,
}

impl World {
    pub fn switched_on_when_saved(&self) -> impl Iterator<Item = EntityId> {
        self.switches.on_when_saved.iter().copied()
    }

    pub fn is_switched_on(&self, id: EntityId) -> bool {
        self.switches.on.contains(&id)
    }
}

/// `entered` are the obstacles that a player has just stepped onto.
pub(super) fn work(world: &mut World, entered: impl Iterator<Item = Who>, game: &Game, events: &mut Vec<Event>) {
    let mut flipped = Vec::new();
    for who in entered {
        match game[who.kind].switch {
            Some(Switch::Toggle) => flipped.push(who),
            Some(Switch::Once) if !world.is_switched_on(who.id) => flipped.push(who),
            _ => {}
        }
    }
    flipped.extend(held_switches_that_flip(world, game));

    let mut turned_on = Vec::new();
    let mut turned_off = Vec::new();
    for switch in flipped {
        let is_on = !world.is_switched_on(switch.id);
        if is_on {
            turned_on.push(switch.id)
        } else {
            turned_off.push(switch.id)
        }
        events.push(Event::Switched { switch, is_on });
    }
    set(world, &turned_on, &turned_off, game);
}

/// Those that are off with a player on them, or on with none.
fn held_switches_that_flip(world: &World, game: &Game) -> Vec<Who> {
    let mut stood_on = BTreeSet::new();
    for body in living_boxes(world, game).into_iter().flatten() {
        world.for_obstacles_in(body, |obstacle, _| {
            stood_on.insert(obstacle.id);
        });
    }
    let differing = stood_on.symmetric_difference(&world.switches.on).filter_map(|&id| world.entity(id));
    differing.map(|entity| entity.who()).filter(|who| game[who.kind].switch == Some(Switch::Held)).collect()
}

/// A name's things are worked while any switch that leads to it is on.
pub fn set(world: &mut World, turned_on: &[EntityId], turned_off: &[EntityId], game: &Game) {
    if turned_on.is_empty() && turned_off.is_empty() {
        return;
    }
    world.switches.on.extend(turned_on);
    for id in turned_off {
        world.switches.on.remove(id);
    }
    let terrain = world.terrain.clone();
    let links = &terrain.plan.links;
    let name_of = |id: &EntityId| links.target_of(*id)?.name();
    let changed: BTreeSet<Name> = turned_on.iter().chain(turned_off).filter_map(name_of).collect();
    let worked: BTreeSet<Name> = world.switches.on.iter().filter_map(name_of).collect();

    let mut opened = Vec::new();
    let mut closed = BTreeSet::new();
    for name in changed {
        let is_worked = worked.contains(&name);
        for &id in links.linked(name) {
            if let Ok(index) = world.things.binary_search_by_key(&id, |thing| thing.id) {
                world.things[index].motion.path.is_halted = !is_worked;
            } else if is_worked {
                opened.push(id);
            } else if terrain.index_of(id).is_some_and(|index| !game[terrain.kinds[index]].can_be_used_up()) {
                closed.insert(id);
            }
        }
    }
    world.vanish(opened);
    world.vanished.retain(|id| !closed.contains(id));
    world.forget_clearances();
}
