//! What each letter does to the side that gets it.

use super::{Happening, Opening, Seating, Together};
use crate::net::message::{Letter, MOST_PARCEL_BYTES, PackedRun};
use crate::net::shared_run::Phase;
use crate::net::{Parcel, Role};
use crate::platform::jobs::{Job, Polled};
use crate::progress::Progress;
use crate::timeline::Timeline;

impl Together {
    pub(super) fn offer_game(&mut self) {
        if let Some((offer, _)) = &self.parcel {
            self.company.seating = Seating::Offered(offer.clone());
            self.line.post(&Letter::Offer(offer.clone()));
        }
    }

    /// Fails with why the letter cannot be used.
    pub(super) fn read(&mut self, letter: Letter, timeline: Option<&Timeline>) -> Result<Option<Happening>, String> {
        match (letter, self.role) {
            (Letter::Pause(has_paused), _) => self.company.other_has_paused = has_paused,
            (Letter::Check(id, check), _) => {
                if let Some(run) = self.run(id) {
                    run.checks.take_in(check);
                }
            }
            (Letter::Evidence(tick, packed), role) => {
                self.begin_exchange(tick, timeline);
                if let Some((desync, _)) = &mut self.company.desync {
                    desync.recordings.truncate(1);
                    desync.recordings.push((role.other(), packed.unpack()?));
                }
            }
            (letter, Role::Host) => return self.read_as_host(letter),
            (letter, Role::Guest) => return self.read_as_guest(letter),
        }
        Ok(None)
    }

    fn read_as_host(&mut self, letter: Letter) -> Result<Option<Happening>, String> {
        match (letter, self.company.seating.clone()) {
            (Letter::SendGame, Seating::Offered(offer)) => {
                self.company.seating = Seating::Sending(offer);
                if let Some((_, parcel)) = &self.parcel {
                    self.line.post(&Letter::Game(parcel.0.clone()));
                }
            }
            (Letter::Seated, Seating::Offered(_) | Seating::Sending(_)) => {
                self.company.seating = Seating::Seated;
                return Ok(Some(Happening::GuestSeated));
            }
            (Letter::Ready(id), Seating::Seated) => {
                if let Some(run) = self.run(id).filter(|run| run.phase == Phase::Sent) {
                    run.phase = Phase::Ready;
                }
            }
            (Letter::Wish(id, wish), Seating::Seated) => return Ok(self.run(id).map(|_| Happening::Wished(wish))),
            _ => return Err(OUT_OF_TURN.into()),
        }
        Ok(None)
    }

    fn read_as_guest(&mut self, letter: Letter) -> Result<Option<Happening>, String> {
        match (letter, self.company.seating.clone()) {
            (Letter::Offer(offer), Seating::Unasked) => {
                if offer.bytes > MOST_PARCEL_BYTES as u64 {
                    return Err(format!("the game is over the limit of {} MiB", MOST_PARCEL_BYTES >> 20));
                }
                self.company.seating = Seating::Offered(offer.clone());
                Ok(Some(Happening::Offered(offer)))
            }
            (Letter::Game(bytes), Seating::Sending(offer)) => {
                let parcel = Parcel(bytes);
                if parcel.offer() != offer {
                    return Err("the game is not the one that it offered".into());
                }
                Ok(Some(Happening::GameArrived(parcel)))
            }
            (Letter::Run(id, about, packed), Seating::Seated) => {
                self.company.run = None;
                let job = Job::spawn(&Polled, move |progress| open(&packed, progress));
                self.company.opening = Some(Opening { id, about, job });
                Ok(None)
            }
            (Letter::NoRun, Seating::Seated) => Err("its level is missing, or has errors".into()),
            (Letter::Go(id), Seating::Seated) => {
                let run = self.run(id).filter(|run| run.phase == Phase::Ready).ok_or(OUT_OF_TURN)?;
                run.phase = Phase::Going;
                Ok(Some(Happening::Go))
            }
            _ => Err(OUT_OF_TURN.into()),
        }
    }
}

const OUT_OF_TURN: &str = "a message came out of turn";

fn open(packed: &PackedRun, progress: &Progress) -> Result<Timeline, String> {
    match packed.unpack()?.open(progress).map_err(|cancelled| cancelled.to_string())? {
        (timeline, _) if timeline.game().co_op.is_none() => Err("its game has no second player".into()),
        (timeline, None) => Ok(timeline),
        (_, Some(tick)) => Err(format!("its run goes another way here, at tick {tick}")),
    }
}
