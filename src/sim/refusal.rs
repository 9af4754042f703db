//! Why a press, or a push at a door, did nothing. Each comes from the rule that refused it.

use super::Who;
use crate::content::{Action, Game, KindId, count};
use crate::geom::{Tick, Ticks};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Refusal {
    pub player: Who,
    /// `None` for a lock or a price, which no key works.
    pub action: Option<Action>,
    /// A jump is refused only once its buffer has run out, and so some ticks after this.
    pub tried_on: Tick,
    pub why: Why,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Why {
    InTheAir(Flight),
    /// For so many ticks more, this one included.
    Attacking(Ticks),
    CoolingDown(Ticks),
    /// To throw takes a power-up, or else this item.
    CannotThrow(Option<KindId>),
    Locked {
        lock: Who,
        key: KindId,
    },
    TooDear {
        ware: Who,
        price: u16,
    },
    NobodyNear,
    TimescaleAtItsLimit,
    NothingToSlow,
    Dead,
}

/// What the rule of jumping knew when it gave up on a press.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flight {
    pub buffer: Ticks,
    pub grace: Ticks,
    /// Before the press, if the player ran off an edge.
    pub since_the_ground: Option<Ticks>,
    pub second_jump: SecondJump,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SecondJump {
    NotInTheGame,
    Needs(KindId),
    Used,
}

/// A press that misses by more than this was not meant for that landing or that edge.
const NEAR_MISS: Ticks = Ticks(30);

fn ticks(Ticks(number): Ticks) -> String {
    count(number as usize, "tick")
}

fn more_ticks(Ticks(number): Ticks) -> String {
    count(number as usize, "more tick")
}

impl Refusal {
    /// `landing` is the tick on which the player next came down, which the rule could not know yet.
    pub fn words(&self, landing: Option<Tick>, game: &Game) -> String {
        let key = self.action.map_or("", Action::name);
        let name = |kind: KindId| &game[kind].name;
        match self.why {
            Why::InTheAir(flight) => flight.words(landing.map(|landing| self.tried_on.until(landing.next())), game),
            Why::Attacking(left) => format!("{key} is under way, and is ready again in {}", ticks(left)),
            Why::CoolingDown(left) => format!("{key} is cooling down for {}", more_ticks(left)),
            Why::CannotThrow(None) => format!("{key} needs a power-up"),
            Why::CannotThrow(Some(item)) => format!("{key} needs the {}", name(item)),
            Why::Locked { lock, key } => format!("the {} needs the {}", name(lock.kind), name(key)),
            Why::TooDear { ware, price } => format!("the {} costs {}", name(ware.kind), count(price.into(), "point")),
            Why::NobodyNear => "nobody is near enough to talk to".into(),
            Why::TimescaleAtItsLimit => format!("the enemies go no {key} than this"),
            Why::NothingToSlow => "the level has no enemies to speed up or slow down".into(),
            Why::Dead => format!("{key} was pressed while {} was dead", self.player.name(game)),
        }
    }
}

impl Flight {
    fn words(self, until_landing: Option<Ticks>, game: &Game) -> String {
        let early = until_landing.map(|early| {
            let words = format!("jump pressed {} before landing; the buffer is {}", ticks(early), self.buffer.0);
            (early.0.saturating_sub(self.buffer.0), words)
        });
        let late = self.since_the_ground.map(|late| {
            let words = format!("jump pressed {} after leaving the ground; the grace is {}", ticks(late), self.grace.0);
            (late.0.saturating_sub(self.grace.0), words)
        });
        match (early.into_iter().chain(late).min(), self.second_jump) {
            (Some((missed_by, words)), _) if missed_by <= NEAR_MISS.0 => words,
            (_, SecondJump::Needs(item)) => {
                format!("jump pressed in the air; a second one needs the {}", game[item].name)
            }
            (_, SecondJump::Used) => "jump pressed in the air; the second one has been used".into(),
            (_, SecondJump::NotInTheGame) => "jump pressed in the air, far from any ground".into(),
        }
    }
}
