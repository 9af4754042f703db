//! Whatever moves: a player, an enemy, a moving platform or a shot.

use std::num::NonZeroU16;

use super::motion::{Countdown, Motion};
use super::refusal::Why;
use super::{EntityId, Who};
use crate::content::{Game, KindId};
use crate::geom::{Direction, Length, Point, Rect, Speed, Tick};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Actor {
    pub id: EntityId,
    pub kind: KindId,
    pub at: Point,
    pub health: u16,
    /// What a player has beyond their kind's full health.
    pub(super) extra_health: u8,
    /// A player's shield, as the ticks for which they will be safe once it has broken.
    pub shield: Option<NonZeroU16>,
    pub facing: Direction,
    /// An enemy's course, or the way that a player tried to walk on this tick.
    pub heading: Option<Direction>,
    pub speed: Speed,
    // Timers name the first tick on which their state is over, so a tick has nothing to count down.
    pub invincible_until: Tick,
    pub attacking_until: Tick,
    pub cooling_until: Tick,
    pub motion: Motion,
    pub(super) clearance: Clearance,
}

/// How far an enemy is known to be able to go on without meeting anything.
///
/// It only saves looking, and changes no result, so it is no part of equality or of a checksum.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub(super) struct Clearance(pub Length);

impl PartialEq for Clearance {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Stance {
    Idle,
    Attack,
    Cooldown,
}

impl Stance {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl Actor {
    pub(super) fn new(id: EntityId, kind: KindId, at: Point, game: &Game) -> Self {
        Self {
            id,
            kind,
            at,
            health: game[kind].full_health(),
            extra_health: 0,
            shield: None,
            facing: Direction::Right,
            heading: None,
            speed: game[kind].player.map_or(Speed::SLOWEST, |player| player.speed),
            invincible_until: Tick::START,
            attacking_until: Tick::START,
            cooling_until: Tick::START,
            motion: Motion::default(),
            clearance: Clearance::default(),
        }
    }

    pub fn full_health(&self, game: &Game) -> u16 {
        game[self.kind].full_health().saturating_add(self.extra_health.into())
    }

    /// Gives a player all the health that they can have with `extra`. The dead stay dead.
    pub(super) fn grow_to(&mut self, extra: u8, game: &Game) {
        self.extra_health = extra;
        if self.health > 0 {
            self.health = self.full_health(game);
        }
    }

    /// The middle of the bottom of its box.
    pub fn feet(&self, game: &Game) -> Point {
        let body = self.body(game);
        Point::new(body.centre().x, body.max.y)
    }

    /// For one with `patterns`, the place among its attacks of the one that is next, or under way.
    pub fn turn(&self) -> u8 {
        if let Countdown::Pattern { turn, .. } = self.motion.countdown { turn } else { 0 }
    }

    pub fn put_at(&self, at: Point) -> Self {
        Self { at, ..*self }
    }

    pub fn who(&self) -> Who {
        Who { id: self.id, kind: self.kind }
    }

    pub fn is_second_player(&self) -> bool {
        self.id == EntityId::SECOND_PLAYER
    }

    pub fn is_invincible(&self, now: Tick) -> bool {
        now < self.invincible_until
    }

    pub fn stance(&self, now: Tick) -> Stance {
        if now < self.attacking_until {
            Stance::Attack
        } else if now < self.cooling_until {
            Stance::Cooldown
        } else {
            Stance::Idle
        }
    }

    /// Whether its next move follows from its velocity. Others work theirs out afresh on each tick.
    pub(super) fn keeps_its_speed(&self, game: &Game) -> bool {
        let kind = &game[self.kind];
        kind.shot.is_some() || (game.is_seen_from_the_side() && kind.health.is_some() && kind.path.is_none())
    }

    pub(super) fn why_it_cannot_attack(&self, now: Tick) -> Option<Why> {
        let left = now.until(self.cooling_until.max(self.attacking_until));
        match self.stance(now) {
            Stance::Idle => None,
            Stance::Attack => Some(Why::Attacking(left)),
            Stance::Cooldown => Some(Why::CoolingDown(left)),
        }
    }

    /// The range that its row gives it, or else `usual`, which is that of a part.
    pub fn range_or(&self, usual: u16) -> Length {
        Length::pixels(self.motion.range.map_or(usual, Into::into).into())
    }

    /// The box that walks.
    pub fn body(&self, game: &Game) -> Rect {
        Rect::new(self.at, game[self.kind].size)
    }

    /// The box that hits and is burnt, which is the attack's while one runs.
    pub fn present_box(&self, now: Tick, game: &Game) -> Rect {
        let body = self.body(game);
        let Some(attack) = &game[self.kind].attack else { return body };
        if self.stance(now) != Stance::Attack {
            return body;
        }
        if !game.has_four_facings() {
            return Rect::new(self.at, attack.size);
        }
        // The attack's size is for facing right, and it reaches as far in each other direction.
        let reach = (Length::pixels(attack.size.width) - body.width()).max(Length::ZERO);
        body.union(body.moved(self.facing.offset(reach)))
    }

    /// Sets a patrol's course. It faces the way it moves or, if it cannot face up and down, then right.
    pub(super) fn head(&mut self, heading: Option<Direction>, game: &Game) {
        self.heading = heading;
        self.clearance = Clearance::default();
        if let Some(direction) = heading {
            self.facing = if direction.is_sideways() || game.has_four_facings() { direction } else { Direction::Right };
        }
    }
}
