//! Something that follows the players along its path, such as a wall of fire.

use crate::content::{Game, Pursues};
use crate::geom::{Direction, Factor, Length, Rect};
use crate::sim::{Actor, World};

/// It goes at its own speed, or faster if it would be left too far behind.
pub(super) fn follow(world: &World, pursuer: &mut Actor, part: Pursues, game: &Game) {
    let living = world.players.iter().filter(|player| player.health > 0);
    let least = living.filter_map(|player| too_far_by(pursuer, player.body(game), part, game)).min();
    let step = match least {
        Some(least) if !pursuer.motion.path.is_halted => least.max(pursuer.speed.step(Factor::ONE)),
        _ => Length::ZERO,
    };
    pursuer.move_along_one_way(step);
}

/// Gives a player who begins a new life at `body` the whole of their lead.
pub(super) fn drop_back(world: &mut World, body: Rect, game: &Game) {
    for pursuer in &mut world.things {
        if let Some(part) = game[pursuer.kind].pursues
            && let Some(excess) = too_far_by(pursuer, body, part, game)
        {
            pursuer.move_along_one_way(excess.min(Length::ZERO));
        }
    }
}

/// `None` if its path leads nowhere.
fn too_far_by(pursuer: &Actor, player: Rect, part: Pursues, game: &Game) -> Option<Length> {
    let way = Direction::nearest_to(pursuer.motion.path.track.far_end.point())?;
    Some(pursuer.body(game).gap_to(player, way) - Length::pixels(part.behind.into()))
}
