//! Where two runs part, and how their worlds differ.

use std::collections::BTreeSet;

use super::Timeline;
use crate::content::Game;
use crate::geom::Tick;
use crate::sim::{Actor, Checksum, EntityId, Quantity, Who, World};

const MOST_DIFFERENCES: usize = 200;

/// The first ticks that differ. If one run is just the beginning of the other, both are the first tick that it lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Parting {
    pub keys: Option<Tick>,
    pub worlds: Option<Tick>,
}

/// One value, as each of two worlds has it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Difference {
    /// `None` for a value of the run as a whole.
    pub of: Option<Who>,
    pub name: String,
    pub values: [String; 2],
}

impl Timeline {
    /// The worlds are compared as far as both runs have been simulated.
    pub fn parting_from(&self, other: &Self) -> Parting {
        let keys = [self, other].map(|run| &run.whole_take().keys);
        let is_behind = self.is_behind() || other.is_behind();
        let shorter = self.end().min(other.end());
        let by_length = (self.end() != other.end() && !is_behind).then(|| shorter.next());
        Parting {
            keys: (keys[0] != keys[1]).then(|| keys[0].shared_with(keys[1]).next()),
            worlds: self.first_other_world(other).or(by_length),
        }
    }

    /// The history's checksums are short, so the whole ones have the last word.
    fn first_other_world(&self, other: &Self) -> Option<Tick> {
        let differs = |tick| Checksum::of(&self.world_at(tick)) != Checksum::of(&other.world_at(tick));
        let mut pairs = self.history.checksums.iter().zip(&other.history.checksums);
        let by_the_short = pairs.position(|(own, others)| own != others).map(|index| Tick(index as u32));
        let last = self.end().min(other.end());
        let mut first = by_the_short.or_else(|| differs(last).then_some(last))?;
        while first > Tick::START && differs(first.previous()) {
            first = first.previous();
        }
        Some(first)
    }

    /// On the tick on which the worlds part. There are none if one run has ended by then.
    pub fn first_differences_from(&self, other: &Self, parting: Parting) -> Vec<Difference> {
        match parting.worlds {
            Some(tick) if tick <= self.end().min(other.end()) => self.differences_from(other, tick),
            _ => Vec::new(),
        }
    }

    /// On a tick that both have. It can be empty where the worlds differ only in their levels, maps or talk.
    pub fn differences_from(&self, other: &Self, tick: Tick) -> Vec<Difference> {
        let worlds = [self, other].map(|run| if run.now() == tick { run.world.clone() } else { run.world_at(tick) });
        let games = [self, other].map(|run| run.take().game_after(tick, &run.start.game));
        let sides = [0, 1].map(|side| Side { world: &worlds[side], game: games[side] });

        let mut differences = differences_of(None, sides);
        for id in sides[0].entities_unlike(sides[1]).into_iter().take(MOST_DIFFERENCES) {
            differences.extend(differences_of(Some(id), sides));
        }
        differences.truncate(MOST_DIFFERENCES);
        differences
    }
}

#[derive(Clone, Copy)]
struct Side<'a> {
    world: &'a World,
    game: &'a Game,
}

impl Side<'_> {
    fn entities_unlike(self, other: Self) -> BTreeSet<EntityId> {
        let mut ids = BTreeSet::new();
        for (own, others) in [(self.world, other.world), (other.world, self.world)] {
            let is_unlike = |actor: &&Actor| others.actor(actor.id) != Some(actor);
            ids.extend(own.actors().chain(own.things()).filter(is_unlike).map(|actor| actor.id));
            for obstacle in own.obstacles() {
                let is_in_place = others.entity(obstacle.id).is_some_and(|entity| entity.at() == obstacle.at);
                if !is_in_place || own.is_switched_on(obstacle.id) != others.is_switched_on(obstacle.id) {
                    ids.insert(obstacle.id);
                }
            }
        }
        ids
    }

    /// Of an entity or, with none, of the run. They go by name, since the two games may differ.
    fn values(self, id: Option<EntityId>) -> Vec<(String, String)> {
        let Self { world, game } = self;
        let mut values = Vec::new();
        let (kind, quantities) = match id.map(|id| world.entity(id)) {
            None => {
                values.push(("Outcome".into(), world.outcome().name().into()));
                (game.player(), Quantity::of_the_run(game))
            }
            Some(None) => return vec![("There".into(), "no".into())],
            Some(Some(entity)) => {
                values.push(("There".into(), "yes".into()));
                (&game[entity.kind()], Quantity::of_kind(&game[entity.kind()], game))
            }
        };
        let value_of =
            |quantity: Quantity| (quantity.name(game).into(), quantity.unit(kind).text(quantity.read(id, world, game)));
        values.extend(quantities.into_iter().filter(|&quantity| quantity != Quantity::Speed).map(value_of));
        values
    }
}

fn differences_of(id: Option<EntityId>, sides: [Side; 2]) -> Vec<Difference> {
    let [own, others] = sides.map(|side| side.values(id));
    let entity = id.and_then(|id| sides[0].world.entity(id).or(sides[1].world.entity(id)));
    // The first game names it, and may have fewer kinds.
    let of = entity.map(|entity| entity.who());
    if of.is_some_and(|who| who.kind.index() >= sides[0].game.kinds().count()) {
        return Vec::new();
    }
    let difference = |(name, value): (String, String)| {
        let (_, other) = others.iter().find(|(own, _)| *own == name)?;
        (value != *other).then(|| Difference { of, name, values: [value, other.clone()] })
    };
    own.into_iter().filter_map(difference).collect()
}
