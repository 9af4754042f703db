//! Draws a game seen from the side: parallax, animation and its display of health, lives and score.

use super::{Align, Area, Art, Colour, Item, Moment, Scene, Spot};
use crate::content::{Kind, Pictures, Pose, SideView, Words};
use crate::geom::{Facing, Length, Rect, Tick, VIEW};
use crate::sim::Actor;

const ICON: f64 = 30.0;
const MOST_HEARTS: u16 = 10;

/// The frame that a kind's animation has for a pose on a tick.
fn animated(kind: &Kind, pose: Pose, is_powered: bool, now: Tick) -> Option<&str> {
    let animation = kind.animation.as_ref()?;
    let frames = animation.powered.get(&pose).filter(|_| is_powered).or(animation.poses.get(&pose))?;
    let frame = (now.0 / u32::from(animation.frame_ticks.get())) as usize % frames.len().max(1);
    frames.get(frame).map(String::as_str)
}

/// An actor's picture, and whether it is mirrored. One picture faces right, and stands in for the left too.
fn picture_of<'a>(actor: &Actor, moment: Moment<'a>) -> (&'a str, bool) {
    let (kind, now) = (&moment.game[actor.kind], moment.world.tick());
    let faces_left = actor.facing == Facing::Left && kind.blocks.is_none();
    let facing = |pictures: &'a Pictures| match pictures {
        Pictures::Faced { left, right } if faces_left && left != right => (left.as_str(), false),
        _ => (pictures.facing(Facing::Right), faces_left),
    };
    if let Some(pictures) = kind.invincible_picture.as_ref().filter(|_| actor.is_invincible(now)) {
        return facing(pictures);
    }
    if let Some(frame) = animated(kind, actor.motion.pose, moment.world.journey().carried.is_powered, now) {
        return (frame, faces_left);
    }
    let step = moment.step_of(actor, kind.steps.len()).filter(|_| actor.motion.pose == Pose::Run);
    facing(step.map_or(&kind.picture, |step| &kind.steps[step]))
}

/// A boss's bar shows once it is wounded or a player can see it, and not through the rock round its arena.
fn is_met(boss: &Actor, moment: Moment) -> bool {
    let Moment { game, world, .. } = moment;
    let sees_it = |player: &Actor| world.is_in_sight(player.body(game).centre(), boss.body(game).centre(), game);
    boss.health < game[boss.kind].full_health() || world.players().iter().any(sees_it)
}

impl Scene {
    pub(super) fn add_parallax(&mut self, moment: Moment, art: &Art) {
        let setting = moment.world.setting(moment.game);
        let layers = setting.layers.iter().map(|layer| (&layer.picture, layer.percent));
        // In a tall level the background keeps up with the camera, since it only tiles across.
        let is_tall = moment.level.top_left.y < 0 || moment.level.bottom_right.y > VIEW.y;
        let (view, width) = (self.view, Area::VIEW.width());
        let (top, bottom) = if is_tall { (view.min.y, view.max.y) } else { (0.0, Area::VIEW.height()) };
        for (picture, percent) in
            [(&setting.background, setting.background_percent.unwrap_or(100))].into_iter().chain(layers)
        {
            let first = view.min.x - (view.min.x * f64::from(percent) / 100.0).rem_euclid(width);
            for tile in 0..((view.max.x - first) / width).ceil().min(64.0) as u32 {
                let left = first + f64::from(tile) * width;
                self.sprite(
                    art.id(picture),
                    Area { min: Spot::new(left, top), max: Spot::new(left + width, bottom) },
                    1.0,
                );
            }
        }
    }

    pub(super) fn add_animated(&mut self, moment: Moment, art: &Art) {
        let Moment { game, world, .. } = moment;
        let (now, journey) = (world.tick(), world.journey());
        for (who, rect) in world.stacked_in(moment.source_of(self.view.rect().expanded(Length::pixels(64))), game) {
            let (kind, rect) = (&game[who.kind], rect.moved(moment.mark_of(who.id).unwrap_or_default()));
            let Some(actor) = world.actor(who.id) else {
                let pose = if journey.checkpoint == Some(who.id) { Pose::Lit } else { Pose::Idle };
                let name = animated(kind, pose, false, now).unwrap_or(kind.picture.facing(Facing::Right));
                self.sprite(art.id(name), rect, 1.0);
                continue;
            };
            let (name, mirrored) = picture_of(actor, moment);
            let second = game
                .co_op
                .as_ref()
                .filter(|_| who.id == crate::sim::EntityId::SECOND_PLAYER)
                .map(|co_op| co_op.picture(name));
            let is_dead = kind.is_player() && actor.health == 0;
            let blinks = actor.is_invincible(now) && kind.invincible_picture.is_none();
            let is_faint = is_dead || (blinks && (!moment.is_lively || (now.0 / 6).is_multiple_of(2)));
            self.items.push(Item::Sprite {
                picture: art.id(second.as_deref().unwrap_or(name)),
                area: rect.moved(moment.lag(actor)).into(),
                quarter_turns: if is_dead { 3 } else { 0 },
                mirrored,
                opacity: if is_faint { 0.45 } else { 1.0 },
            });
            self.flash_last_sprite(actor, moment);
        }
    }

    pub(super) fn add_hud(&mut self, moment: Moment, view: &SideView, art: &Art, words: &Words) {
        let Moment { game, world, .. } = moment;
        let (corner, carried) = (self.view.min, world.journey().carried);
        let icon = |x: f64| Area::around(corner.moved(x, 32.0), ICON, ICON);
        let mut left = 34.0;
        for player in world.players().iter().filter(|player| game[player.kind].full_health() > 1) {
            if world.players().len() > 1 {
                self.label(
                    words.name(player.who().name(game)),
                    corner.moved(left - 15.0, 70.0),
                    Align::Left,
                    22.0,
                    Colour::LIGHT,
                );
            }
            for point in 0..game[player.kind].full_health().min(MOST_HEARTS) {
                self.sprite(art.id(&view.hud.health), icon(left), if point < player.health { 1.0 } else { 0.2 });
                left += ICON + 5.0;
            }
            left += ICON;
        }
        self.add_inventory(moment, art);
        if view.map {
            self.add_map(moment);
        }
        self.add_speech(moment, words);
        for (x, picture, text) in [
            (790.0, &view.hud.lives, format!("×{}", carried.lives)),
            (890.0, &view.hud.score, carried.score.to_string()),
        ]
        .into_iter()
        .skip(usize::from(view.lives.get() == 1))
        {
            self.sprite(art.id(picture), icon(x), 1.0);
            self.label(text, corner.moved(x + 22.0, 43.0), Align::Left, 30.0, Colour::LIGHT);
        }
        let seen: Rect = self.view.rect();
        if let Some(boss) = world.bosses().find(|boss| boss.body(game).overlaps(seen) && is_met(boss, moment)) {
            let bar =
                |part: f64| Area { min: corner.moved(362.0, 44.0), max: corner.moved(362.0 + 300.0 * part, 56.0) };
            self.label(
                words.name(&game[boss.kind].name),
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
