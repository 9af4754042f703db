//! Plays ahead on a guess at the other's keys, and again from where the guess was wrong. GGRS says when.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use ggrs::{Frame, GgrsRequest, P2PSession, PlayerType, SessionBuilder, SessionState};

use super::Role;
use super::keys::{Keys, StillHeld};
use super::wire::{KeysSent, MOST_GUESSED, Wire};
use crate::content::Game;
use crate::geom::{Tick, Ticks};
use crate::sim::{Controls, Event, Input, World, step};

/// The link decides when the other side is lost.
const NEVER: Duration = Duration::from_secs(365 * 24 * 60 * 60);
/// No flash or shake lasts longer.
const EVENTS_KEPT: Ticks = Ticks(120);

struct Types;

impl ggrs::Config for Types {
    type Input = Keys;
    type InputPredictor = StillHeld;
    type State = World;
    type Address = ();
}

/// The newest world, which is for showing. Nothing in it counts yet.
pub struct Guess {
    pub world: World,
    pub previous: World,
    /// The logged events that led to it, for a short while back.
    pub journal: Vec<(Tick, Event)>,
    /// What had been guessed in place of `previous`, if the newest tick has corrected that.
    pub mistaken: Option<World>,
}

pub struct Rollback {
    ggrs: P2PSession<Types>,
    wire: Wire,
    role: Role,
    game: Arc<Game>,
    guess: Guess,
    /// How many ticks have been handed on as certain.
    counted: Frame,
    /// The keys of both on each tick after those.
    uncounted: VecDeque<Controls>,
}

impl Rollback {
    pub fn new(world: &World, game: Arc<Game>, role: Role) -> Self {
        let wire = Wire::new();
        let mut ggrs = SessionBuilder::<Types>::new()
            // GGRS forgets old keys by this figure, and the other side may still build on them.
            .with_max_prediction_window(2 * MOST_GUESSED as usize)
            .with_disconnect_timeout(NEVER)
            .add_player(PlayerType::Local, role.index())
            .and_then(|builder| builder.add_player(PlayerType::Remote(()), role.other().index()))
            .and_then(|builder| builder.start_p2p_session(wire.clone()))
            .expect("there are two players");
        while ggrs.current_state() == SessionState::Synchronizing {
            ggrs.poll_remote_clients();
        }
        let guess = Guess { world: world.clone(), previous: world.clone(), journal: Vec::new(), mistaken: None };
        Self { ggrs, wire, role, game, guess, counted: 0, uncounted: VecDeque::new() }
    }

    pub fn guess(&self) -> &Guess {
        &self.guess
    }

    /// How many ticks have been played, guesses included.
    pub fn played(&self) -> Ticks {
        Ticks(self.ggrs.current_frame() as u32)
    }

    pub fn own_keys(&self) -> KeysSent {
        self.wire.own_keys()
    }

    pub fn take_in(&mut self, keys: &KeysSent) -> Result<(), String> {
        self.wire.take_in(keys, self.ggrs.current_frame())?;
        self.ggrs.poll_remote_clients();
        Ok(())
    }

    pub fn can_advance(&self) -> bool {
        self.ggrs.current_frame() - self.ggrs.confirmed_frame() <= MOST_GUESSED
    }

    /// Plays one tick. Gives the keys of both for each tick that has become certain.
    pub fn advance(&mut self, own: Controls) -> Vec<Controls> {
        self.ggrs.add_local_input(self.role.index(), Keys::of(own)).expect("that is the local player");
        self.guess.mistaken = None;
        for request in self.ggrs.advance_frame().expect("it is running, and has its input") {
            match request {
                GgrsRequest::SaveGameState { cell, frame } => cell.save(frame, Some(self.guess.world.clone()), None),
                GgrsRequest::LoadGameState { cell, frame } => self.go_back(cell.load().expect("it was saved"), frame),
                GgrsRequest::AdvanceFrame { inputs } => {
                    let [first, second] = [0, 1].map(|player| inputs[player].0.controls(&self.game));
                    self.play(first.with_second_player(second));
                }
            }
        }
        let now = self.guess.world.tick();
        self.guess.journal.retain(|&(tick, _)| tick + EVENTS_KEPT > now);

        let certain = self.ggrs.current_frame().min(self.ggrs.confirmed_frame() + 1);
        let newly_certain = (certain - self.counted) as usize;
        self.counted = certain;
        self.uncounted.drain(..newly_certain).collect()
    }

    fn go_back(&mut self, world: World, frame: Frame) {
        self.uncounted.truncate((frame - self.counted) as usize);
        self.guess.journal.retain(|&(tick, _)| tick <= world.tick());
        self.guess.mistaken = Some(std::mem::replace(&mut self.guess.world, world));
    }

    fn play(&mut self, controls: Controls) {
        let Guess { world, previous, journal, .. } = &mut self.guess;
        let mut events = Vec::new();
        previous.clone_from(world);
        step(world, &self.game, &Input::of(controls), &mut events);
        journal.extend(events.into_iter().filter(Event::is_logged).map(|event| (world.tick(), event)));
        self.uncounted.push_back(controls);
    }
}
