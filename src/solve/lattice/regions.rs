//! A map's nodes grouped into stretches of ground that can be walked freely, with no new trap met.

use super::map::{Map, Node, UNREACHED, Zone};
use crate::geom::Direction;

pub(super) type Region = u32;
/// The start is a region to itself, since a player can start in a trap, and is hurt by standing still there.
pub(super) const START: Region = 0;

/// Holds only what the player could reach if traps did no harm.
pub(super) struct Regions {
    /// `UNREACHED` for a node that is walled off.
    pub of_node: Vec<Region>,
    pub zones: Vec<Zone>,
    /// The regions that each can step into.
    pub exits: Vec<Vec<Region>>,
}

impl Regions {
    pub fn new(map: &Map) -> Self {
        let mut regions = Self { of_node: vec![UNREACHED; map.node_count()], zones: Vec::new(), exits: Vec::new() };
        let mut crossings = vec![(START, map.start)];
        let mut next = 0;
        while let Some(&(from, node)) = crossings.get(next) {
            next += 1;
            if regions.of_node[node] == UNREACHED {
                regions.flood(node, map, &mut crossings);
            }
            regions.exits[from as usize].push(regions.of_node[node]);
        }
        for exits in &mut regions.exits {
            exits.sort_unstable();
            exits.dedup();
        }
        regions
    }

    /// Makes a region of all that `first` is joined to both ways, and notes the ways out of it.
    fn flood(&mut self, first: Node, map: &Map, crossings: &mut Vec<(Region, Node)>) {
        let region = self.zones.len() as Region;
        self.zones.push(map.zone(first));
        self.exits.push(Vec::new());
        self.of_node[first] = region;
        let mut open = vec![first];
        while let Some(node) = open.pop() {
            for direction in Direction::ALL {
                let Some((next, _)) = map.exit(node, direction) else { continue };
                if self.of_node[next] == region {
                    continue;
                }
                let is_joined = region != START
                    && self.of_node[next] == UNREACHED
                    && map.zone(next) == map.zone(first)
                    && map.exit(next, direction.reversed()).is_some();
                if is_joined {
                    self.of_node[next] = region;
                    open.push(next);
                } else {
                    crossings.push((region, next));
                }
            }
        }
    }
}
