//! Which levels the lattice can be trusted with.

use crate::content::{Game, Goal, Part};
use crate::sim::World;

/// Whether it knows all that could change where a player can get to, or what they can survive.
pub fn knows(world: &World, game: &Game) -> bool {
    if !world.uses_shared_rules() {
        return true;
    }
    let strikes_four_ways = game.has_four_facings() && world.goal() == Goal::Bosses;
    if game.is_seen_from_the_side() || game.walks_diagonally() || game.lives() > 1 || strikes_four_ways {
        return false;
    }
    !world.kinds().iter().flat_map(|&kind| game[kind].parts()).any(|part| could_matter(part, world))
}

fn could_matter(part: Part, world: &World) -> bool {
    match part {
        Part::Animation | Part::Score | Part::Talk | Part::Place => false,
        // These matter only through a `lock` or a `burns`, or against an enemy.
        Part::Item => false,
        Part::Throw => world.began_with_enemies(),
        _ => part.is_shared(),
    }
}
