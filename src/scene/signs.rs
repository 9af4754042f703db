//! What tells a player of a rule at work: shields, prices, missiles that are coming, and their best run.

use super::{Align, Area, Art, Colour, Item, Moment, Scene, Spot};
use crate::content::{Pose, Words};
use crate::sim::Actor;

const BLINK_TICKS: f64 = 8.0;
/// From the edge of the screen to the middle of a missile's sign.
const SIGN_INSET: f64 = 40.0;

impl Scene {
    /// Those that belong to places in the world.
    pub(super) fn add_signs(&mut self, moment: Moment, art: &Art, words: &Words) {
        for player in moment.world.players().iter().filter(|player| player.shield.is_some()) {
            self.add_bubble(player, moment);
        }
        if moment.world.may_have(|kind| kind.price.is_some(), moment.game) {
            self.add_prices(moment, art);
        }
        self.add_best_run(moment, words);
    }

    fn add_bubble(&mut self, player: &Actor, moment: Moment) {
        let body = Area::from(player.body(moment.game).moved(moment.lag(player)));
        let centre = body.centre();
        let radius = body.width().max(body.height()) * 0.72;
        self.items.push(Item::Disc { centre, radius, colour: Colour::SKY.faded(0.18) });
        self.ring(centre, radius, Colour::SKY, 2.5);
    }

    fn add_prices(&mut self, moment: Moment, art: &Art) {
        let Moment { game, world, .. } = moment;
        for (who, rect) in world.fixtures_in(self.view.rect(), game) {
            let Some(price) = game[who.kind].price else { continue };
            let above = self.spot_above(rect, 12.0);
            let colour = if world.state().carried.score >= price.into() { Colour::GOLD } else { Colour::ROSE };
            let side = 20.0 * self.unit;
            let digits = price.to_string();
            let coin = game.hud().score.as_ref();
            let width = (0.6 * digits.len() as f64 + if coin.is_some() { 1.6 } else { 0.6 }) * side;
            let tag = Area::around(above.moved(0.0, -0.4 * side), width, 1.4 * side);
            self.fill(tag, Colour::NIGHT.faded(0.9));
            let mut left = tag.min.x + 0.3 * side;
            if let Some(coin) = coin {
                self.sprite(art.id(coin), Area::around(Spot::new(left + 0.4 * side, tag.centre().y), side, side), 1.0);
                left += side;
            }
            self.label(digits, Spot::new(left, above.y), Align::Left, 24.0, colour);
        }
    }

    /// A dotted line, where the player's middle was as their furthest run ended.
    fn add_best_run(&mut self, moment: Moment, words: &Words) {
        let Moment { game, world, .. } = moment;
        let (Some(best), Some(endless), Some(player)) = (moment.best_distance, game.endless(), world.player()) else {
            return;
        };
        let point = f64::from(endless.pixels_a_point.get());
        let points_to_go = f64::from(best.get()) - f64::from(world.state().flown.distance);
        let x = ((player.at.x.to_pixels() / point).floor() + points_to_go) * point
            + f64::from(game.player().size.width) / 2.0;
        let ground = Area::from(world.ground(game));
        if !(self.view.min.x - 200.0 * self.unit..self.view.max.x + 200.0 * self.unit).contains(&x) {
            return;
        }
        const DOTS: u8 = 22;
        for dot in 0..DOTS {
            let y = ground.min.y + ground.height() * (f64::from(dot) + 0.5) / f64::from(DOTS);
            self.dot(Spot::new(x, y), 4.0, Colour::MINT.faded(0.8));
        }
        let text = words.text_of("game-best-distance", &[("distance", best.get().into())]);
        self.label(
            text,
            Spot::new(x + 14.0 * self.unit, ground.min.y + 80.0 * self.unit),
            Align::Left,
            28.0,
            Colour::MINT,
        );
    }

    /// On the screen, behind which `seen` is. A sign keeps to the edge until its missile has come into view.
    pub(super) fn add_missile_warnings(&mut self, moment: Moment, seen: Area) {
        let Moment { game, world, .. } = moment;
        for missile in world.things().iter().filter(|thing| game[thing.kind].missile.is_some()) {
            let centre = missile.body(game).centre() + moment.lag(missile);
            let Some(player) = world.nearest_player(centre, game) else { continue };
            let is_coming = missile.body(game).gap_to(player.body(game), missile.facing).0 > 0;
            let is_locked = missile.motion.pose == Pose::Charge;
            let is_shown =
                if is_locked { is_coming && !seen.rect().contains(centre) } else { missile.motion.pose != Pose::Idle };
            if !is_shown {
                continue;
            }
            let centre = Spot::from(centre);
            let place = |at: f64, from: f64, span: f64, screen: f64| {
                ((at - from) / span * screen).clamp(SIGN_INSET, screen - SIGN_INSET)
            };
            let x = place(centre.x, seen.min.x, seen.width(), self.view.width());
            let y = place(centre.y, seen.min.y, seen.height(), self.view.height());
            let is_bright = is_locked || !moment.is_lively || ((moment.time() / BLINK_TICKS) as u64).is_multiple_of(2);
            let colour = if is_locked { Colour::ROSE } else { Colour::GOLD };
            self.add_warning_sign(Spot::new(x, y), colour.faded(if is_bright { 1.0 } else { 0.55 }));
        }
    }

    fn add_warning_sign(&mut self, centre: Spot, colour: Colour) {
        for (size, colour) in [(33.0, Colour::NIGHT), (27.0, colour)] {
            let corners = [(0.0, -1.0), (1.0, 0.7), (-1.0, 0.7)];
            let points = corners.map(|(x, y)| centre.moved(x * size, y * size)).into();
            self.items.push(Item::Polygon { points, colour });
        }
        self.fill(Area::around(centre.moved(0.0, -3.0), 6.0, 19.0), Colour::NIGHT);
        self.dot(centre.moved(0.0, 12.5), 3.5, Colour::NIGHT);
    }
}
