//! Which effects a tick calls for. They are read from what changed, so the rules know nothing of sound.

use crate::geom::Length;
use crate::sim::{Event, Outcome, Stance};
use crate::timeline::Timeline;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    Attack,
    Hit,
    Hurt,
    Defeat,
    Fall,
    Ready,
    Faster,
    Slower,
    Jump,
    Collect,
    Item,
    Win,
    Lose,
    MenuMove,
    MenuChoose,
}

impl Effect {
    /// Of the files, in the order of the variants.
    pub(super) const NAMES: [&str; 15] = [
        "attack",
        "hit",
        "hurt",
        "defeat",
        "fall",
        "ready",
        "faster",
        "slower",
        "jump",
        "collect",
        "item",
        "win",
        "lose",
        "menu-move",
        "menu-choose",
    ];

    pub(super) fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// Of the tick that the timeline stands on.
    pub fn of_tick(timeline: &Timeline) -> impl Iterator<Item = Self> {
        let (before, after, game) = (timeline.previous(), timeline.world(), timeline.game());
        let of_events = timeline.events().iter().filter_map(move |event| match event {
            Event::Hit(hit) if game[hit.by.kind].trap.is_some() => Some(Self::Fall),
            Event::Hit(hit) if game[hit.on.kind].is_player() => Some(Self::Hurt),
            Event::Hit(hit) => Some(if hit.health_left == 0 { Self::Defeat } else { Self::Hit }),
            Event::Timescale { from, to } => Some(if to > from { Self::Faster } else { Self::Slower }),
            Event::Fell(_) => Some(Self::Fall),
            Event::Rebound(_) => None,
        });
        let of_players = before.players().iter().zip(after.players()).flat_map(move |(old, new)| {
            let (kind, is_rested) = (&game[new.kind], new.stance(after.tick()) == Stance::Idle);
            let (was_rising, rises) = (old.motion.velocity.y, new.motion.velocity.y);
            [
                (Self::Attack, new.cooling_until > old.cooling_until),
                (Self::Ready, kind.attack.is_some() && is_rested && old.stance(before.tick()) != Stance::Idle),
                (Self::Jump, kind.jump.is_some() && rises < was_rising.min(Length::ZERO)),
                (Self::Item, old.health > 0 && new.health > old.health),
            ]
        });
        let (had, has) = (before.journey(), after.journey());
        let of_world = [
            (Self::Collect, has.carried.score > had.carried.score + u32::from(game.endless().is_some())),
            (Self::Item, has.checkpoint != had.checkpoint || has.carried.has_more_than(&had.carried)),
            (Self::Win, after.outcome() == Outcome::Won),
            (Self::Lose, after.outcome() == Outcome::Lost),
        ];
        of_events.chain(of_players.chain(of_world).filter_map(|(effect, happened)| happened.then_some(effect)))
    }
}
