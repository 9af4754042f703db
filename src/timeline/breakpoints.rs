//! Conditions on which a run stops.

use std::ops::ControlFlow;

use super::Timeline;
use crate::geom::Tick;
use crate::sim::{Actor, EntityId, Event, Who, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trigger {
    Death,
    /// The tick on which health goes below the figure, not every tick that it stays there.
    HealthBelow,
    Damage,
    /// Between idle, attack and cooldown, or into or out of invincibility.
    StateChange,
    Rebound,
}

impl Trigger {
    /// The most telling first, since one tick often meets several.
    pub const ALL: [Self; 5] = [Self::Death, Self::HealthBelow, Self::Damage, Self::StateChange, Self::Rebound];

    pub fn name(self) -> &'static str {
        match self {
            Self::Death => "Death",
            Self::HealthBelow => "Health below",
            Self::Damage => "Damage",
            Self::StateChange => "State change",
            Self::Rebound => "Rebound",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Breakpoints {
    /// In the order of [`Trigger::ALL`].
    pub armed: [bool; 5],
    pub health_below: u16,
    /// The one entity to watch, or `None` for all.
    pub only: Option<EntityId>,
}

impl Default for Breakpoints {
    fn default() -> Self {
        Self { armed: [false; 5], health_below: 50, only: None }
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
        self.armed.contains(&true)
    }

    /// The breakpoint that the tick from `before` to `after` meets.
    pub fn check(&self, before: &World, after: &World, events: &[Event]) -> Option<Break> {
        let watched = |who: &Who| self.only.is_none_or(|id| id == who.id);
        let hits = || events.iter().filter_map(Event::hit);
        let first_actor = |changed: &dyn Fn(&Actor, Option<&Actor>) -> bool| {
            before
                .actors()
                .filter(|old| watched(&old.who()))
                .find(|old| changed(old, after.actor(old.id)))
                .map(Actor::who)
        };
        let state = |actor: &Actor, world: &World| (actor.stance(world.tick()), actor.is_invincible(world.tick()));
        Trigger::ALL.into_iter().filter(|&trigger| self.armed[trigger as usize]).find_map(|trigger| {
            let who = match trigger {
                Trigger::Death => hits()
                    .filter(|hit| hit.health_left == 0)
                    .map(|hit| hit.on)
                    .chain(
                        events.iter().filter_map(|event| if let Event::Fell(who) = event { Some(*who) } else { None }),
                    )
                    .find(watched),
                Trigger::HealthBelow => first_actor(&|old, new| {
                    old.health >= self.health_below && new.map_or(0, |new| new.health) < self.health_below
                }),
                Trigger::Damage => hits().flat_map(|hit| [hit.on, hit.by]).find(watched),
                Trigger::StateChange => {
                    first_actor(&|old, new| new.is_some_and(|new| state(old, before) != state(new, after)))
                }
                Trigger::Rebound => events
                    .iter()
                    .filter_map(|event| if let Event::Rebound(who) = event { Some(*who) } else { None })
                    .find(watched),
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
