//! The best keys for a level without enemies: the least damage, then the fewest ticks.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::Stop;
use super::map::{Map, Node, UNREACHED};
use super::regions::Regions;
use super::traps::{Entering, Plans, Shortcuts, Sprung};
use crate::content::Game;
use crate::geom::{Direction, Rect, Tick, Ticks};
use crate::progress::Progress;
use crate::sim::{Controls, Script, World};

const MOST_VISITS: usize = 4_000_000;

#[derive(Clone, Copy)]
struct Visit {
    node: Node,
    sprung: Sprung,
    tick: u32,
    /// The visit before, and the arrow held since.
    from: usize,
    arrow: Option<Direction>,
}

/// A* over the map's nodes, kept to the trap plans that take the least damage.
pub(super) fn best_keys(
    world: &World,
    gate: Rect,
    shortcuts: Shortcuts,
    game: &Game,
    progress: &Progress,
) -> Result<Script, Stop> {
    let map = Map::new(world, &[gate], game)?;
    let regions = Regions::new(&map);
    let Plans { mut sets, falls_left } = Plans::search(&map, &regions, gate, shortcuts, progress)?;
    let walk_left = map.costs_to(map.nodes_in(gate).map(|node| (node, 0)), 0);

    let mut visits = vec![Visit { node: map.start, sprung: 0, tick: 0, from: 0, arrow: None }];
    let mut earliest = FxHashMap::default();
    // Among equals the newest visit comes first, so the search runs on and does not fan out.
    let mut queue = BinaryHeap::from([(Reverse(0), 0)]);
    while let Some((_, index)) = queue.pop() {
        progress.check()?;
        let visit = visits[index];
        if visits.len() > MOST_VISITS || Tick(visit.tick) > Tick::LAST {
            break;
        }
        if index != 0 && walk_left[visit.node] == 0 {
            return Ok(keys_to(index, &visits));
        }
        if earliest.get(&(visit.node, visit.sprung)).is_some_and(|&tick| tick < visit.tick) {
            continue;
        }
        // Going straight on is tried last, so that it wins ties and the route has few turns.
        let mut arrows =
            [None, Some(Direction::Left), Some(Direction::Right), Some(Direction::Up), Some(Direction::Down)];
        arrows.sort_by_key(|&arrow| arrow == visit.arrow);
        for arrow in arrows {
            let standing = (visit.node == map.start).then_some((map.start, 1));
            let Some((next, ticks)) = arrow.map_or(standing, |direction| map.exit(visit.node, direction)) else {
                continue;
            };
            let (node, sprung, ticks) = match sets.enter(visit.sprung, map.zone(next), &map) {
                Entering::Free => (next, visit.sprung, ticks),
                Entering::Falls(more) => (visit.node, more, 1),
                Entering::Dies => continue,
            };
            let Some(&falls) = falls_left.get(&(regions.of_node[node], sprung)) else { continue };
            let tick = visit.tick + ticks;
            let known = earliest.entry((node, sprung)).or_insert(UNREACHED);
            if tick < *known && walk_left[node] != UNREACHED {
                *known = tick;
                queue.push((Reverse(u64::from(tick + falls) + u64::from(walk_left[node])), visits.len()));
                visits.push(Visit { node, sprung, tick, from: index, arrow });
            }
        }
    }
    Err(Stop::TooLarge)
}

fn keys_to(last: usize, visits: &[Visit]) -> Script {
    let backwards =
        std::iter::successors(Some(last), |&index| Some(visits[index].from)).take_while(|&index| index != 0);
    let mut keys = Script::default();
    for visit in backwards.map(|index| visits[index]).collect::<Vec<_>>().into_iter().rev() {
        keys.push(Controls::walking(visit.arrow), Ticks(visit.tick - visits[visit.from].tick));
    }
    keys
}
