//! Whatever moves: a player, an enemy, a moving platform or a shot.

use super::side::Motion;
use super::{EntityId, Who};
use crate::content::{Game, KindId};
use crate::geom::{Direction, Facing, Length, Point, Rect, Speed, Tick};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Actor {
    pub id: EntityId,
    pub kind: KindId,
    pub at: Point,
    pub health: u16,
    pub facing: Facing,
    /// An enemy's course, or the way that a player tried to walk on this tick.
    pub heading: Option<Direction>,
    pub speed: Speed,
    // Timers name the first tick on which their state is over, so a tick has nothing to count down.
    pub invincible_until: Tick,
    pub attacking_until: Tick,
    pub cooling_until: Tick,
    /// Used only in a side view.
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stance {
    Idle,
    Attack,
    Cooldown,
}

impl Stance {
    pub fn name(self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::Attack => "attack",
            Self::Cooldown => "cooldown",
        }
    }
}

impl Actor {
    pub(super) fn new(id: EntityId, kind: KindId, at: Point, game: &Game) -> Self {
        Self {
            id,
            kind,
            at,
            health: game[kind].full_health(),
            facing: Facing::Right,
            heading: None,
            speed: game[kind].player.map_or(Speed::SLOWEST, |player| player.speed),
            invincible_until: Tick::START,
            attacking_until: Tick::START,
            cooling_until: Tick::START,
            motion: Motion::default(),
            clearance: Clearance::default(),
        }
    }

    pub fn who(&self) -> Who {
        Who { id: self.id, kind: self.kind }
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

    /// The box that walks.
    pub fn body(&self, game: &Game) -> Rect {
        Rect::new(self.at, game[self.kind].size)
    }

    /// The box that hits and is burnt, which is the attack's while one runs.
    pub fn present_box(&self, now: Tick, game: &Game) -> Rect {
        match &game[self.kind].attack {
            Some(attack) if self.stance(now) == Stance::Attack => Rect::new(self.at, attack.size),
            _ => self.body(game),
        }
    }

    /// Sets an enemy's course. It faces the way it moves, and right when that is up or down.
    pub(super) fn head(&mut self, heading: Option<Direction>) {
        self.heading = heading;
        self.clearance = Clearance::default();
        if let Some(direction) = heading {
            self.facing = direction.facing().unwrap_or(Facing::Right);
        }
    }
}
