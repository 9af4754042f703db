//! The bot that measures difficulty. It plays once, sees late, looks only a moment ahead, and makes mistakes.

use std::collections::VecDeque;

use rand::Rng;

use super::Stop;
use super::guide::{Guide, Plan, boss_health, player_health};
use crate::content::Game;
use crate::geom::{Tick, Ticks};
use crate::progress::Progress;
use crate::sim::{Input, Script, Seed, World, step};
use crate::solve::FALLIBILITY;

/// It would walk this many ticks further to save a point of health.
const CAUTION: u64 = 12;
/// After this long without getting nearer, it stops dodging and pushes through.
const PATIENCE: Ticks = Ticks(240);
const MOST_ACTORS: usize = 2000;

pub fn play(start: &World, game: &Game, seed: Seed, progress: &Progress) -> Result<Script, Stop> {
    if start.actor_count() > MOST_ACTORS {
        return Err(Stop::TooLarge);
    }
    let mut world = start.clone();
    let mut guide = Guide::new(start, game)?;
    let mut random = seed.stream("mistakes");
    let mut memory = VecDeque::from([world.clone()]);
    let mut keys = Script::default();
    let mut events = Vec::new();
    let mut plan = Plan::Follow;
    let mut nearest = (u64::MAX, u32::MAX);
    let mut patient_until = Tick::START;
    while !world.is_over() && world.tick() < Tick::START + FALLIBILITY.time_limit_ticks {
        let seen = world.with_enemies_of(&memory[0]);
        if world.tick().0.is_multiple_of(FALLIBILITY.decision_ticks.0) {
            progress.check()?;
            guide.refresh(&seen, game)?;
            let standing = (boss_health(&world), distance(&world, &guide));
            if standing < nearest {
                nearest = standing;
                patient_until = world.tick() + PATIENCE;
            }
            plan = if random.next_u32() % 100 < FALLIBILITY.mistake_percent {
                Plan::ALL[1 + random.next_u32() as usize % (Plan::ALL.len() - 1)]
            } else if world.tick() < patient_until {
                choose(&seen, &guide, game)
            } else {
                Plan::Follow
            };
        }
        let controls = plan.controls(&guide, &seen, game);
        events.clear();
        step(&mut world, game, &Input::of(controls), &mut events);
        keys.push(controls, Ticks(1));
        memory.push_back(world.clone());
        if memory.len() > FALLIBILITY.reaction_ticks.0 as usize + 1 {
            memory.pop_front();
        }
    }
    Ok(keys)
}

/// Goes on if that looks safe, and otherwise takes the plan that looks best.
fn choose(seen: &World, guide: &Guide, game: &Game) -> Plan {
    let imagine = |plan: Plan| {
        let mut world = seen.clone();
        let mut events = Vec::new();
        for _ in 0..FALLIBILITY.look_ahead_ticks.0 {
            let controls = plan.controls(guide, &world, game);
            step(&mut world, game, &Input::of(controls), &mut events);
        }
        (u64::from(player_health(seen) - player_health(&world)), distance(&world, guide))
    };
    if imagine(Plan::Follow).0 == 0 {
        return Plan::Follow;
    }
    let cost = |&plan: &Plan| {
        let (damage, distance) = imagine(plan);
        damage * CAUTION + u64::from(distance)
    };
    Plan::ALL.into_iter().min_by_key(cost).unwrap_or(Plan::Follow)
}

fn distance(world: &World, guide: &Guide) -> u32 {
    world.player().map_or(0, |player| guide.cost(player.at))
}
