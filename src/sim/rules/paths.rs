//! Going to the far end of a path and back.

use super::Movement;
use crate::content::{Blocks, Game};
use crate::geom::{Factor, Length, Point, Rect};
use crate::sim::solids::Solids;
use crate::sim::{Actor, World};

impl Actor {
    pub fn path_ends(&self) -> [Point; 2] {
        let start = self.at - self.offset_on_path();
        [start, start + self.motion.path.offset.point()]
    }

    fn offset_on_path(&self) -> Point {
        let far_end = self.motion.path.offset.point();
        let length = far_end.length();
        far_end.scaled_to(length - (self.motion.path.travelled - length).abs())
    }

    pub(super) fn follow_path(&mut self, pace: Factor) {
        let before = self.offset_on_path();
        let path = &mut self.motion.path;
        if !path.is_halted {
            let round_trip = (path.offset.point().length() * 2).max(Length(1));
            path.travelled = Length((path.travelled + self.speed.step(pace)).0 % round_trip.0);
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
        let before = thing.body(game);
        thing.follow_path(Factor::ONE);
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
