//! The bot that measures difficulty wherever the lattice's does not. It plays once, sees enemies late, and errs.

use std::collections::VecDeque;

use rand::RngExt;
use rand::rngs::ChaCha8Rng;

use super::endless::{self, SURVIVAL, Stroke};
use super::region::Model;
use super::search::{Aim, Attack, Guide, Limits, Move, Pilot, Search, TakeOff};
use super::{FALLIBILITY, Stop, ways_out};
use crate::content::Game;
use crate::geom::{Length, Tick};
use crate::progress::{Cancelled, Progress};
use crate::sim::{Controls, Outcome, Script, Seed, World};

const MOST_MOVERS: usize = 2000;
/// For one plan, and for all those of a try. A bot that has thought for longer has run out of time.
const FOR_A_PLAN: Limits = Limits::of_work(1_500_000);
const MOST_WORK: usize = 30_000_000;

pub fn play(start: &World, game: &Game, seed: Seed, progress: &Progress) -> Result<Script, Stop> {
    if start.mover_count() > MOST_MOVERS || start.player().is_none() {
        return Err(Stop::TooLarge);
    }
    let mut bot =
        Bot { pilot: Pilot::new(start.clone(), game), earlier: VecDeque::new(), random: seed.stream("mistakes") };
    if game.endless().is_some() {
        bot.fly(progress)?;
    } else {
        // The way back out of a room says nothing of how hard that is.
        let own_goal = if ways_out(start, game).is_empty() { None } else { Aim::own_goal_of(start) };
        bot.make_for_the_goal(&mut Guide::new(&mut Model::new(start, game, progress), own_goal.unwrap_or(Aim::Win)))?;
    }
    Ok(bot.pilot.keys.into_iter().collect())
}

struct Bot<'a> {
    pilot: Pilot<'a>,
    /// The worlds of the last moments, the oldest first.
    earlier: VecDeque<World>,
    random: ChaCha8Rng,
}

impl Bot<'_> {
    fn seen(&self) -> World {
        let world = &self.pilot.world;
        world.with_enemies_of(self.earlier.front().unwrap_or(world))
    }

    fn errs(&mut self) -> bool {
        self.random.random_ratio(FALLIBILITY.mistake_percent, 100)
    }

    /// Plays keys that were chosen in another world, and then waits out a death.
    fn press(&mut self, keys: &[Controls]) {
        for &controls in keys {
            if !self.pilot.can_go_on() {
                break;
            }
            self.earlier.push_back(self.pilot.world.clone());
            if self.earlier.len() > FALLIBILITY.reaction_ticks.0 as usize {
                self.earlier.pop_front();
            }
            self.pilot.press(controls);
        }
        self.pilot.wait_for_next_life();
    }

    fn make_for_the_goal(&mut self, guide: &mut Guide) -> Result<(), Cancelled> {
        let game = self.pilot.game;
        let mut work = 0;
        while !self.pilot.world.is_over()
            && self.pilot.world.tick() < Tick::START + FALLIBILITY.time_limit_ticks
            && work < MOST_WORK
        {
            let seen = self.seen();
            let ahead = guide.stride * i64::from(FALLIBILITY.look_ahead_ticks.0);
            let here = guide.distance(&seen).unwrap_or(Length(i64::MAX));
            let is_nearer = |world: &World, distance: Option<Length>| {
                let is_safe = !world.players()[0].motion.is_in_the_air();
                world.outcome() == Outcome::Won || (is_safe && distance.is_some_and(|distance| distance + ahead < here))
            };
            let found = Search::new(&seen, guide, FOR_A_PLAN, Seed(self.random.random())).run(is_nearer)?;
            work += found.work;
            if found.legs.is_empty() {
                self.press(&[Controls::default(); 30]);
            }
            for planned in found.legs.iter().filter_map(|leg| leg.played) {
                let errs = self.errs();
                let chosen = if errs { self.spoilt(planned) } else { planned };
                let mut hands = Pilot::new(self.pilot.world.clone(), game);
                chosen.play(&mut hands, guide.chart(&self.pilot.world).as_deref());
                self.press(&hands.keys);
                if errs || hands.damage > 0 {
                    break;
                }
            }
        }
        Ok(())
    }

    /// A jump that is late or cut short, or a run or walk that goes on too long.
    fn spoilt(&mut self, mut planned: Move) -> Move {
        let slip = self.random.random_range(1..=2 * FALLIBILITY.decision_ticks.0);
        let Some(leap) = &mut planned.leap else {
            planned.ticks += slip;
            planned.attack = Attack::Never;
            return planned;
        };
        match &mut leap.take_off {
            _ if self.random.random_ratio(1, 2) => leap.hold = slip + FALLIBILITY.decision_ticks.0,
            TakeOff::After(ticks) => *ticks += slip,
            TakeOff::InTime { near, late, .. } => {
                *near -= self.pilot.player().motion.velocity.x.abs() * i64::from(slip);
                *late += slip;
            }
            TakeOff::Past | TakeOff::StepOff => {}
        }
        planned
    }

    fn fly(&mut self, progress: &Progress) -> Result<(), Cancelled> {
        let game = self.pilot.game;
        let ticks = FALLIBILITY.decision_ticks.0;
        while !self.pilot.world.is_over() && self.pilot.world.tick() < SURVIVAL {
            progress.check()?;
            let seen = self.seen();
            let [likelier, other] = endless::strokes(&seen, game);
            let depth = FALLIBILITY.look_ahead_ticks.0 / ticks;
            let is_other_better = !can_last(&seen, likelier, depth, game) && can_last(&seen, other, depth, game);
            let stroke = if is_other_better { other } else { likelier };
            // A mistake is to be late, and go on with the keys as they were.
            let late = if self.errs() { self.random.random_range(1..=ticks) } else { 0 };
            let held = self.pilot.keys.last().map(|keys| keys.held()).unwrap_or_default();
            let as_before = Controls::default().holding_all(held);
            self.press(&vec![as_before; late as usize]);
            let mut hands = Pilot::new(self.pilot.world.clone(), game);
            stroke.play(ticks - late, &mut hands);
            self.press(&hands.keys);
        }
        Ok(())
    }
}

/// Whether `depth` strokes that begin with `first` can go unhurt.
fn can_last(world: &World, first: Stroke, depth: u32, game: &Game) -> bool {
    let mut pilot = Pilot::new(world.clone(), game);
    first.play(FALLIBILITY.decision_ticks.0, &mut pilot);
    if pilot.damage > 0 || !pilot.can_go_on() {
        return false;
    }
    depth <= 1
        || endless::strokes(&pilot.world, game).into_iter().any(|next| can_last(&pilot.world, next, depth - 1, game))
}
