//! The players of another run, shown faintly in this one.

use super::diorama::Perspective;
use super::look::Look;
use super::{Art, Item, Moment, Scene};

const OPACITY: f32 = 0.45;
/// It is paler than a player who only blinks.
const PALLOR: f32 = 0.35;

impl Scene {
    /// `ghost` is of the same game.
    pub fn add_ghost(&mut self, ghost: Moment, art: &Art) {
        for player in ghost.world.players() {
            let figure = ghost.figure_of_actor(player);
            let look = Look::of(&figure, ghost, art);
            let flat = look.area(&ghost.game[player.kind], figure.rect).into();
            let area = match &self.diorama {
                Some(diorama) => Perspective::new(diorama.camera, 0.0).area(flat),
                None => Some(flat),
            };
            let Some(area) = area else { continue };
            let Look { picture, mirrored, quarter_turns, .. } = look;
            self.items.push(Item::Sprite { picture, area, quarter_turns, mirrored, opacity: OPACITY });
            if quarter_turns == 0 {
                self.items.push(Item::Glow { picture, area, mirrored, strength: PALLOR });
            }
        }
    }
}
