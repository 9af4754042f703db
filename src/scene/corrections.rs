//! Lets an actor glide from where it was wrongly guessed to be, and not jump.

use std::collections::BTreeMap;

use super::world::{LONGEST_SMOOTHED, scaled};
use crate::geom::{Length, Point};
use crate::sim::{EntityId, World};

/// The share of an offset that is left after a tick. A tenth is left after about 150 ms.
const LEFT_AFTER_A_TICK: f64 = 0.78;
const UNSEEN: Length = Length(Length::pixels(1).0 / 4);

/// How far from its place each actor is drawn, at the start of the newest tick.
#[derive(Debug, Default)]
pub struct Corrections(BTreeMap<EntityId, Point>);

impl Corrections {
    pub fn fade_for_a_tick(&mut self) {
        self.0.retain(|_, offset| {
            *offset = scaled(*offset, LEFT_AFTER_A_TICK);
            offset.walk_to(Point::default()) > UNSEEN
        });
    }

    /// The two worlds are of the same tick.
    pub fn add(&mut self, mistaken: &World, corrected: &World) {
        for actor in corrected.actors() {
            let Some(shown) = mistaken.actor(actor.id).filter(|shown| shown.at != actor.at) else { continue };
            let offset = self.0.remove(&actor.id).unwrap_or_default() + shown.at - actor.at;
            if offset.walk_to(Point::default()) <= LONGEST_SMOOTHED {
                self.0.insert(actor.id, offset);
            }
        }
    }

    /// `blend` of the way through the newest tick.
    pub(super) fn of(&self, actor: EntityId, blend: f64) -> Point {
        self.0.get(&actor).map_or_else(Point::default, |&offset| scaled(offset, LEFT_AFTER_A_TICK.powf(blend)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::Moment;
    use crate::testing::start;

    fn drawn_at(x: i32, guessed_x: i32, ticks_later: u32) -> f64 {
        let [right, wrong] = [x, guessed_x].map(|x| start(&format!("Fae,{x},0"), 0));
        let world = right.world();
        let mut corrections = Corrections::default();
        corrections.add(&wrong.world(), &world);
        for _ in 0..ticks_later {
            corrections.fade_for_a_tick();
        }
        let still = Moment::still(&right.game, &right.level, &world);
        let moment = Moment { blend: 0.0, corrections: Some(&corrections), ..still };
        let player = &world.players()[0];
        (player.at + moment.lag(player)).x.to_pixels().round()
    }

    #[test]
    fn a_corrected_actor_glides_to_its_place_unless_that_is_far() {
        assert_eq!([0, 1, 9, 20].map(|ticks| drawn_at(100, 120, ticks)), [120.0, 116.0, 102.0, 100.0]);
        assert_eq!(drawn_at(100, 400, 0), 100.0);
    }
}
