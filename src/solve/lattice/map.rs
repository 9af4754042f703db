//! Where the player can walk, as a small graph.
//!
//! The player only ever stands on a lattice, one step apart. Of its rows and columns, a shortest walk needs just
//! those that run along the edge of something, so the graph's size follows the number of obstacles, not the area.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::{Range, RangeInclusive};

use super::Stop;
use crate::content::Game;
use crate::geom::{Direction, Factor, Length, Point, Rect};
use crate::sim::{Mover, World};

const MOST_NODES: usize = 4_000_000;
const MOST_OBSTACLES: usize = 20_000;
pub(super) const UNREACHED: u32 = u32::MAX;

/// A crossing of a row and a column that the map keeps.
pub(super) type Node = usize;
/// Names a set of traps that overlap the player at once. Zone 0 has none.
pub(super) type Zone = u32;
/// A trap's place in [`Map::trap_damage`].
pub(super) type Trap = u32;

/// The kept columns, or the kept rows.
struct Axis {
    origin: Length,
    stride: Length,
    /// In steps from the origin, ascending.
    lines: Vec<i64>,
}

impl Axis {
    /// The steps from `low` to `high`, both included.
    fn steps(&self, low: Length, high: Length) -> RangeInclusive<i64> {
        let floor = |length: Length| length.0.div_euclid(self.stride.0);
        -floor(self.origin - low)..=floor(high - self.origin)
    }

    fn indices(&self, low: Length, high: Length) -> Range<usize> {
        let steps = self.steps(low, high);
        let first = self.lines.partition_point(|line| line < steps.start());
        first..self.lines.partition_point(|line| line <= steps.end()).max(first)
    }

    fn place(&self, index: usize) -> Length {
        self.origin + self.stride * self.lines[index]
    }

    /// The lines on either side of `place`, or the one that it is on, twice.
    fn around(&self, place: Length) -> [usize; 2] {
        let on = self.indices(place, place);
        let last = self.lines.len() - 1;
        if on.is_empty() { [on.start.saturating_sub(1), on.start.min(last)] } else { [on.start; 2] }
    }

    fn new(of: fn(Point) -> Length, start: Point, stride: Length, features: &Features) -> Self {
        let mut axis = Self { origin: of(start), stride, lines: Vec::new() };
        let steps = |rect: &Rect| axis.steps(of(rect.min), of(rect.max)).into_inner();
        let (low, high) = steps(&features.bounds);
        let mut lines = vec![-1, 0, 1, low, high];
        lines.extend(features.walls.iter().map(steps).flat_map(|(first, last)| [first - 1, last + 1]));
        lines.extend(features.traps.iter().map(steps).flat_map(|(first, last)| [first - 1, first, last, last + 1]));
        lines.extend(features.targets.iter().map(steps).flat_map(<[i64; 2]>::from));
        lines.retain(|line| (low.min(0)..=high.max(0)).contains(line));
        lines.sort_unstable();
        lines.dedup();
        axis.lines = lines;
        axis
    }
}

/// Each as the positions at which it acts on the player, edges included.
struct Features<'a> {
    bounds: Rect,
    walls: Vec<Rect>,
    traps: Vec<Rect>,
    targets: &'a [Rect],
}

pub(super) struct Map {
    columns: Axis,
    rows: Axis,
    /// For each node, a bit for each direction in which it can be left.
    exits: Vec<u8>,
    zones: Vec<Zone>,
    /// Each zone but 0 is an earlier zone and one more trap.
    zone_parts: Vec<(Zone, Trap)>,
    pub trap_damage: Vec<u16>,
    pub start: Node,
    pub health: u16,
}

impl Map {
    /// A map for the player of `world`, with nodes on the edges of each of `targets`.
    pub fn new(world: &World, targets: &[Rect], game: &Game) -> Result<Self, Stop> {
        let player = world.player().ok_or(Stop::WalledOff)?;
        if world.obstacles().nth(MOST_OBSTACLES).is_some() {
            return Err(Stop::TooLarge);
        }
        let mut features = Features { bounds: world.bounds(), walls: Vec::new(), traps: Vec::new(), targets };
        let mut trap_damage = Vec::new();
        for obstacle in world.obstacles() {
            let positions = obstacle.rect(game).positions_overlapping(game[player.kind].size).expanded(Length(-1));
            // A wall that is a trap too goes when the player starts in it.
            let is_sprung_at_once = game[obstacle.kind].trap.is_some() && positions.contains(player.at);
            if Mover::Player.is_blocked_by(obstacle.kind, game) && !is_sprung_at_once {
                features.walls.push(positions);
            }
            if let Some(trap) = game[obstacle.kind].trap {
                features.traps.push(positions);
                trap_damage.push(trap.damage);
            }
        }
        let stride = player.speed.step(Factor::ONE);
        let columns = Axis::new(|point| point.x, player.at, stride, &features);
        let rows = Axis::new(|point| point.y, player.at, stride, &features);
        let nodes = columns.lines.len() * rows.lines.len();
        if nodes > MOST_NODES {
            return Err(Stop::TooLarge);
        }
        let mut map = Self {
            start: rows.around(player.at.y)[0] * columns.lines.len() + columns.around(player.at.x)[0],
            columns,
            rows,
            exits: vec![0; nodes],
            zones: vec![0; nodes],
            zone_parts: vec![(0, 0)],
            trap_damage,
            health: player.health,
        };
        map.open_within(features.bounds);
        for &wall in features.walls.iter() {
            map.close_around(wall);
        }
        for direction in Direction::ALL {
            if !game.has_key_for(direction.into()) {
                for exits in map.exits.iter_mut() {
                    *exits &= !bit(direction);
                }
            }
        }
        for (trap, &positions) in (0..).zip(&features.traps) {
            map.add_trap(trap, positions);
            if map.zone_parts.len() > MOST_NODES {
                return Err(Stop::TooLarge);
            }
        }
        Ok(map)
    }

    pub fn node_count(&self) -> usize {
        self.exits.len()
    }

    pub fn place(&self, node: Node) -> Point {
        Point::new(self.columns.place(node % self.width()), self.rows.place(node / self.width()))
    }

    pub fn stride(&self) -> Length {
        self.columns.stride
    }

    pub fn nodes_in(&self, area: Rect) -> impl Iterator<Item = Node> + use<> {
        let columns = self.columns.indices(area.min.x, area.max.x);
        let width = self.width();
        self.rows
            .indices(area.min.y, area.max.y)
            .flat_map(move |row| columns.clone().map(move |column| row * width + column))
    }

    /// The corners of the cell that `place` is in. Nothing stands between it and them.
    pub fn nodes_around(&self, place: Point) -> [Node; 4] {
        let [left, right] = self.columns.around(place.x);
        let [top, bottom] = self.rows.around(place.y);
        [(left, top), (right, top), (left, bottom), (right, bottom)].map(|(column, row)| row * self.width() + column)
    }

    /// The next node in a direction and the ticks that it takes to get there, if the way is open.
    pub fn exit(&self, node: Node, direction: Direction) -> Option<(Node, u32)> {
        if self.exits[node] & bit(direction) == 0 { None } else { self.beside(node, direction) }
    }

    pub fn zone(&self, node: Node) -> Zone {
        self.zones[node]
    }

    pub fn traps_of(&self, zone: Zone) -> impl Iterator<Item = Trap> {
        let zones = std::iter::successors(Some(zone), |&zone| Some(self.zone_parts[zone as usize].0));
        zones.take_while(|&zone| zone != 0).map(|zone| self.zone_parts[zone as usize].1)
    }

    /// For each node, the least ticks to any of `ends` plus that end's own cost. Stepping into a trap's zone
    /// costs `trap_cost` more.
    pub fn costs_to(&self, ends: impl Iterator<Item = (Node, u32)>, trap_cost: u32) -> Vec<u32> {
        let mut costs = vec![UNREACHED; self.node_count()];
        let mut queue = BinaryHeap::new();
        for (node, cost) in ends {
            costs[node] = cost;
            queue.push(Reverse((cost, node as u32)));
        }
        while let Some(Reverse((cost, node))) = queue.pop() {
            let node = node as Node;
            if cost > costs[node] {
                continue;
            }
            for direction in Direction::ALL {
                let Some((from, ticks)) = self.beside(node, direction) else { continue };
                if self.exits[from] & bit(direction.reversed()) == 0 {
                    continue;
                }
                let mut total = cost.saturating_add(ticks);
                if trap_cost > 0 && self.zones[from] != self.zones[node] {
                    let is_new = |trap: &Trap| self.traps_of(self.zones[from]).all(|known| known != *trap);
                    let entered = self.traps_of(self.zones[node]).take(4).filter(is_new).count() as u32;
                    total = total.saturating_add(entered * trap_cost);
                }
                if total < costs[from] {
                    costs[from] = total;
                    queue.push(Reverse((total, from as u32)));
                }
            }
        }
        costs
    }

    fn width(&self) -> usize {
        self.columns.lines.len()
    }

    fn beside(&self, node: Node, direction: Direction) -> Option<(Node, u32)> {
        let column = node % self.width();
        let row = node / self.width();
        let gap =
            |axis: &Axis, first: usize| Some((axis.lines.get(first + 1)? - axis.lines[first]).min(1 << 30) as u32);
        Some(match direction {
            Direction::Left => (node.checked_sub(1)?, gap(&self.columns, column.checked_sub(1)?)?),
            Direction::Right => (node + 1, gap(&self.columns, column)?),
            Direction::Up => (node.checked_sub(self.width())?, gap(&self.rows, row.checked_sub(1)?)?),
            Direction::Down => (node + self.width(), gap(&self.rows, row)?),
        })
    }

    /// The bounds refuse a step only on the side that it heads for.
    fn open_within(&mut self, bounds: Rect) {
        let open = |axis: &Axis, index: usize, (low, high): (Length, Length), [back, on]: [Direction; 2]| {
            let place = axis.place(index);
            (u8::from(place - axis.stride >= low) * bit(back)) | (u8::from(place + axis.stride <= high) * bit(on))
        };
        let across = (bounds.min.x, bounds.max.x);
        let of_columns: Vec<u8> = (0..self.width())
            .map(|index| open(&self.columns, index, across, [Direction::Left, Direction::Right]))
            .collect();
        for (index, row) in self.exits.chunks_mut(of_columns.len()).enumerate() {
            let of_row = open(&self.rows, index, (bounds.min.y, bounds.max.y), [Direction::Up, Direction::Down]);
            for (exits, of_column) in row.iter_mut().zip(&of_columns) {
                *exits = of_row | of_column;
            }
        }
    }

    /// Closes only the ways in, since a player who starts inside a wall can walk out.
    fn close_around(&mut self, wall: Rect) {
        // Only the end of a step is tested, so a wall that lies between two positions stops nobody.
        if self.columns.steps(wall.min.x, wall.max.x).is_empty() || self.rows.steps(wall.min.y, wall.max.y).is_empty() {
            return;
        }
        let columns = self.columns.indices(wall.min.x, wall.max.x);
        let rows = self.rows.indices(wall.min.y, wall.max.y);
        let width = self.width();
        let height = self.rows.lines.len();
        let mut close = |column: Option<usize>, row: Option<usize>, direction| {
            if let (Some(column), Some(row)) =
                (column.filter(|&column| column < width), row.filter(|&row| row < height))
            {
                self.exits[row * width + column] &= !bit(direction);
            }
        };
        for row in rows.clone() {
            close(columns.start.checked_sub(1), Some(row), Direction::Right);
            close(Some(columns.end), Some(row), Direction::Left);
        }
        for column in columns {
            close(Some(column), rows.start.checked_sub(1), Direction::Down);
            close(Some(column), Some(rows.end), Direction::Up);
        }
    }

    fn add_trap(&mut self, trap: Trap, positions: Rect) {
        let mut grown = rustc_hash::FxHashMap::default();
        for node in self.nodes_in(positions) {
            let old = self.zones[node];
            self.zones[node] = *grown.entry(old).or_insert_with(|| {
                self.zone_parts.push((old, trap));
                self.zone_parts.len() as Zone - 1
            });
        }
    }
}

fn bit(direction: Direction) -> u8 {
    1 << direction as u8
}
