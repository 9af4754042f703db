//! One side of an online game that plays a key script, with no window.

use super::{About, Ending, Happening, Role, Together, Wish};
use crate::geom::Tick;
use crate::profile::Course;
use crate::sim::Script;
use crate::timeline::Timeline;

pub struct Scripted {
    pub together: Together,
    /// A guest has none until the host's has arrived.
    pub timeline: Option<Timeline>,
    /// It is this side's alone, written as the first player's.
    pub keys: Script,
    is_settled: bool,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Step {
    /// The guest has its timeline, and so knows the game that its keys are for. No tick has been played.
    Arrived,
    Played,
    Waited,
    /// Both have reached the end, and agree.
    Finished,
}

impl Scripted {
    pub fn new(together: Together, timeline: Option<Timeline>, keys: Script) -> Self {
        Self { together, timeline, keys, is_settled: false }
    }

    /// Plays at most so many ticks.
    pub fn step(&mut self, most_ticks: u32) -> Result<Step, Ending> {
        let mut step = Step::Waited;
        for happening in self.together.listen(self.timeline.as_ref()) {
            match happening {
                // A run holds all of its game but the pictures.
                Happening::Offered(_) => self.together.take_seat(),
                Happening::GuestSeated => self.share(),
                Happening::Run(..) if self.is_settled => return Ok(Step::Finished),
                Happening::Run(timeline, about) => {
                    self.timeline = Some(*timeline);
                    if about.is_at_start_screen {
                        self.together.wish(Wish::Start);
                    }
                    step = Step::Arrived;
                }
                Happening::Settled => self.is_settled = true,
                Happening::Ended(Ending::Left(_) | Ending::Lost(_)) if self.is_settled => return Ok(Step::Finished),
                // The next caller may stay.
                Happening::Ended(Ending::Left(Role::Guest)) if !self.has_played() => {}
                Happening::Ended(ending) => return Err(ending),
                Happening::GameArrived(_) | Happening::Go | Happening::Wished(_) => {}
            }
        }
        if self.together.role() == Role::Host {
            self.together.go();
        }
        if step == Step::Waited && self.play(most_ticks) {
            step = Step::Played;
        }
        self.together.speak();
        Ok(if self.is_settled && self.together.is_all_delivered() { Step::Finished } else { step })
    }

    fn has_played(&self) -> bool {
        self.timeline.as_ref().is_some_and(|timeline| timeline.now() > Tick::START)
    }

    fn share(&mut self) {
        let Some(timeline) = &self.timeline else { return };
        let about = About {
            course: Course::Single(timeline.start().name.clone().into()),
            level: 0,
            room: None,
            is_at_start_screen: false,
            was_helped: true,
            last_tick: Some(self.keys.end()),
        };
        self.together.share(timeline, about);
    }

    /// Says whether it played any.
    fn play(&mut self, most_ticks: u32) -> bool {
        let Some(timeline) = &mut self.timeline else { return false };
        for played in 0..most_ticks {
            let Some(tick) = self.together.next_tick() else { return played > 0 };
            for controls in self.together.advance(self.keys.at(tick)) {
                if !self.together.has_ended() {
                    timeline.play(controls);
                    self.together.note_counted(timeline);
                }
            }
        }
        most_ticks > 0
    }
}
