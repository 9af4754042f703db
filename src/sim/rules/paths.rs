//! Following a path, and carrying those who ride along.

use super::{Movement, pursuit};
use crate::content::{Blocks, Game, Pins};
use crate::geom::{Factor, Length, Point, Rect, Tick, Ticks};
use crate::sim::motion::Countdown;
use crate::sim::solids::Solids;
use crate::sim::{Actor, Track, World};

impl Actor {
    /// The positions at the two ends of each leg of its path.
    pub fn path_legs(&self) -> impl Iterator<Item = [Point; 2]> {
        let start = self.at - self.offset_on_path();
        self.motion.path.track.legs().map(move |ends| ends.map(|end| start + end))
    }

    /// It is at the start of its path.
    pub(super) fn begin_path(&mut self, pins: Pins) {
        let path = &mut self.motion.path;
        path.track = Track::of(pins);
        path.pause = pins.pause.unwrap_or(0);
        path.travelled = path.track.travelled_at_phase(pins.phase.unwrap_or(0));
        self.at = self.at + self.offset_on_path();
    }

    pub(in crate::sim) fn move_to_phase(&mut self, percent: u8) {
        let start = self.at - self.offset_on_path();
        self.motion.path.travelled = self.motion.path.track.travelled_at_phase(percent);
        self.at = start + self.offset_on_path();
    }

    /// Stops at either end of its path, and does not turn round.
    pub(super) fn move_along_one_way(&mut self, by: Length) {
        let before = self.offset_on_path();
        let path = &mut self.motion.path;
        path.travelled = (path.travelled + by).clamp(Length::ZERO, path.track.round_trip() / 2);
        self.motion.velocity = self.offset_on_path() - before;
        self.at = self.at + self.motion.velocity;
    }

    fn offset_on_path(&self) -> Point {
        self.motion.path.track.point_after(self.motion.path.travelled)
    }

    pub(super) fn follow_path(&mut self, pace: Factor, now: Tick) {
        let before = self.offset_on_path();
        let is_resting = matches!(self.motion.countdown, Countdown::Rest { ends } if now <= ends);
        let path = &mut self.motion.path;
        if !path.is_halted && !is_resting {
            let mut next = path.travelled + self.speed.step(pace);
            if path.pause > 0 && next >= path.track.next_stop(path.travelled) {
                next = path.track.next_stop(path.travelled);
                self.motion.countdown = Countdown::Rest { ends: now + Ticks(path.pause.into()) };
            }
            path.travelled = Length(next.0 % path.track.round_trip().0.max(1));
        }
        self.motion.velocity = self.offset_on_path() - before;
        self.at = self.at + self.motion.velocity;
    }
}

/// A platform takes its riders along, and a wall waits for a player who is in its way.
pub fn move_things(world: &mut World, movement: &impl Movement, game: &Game) {
    let mut was_carried = [false; 2];
    for index in 0..world.things.len() {
        let kind = &game[world.things[index].kind];
        if kind.path.is_none() {
            continue;
        }
        let mut thing = world.things[index];
        if let Some(part) = kind.pursues {
            pursuit::follow(world, &mut thing, part, game);
            world.things[index] = thing;
            continue;
        }
        let before = thing.body(game);
        thing.follow_path(Factor::ONE, world.tick);
        let after = thing.body(game);

        let is_in_the_way = |player: &Actor| {
            let body = player.body(game);
            player.health > 0
                && after.overlaps(body)
                && !before.overlaps(body)
                && !movement.carries(before, after, body)
        };
        if kind.blocks == Some(Blocks::Everyone) && world.players.iter().any(is_in_the_way) {
            world.things[index].motion.velocity = Point::default();
            continue;
        }
        world.things[index] = thing;
        if kind.blocks.is_none() {
            continue;
        }
        for (rider, was_carried) in was_carried.iter_mut().enumerate().take(world.players.len()) {
            if !*was_carried && movement.carries(before, after, world.players[rider].body(game)) {
                *was_carried = true;
                carry(world, rider, before, after, game);
            }
        }
    }
}

fn carry(world: &mut World, rider: usize, before: Rect, after: Rect, game: &Game) {
    let mut player = world.players[rider];
    let by = Point::new(after.min.x - before.min.x, after.min.y - player.body(game).max.y);
    Solids::of(world, game).slide(world, &mut player, by, game);
    world.players[rider] = player;
}
