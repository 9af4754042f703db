//! Which lanes a run has, and where each of them lies.

use egui::{Rangef, Rect};

use crate::sim::Key;
use crate::timeline::Timeline;

/// Of a plain lane, in points.
const LOWEST: f32 = 12.0;

/// The numbers are those of players, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lane {
    Ruler,
    Key(Key),
    InTheAir(usize),
    Attack(usize),
    Invincible(usize),
    Health(usize),
    Events,
}

impl Lane {
    fn share(self) -> f32 {
        match self {
            Self::Health(_) => 1.6,
            Self::Ruler | Self::Events => 1.2,
            _ => 1.0,
        }
    }

    pub(super) fn name(self) -> String {
        let (player, name) = match self {
            Self::Ruler => (0, ""),
            Self::Key(key) => (key.player, key.action.name()),
            Self::InTheAir(player) => (player, "In the air"),
            Self::Attack(player) => (player, "Attacking"),
            Self::Invincible(player) => (player, "Invincible"),
            Self::Health(player) => (player, "Health"),
            Self::Events => (0, "Events"),
        };
        if player == 0 { name.into() } else { format!("P2 {name}") }
    }
}

/// From the top down.
pub struct Lanes(Vec<Lane>);

impl Lanes {
    pub fn of(timeline: &Timeline) -> Self {
        let game = timeline.game();
        let kind = game.player();
        let players = if timeline.vitals(1).is_empty() { 1 } else { 2 };
        let mut lanes = vec![Lane::Ruler];
        for player in 0..players {
            lanes.extend(game.actions().map(|action| Lane::Key(Key { player, action })));
            lanes.extend(game.is_seen_from_the_side().then_some(Lane::InTheAir(player)));
            lanes.extend((kind.attack.is_some() || kind.throw.is_some()).then_some(Lane::Attack(player)));
            lanes.extend([Lane::Invincible(player), Lane::Health(player)]);
        }
        lanes.push(Lane::Events);
        Self(lanes)
    }

    fn shares(&self) -> f32 {
        self.0.iter().map(|lane| lane.share()).sum()
    }

    pub(super) fn least_height(&self) -> f32 {
        self.shares() * LOWEST
    }

    /// Each with its heights, which leave no gaps.
    pub fn laid_in(&self, area: Rect) -> impl Iterator<Item = (Lane, Rangef)> {
        let unit = area.height() / self.shares();
        let mut bottom = area.top();
        self.0.iter().map(move |&lane| {
            let top = bottom;
            bottom += lane.share() * unit;
            (lane, Rangef::new(top, bottom))
        })
    }

    pub(super) fn at(&self, y: f32, area: Rect) -> Option<Lane> {
        self.laid_in(area).find(|(_, heights)| heights.contains(y)).map(|(lane, _)| lane)
    }
}
