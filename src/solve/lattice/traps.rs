//! Finds which traps to fall into, so as to reach a target with the least damage.
//!
//! A trap vanishes when it is sprung, so a state is a region and the set of traps that are gone.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use rustc_hash::FxHashMap;

use super::Stop;
use super::map::{Map, Trap, UNREACHED, Zone};
use super::regions::{Region, Regions, START};
use crate::geom::Rect;
use crate::progress::Progress;

const MOST_MOVES: usize = 3_000_000;

/// Names a set of sprung traps. 0 is the empty set.
pub(super) type Sprung = u32;

/// What comes of stepping towards a zone.
#[derive(Clone, Copy)]
pub(super) enum Entering {
    Free,
    /// The player stays where they were, and these are now gone.
    Falls(Sprung),
    Dies,
}

#[derive(Default)]
pub(super) struct SprungSets {
    /// The traps of each set in ascending order, and their damage.
    sets: Vec<(Vec<Trap>, u32)>,
    ids: FxHashMap<Vec<Trap>, Sprung>,
}

impl SprungSets {
    pub fn new() -> Self {
        Self { sets: vec![(Vec::new(), 0)], ids: FxHashMap::default() }
    }

    pub fn damage(&self, sprung: Sprung) -> u32 {
        self.sets[sprung as usize].1
    }

    pub fn enter(&mut self, sprung: Sprung, zone: Zone, map: &Map) -> Entering {
        let (gone, before) = &self.sets[sprung as usize];
        let mut fresh = Vec::new();
        let mut damage = *before;
        for trap in map.traps_of(zone).filter(|trap| gone.binary_search(trap).is_err()) {
            damage += u32::from(map.trap_damage[trap as usize]);
            if damage >= map.health.into() {
                return Entering::Dies;
            }
            fresh.push(trap);
        }
        if fresh.is_empty() {
            return Entering::Free;
        }
        fresh.extend(gone);
        fresh.sort_unstable();
        Entering::Falls(*self.ids.entry(fresh).or_insert_with_key(|traps| {
            self.sets.push((traps.clone(), damage));
            self.sets.len() as Sprung - 1
        }))
    }
}

/// Whether a search thinks of walking through a trap that does no harm, where it could go round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shortcuts {
    /// Needed for the fewest ticks, but each such trap doubles the states.
    Tried,
    Ignored,
}

/// Every state from which the target can still be reached with the least damage.
pub(super) struct Plans {
    pub sets: SprungSets,
    /// The fewest ticks that each such state has yet to spend on falling.
    pub falls_left: FxHashMap<(Region, Sprung), u32>,
}

impl Plans {
    pub fn search(
        map: &Map,
        regions: &Regions,
        target: Rect,
        shortcuts: Shortcuts,
        progress: &Progress,
    ) -> Result<Self, Stop> {
        let mut is_target = vec![false; regions.zones.len()];
        for region in map.nodes_in(target).map(|node| regions.of_node[node]).filter(|&region| region != UNREACHED) {
            is_target[region as usize] = true;
        }
        if !is_target.contains(&true) {
            return Err(Stop::WalledOff);
        }
        let mut is_dead_end = dead_ends(regions, &is_target);
        if shortcuts == Shortcuts::Tried {
            for (is_dead_end, costs_health) in is_dead_end.iter_mut().zip(always_costs_health(map, regions)) {
                *is_dead_end &= costs_health;
            }
        }

        let mut sets = SprungSets::new();
        // State 0 is the start before any tick. It cannot be a win, so it is kept apart from coming back there.
        let mut states = vec![(START, 0)];
        let mut ids = FxHashMap::default();
        let mut arrivals: Vec<Vec<(usize, u32)>> = vec![Vec::new()];
        let mut queue = BinaryHeap::from([Reverse((0, 0))]);
        let mut wins = Vec::new();
        let mut least_damage = u32::MAX;
        let mut moves = 0;
        while let Some(Reverse((damage, state))) = queue.pop().filter(|next| next.0.0 <= least_damage) {
            progress.check()?;
            let (region, sprung) = states[state];
            if state != 0 && is_target[region as usize] {
                least_damage = damage;
                wins.push(state);
            }
            for &next in regions.exits[region as usize].iter().filter(|&&next| !is_dead_end[next as usize]) {
                let (reached, falls) = match sets.enter(sprung, regions.zones[next as usize], map) {
                    Entering::Free => ((next, sprung), 0),
                    Entering::Falls(more) => ((region, more), 1),
                    Entering::Dies => continue,
                };
                let id = *ids.entry(reached).or_insert_with(|| {
                    queue.push(Reverse((sets.damage(reached.1), states.len())));
                    states.push(reached);
                    arrivals.push(Vec::new());
                    states.len() - 1
                });
                arrivals[id].push((state, falls));
            }
            moves += regions.exits[region as usize].len();
            if moves > MOST_MOVES {
                return Err(Stop::TooLarge);
            }
        }
        if wins.is_empty() {
            return Err(Stop::Deadly);
        }
        let falls_left = falls_to(&wins, &arrivals).into_iter().zip(states).skip(1);
        let falls_left = falls_left.filter(|&(falls, _)| falls != UNREACHED).map(|(falls, state)| (state, falls));
        Ok(Self { sets, falls_left: falls_left.collect() })
    }
}

/// For each state, the fewest falls on the way to one of `wins`.
fn falls_to(wins: &[usize], arrivals: &[Vec<(usize, u32)>]) -> Vec<u32> {
    let mut least = vec![UNREACHED; arrivals.len()];
    let mut queue: VecDeque<_> = wins.iter().map(|&win| (win, 0)).collect();
    while let Some((state, falls)) = queue.pop_front() {
        if falls < least[state] {
            least[state] = falls;
            for &(from, more) in &arrivals[state] {
                if more == 0 { queue.push_front((from, falls)) } else { queue.push_back((from, falls + 1)) }
            }
        }
    }
    least
}

/// Regions that can only be left the way they were entered, such as a lone trap in a field. Leaving them out
/// keeps a level's scattered traps from multiplying the states.
fn dead_ends(regions: &Regions, is_target: &[bool]) -> Vec<bool> {
    let mut neighbours = regions.exits.clone();
    for (region, exits) in (0..).zip(&regions.exits) {
        for &next in exits.iter() {
            neighbours[next as usize].push(region);
        }
    }
    let only_one = |list: &[Region]| list.iter().all(|&region| region == list[0]);
    (0..neighbours.len())
        .map(|region| region != START as usize && !is_target[region] && only_one(&neighbours[region]))
        .collect()
}

/// For each region, whether it has a harmful trap that cannot have been sprung from anywhere else.
fn always_costs_health(map: &Map, regions: &Regions) -> Vec<bool> {
    let mut regions_with = vec![0_usize; map.trap_damage.len()];
    for trap in regions.zones.iter().flat_map(|&zone| map.traps_of(zone)) {
        regions_with[trap as usize] += 1;
    }
    let is_own_and_harmful = |trap: Trap| regions_with[trap as usize] == 1 && map.trap_damage[trap as usize] > 0;
    regions.zones.iter().map(|&zone| map.traps_of(zone).any(is_own_and_harmful)).collect()
}
