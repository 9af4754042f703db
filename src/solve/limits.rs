//! What the proofs and the bots do not know of, and so must not be trusted with.

use crate::content::{Game, Goal, Part};
use crate::sim::World;

/// The first thing that could change where a player can get to or what they can survive, in a maker's words.
pub fn unknown_rule(world: &World, game: &Game) -> Option<String> {
    if game.is_seen_from_the_side() {
        return Some("games seen from the side".into());
    }
    if !world.uses_shared_rules() {
        return None;
    }
    if game.walks_diagonally() {
        return Some("diagonal walking".into());
    }
    if game.lives() > 1 {
        return Some("more than one life".into());
    }
    if game.has_four_facings() && world.goal() == Goal::Bosses {
        return Some("attacks in four directions".into());
    }
    for &kind in world.kinds() {
        if let Some(part) = game[kind].parts().find(|&part| could_matter(part, world)) {
            return Some(format!("the `{part}` part of {}", game[kind].name));
        }
    }
    None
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
