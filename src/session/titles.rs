//! The screen before a level, in a game with the shared rules: its title, or its level map.

use super::level_map::meets;
use super::{Presentation, Session};
use crate::content::{Phrase, Words};
use crate::geom::Direction;
use crate::profile::{Course, Found};
use crate::scene::{Art, Colour, LevelMap, Scene, Screen, Stop};

impl Session {
    pub(super) fn title_scene(&self, screen: Screen, presentation: Presentation) -> Scene {
        let Presentation { words, art, .. } = presentation;
        let game = self.timeline.game();
        let seconds = self.seconds_of_motion(presentation);
        let has_title = !self.shows_level_map()
            && self.level().is_none_or(|level| level.index == 0 && level.course != Course::More);
        let mut scene = if has_title {
            Scene::of_illustration(&game.screens.title, self.moment(), seconds, art)
        } else {
            Scene::of_scenery(self.moment(), seconds, art)
        };
        scene.add_on_screen(|page| {
            if has_title {
                page.add_heading(&words.phrase(Phrase::Title, game), 165.0, 130.0);
            } else {
                page.fill(page.view, Colour::NIGHT.faded(0.35));
                page.add_heading(&self.name_of_level(words).unwrap_or_default().to_uppercase(), 110.0, 72.0);
                page.add_line(self.idea_of_level(words).unwrap_or_default(), 160.0, 30.0, Colour::LIGHT);
            }
            if self.shows_level_map() {
                page.add_level_map(&self.level_map(words, art), page.view.centre().y - 40.0, seconds);
            }
            let top = page.add_foot_plate();
            self.add_prompts(page, top, screen, presentation);
        });
        scene
    }

    /// With two players, their keys take the place of the lines that name a single player's.
    fn add_prompts(&self, page: &mut Scene, top: f64, screen: Screen, presentation: Presentation) {
        let words = presentation.words;
        let game = self.timeline.game();
        let ways = self.ways_to_start(presentation);
        if !ways.is_empty() {
            page.add_ways(&ways, top + 24.0);
        } else {
            page.add_line(self.best_so_far(words).unwrap_or_default(), top + 6.0, 28.0, Colour::GOLD);
            page.add_line(words.phrase(Phrase::Start, game), top + 54.0, 42.0, Colour::LIGHT);
        }
        if self.is_co_op() {
            return;
        }
        let goal = if screen == Screen::FindGate { Phrase::FindGate } else { Phrase::DefeatBoss };
        if ways.is_empty() {
            page.add_line(words.phrase(goal, game), top + 94.0, 26.0, Colour::DIM);
            page.add_line(words.phrase(Phrase::Attack, game), top + 126.0, 26.0, Colour::DIM);
        } else {
            page.add_line(words.phrase(goal, game), top + 132.0, 24.0, Colour::DIM);
        }
    }

    /// An endless game's best run or, on the map, the level's best time.
    fn best_so_far(&self, words: &Words) -> Option<String> {
        let mut figures = Vec::new();
        if self.scoring.best_score > 0 {
            figures.push(self.scoring.best_score.to_string());
        }
        figures.extend(
            self.scoring.best_distance.map(|best| words.text_of("game-distance", &[("distance", best.get().into())])),
        );
        if !figures.is_empty() {
            return Some(format!("{}  {}", words.phrase(Phrase::Best, self.timeline.game()), figures.join("  ·  ")));
        }
        if !self.shows_level_map() {
            return None;
        }
        let time = self.record_of(self.campaign_level()?)?.time?;
        Some(words.text_with("game-best-time", &[("time", &time.clock())]))
    }

    fn level_map(&self, words: &Words, art: &Art) -> LevelMap {
        let game = self.timeline.game();
        let furthest = self.furthest_open_level();
        let mut stops = Vec::new();
        if let Some(list) = self.playlist() {
            for index in list.stops() {
                let facts = list.facts.get(&index).copied().unwrap_or_default();
                let record = self.record_of(index);
                let found = record.map_or(Found::default(), |record| record.found);
                let time = record.and_then(|record| record.time);
                stops.push(Stop {
                    number: index + 1,
                    is_present: index == list.level.index,
                    is_open: index <= furthest,
                    is_won: record.is_some(),
                    par: facts
                        .par
                        .map(|par| (words.text_with("game-par-of", &[("time", &par.exact_clock())]), meets(time, par))),
                    // The level may have lost some since.
                    found: [found.things.min(facts.all.things), facts.all.things],
                    secrets: [found.secrets.min(facts.all.secrets), facts.all.secrets],
                });
            }
        }
        let player = game.player();
        let size = player.drawn_size();
        LevelMap {
            stops,
            player: (art.id(player.picture.facing(Direction::Right)), size.diagonal().into()),
            coin: game.hud().score.as_deref().map(|name| art.id(name)),
        }
    }
}
