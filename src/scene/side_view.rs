//! Draws a game seen from the side: parallax, animation and its display of health, lives and score.

use super::{Align, Area, Art, Colour, Item, Moment, Scene};
use crate::content::{Kind, Pose, SideView};
use crate::geom::{Facing, Rect, Tick};

const ICON: f64 = 30.0;
const MOST_HEARTS: u16 = 10;

/// The picture of a pose on a tick.
fn frame(kind: &Kind, pose: Pose, is_powered: bool, now: Tick) -> &str {
    let animated = kind.animation.as_ref().and_then(|animation| {
        let frames = animation.powered.get(&pose).filter(|_| is_powered).or(animation.poses.get(&pose))?;
        frames.get((now.0 / u32::from(animation.frame_ticks.get())) as usize % frames.len().max(1))
    });
    animated.map_or(kind.picture.facing(Facing::Right), String::as_str)
}

impl Scene {
    pub(super) fn add_parallax(&mut self, moment: Moment, art: &Art) {
        let setting = &moment.game.settings[moment.level.setting(moment.game)];
        let layers = setting.layers.iter().map(|layer| (&layer.picture, layer.percent));
        let (view, width) = (self.view, Area::VIEW.width());
        for (picture, percent) in
            [(&setting.background, setting.background_percent.unwrap_or(100))].into_iter().chain(layers)
        {
            let first = view.min.x - (view.min.x * f64::from(percent) / 100.0).rem_euclid(width);
            for tile in 0..((view.max.x - first) / width).ceil().min(64.0) as u32 {
                let left = first + f64::from(tile) * width;
                self.sprite(
                    art.id(picture),
                    Area { min: Area::VIEW.min.moved(left, 0.0), max: Area::VIEW.max.moved(left, 0.0) },
                    1.0,
                );
            }
        }
    }

    pub(super) fn add_animated(&mut self, moment: Moment, art: &Art) {
        let Moment { game, world, .. } = moment;
        let (now, journey) = (world.tick(), world.journey());
        for (who, rect) in world.stacked_in(self.view.rect().expanded(crate::geom::Length::pixels(64)), game) {
            let kind = &game[who.kind];
            let Some(actor) = world.actor(who.id) else {
                let pose = if journey.checkpoint == Some(who.id) { Pose::Lit } else { Pose::Idle };
                self.sprite(art.id(frame(kind, pose, false, now)), rect, 1.0);
                continue;
            };
            let is_dead = kind.is_player() && actor.health == 0;
            let is_faint = is_dead || (actor.is_invincible(now) && (now.0 / 6).is_multiple_of(2));
            self.items.push(Item::Sprite {
                picture: art.id(frame(kind, actor.motion.pose, journey.carried.is_powered, now)),
                area: rect.moved(moment.lag(actor)).into(),
                quarter_turns: if is_dead { 3 } else { 0 },
                mirrored: actor.facing == Facing::Left && kind.blocks.is_none(),
                opacity: if is_faint { 0.45 } else { 1.0 },
            });
        }
    }

    pub(super) fn add_hud(&mut self, moment: Moment, view: &SideView, art: &Art) {
        let Moment { game, world, .. } = moment;
        let (corner, carried) = (self.view.min, world.journey().carried);
        let icon = |x: f64| Area::around(corner.moved(x, 32.0), ICON, ICON);
        if let Some(player) = world.player() {
            for point in 0..game[player.kind].full_health().min(MOST_HEARTS) {
                let opacity = if point < player.health { 1.0 } else { 0.2 };
                self.sprite(art.id(&view.hud.health), icon(34.0 + f64::from(point) * (ICON + 5.0)), opacity);
            }
        }
        for (x, picture, text) in [
            (790.0, &view.hud.lives, format!("×{}", carried.lives)),
            (890.0, &view.hud.score, carried.score.to_string()),
        ] {
            self.sprite(art.id(picture), icon(x), 1.0);
            self.label(text, corner.moved(x + 22.0, 43.0), Align::Left, 30.0, Colour::LIGHT);
        }
        let seen: Rect = self.view.rect();
        if let Some(boss) = world.bosses(game).find(|boss| boss.body(game).overlaps(seen)) {
            let bar =
                |part: f64| Area { min: corner.moved(362.0, 44.0), max: corner.moved(362.0 + 300.0 * part, 56.0) };
            self.label(
                game[boss.kind].name.to_uppercase(),
                corner.moved(512.0, 36.0),
                Align::Centre,
                24.0,
                Colour::LIGHT,
            );
            self.fill(bar(1.0), Colour::NIGHT);
            self.fill(bar(f64::from(boss.health) / f64::from(game[boss.kind].full_health())), Colour::ROSE);
            self.frame(bar(1.0), Colour::LIGHT, 1.5);
        }
    }
}
