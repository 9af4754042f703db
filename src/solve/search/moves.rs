//! A move: what a player would do in one go, such as a run and a jump. It looks at the world to choose each tick's keys.

use super::guide::Chart;
use super::pilot::{Pilot, Steering};
use crate::content::Action;
use crate::geom::{Factor, Length, Point, Rect};
use crate::sim::{Controls, EntityId, Event};

const LONGEST_MOVE: u32 = 900;
const LONGEST_RUN_UP: u32 = 90;
const LONGEST_WAIT: u32 = 20_000;
/// Enough to bring the player to another place of the search.
const CARRIED_FAR_ENOUGH: Length = Length::pixels(33);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Move {
    pub wait: Wait,
    pub steering: Steering,
    pub leap: Option<Leap>,
    /// Other steering, so many ticks after the leap or, with none, after the start.
    pub turn: Option<(u32, Steering)>,
    /// It lasts this long on the ground. In the air it lasts until a landing or a bounce.
    pub ticks: u32,
    /// It ends this long after the leap, even in the air.
    pub cut_off: Option<u32>,
    pub attack: Attack,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Wait {
    #[default]
    No,
    Ticks(u32),
    /// Until a lift is this near, or as near as it comes.
    ForLift(EntityId, Length),
    /// On a lift, until it has brought the aim nearer.
    ToBeCarried,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leap {
    pub take_off: TakeOff,
    /// How long the key is held.
    pub hold: u32,
    /// The ticks until a second press.
    pub again: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TakeOff {
    After(u32),
    /// At a wall, within `near` of `of` sideways, or `late` ticks after the last step on the floor.
    InTime {
        of: Rect,
        near: Length,
        late: u32,
    },
    /// It has been, and the key is still down.
    Past,
    /// Over an edge, with no jump.
    StepOff,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Attack {
    /// At whatever is in line.
    #[default]
    Aimed,
    Never,
    Always,
}

impl Move {
    pub fn steering(steering: Steering, ticks: u32) -> Self {
        Self { steering, ticks, ..Self::default() }
    }

    pub fn play(&self, pilot: &mut Pilot, chart: Option<&Chart>) {
        self.wait.play(pilot, chart, self.attack);
        if pilot.game.is_seen_from_the_side() {
            self.run_and_jump(pilot);
        } else {
            self.walk(pilot, chart);
        }
    }

    fn walk(&self, pilot: &mut Pilot, chart: Option<&Chart>) {
        for tick in 0..self.ticks {
            let steering = self.steering_on(Some(tick));
            let keys = pilot.arrows_from_above(steering, chart);
            // After any of these, the way leads elsewhere.
            let is_news =
                |event: &Event| matches!(event, Event::Gained(_) | Event::Switched { .. } | Event::Exited { .. });
            if !pilot.step(keys, self.attack) || pilot.events.iter().any(is_news) {
                return;
            }
        }
    }

    fn steering_on(&self, tick: Option<u32>) -> Steering {
        match (self.turn, tick) {
            (Some((from, steering)), Some(tick)) if tick >= from => steering,
            _ => self.steering,
        }
    }

    fn run_and_jump(&self, pilot: &mut Pilot) {
        if self.ticks == 0 && self.leap.is_none() {
            return;
        }
        // Since the leap or, with none, since the start.
        let mut since = if self.leap.is_none() { Some(0) } else { None };
        let mut past_the_edge = None;
        let mut has_flown = false;
        for tick in 0..LONGEST_MOVE {
            let mut jump = Controls::default();
            if let Some(leap) = self.leap {
                if since.is_none() && leap.take_off.is_due(tick, &mut past_the_edge, pilot) {
                    since = Some(0);
                }
                jump = since.map_or(jump, |since| leap.key_on(since));
            }
            let arrows = pilot.arrow_from_the_side(self.steering_on(since));
            let keys = jump.holding_all(arrows.held());
            if !pilot.step(keys, self.attack) {
                return;
            }

            let is_in_the_air = pilot.player().motion.is_in_the_air();
            let has_bounced = jump.pressed().is_empty() && pilot.has_taken_off();
            let is_done = match since {
                Some(since) if is_in_the_air => self.cut_off.is_some_and(|last| since >= last),
                Some(_) => has_flown || tick + 1 >= self.ticks,
                None => has_flown && !is_in_the_air,
            };
            if is_done || has_bounced {
                return;
            }
            has_flown |= is_in_the_air;
            since = since.map(|ticks| ticks + 1);
        }
    }
}

impl Leap {
    fn key_on(self, since: u32) -> Controls {
        let none = Controls::default();
        match self.again {
            Some(again) if since == again => none.pressing(Action::Jump),
            // A hand has to let go before it presses again.
            Some(again) if since + 1 == again && since > 0 => none,
            Some(again) if since > again => none.holding(Action::Jump),
            _ if self.take_off == TakeOff::StepOff => none,
            _ if since == 0 && self.take_off != TakeOff::Past => none.pressing(Action::Jump),
            _ if since < self.hold => none.holding(Action::Jump),
            _ => none,
        }
    }
}

impl TakeOff {
    /// `past_the_edge` counts the ticks since the last step on the floor.
    fn is_due(self, tick: u32, past_the_edge: &mut Option<u32>, pilot: &Pilot) -> bool {
        let (of, near, late) = match self {
            Self::After(ticks) => return tick >= ticks,
            Self::Past => return true,
            Self::StepOff => return pilot.player().motion.is_in_the_air() || tick >= LONGEST_RUN_UP,
            Self::InTime { of, near, late } => (of, near, late),
        };
        let player = pilot.player();
        let speed = player.motion.velocity.x;
        if let Some(ticks) = past_the_edge {
            *ticks += 1;
        } else {
            let gain = pilot.game.player().run.as_ref().map_or(Length::ZERO, |run| run.acceleration.length());
            let next = (speed.abs() + gain).min(player.speed.step(Factor::ONE)) * speed.0.signum();
            let body = player.body(pilot.game).moved(Point::new(next, Length::ZERO));
            if !pilot.world.has_floor_under(body, pilot.game) {
                *past_the_edge = Some(0);
            }
        }
        let is_at_a_wall = tick > 0 && speed == Length::ZERO;
        let is_near = of.distance_across(Rect::at(player.at)) <= near;
        *past_the_edge == Some(late) || is_at_a_wall || is_near || tick >= LONGEST_RUN_UP
    }
}

impl Wait {
    fn play(self, pilot: &mut Pilot, chart: Option<&Chart>, attack: Attack) {
        match self {
            Self::No => {}
            Self::Ticks(ticks) => pilot.wait(ticks, attack, |_| false),
            Self::ForLift(lift, near) => {
                let mut last = None;
                let mut has_come_nearer = false;
                pilot.wait(LONGEST_WAIT, attack, |pilot| {
                    let Some(lift) = pilot.world.actor(lift) else { return true };
                    let feet = pilot.player().feet(pilot.game);
                    let distance = lift.body(pilot.game).nearest(feet).walk_to(feet);
                    let Some(before) = last.replace(distance) else { return distance <= near };
                    has_come_nearer |= distance < before;
                    let stands_still = lift.motion.velocity == Point::default();
                    distance <= near || stands_still || (has_come_nearer && distance > before)
                });
            }
            Self::ToBeCarried => {
                let distance = |pilot: &Pilot| chart?.distance(pilot.player().at);
                let Some(first) = distance(pilot) else { return };
                let start = pilot.player().at;
                pilot.wait(LONGEST_WAIT, attack, |pilot| {
                    let gone = pilot.player().at.walk_to(start);
                    let is_still = pilot.keys.len() > 2 && gone == Length::ZERO;
                    let is_nearer = gone > CARRIED_FAR_ENOUGH && distance(pilot).is_some_and(|now| now < first);
                    is_still || is_nearer || pilot.player().motion.is_in_the_air()
                });
            }
        }
    }
}
