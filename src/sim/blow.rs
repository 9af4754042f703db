//! Dealing damage, which is the same in every game.

use super::{Actor, Event, Hit, Who};
use crate::content::Game;
use crate::geom::{Rect, Tick};

#[derive(Clone, Copy)]
pub(super) struct Blow {
    pub by: Who,
    pub rect: Rect,
    pub damage: u16,
}

/// Health stops at 0, and nothing is dealt to someone at 0.
pub(super) fn hurt(victim: &mut Actor, victim_box: Rect, blow: Blow, events: &mut Vec<Event>) {
    if victim.health > 0 {
        victim.health = victim.health.saturating_sub(blow.damage);
        events.push(Event::Hit(Hit {
            by: blow.by,
            on: victim.who(),
            damage: blow.damage,
            health_left: victim.health,
            weapon_box: blow.rect,
            victim_box,
        }));
    }
}

pub(super) fn make_invincible(actor: &mut Actor, now: Tick, game: &Game) {
    if let Some(health) = game[actor.kind].health {
        actor.invincible_until = now + health.invincible_ticks;
    }
}
