//! One side of an online game.
//!
//! Its owner keeps the timeline, which has only the ticks that count. In each frame it calls [`Together::listen`],
//! plays the ticks that are due, and calls [`Together::speak`].

mod letters;

use std::net::SocketAddr;
use std::task::Poll;
use std::time::Duration;

use super::line::Line;
use super::link::Heard;
use super::message::{Letter, PackedRun, Packet, RunId};
use super::shared_run::{Phase, SharedRun};
use super::{About, Desync, Ending, Guess, Offer, Parcel, Role, Secret, Wish};
use crate::geom::Tick;
use crate::platform::jobs::Job;
use crate::platform::network::Network;
use crate::sim::Controls;
use crate::timeline::{Recording, Timeline};

/// How long each side waits for the other's recording after a desync.
const LONGEST_EXCHANGE: Duration = Duration::from_secs(10);

pub enum Happening {
    /// To a guest, who answers with [`Together::ask_for_game`] or [`Together::take_seat`].
    Offered(Offer),
    GameArrived(Parcel),
    /// To a host, who answers with [`Together::share`].
    GuestSeated,
    /// To a guest: the timeline from now on.
    Run(Box<Timeline>, About),
    /// To a guest: the start screen is over.
    Go,
    Wished(Wish),
    /// Both sides have played the run to its end, with the same result.
    Settled,
    /// A host goes on listening for a guest.
    Ended(Ending),
}

pub struct Together {
    role: Role,
    line: Line,
    /// A host's game.
    parcel: Option<(Offer, Parcel)>,
    last_run: RunId,
    company: Company,
}

/// All that lasts only as long as one link.
#[derive(Default)]
struct Company {
    seating: Seating,
    run: Option<SharedRun>,
    opening: Option<Opening>,
    has_paused: bool,
    other_has_paused: bool,
    /// With the time at which it was found.
    desync: Option<(Desync, Duration)>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
enum Seating {
    #[default]
    Unasked,
    Offered(Offer),
    /// The guest has asked for the game.
    Sending(Offer),
    Seated,
}

/// A run that the guest is playing through, to get to its last tick.
struct Opening {
    id: RunId,
    about: About,
    job: Job<Result<Timeline, String>>,
}

impl Together {
    pub fn host(network: Box<dyn Network>, secret: Secret, parcel: Parcel) -> Self {
        Self::new(Role::Host, Line::of_host(network, secret), Some((parcel.offer(), parcel)))
    }

    pub fn join(network: Box<dyn Network>, host: SocketAddr, secret: &Secret) -> Self {
        Self::new(Role::Guest, Line::of_guest(network, host, secret), None)
    }

    fn new(role: Role, line: Line, parcel: Option<(Offer, Parcel)>) -> Self {
        Self { role, line, parcel, last_run: RunId::default(), company: Company::default() }
    }

    pub fn role(&self) -> Role {
        self.role
    }

    pub fn now(&self) -> Duration {
        self.line.now()
    }

    pub fn is_connected(&self) -> bool {
        self.line.link().is_some()
    }

    /// Whether the guest is there, and has the game.
    pub fn has_company(&self) -> bool {
        self.company.seating == Seating::Seated
    }

    #[cfg(test)]
    pub fn is_opening_a_run(&self) -> bool {
        self.company.opening.is_some()
    }

    pub fn ping(&self) -> Option<Duration> {
        self.line.link()?.ping()
    }

    /// How long it is since anything came from the other side.
    pub fn silence(&self) -> Duration {
        self.line.link().map_or(Duration::ZERO, |link| link.silence(self.now()))
    }

    /// For a guest, the share of the game that has arrived, while it is being sent.
    pub fn share_arrived(&self) -> Option<f32> {
        let Seating::Sending(offer) = &self.company.seating else { return None };
        Some((self.line.link()?.post.bytes_arrived() as f32 / offer.bytes.max(1) as f32).min(1.0))
    }

    /// `timeline` is that of the shared run, if there has been one. An ending comes last.
    pub fn listen(&mut self, timeline: Option<&Timeline>) -> Vec<Happening> {
        let mut happenings = Vec::new();
        if let Err(ending) = self.take_in(timeline, &mut happenings) {
            self.line.hang_up();
            let company = std::mem::take(&mut self.company);
            // Whatever cuts the exchange of recordings short, the desync is the news.
            let ending = company.desync.map_or(ending, |(desync, _)| Ending::Desync(desync.into()));
            // A caller who never sat down is no news to a host.
            if self.role == Role::Guest || company.seating == Seating::Seated {
                happenings.push(Happening::Ended(ending));
            }
        }
        happenings
    }

    fn take_in(&mut self, timeline: Option<&Timeline>, happenings: &mut Vec<Happening>) -> Result<(), Ending> {
        let other = self.role.other();
        let unusable = |cause| Ending::Unusable(other, cause);
        for heard in self.line.listen() {
            // What is heard may take the run away.
            happenings.extend(self.compare(timeline));
            match heard {
                Heard::Connected => self.offer_game(),
                Heard::Letter(letter) => happenings.extend(self.read(letter, timeline).map_err(unusable)?),
                Heard::Keys(id, keys) => self.run(id).map_or(Ok(()), |run| run.take_in(&keys)).map_err(unusable)?,
                Heard::Ended(ending) => return Err(ending),
            }
        }
        happenings.extend(self.compare(timeline));
        if self.is_exchange_over() {
            return Err(Ending::Left(other));
        }
        happenings.extend(self.finish_opening().map_err(unusable)?);
        Ok(())
    }

    pub fn speak(&mut self) {
        let now = self.now();
        if let Some(run) = &mut self.company.run
            && let Some(keys) = run.keys_due(now)
        {
            self.line.send(&Packet::Keys(run.id, keys));
        }
        self.line.send_what_is_due();
    }

    /// Whether every letter has reached the other side, so that hanging up loses none.
    pub fn is_all_delivered(&self) -> bool {
        self.line.link().is_none_or(|link| link.post.is_delivered())
    }

    pub fn ask_for_game(&mut self) {
        if let Seating::Offered(offer) = &self.company.seating {
            self.company.seating = Seating::Sending(offer.clone());
            self.line.post(&Letter::SendGame);
        }
    }

    pub fn take_seat(&mut self) {
        self.company.seating = Seating::Seated;
        self.line.post(&Letter::Seated);
    }

    /// For a host: both go on from the last tick of `timeline`, which it stands on, once [`Self::go`] is called.
    pub fn share(&mut self, timeline: &Timeline, about: About) {
        if self.company.desync.is_some() {
            return;
        }
        self.last_run.0 += 1;
        self.company.run = Some(SharedRun::new(self.last_run, timeline, about.last_tick, self.role));
        self.line.post(&Letter::Run(self.last_run, about, PackedRun::of(&Recording::of(timeline))));
    }

    /// For a host whose level cannot be played. The guest is told, and leaves.
    pub fn have_no_run(&mut self) {
        self.company.run = None;
        self.line.post(&Letter::NoRun);
    }

    /// For a host. It does nothing until the guest is ready, so it is called in each frame.
    pub fn go(&mut self) {
        if let Some(run) = self.company.run.as_mut().filter(|run| run.phase == Phase::Ready) {
            run.phase = Phase::Going;
            self.line.post(&Letter::Go(run.id));
        }
    }

    pub fn wish(&mut self, wish: Wish) {
        if let Some(run) = &self.company.run {
            self.line.post(&Letter::Wish(run.id, wish));
        }
    }

    /// Neither side plays while either has paused.
    pub fn set_paused(&mut self, has_paused: bool) {
        if self.has_company() && has_paused != self.company.has_paused {
            self.company.has_paused = has_paused;
            self.line.post(&Letter::Pause(has_paused));
        }
    }

    pub fn other_has_paused(&self) -> bool {
        self.company.other_has_paused
    }

    pub fn guess(&self) -> Option<&Guess> {
        Some(self.company.run.as_ref()?.rollback.guess())
    }

    pub fn pace(&self) -> f64 {
        self.company.run.as_ref().map_or(1.0, SharedRun::pace)
    }

    /// The tick that this side's next keys are for, if it may play that now.
    pub fn next_tick(&self) -> Option<Tick> {
        let Company { run, has_paused, other_has_paused, desync, .. } = &self.company;
        let run = run.as_ref().filter(|run| run.phase == Phase::Going && !run.has_ended)?;
        let is_held_up = *has_paused || *other_has_paused || desync.is_some() || !run.rollback.can_advance();
        (!is_held_up).then(|| (run.first_tick + run.rollback.played()).next())
    }

    /// Plays [`Self::next_tick`]. Gives the keys of the ticks that now count. Until [`Self::has_ended`], the owner
    /// plays each on its timeline, and calls [`Self::note_counted`].
    pub fn advance(&mut self, own: Controls) -> Vec<Controls> {
        let may_play = self.next_tick().is_some();
        match &mut self.company.run {
            Some(run) if may_play => run.rollback.advance(own),
            _ => Vec::new(),
        }
    }

    pub fn note_counted(&mut self, timeline: &Timeline) {
        if let Some(run) = &mut self.company.run
            && let Some(check) = run.note_counted(timeline)
        {
            self.line.post(&Letter::Check(run.id, check));
        }
    }

    /// Whether this side has played the run's last tick.
    pub fn has_ended(&self) -> bool {
        self.company.run.as_ref().is_some_and(|run| run.has_ended)
    }

    /// Whether both have, with the same result.
    pub fn is_settled(&self) -> bool {
        self.company.run.as_ref().is_some_and(|run| run.phase == Phase::Settled)
    }

    /// `None` if a later run has taken its place.
    fn run(&mut self, id: RunId) -> Option<&mut SharedRun> {
        self.company.run.as_mut().filter(|run| run.id == id)
    }

    fn finish_opening(&mut self) -> Result<Option<Happening>, String> {
        let Some(Poll::Ready(opened)) = self.company.opening.as_ref().map(|opening| opening.job.poll()) else {
            return Ok(None);
        };
        let Some(Opening { id, about, .. }) = self.company.opening.take() else { return Ok(None) };
        let timeline = opened.ok_or("its run could not be played")??;
        self.company.run = Some(SharedRun::new(id, &timeline, about.last_tick, self.role));
        self.line.post(&Letter::Ready(id));
        Ok(Some(Happening::Run(timeline.into(), about)))
    }

    fn compare(&mut self, timeline: Option<&Timeline>) -> Option<Happening> {
        let run = self.company.run.as_mut()?;
        if let Some(tick) = run.checks.difference() {
            self.begin_exchange(tick, timeline);
            return None;
        }
        run.settle().then_some(Happening::Settled)
    }

    /// After a desync, each side sends the other its recording.
    fn begin_exchange(&mut self, tick: Tick, timeline: Option<&Timeline>) {
        if self.company.desync.is_some() {
            return;
        }
        let Some(timeline) = timeline else { return };
        let recording = Recording::of(timeline);
        self.line.post(&Letter::Evidence(tick, PackedRun::of(&recording)));
        self.company.desync = Some((Desync { tick, recordings: vec![(self.role, recording)] }, self.now()));
    }

    fn is_exchange_over(&self) -> bool {
        let Some((desync, found)) = &self.company.desync else { return false };
        (desync.recordings.len() == 2 && self.is_all_delivered()) || self.now() >= *found + LONGEST_EXCHANGE
    }
}
