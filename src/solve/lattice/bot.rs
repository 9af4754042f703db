//! The bot that looks for a win among enemies: a beam search through the real `step`.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Stop;
use super::guide::{Guide, Plan, boss_health, player_health};
use crate::content::Game;
use crate::geom::{Tick, Ticks};
use crate::progress::Progress;
use crate::sim::{Controls, Input, Outcome, Script, World, step};

/// For one seed: each actor in each simulated tick counts one, and each map node worked out counts ten.
const BUDGET: usize = 400_000_000;
const NODE_WORK: usize = 10;
/// What a simulated tick counts besides its actors.
const TICK_WORK: usize = 10;
/// How many worlds are kept at each level of health, in the first try and in those after a failure.
const WIDTHS: [usize; 3] = [8, 32, 128];
/// The best few levels of health are kept side by side, so that waiting unhurt does not crowd out getting on.
const HEALTH_LEVELS: usize = 3;
const PLAN_TICKS: usize = 8;
/// A try ends when nothing has got better for this long.
const PATIENCE: Ticks = Ticks(3600);
/// After a win, worlds with more health get this long to win too.
const GRACE: Ticks = Ticks(480);
/// A point of health is worth this many ticks of walking.
const HEALTH_WORTH: u64 = 25;

pub(super) fn find_win(world: &World, game: &Game, progress: &Progress) -> Result<Script, Stop> {
    let mut work = 0;
    for width in WIDTHS {
        let guide = Guide::new(world, game)?;
        let mut search = Search { game, guide, width, trail: Vec::new(), win: None, work: &mut work };
        if let Some(keys) = search.run(world, progress)? {
            return Ok(keys);
        }
    }
    Err(Stop::BotGaveUp)
}

/// The keys of one plan, and the leg before it.
#[derive(Clone, Copy)]
struct Leg {
    keys: [Controls; PLAN_TICKS],
    from: Option<usize>,
}

struct Candidate {
    world: World,
    leg: Leg,
    /// Lower is better.
    score: (u64, u64),
}

struct Search<'a> {
    game: &'a Game,
    guide: Guide,
    width: usize,
    trail: Vec<Leg>,
    win: Option<Candidate>,
    work: &'a mut usize,
}

impl Search<'_> {
    fn run(&mut self, start: &World, progress: &Progress) -> Result<Option<Script>, Stop> {
        let mut beam = vec![(start.clone(), None)];
        let mut best = (u64::MAX, u64::MAX);
        let mut give_up_at = Tick::START + PATIENCE;
        while let Some((leader, _)) = beam.first().filter(|(leader, _)| leader.tick() < give_up_at.min(Tick::LAST)) {
            progress.check()?;
            *self.work += NODE_WORK * self.guide.refresh(leader, self.game)?;
            *self.work += beam.len() * Plan::ALL.len() * PLAN_TICKS * (TICK_WORK + leader.actor_count());
            if *self.work > BUDGET {
                break;
            }
            let candidates = self.expand(&beam);
            if let Some(win) = &self.win {
                give_up_at = win.world.tick() + GRACE;
            } else if let Some(leader) = candidates.first().filter(|leader| leader.score < best) {
                best = leader.score;
                give_up_at = leader.world.tick() + PATIENCE;
            }
            beam = self.select(candidates);
        }
        Ok(self.win.as_ref().map(|win| self.keys_of(win, start.tick())))
    }

    /// Every plan tried on every world, best first. Wins are set aside, and deaths dropped.
    fn expand(&mut self, beam: &[(World, Option<usize>)]) -> Vec<Candidate> {
        let game = self.game;
        let mut events = Vec::new();
        let mut candidates = Vec::new();
        for (parent, from) in beam {
            for plan in Plan::ALL {
                let mut world = parent.clone();
                let keys = std::array::from_fn(|_| {
                    let controls = plan.controls(&self.guide, &world, game);
                    events.clear();
                    step(&mut world, game, &Input::of(controls), &mut events);
                    controls
                });
                let health = player_health(&world);
                if health <= self.win.as_ref().map_or(0, |win| player_health(&win.world)) {
                    continue;
                }
                let distance = world.player().map_or(0, |player| self.guide.cost(player.at));
                let score = (boss_health(&world), u64::from(distance) + u64::from(u16::MAX - health) * HEALTH_WORTH);
                let candidate = Candidate { world, leg: Leg { keys, from: *from }, score };
                if candidate.world.outcome() == Outcome::Won {
                    self.win = Some(candidate)
                } else {
                    candidates.push(candidate)
                }
            }
        }
        candidates.sort_by_key(|candidate| candidate.score);
        candidates
    }

    fn select(&mut self, candidates: Vec<Candidate>) -> Vec<(World, Option<usize>)> {
        let healthiest = candidates.iter().map(|candidate| player_health(&candidate.world)).max();
        let mut seen = FxHashSet::default();
        let mut kept_at = FxHashMap::<u16, usize>::default();
        let mut beam = Vec::new();
        for Candidate { world, leg, score } in candidates {
            let Some(&player) = world.player() else { continue };
            let has_level = kept_at.len() < HEALTH_LEVELS || kept_at.contains_key(&player.health);
            // Near places count as one, which spreads the beam over different ways round an enemy.
            let place = player.at.rounded();
            if (has_level || Some(player.health) == healthiest)
                && seen.insert((place.x >> 4, place.y >> 4, player.health, score.0))
                && let kept = kept_at.entry(player.health).or_default()
                && *kept < self.width
            {
                *kept += 1;
                self.trail.push(leg);
                beam.push((world, Some(self.trail.len() - 1)));
            }
        }
        beam
    }

    fn keys_of(&self, win: &Candidate, from: Tick) -> Script {
        let backwards: Vec<Leg> = std::iter::successors(Some(win.leg), |leg| Some(self.trail[leg.from?])).collect();
        backwards.iter().rev().flat_map(|leg| leg.keys).take(from.until(win.world.tick()).0 as usize).collect()
    }
}
