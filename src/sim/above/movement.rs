//! How things move on the ground, seen from above.

use crate::content::{Game, Pose, TopView};
use crate::geom::{Direction, Factor, Length, Point, Rect};
use crate::sim::rules::Movement;
use crate::sim::solids::Solids;
use crate::sim::{Actor, World, footing};

impl TopView {
    /// For someone who is going along `offset`, and need not face just that way to do so.
    pub(super) fn facing_for(&self, offset: Point) -> Option<Direction> {
        if self.four_facings { Direction::nearest_to(offset) } else { Direction::sideways_of(offset.x) }
    }
}

impl Movement for TopView {
    fn enemy_pace(&self, world: &World, game: &Game) -> Factor {
        world.timescale.factor(game)
    }

    fn facing_towards(&self, offset: Point) -> Option<Direction> {
        Direction::nearest_to(offset)
    }

    fn walk(&self, world: &World, solids: &Solids, enemy: &mut Actor, goes: bool, game: &Game) -> bool {
        if !goes {
            enemy.heading = None;
            enemy.motion.velocity = Point::default();
            return false;
        }
        let stride = enemy.facing.offset(enemy.speed.step(self.enemy_pace(world, game)));
        enemy.heading = Some(enemy.facing);
        enemy.motion.velocity = stride;
        solids.slide(world, enemy, stride, game).at_all()
    }

    fn ways_along_the_ground(&self) -> &'static [Direction] {
        &Direction::ALL
    }

    /// It goes straight at the player, and along any wall that is in between.
    fn chase(&self, world: &World, solids: &Solids, enemy: &mut Actor, offset: Point, game: &Game) -> bool {
        let before = enemy.at;
        let stride = enemy.speed.step(self.enemy_pace(world, game)).min(offset.length());
        solids.slide(world, enemy, offset.scaled_to(stride), game);
        enemy.motion.velocity = enemy.at - before;
        enemy.heading = Direction::nearest_to(enemy.motion.velocity);
        enemy.facing = self.facing_for(offset).unwrap_or(enemy.facing);
        enemy.at == before
    }

    /// The player is thrown away from its middle, and has no say until that has worn off.
    fn bounce(&self, player: &mut Actor, spring: Rect, speed: Length, game: &Game) -> bool {
        if player.motion.pose == Pose::Jump {
            return false;
        }
        let mut away = player.body(game).centre() - spring.centre();
        if away == Point::default() {
            away = player.facing.reversed().offset(speed);
        }
        player.motion.velocity = away.scaled_to(speed);
        player.motion.pose = Pose::Jump;
        true
    }

    fn carries(&self, _: Rect, _: Rect, _: Rect) -> bool {
        false
    }

    /// A step that does not fit is not taken at all.
    fn reach(&self, player: &Actor) -> Length {
        player.speed.step(Factor::ONE).max(Length::pixels(2))
    }

    fn settle(&self, world: &World, _: &Solids, actor: &mut Actor, game: &Game) {
        footing::step_clear(world, actor, game);
    }
}
