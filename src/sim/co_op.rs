//! A second player.

use super::{Actor, Controls, EntityId, World};
use crate::content::Game;
use crate::geom::{Length, Point, Rect};

/// The two keep this far inside the view's edges, at least.
const MARGIN: Length = Length::pixels(24);

impl EntityId {
    /// Comes after everything that a level or a run makes.
    pub const SECOND_PLAYER: Self = Self(u32::MAX);
}

impl World {
    /// The living player who is nearest to `point`; if none lives, the nearest of the dead.
    pub fn nearest_player(&self, point: Point, game: &Game) -> Option<&Actor> {
        let distance = |player: &Actor| player.present_box(self.tick, game).centre().distance_squared(point);
        match self.players.as_slice() {
            [alone] => Some(alone),
            both => both.iter().min_by_key(|player| (player.health == 0, distance(player))),
        }
    }

    /// The other player, if that one lives.
    pub(super) fn partner_of(&self, player: &Actor) -> Option<&Actor> {
        self.players.iter().find(|other| other.id != player.id && other.health > 0)
    }

    /// The positions at which `player` is in one view with the other, or `None` if any position is.
    pub(super) fn leash(&self, player: &Actor, game: &Game) -> Option<Rect> {
        let other = self.partner_of(player)?;
        let view = Rect { min: Point::default(), max: game.view_size().point() };
        let margins = game.in_proportion(MARGIN) * 2;
        let room = view.max - game[player.kind].size.diagonal() - Point::new(margins, margins);
        // A player may be larger than the view.
        let reach = view.nearest(room);
        let bounds = self.bounds();
        (view.union(bounds) != view).then_some(Rect { min: other.at - reach, max: other.at + reach })
    }
}

/// The second player joins where the first stands, on the first tick that has input for them.
pub(super) fn join(world: &mut World, controls: Controls, game: &Game) {
    let [first] = world.players.as_slice() else { return };
    if !controls.has_second_player() || game.co_op.is_none() {
        return;
    }
    // Nothing is laid where an endless game begins again, until the first player is back there.
    if first.health == 0 && game.endless().is_some() {
        return;
    }
    let at = if first.health > 0 { first.at } else { world.state.respawn_at };
    let mut second = Actor::new(EntityId::SECOND_PLAYER, first.kind, at, game);
    second.grow_to(world.state.carried.extra_health, game);
    // Leaving and joining again is no cure.
    if let Some(health) = world.absent_players_health.take() {
        second.health = health.min(second.health);
    }
    world.players.push(second);
}

/// If only the second player lives, the first takes over from them, so that leaving never loses the level.
pub(super) fn leave(world: &mut World) {
    let [first, second] = *world.players.as_slice() else { return };
    let (stays, goes) = if first.health == 0 && second.health > 0 { (second, first) } else { (first, second) };
    world.players = vec![Actor { id: first.id, ..stays }];
    world.absent_players_health = Some(goes.health);
}
