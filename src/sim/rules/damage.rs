//! Dealing damage.

use crate::content::Game;
use crate::geom::{Length, Rect, Tick};
use crate::sim::{Actor, Event, Hit, Who, World};

/// A graze this shallow does not hurt a player, since no picture fills the corners of its box.
pub fn graze(game: &Game) -> Length {
    game.in_proportion(Length::pixels(6))
}

#[derive(Clone, Copy)]
pub struct Blow {
    pub by: Who,
    pub rect: Rect,
    pub damage: u16,
}

/// Health stops at 0, and nothing is dealt to someone at 0.
pub fn hurt(victim: &mut Actor, victim_box: Rect, blow: Blow, events: &mut Vec<Event>) {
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

pub fn make_invincible(actor: &mut Actor, now: Tick, game: &Game) {
    if let Some(health) = game[actor.kind].health {
        actor.invincible_until = now + health.invincible_ticks;
    }
}

/// For a touch or a shot. Says whether the blow landed.
pub fn wound_player(
    player: &mut Actor,
    target: Rect,
    blow: Blow,
    now: Tick,
    game: &Game,
    events: &mut Vec<Event>,
) -> bool {
    let lands = blow.damage > 0
        && player.health > 0
        && !player.is_invincible(now)
        && blow.rect.overlaps(target.expanded(-graze(game)));
    if lands {
        hurt(player, target, blow, events);
        make_invincible(player, now, game);
    }
    lands
}

/// A kill scores.
pub fn wound_enemy(world: &mut World, index: usize, blow: Blow, game: &Game, events: &mut Vec<Event>) {
    let enemy = &mut world.enemies[index];
    if enemy.health == 0 || enemy.is_invincible(world.tick) {
        return;
    }
    hurt(enemy, enemy.body(game), blow, events);
    make_invincible(enemy, world.tick, game);
    if enemy.health == 0
        && let Some(reward) = game[enemy.kind].score
    {
        world.state.carried.add_score(reward.into());
    }
}
