//! Dealing damage.

use crate::content::{Game, Pose};
use crate::geom::{Length, Rect, Tick, Ticks};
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
            extra_health: victim.extra_health,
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
        strike_player(player, target, blow, now, game, events);
    }
    lands
}

/// A blow that has landed, on a shield if there is one.
pub fn strike_player(player: &mut Actor, target: Rect, blow: Blow, now: Tick, game: &Game, events: &mut Vec<Event>) {
    if let Some(safe_ticks) = player.shield.take() {
        player.invincible_until = now + Ticks(safe_ticks.get().into());
        events.push(Event::Shielded(player.who()));
    } else {
        hurt(player, target, blow, events);
        make_invincible(player, now, game);
    }
}

/// Says whether it was hurt. A kill scores.
pub fn wound_enemy(world: &mut World, index: usize, blow: Blow, game: &Game, events: &mut Vec<Event>) -> bool {
    let enemy = &mut world.enemies[index];
    if enemy.health == 0 || enemy.is_invincible(world.tick) || glances_off(enemy, blow, world.tick, game, events) {
        return false;
    }
    hurt(enemy, enemy.body(game), blow, events);
    make_invincible(enemy, world.tick, game);
    if enemy.health == 0
        && let Some(reward) = game[enemy.kind].score
    {
        world.state.carried.add_score(reward.into());
    }
    true
}

/// Whether armour turns a blow aside. One that it lets through ends the daze.
fn glances_off(enemy: &mut Actor, blow: Blow, now: Tick, game: &Game, events: &mut Vec<Event>) -> bool {
    let Some(armour) = game[enemy.kind].armour else { return false };
    let is_stopped = armour.stops_shots && game[blow.by.kind].shot.is_some();
    if enemy.motion.pose == Pose::Dazed && !is_stopped {
        enemy.motion.countdown.end_on(now);
        return false;
    }
    events.push(Event::Glanced(enemy.who(), enemy.body(game)));
    true
}
