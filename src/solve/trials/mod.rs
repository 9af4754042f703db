//! Holds the solver to account on random levels, against two players that know nothing of its models.

mod levels;
pub mod rivals;

use std::fmt;

pub use levels::{Trial, plain_level};
use rivals::{brute_force, explore};

use super::region::{Abilities, Model, Scope};
use super::{Verdict, dead_ends, solve};
use crate::progress::Progress;
use crate::sim::{Outcome, Seed, World};

/// Simulated ticks, for each rival.
const RIVALS_TICKS: usize = 250_000;
const TICKS_IN_A_DEAD_END: usize = 20_000;

#[derive(Clone, Debug, Default)]
pub struct Tally {
    pub levels: usize,
    pub won: usize,
    pub proved: usize,
    pub dead_ends: usize,
    pub won_by_rivals: usize,
    /// The seeds of levels that a rival won and the solver did not.
    pub missed: Vec<u64>,
    /// Each way in which a rival did what the solver had ruled out.
    pub disproved: Vec<String>,
}

impl Tally {
    pub fn of(seeds: std::ops::Range<u64>) -> Self {
        let mut tally = Self::default();
        for seed in seeds {
            tally.add(seed);
        }
        tally
    }

    fn add(&mut self, seed: u64) {
        let Trial { game, world, text } = Trial::new(Seed(seed));
        let progress = Progress::default();
        let verdict = solve(&world, &game, &progress).unwrap();
        let region = Model::new(&world, &game, &progress).grow(Abilities::default(), Scope::Everything, |_| false).ok();

        // Most false proofs would go unseen, since a rival seldom wins by the very flaw. But it does stand there.
        let mut stray = None;
        let mut watch = |world: &World| {
            let player = &world.players()[0];
            if let Some(region) = &region
                && player.health > 0
                && !player.motion.is_in_the_air()
                && !region.graph.footholds_at(player.at).into_iter().any(|site| region.has(site))
            {
                stray = stray.or(Some(player.at));
            }
        };
        let by_explorer = explore(&world, &game, Seed(seed), RIVALS_TICKS, &mut watch);
        let is_won_by_a_rival = by_explorer || brute_force(&world, &game, RIVALS_TICKS, &mut watch);

        let mut disproved = Vec::new();
        disproved.extend(stray.map(|at| format!("a rival stood outside the region, at {at:?}")));
        if is_won_by_a_rival && matches!(verdict, Verdict::Unwinnable(_)) {
            disproved.push(format!("a rival won a level that is {verdict}"));
        }
        for end in dead_ends(&world, &game, &progress).unwrap() {
            self.dead_ends += 1;
            let stuck = rivals::after(&world, &end.trip.keys, &game);
            let mut has_got_out = false;
            explore(&stuck, &game, Seed(seed), TICKS_IN_A_DEAD_END, &mut |world| {
                has_got_out |= world.outcome() == Outcome::Won || world.players()[0].health == 0;
            });
            if has_got_out {
                disproved.push(format!("a rival won or died from the dead end at {}", end.at.rounded()));
            }
        }
        self.disproved.extend(disproved.into_iter().map(|words| format!("seed {seed}: {words}\n{text}")));

        self.levels += 1;
        self.won += usize::from(verdict.win().is_some());
        self.proved += usize::from(matches!(verdict, Verdict::Unwinnable(_)));
        self.won_by_rivals += usize::from(is_won_by_a_rival);
        if is_won_by_a_rival && verdict.win().is_none() {
            self.missed.push(seed);
        }
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { levels, won, proved, dead_ends, won_by_rivals, missed, disproved } = self;
        writeln!(f, "{levels} levels: {won} won, {proved} proved unwinnable, {dead_ends} dead ends")?;
        writeln!(f, "the rivals won {won_by_rivals}, of which the solver missed {missed:?}")?;
        write!(f, "{} claims were disproved", disproved.len())
    }
}
