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
    pub is_crumbling: bool,
}

impl Moment<'_> {
    pub(super) fn figure_of_actor(&self, actor: &Actor) -> Figure {
        let kind = &self.game[actor.kind];
        let now = self.world.tick();
        let trembling = self.trembling_of(actor.id, kind);
        let shift = self.lag(actor) + self.mark_of(actor.id).or(trembling).unwrap_or_default();
        let rect = actor.present_box(now, self.game).moved(shift);
        Figure {
            who: actor.who(),
            rect: if kind.is_player() { self.squashed(actor.id, rect) } else { rect },
            pose: self.pose_of(actor),
            // A lift does not turn round, and nor does a wall of fire.
            facing: if kind.blocks.is_some() || kind.pursues.is_some() { Direction::Right } else { actor.facing },
            step: self.step_of(actor, kind.steps.len()),
            is_attacking: actor.stance(now) == Stance::Attack,
            is_invincible: actor.is_invincible(now),
            is_dead: kind.is_player() && actor.health == 0,
            is_crumbling: trembling.is_some(),
        }
    }

    pub(super) fn figure_of_obstacle(&self, obstacle: &Obstacle) -> Figure {
        let kind = &self.game[obstacle.kind];
        let trembling = self.trembling_of(obstacle.id, kind);
        let pose = match &kind.animation {
            _ if self.is_lit(obstacle) => Pose::Lit,
            Some(animation) if animation.has(Pose::Won) && self.is_won() => Pose::Won,
            _ => Pose::Idle,
        };
        Figure {
            who: obstacle.who(),
            rect: obstacle.rect(self.game).moved(self.mark_of(obstacle.id).or(trembling).unwrap_or_default()),
            pose,
            facing: Direction::Right,
            step: None,
            is_attacking: false,
            is_invincible: false,
            is_dead: false,
            is_crumbling: trembling.is_some(),
        }
    }

    pub(super) fn is_lit(&self, obstacle: &Obstacle) -> bool {
        self.world.state().checkpoint == Some(obstacle.id) || self.world.is_switched_on(obstacle.id)
    }
}
