//! Conditions on which a run stops.

use std::ops::ControlFlow;

use enumset::{EnumSet, EnumSetType, enum_set};

use super::Timeline;
use crate::content::{Action, Game, Kind, Pose, Touch};
use crate::geom::Tick;
use crate::sim::{Actor, EntityId, Event, Who, World};

/// The most telling first, since one tick often meets several.
#[derive(Debug, EnumSetType)]
pub enum Trigger {
    Death,
    /// The tick on which health goes below the figure, not every tick that it stays there.
    HealthBelow,
    Damage,
    Refusal,
    /// Also a checkpoint that is reached.
    PickUp,
    /// Of a switch, a lock or an exit.
    Opening,
    Jump,
    Landing,
    /// Between idle, attack and cooldown, into or out of invincibility, or between a boss's poses.
    StateChange,
    Rebound,
}

pub type Triggers = EnumSet<Trigger>;

impl Trigger {
    /// Those that are events of which a run keeps a list.
    pub const OF_EVENTS: Triggers = enum_set!(
        Self::Death | Self::Damage | Self::Refusal | Self::PickUp | Self::Opening | Self::Jump | Self::Landing
    );

    pub fn name(self) -> &'static str {
        match self {
            Self::Death => "Death",
            Self::HealthBelow => "Health below",
            Self::Damage => "Damage",
            Self::Refusal => "Press that did nothing",
            Self::PickUp => "Pick-up",
            Self::Opening => "Switch or door",
            Self::Jump => "Jump",
            Self::Landing => "Landing",
            Self::StateChange => "State change",
            Self::Rebound => "Rebound",
        }
    }

    /// Those that can happen in a game.
    pub fn of_game(game: &Game) -> Triggers {
        let any = |has: fn(&Kind) -> bool| game.kinds().any(|(_, kind)| has(kind));
        let player = game.player();
        let can_happen = |trigger: &Self| match trigger {
            Self::Death | Self::HealthBelow | Self::Damage | Self::StateChange => true,
            Self::Refusal => game.actions().any(Action::acts_on_press) || any(|kind| kind.lock.is_some()),
            Self::PickUp => any(|kind| kind.item.is_some() || kind.touch.as_ref().is_some_and(Touch::gives_something)),
            Self::Opening => any(|kind| kind.switch.is_some() || kind.lock.is_some() || kind.burns || kind.exit),
            Self::Jump => {
                let has_springs = any(|kind| kind.touch.as_ref().is_some_and(|touch| touch.bounce.is_some()));
                player.jump.is_some() || player.flap.is_some() || has_springs
            }
            Self::Landing => game.is_seen_from_the_side(),
            Self::Rebound => any(|kind| kind.patrol.is_some() || kind.walk.is_some()),
        };
        Triggers::all().iter().filter(can_happen).collect()
    }

    /// Whom `event` is about, if it is of this sort. A hit is about two.
    pub fn subjects_of(self, event: &Event) -> [Option<Who>; 2] {
        let one = match (self, *event) {
            (Self::Damage, Event::Hit(hit)) => return [Some(hit.on), Some(hit.by)],
            (Self::Death, _) => event.victim(),
            (Self::Refusal, Event::Refused(refusal)) => Some(refusal.player),
            (Self::PickUp, Event::Collected(who, _) | Event::Gained(who) | Event::Reached(who))
            | (
                Self::Opening,
                Event::Opened(who) | Event::Switched { switch: who, .. } | Event::Exited { player: who, .. },
            )
            | (Self::Jump, Event::Jumped(who, _))
            | (Self::Landing, Event::Landed(who, _))
            | (Self::Rebound, Event::Rebound(who)) => Some(who),
            _ => None,
        };
        [one, None]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Breakpoints {
    pub armed: Triggers,
    pub health_below: u16,
    /// The one entity to watch, or `None` for all.
    pub only: Option<EntityId>,
}

impl Default for Breakpoints {
    fn default() -> Self {
        Self { armed: Triggers::new(), health_below: 50, only: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Break {
    pub tick: Tick,
    pub trigger: Trigger,
    pub who: Who,
}

impl Breakpoints {
    pub fn any_armed(&self) -> bool {
        !self.armed.is_empty()
    }

    /// The breakpoint that the tick from `before` to `after` meets.
    pub fn check(&self, before: &World, after: &World, events: &[Event]) -> Option<Break> {
        let watched = |who: &Who| self.only.is_none_or(|id| id == who.id);
        let first_actor = |changed: &dyn Fn(&Actor, Option<&Actor>) -> bool| {
            before
                .actors()
                .filter(|old| watched(&old.who()))
                .find(|old| changed(old, after.actor(old.id)))
                .map(Actor::who)
        };
        let state = |actor: &Actor, world: &World| {
            let pattern = Some(actor.motion.pose).filter(|pose| Pose::OF_A_BOSS[1..].contains(pose));
            (actor.stance(world.tick()), actor.is_invincible(world.tick()), pattern)
        };
        self.armed.iter().find_map(|trigger| {
            let who = match trigger {
                Trigger::HealthBelow => first_actor(&|old, new| {
                    old.health >= self.health_below && new.map_or(0, |new| new.health) < self.health_below
                }),
                Trigger::StateChange => {
                    first_actor(&|old, new| new.is_some_and(|new| state(old, before) != state(new, after)))
                }
                _ => events.iter().flat_map(|event| trigger.subjects_of(event)).flatten().find(watched),
            };
            Some(Break { tick: after.tick(), trigger, who: who? })
        })
    }
}

impl Timeline {
    /// Goes towards `target`, forwards or backwards, and stops early on a tick that meets a breakpoint.
    /// The tick that it sets out from does not count.
    pub fn travel(&mut self, target: Tick, breakpoints: &Breakpoints) -> Option<Break> {
        let now = self.now();
        let mut found = None;
        if breakpoints.any_armed() && target != now {
            let (after, last) = if target > now { (now, target) } else { (target.previous(), now.previous()) };
            self.scan(after, last, |before, after, events| {
                found = breakpoints.check(before, after, events).or(found);
                if found.is_some() && target > now { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            });
        }
        self.seek(found.map_or(target, |found| found.tick));
        found
    }
}
