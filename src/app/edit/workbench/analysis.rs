//! The bots' work on the level being edited: the verdict, the difficulty, and the last play-test played again.

use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;

use super::judgement::Judgement;
use crate::app::common::job::Latest;
use crate::content::Game;
use crate::editor::Snapshot;
use crate::geom::{Pixel, Tick};
use crate::platform::clock::Stopwatch;
use crate::platform::jobs::Job;
use crate::progress::Progress;
use crate::sim::{Carried, Poke, World, apply_pokes};
use crate::solve::{Difficulty, Route};
use crate::timeline::{Take, Timeline};

/// A preview that takes longer than this is finished in the background.
const PREVIEW_IN_FRAME: Duration = Duration::from_millis(4);

pub struct PlayTest {
    take: Arc<Take>,
    from: Option<Pixel>,
    granted: Option<Carried>,
    /// As it was played.
    pub route: Route,
    /// The same keys on the level as it is now.
    pub again: Latest<Snapshot, Route>,
}

pub struct Measurement {
    of: Arc<Snapshot>,
    game: Arc<Game>,
    pub result: Result<Difficulty, String>,
}

impl Measurement {
    /// It holds for any seed, so only a change of the level or the game outdates it.
    pub fn holds_for(&self, snapshot: &Arc<Snapshot>, game: &Arc<Game>) -> bool {
        self.game == *game && (Arc::ptr_eq(&self.of, snapshot) || self.of.level == snapshot.level)
    }
}

#[derive(Default)]
pub struct Analysis {
    pub judgement: Judgement,
    pub play_test: Option<PlayTest>,
    /// Where the play-test that is running began, if not at the level's own start.
    testing_from: Option<Pixel>,
    /// A long play-test, while its path is worked out.
    tracing: Option<Job<PlayTest>>,
    pub measuring: Option<Job<Measurement>>,
    pub measurement: Option<Measurement>,
    pub shows_heat: bool,
}

impl Analysis {
    /// `file` is the name of the level's.
    pub(super) fn update(&mut self, ctx: &egui::Context, snapshot: &Arc<Snapshot>, game: &Arc<Game>, file: &str) {
        if let Some(Poll::Ready(measurement)) = self.measuring.as_ref().map(Job::poll) {
            self.measuring = None;
            self.measurement = measurement;
            self.shows_heat = true;
        }
        if let Some(Poll::Ready(test)) = self.tracing.as_ref().map(Job::poll) {
            self.tracing = None;
            self.play_test = test;
        }
        self.judgement.update(ctx, snapshot, game, file);
        if let Some(test) = &mut self.play_test
            && test.again.wants(snapshot)
        {
            let began = Stopwatch::start();
            let mut rerun = Rerun::new(test, snapshot, game);
            if rerun.run_while(|| began.elapsed() < PREVIEW_IN_FRAME) {
                test.again.finish(snapshot, rerun.route);
            } else {
                test.again.start(ctx, snapshot, move |_, progress| {
                    rerun.run_while(|| progress.check().is_ok()).then_some(rerun.route)
                });
            }
        }
    }

    pub fn measure(&mut self, ctx: &egui::Context, snapshot: &Arc<Snapshot>, game: &Arc<Game>, seeds: u32) {
        let of = snapshot.clone();
        let game = game.clone();
        self.measuring = Some(Job::spawn(ctx, move |progress| {
            let result = Difficulty::measure(&of.level, &game, &crate::sim::Seed(0).onwards(seeds), progress);
            Measurement { of, game, result: result.map_err(|error| error.to_string()) }
        }));
    }

    pub(super) fn expect_play_test(&mut self, from: Option<Pixel>) {
        self.testing_from = from;
    }

    pub(super) fn note_play_test(&mut self, ctx: &egui::Context, timeline: &Timeline) {
        if timeline.end() == Tick::START {
            return;
        }
        // Other pokes name entities by their place in the file, which the next edit may change.
        let mut take = timeline.take().clone();
        for pokes in take.pokes.values_mut() {
            pokes.retain(|poke| matches!(poke, Poke::Timescale(_)));
        }
        let mut played =
            Rerun::of(timeline.start().world(), Arc::new(timeline.take().clone()), timeline.start().game.clone());
        let take = Arc::new(take);
        let from = self.testing_from;
        let granted = timeline.start().carried;
        let began = Stopwatch::start();
        let is_done = played.run_while(|| began.elapsed() < PREVIEW_IN_FRAME);
        let finish = move |progress: &Progress| {
            played.run_while(|| progress.check().is_ok());
            PlayTest { take, from, granted, route: played.route, again: Latest::default() }
        };
        self.play_test = None;
        self.tracing = None;
        if is_done {
            self.play_test = Some(finish(&Progress::default()));
        } else {
            self.tracing = Some(Job::spawn(ctx, finish));
        }
    }
}

/// A take being played for its route. It can be stopped, and carried on by another thread.
struct Rerun {
    world: World,
    take: Arc<Take>,
    game: Arc<Game>,
    route: Route,
}

impl Rerun {
    fn new(test: &PlayTest, snapshot: &Snapshot, game: &Arc<Game>) -> Self {
        let mut world = snapshot.world.clone();
        if let Some(granted) = test.granted {
            world = world.carrying(granted, &[], game);
        }
        if let Some((player, from)) = world.player().map(|player| player.id).zip(test.from) {
            apply_pokes(&mut world, &[Poke::Entity(player, crate::sim::Change::Position(from))], game, &mut Vec::new());
        }
        Self::of(world, test.take.clone(), game.clone())
    }

    fn of(mut world: World, take: Arc<Take>, game: Arc<Game>) -> Self {
        apply_pokes(&mut world, take.pokes_at(Tick::START), &game, &mut Vec::new());
        Self { route: Route::starting(&world, &game), world, take, game }
    }

    /// Says whether it came to the end.
    fn run_while(&mut self, may_go_on: impl Fn() -> bool) -> bool {
        let mut events = Vec::new();
        while self.world.tick() < self.take.keys.end() && !self.world.is_over() {
            if self.world.tick().0.is_multiple_of(4) && !may_go_on() {
                return false;
            }
            events.clear();
            self.take.advance(&mut self.world, &self.game, &mut events);
            self.route.extend(&self.world, &events, &self.game);
        }
        true
    }
}
