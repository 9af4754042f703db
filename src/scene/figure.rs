//! Each entity of a moment as a figure: who it is, where, and what it is doing. It is the same in every view.

use super::Moment;
use crate::content::Pose;
use crate::geom::{Direction, Rect};
use crate::sim::{Actor, Obstacle, Stance, Who};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Figure {
    pub who: Who,
    pub rect: Rect,
    pub pose: Pose,
    pub facing: Direction,
    /// Which of its kind's `steps` it is on.
    pub step: Option<usize>,
    pub is_attacking: bool,
    pub is_invincible: bool,
    pub is_dead: bool,
}

impl Moment<'_> {
    pub(super) fn figure_of_actor(&self, actor: &Actor) -> Figure {
        let kind = &self.game[actor.kind];
        let now = self.world.tick();
        let shift = self.lag(actor) + self.mark_of(actor.id).unwrap_or_default();
        Figure {
            who: actor.who(),
            rect: actor.present_box(now, self.game).moved(shift),
            pose: actor.motion.pose,
            // A lift does not turn round.
            facing: if kind.blocks.is_some() { Direction::Right } else { actor.facing },
            step: self.step_of(actor, kind.steps.len()),
            is_attacking: actor.stance(now) == Stance::Attack,
            is_invincible: actor.is_invincible(now),
            is_dead: kind.is_player() && actor.health == 0,
        }
    }

    pub(super) fn figure_of_obstacle(&self, obstacle: &Obstacle) -> Figure {
        Figure {
            who: obstacle.who(),
            rect: obstacle.rect(self.game).moved(self.mark_of(obstacle.id).unwrap_or_default()),
            pose: if self.is_lit(obstacle) { Pose::Lit } else { Pose::Idle },
            facing: Direction::Right,
            step: None,
            is_attacking: false,
            is_invincible: false,
            is_dead: false,
        }
    }

    pub(super) fn is_lit(&self, obstacle: &Obstacle) -> bool {
        self.world.state().checkpoint == Some(obstacle.id) || self.world.is_switched_on(obstacle.id)
    }
}
