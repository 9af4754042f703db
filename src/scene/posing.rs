//! The poses and shapes that a figure is given beyond those of its world. Like all flourishes, they only read.

use super::Moment;
use crate::content::{Kind, Pose};
use crate::geom::{Length, Point, Rect, Ticks};
use crate::sim::{Actor, EntityId, Event, Outcome};

const FLINCH_TICKS: f64 = 22.0;
const THROW_TICKS: Ticks = Ticks(11);
const SQUASH_TICKS: f64 = 9.0;
/// The share of their height that a player loses on landing, or gains on taking off.
const SQUASH: f64 = 0.16;

impl Moment<'_> {
    /// The most telling one that its kind has pictures for.
    pub(super) fn pose_of(&self, actor: &Actor) -> Pose {
        let kind = &self.game[actor.kind];
        let own = actor.motion.pose;
        let Some(animation) = &kind.animation else { return own };
        if animation.has(Pose::Won) && actor.health > 0 && self.is_won() && !actor.motion.is_in_the_air() {
            return Pose::Won;
        }
        if animation.has(Pose::Hurt) && self.is_flinching(actor) {
            return Pose::Hurt;
        }
        if animation.has(Pose::Throw) && self.is_lively && self.is_throwing(actor, kind) {
            return Pose::Throw;
        }
        match own {
            Pose::Fall if animation.has(Pose::Glide) && self.is_gliding(actor) => Pose::Glide,
            Pose::Idle if animation.has(Pose::Fidget) && self.is_lively => Pose::Fidget,
            _ => own,
        }
    }

    /// By its own goal, and not by an exit.
    pub(super) fn is_won(&self) -> bool {
        self.world.outcome() == Outcome::Won && self.world.state().leaves_for.is_none()
    }

    /// A warning matters more than a flinch.
    fn is_flinching(&self, actor: &Actor) -> bool {
        let is_busy = Pose::OF_A_BOSS[1..].contains(&actor.motion.pose);
        !is_busy && self.hits_within(FLINCH_TICKS).any(|(hit, _)| hit.on.id == actor.id)
    }

    fn is_throwing(&self, actor: &Actor, kind: &Kind) -> bool {
        let Some(throw) = &kind.throw else { return false };
        let now = self.world.tick();
        now < actor.cooling_until && now < actor.cooling_until - throw.cooldown_ticks + THROW_TICKS
    }

    fn is_gliding(&self, actor: &Actor) -> bool {
        self.world.glide_speed(self.game) == Some(actor.motion.velocity.y)
    }

    /// A player's box, flattened by a landing or drawn out by a jump. Their feet stay where they are.
    pub(super) fn squashed(&self, id: EntityId, body: Rect) -> Rect {
        if !self.game.is_seen_from_the_side() {
            return body;
        }
        let mut stretch = 0.0;
        for (event, age) in self.noted_within(SQUASH_TICKS) {
            match *event {
                Event::Jumped(who, _) if who.id == id => stretch = SQUASH * (1.0 - age),
                Event::Landed(who, _) if who.id == id => stretch = -SQUASH * (1.0 - age),
                _ => {}
            }
        }
        let share = |length: Length| Length((length.0 as f64 * stretch) as i64);
        let inwards = share(body.width()) / 2;
        Rect {
            min: body.min + Point::new(inwards, -share(body.height())),
            max: body.max - Point::new(inwards, Length::ZERO),
        }
    }

    /// `None` unless it is about to crumble. With "reduce motion" it stands still, and only fades.
    pub(super) fn trembling_of(&self, id: EntityId, kind: &Kind) -> Option<Point> {
        kind.crumbles?;
        let left = self.world.ticks_until_it_crumbles(id)?;
        let way = if self.is_lively { i64::from(left.0 / 2 % 3) - 1 } else { 0 };
        Some(Point::new(self.game.in_proportion(Length::pixels(2)) * way, Length::ZERO))
    }
}
