//! What a player carried, as recordings and version 1 profiles store it: by the numbers of kinds and rows.

use serde::{Deserialize, Serialize};

use super::Start;
use crate::sim::{Carried, EntityId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NumberedCarried {
    #[serde(flatten)]
    carried: Carried,
    /// In version 1, a bit for each of the level's first 256 things that stand still and can be collected.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    collected: Option<[u64; 4]>,
}

impl From<Carried> for NumberedCarried {
    fn from(carried: Carried) -> Self {
        Self { carried, collected: None }
    }
}

impl NumberedCarried {
    /// `start` with this carried into it. Its game and level are taken for those that the numbers came from.
    pub fn into_start(self, start: Start) -> Start {
        let game = &start.game;
        if !game.uses_shared_rules() {
            return start;
        }
        let Some(bits) = self.collected else { return Start { carried: Some(self.carried), ..start } };
        let placed = (0..).map(EntityId).zip(&start.level.entities);
        let ranked = placed.filter(|(_, thing)| game[thing.kind].is_obstacle() && game[thing.kind].is_collectable());
        let mut collected = Vec::new();
        for (rank, (id, _)) in ranked.enumerate().take(bits.len() * 64) {
            if bits[rank / 64] >> (rank % 64) & 1 == 1 {
                collected.push(id);
            }
        }
        Start { carried: Some(self.carried), collected: collected.into(), ..start }
    }
}
