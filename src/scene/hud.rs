//! What is shown over a level: health, lives, score, items and a boss's bar.

use super::{Align, Area, Art, Colour, Moment, Scene, Spot};
use crate::content::{Game, Kind, Words};
use crate::geom::Direction;
use crate::sim::Actor;

const ICON: f64 = 30.0;
const MOST_HEARTS: u16 = 10;
/// In a larger crowd than this, only the wounded have their health shown.
const MOST_LABELS: usize = 200;

impl Scene {
    /// What goes about with those in the world. `actors` are those near the view.
    pub(super) fn add_labels(&mut self, moment: Moment, actors: &[&Actor], words: &Words) {
        if moment.game.hud().health.is_none() {
            self.add_enemies_percentages(moment, actors);
        }
        self.add_name_of_twin(moment, words);
        if moment.world.uses_shared_rules() {
            self.add_prompt_to_talk(moment, words);
        }
    }

    /// A second player with no pictures of their own is told apart by name.
    fn add_name_of_twin(&mut self, moment: Moment, words: &Words) {
        let Some(co_op) = moment.game.co_op.as_ref().filter(|co_op| co_op.pictures.is_empty()) else { return };
        let Some(second) = moment.world.players().get(1).filter(|second| second.health > 0) else { return };
        let rect = moment.figure_of_actor(second).rect;
        let above = self.spot_above(rect, 14.0);
        self.label(words.name(&co_op.name), above, Align::Centre, 18.0, Colour::GOLD);
    }

    /// What stays put on the screen. `seen` is the part of the world behind it.
    pub(super) fn add_display(&mut self, moment: Moment, seen: Area, art: &Art, words: &Words) {
        let game = moment.game;
        if let Some(heart) = &game.hud().health {
            self.add_hearts(moment, heart, art, words);
            self.add_boss_bar(moment, seen, words);
        } else {
            self.add_players_percentages(moment, words);
        }
        if !moment.world.uses_shared_rules() {
            return;
        }
        let carried = moment.world.state().carried;
        let right = self.view.width();
        if game.lives() > 1 {
            self.add_count(right - 234.0, game.hud().lives.as_deref(), format!("×{}", carried.lives), art);
        }
        if game.endless().is_some() {
            self.add_flown(moment, art, words);
        } else if game.keeps_score() {
            let score = moment.certain_score.unwrap_or(carried.score);
            self.add_count(right - 134.0, game.hud().score.as_deref(), score.to_string(), art);
        }
        self.add_inventory(moment, art);
        self.add_missile_warnings(moment, seen);
        // It would cover a part of the fight, and of what the win shows.
        if game.has_map() && boss_in_view(moment, seen).is_none() && !moment.is_won() {
            self.add_map(moment, art);
        }
        if !moment.world.is_over() {
            self.add_speech(moment, words);
        }
    }

    /// The distance and what has been collected, each by itself.
    fn add_flown(&mut self, moment: Moment, art: &Art, words: &Words) {
        let Moment { game, world, .. } = moment;
        let flown = world.state().flown;
        let distance = words.text_of("game-distance", &[("distance", flown.distance.into())]);
        self.label(distance, self.view.min.moved(self.view.width() / 2.0, 44.0), Align::Centre, 38.0, Colour::LIGHT);
        if game.kinds().any(|(_, kind)| kind.is_collectable()) {
            self.add_count(self.view.width() - 134.0, game.hud().score.as_deref(), flown.collected.to_string(), art);
        }
    }

    fn icon_at(&self, x: f64) -> Area {
        Area::around(self.view.min.moved(x, 32.0), ICON, ICON)
    }

    fn add_hearts(&mut self, moment: Moment, heart: &str, art: &Art, words: &Words) {
        let Moment { game, world, .. } = moment;
        let full_health = world.player().map_or(0, |player| player.full_health(game));
        let hearts = full_health.min(MOST_HEARTS);
        if hearts <= 1 {
            return;
        }
        let mut left = 34.0;
        for player in world.players() {
            if world.players().len() > 1 {
                let name = words.name(player.who().name(game));
                self.label(name, self.view.min.moved(left - 15.0, 70.0), Align::Left, 22.0, Colour::LIGHT);
            }
            // With more points than hearts, each heart stands for an equal share.
            let full = (u32::from(player.health) * u32::from(hearts)).div_ceil(full_health.into());
            for rank in 0..hearts.into() {
                self.sprite(art.id(heart), self.icon_at(left), if rank < full { 1.0 } else { 0.2 });
                left += ICON + 5.0;
            }
            left += ICON;
        }
    }

    fn add_count(&mut self, x: f64, picture: Option<&str>, count: String, art: &Art) {
        if let Some(picture) = picture {
            self.sprite(art.id(picture), self.icon_at(x), 1.0);
        }
        self.label(count, self.view.min.moved(x + 22.0, 43.0), Align::Left, 30.0, Colour::LIGHT);
    }

    fn add_inventory(&mut self, moment: Moment, art: &Art) {
        // Two players have their names under their hearts.
        let top = if moment.world.players().len() > 1 { 104.0 } else { 78.0 };
        let Moment { game, world, .. } = moment;
        let mut centre = self.view.min.moved(36.0, top);
        for kind in world.state().carried.held_items(game) {
            self.add_slot(kind, centre, art);
            centre.x += 44.0;
        }
        if let Some(pull) = world.state().pull.filter(|pull| world.tick() < pull.until) {
            self.add_slot(&game[pull.magnet], centre, art);
            let whole = game[pull.magnet].magnet.and_then(|magnet| magnet.ticks);
            let left = whole.map_or(1.0, |whole| (world.tick().until(pull.until).seconds() / whole.seconds()).min(1.0));
            self.fill(
                Area { min: centre.moved(-20.0, 22.0), max: centre.moved(40.0 * left - 20.0, 27.0) },
                Colour::SKY,
            );
        }
    }

    fn add_slot(&mut self, kind: &Kind, centre: Spot, art: &Art) {
        self.fill(Area::around(centre, 40.0, 40.0), Colour::NIGHT.faded(0.7));
        self.sprite(art.id(kind.picture.facing(Direction::Right)), Area::around(centre, 30.0, 30.0), 1.0);
    }

    fn add_boss_bar(&mut self, moment: Moment, seen: Area, words: &Words) {
        let game = moment.game;
        let Some(boss) = boss_in_view(moment, seen) else { return };
        let top = self.view.min.moved(self.view.width() / 2.0, 0.0);
        let bar = |part: f64| Area { min: top.moved(-150.0, 44.0), max: top.moved(300.0 * part - 150.0, 56.0) };
        self.label(words.name(&game[boss.kind].name), top.moved(0.0, 36.0), Align::Centre, 24.0, Colour::LIGHT);
        self.fill(bar(1.0), Colour::NIGHT);
        self.fill(bar(f64::from(boss.health) / f64::from(game[boss.kind].full_health())), Colour::ROSE);
        self.frame(bar(1.0), Colour::LIGHT, 1.5);
    }

    fn add_enemies_percentages(&mut self, moment: Moment, actors: &[&Actor]) {
        let game = moment.game;
        let is_crowd = actors.len() > MOST_LABELS;
        let is_labelled = |actor: &Actor| {
            let kind = &game[actor.kind];
            kind.is_enemy() && (!is_crowd || actor.health < kind.full_health())
        };
        for actor in actors.iter().filter(|actor| is_labelled(actor)).take(MOST_LABELS) {
            self.add_percentage(
                actor,
                Spot::from(actor.at + moment.lag(actor)).moved(0.0, -6.0 * self.unit),
                15.0,
                game,
            );
        }
    }

    fn add_players_percentages(&mut self, moment: Moment, words: &Words) {
        let Moment { game, world, .. } = moment;
        if let Some(player) = world.player() {
            self.add_percentage(player, self.view.min.moved(20.0, 25.0), 30.0, game);
        }
        if let Some(second) = world.players().get(1) {
            // The lives and the score have the right corner.
            let x = if world.uses_shared_rules() { 160.0 } else { self.view.width() - 124.0 };
            let name = words.name(second.who().name(game));
            self.label(name, self.view.min.moved(x, 25.0), Align::Centre, 30.0, Colour::SKY);
            self.add_percentage(second, self.view.min.moved(x + 44.0, 25.0), 30.0, game);
        }
    }

    fn add_percentage(&mut self, actor: &Actor, at: Spot, size: f32, game: &Game) {
        let percent = health_percent(actor, game);
        self.label(format!("{percent}%"), at, Align::Left, size, health_colour(percent));
    }
}

fn boss_in_view<'a>(Moment { game, world, .. }: Moment<'a>, seen: Area) -> Option<&'a Actor> {
    world.bosses().find(|boss| boss.body(game).overlaps(seen.rect()) && world.has_met(boss, game))
}

pub fn health_percent(actor: &Actor, game: &Game) -> u32 {
    let full = u32::from(actor.full_health(game)).max(1);
    (u32::from(actor.health) * 200 + full) / (2 * full)
}

pub fn health_colour(percent: u32) -> Colour {
    match percent {
        0..35 => Colour::rgb(255, 0, 0),
        35..65 => Colour::rgb(230, 153, 0),
        _ => Colour::rgb(0, 204, 51),
    }
}
