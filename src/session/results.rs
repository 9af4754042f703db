//! The screen after a level or a whole game, in a game with the shared rules.

use super::level_map::meets;
use super::{Presentation, Session};
use crate::content::{Phrase, Words};
use crate::geom::Ticks;
use crate::profile::Found;
use crate::scene::{Colour, Scene, Screen};

/// The ticks over which a screen comes up, once the scene has been held.
const FADE_TICKS: f64 = 20.0;

/// Each with its name.
type Figures = Vec<(String, String)>;

impl Session {
    pub(super) fn results_scene(&self, screen: Screen, presentation: Presentation) -> Scene {
        let Presentation { words, art, .. } = presentation;
        let game = self.timeline.game();
        let moment = self.moment_as_shown(presentation);
        let is_ending = screen == Screen::Congratulations;
        let mut scene = if is_ending {
            Scene::of_illustration(&game.screens.ending, moment, self.seconds_of_motion(presentation), art)
        } else {
            Scene::of_world(moment, moment.viewpoint(), art)
        };
        let is_fading = moment.is_lively && self.length_of_hold() > 0.0;
        let risen =
            if is_fading { ((self.held_for() - self.length_of_hold()) / FADE_TICKS).min(1.0) as f32 } else { 1.0 };
        scene.add_on_screen(|page| {
            let (heading, down) = match screen {
                Screen::Congratulations => (Phrase::Congratulations, 130.0),
                Screen::GameOver => (Phrase::GameOver, page.view.centre().y - 60.0),
                _ => (Phrase::LevelComplete, page.view.centre().y - 60.0),
            };
            page.fill(page.view, Colour::NIGHT.faded(if is_ending { 1.0 - risen } else { 0.55 * risen }));
            page.add_heading(&words.phrase(heading, game), down, 88.0);
            let top = page.add_foot_plate();
            page.add_line(self.remark(screen, words), top + 16.0, 28.0, Colour::GOLD);
            page.add_figures(&self.figures(screen, words), top + 62.0);
        });
        scene
    }

    /// The line over the figures.
    fn remark(&self, screen: Screen, words: &Words) -> String {
        let world = self.timeline.world();
        let par = self.timeline.start().level.properties.par;
        match (world.state().leaves_for, screen) {
            (Some(target), _) => words.text_with("game-exit-to", &[("place", &target.to_string())]),
            _ if self.scoring.was_helped => words.text("game-with-help"),
            (_, Screen::Congratulations) => words.phrase(Phrase::Epilogue, self.timeline.game()),
            (_, Screen::LevelComplete) if par.is_some_and(|par| meets(Some(world.tick()), par)) => {
                words.text("game-under-par")
            }
            _ => String::new(),
        }
    }

    fn figures(&self, screen: Screen, words: &Words) -> Figures {
        let game = self.timeline.game();
        let world = self.timeline.world();
        let level = &self.timeline.start().level;
        let mut figures = Figures::new();
        let tally = self.tally();
        // A game of one run is timed as a level is.
        let is_of_one_run = tally.time.0 == world.tick().0;
        if game.endless().is_some() {
            self.add_flown(&mut figures, words);
        } else if screen == Screen::LevelComplete || (screen == Screen::Congratulations && is_of_one_run) {
            figures.push((words.text("game-time"), world.tick().clock()));
            figures.extend(level.properties.par.map(|par| (words.text("game-par"), par.exact_clock())));
            if screen == Screen::Congratulations {
                figures.push((words.text("game-deaths"), tally.deaths.to_string()));
            }
            self.add_found(&mut figures, [Found::so_far_in(world, game), Found::all_in(level, game)], words);
        } else {
            figures.push((words.text("game-time"), tally.time.clock()));
            figures.push((words.text("game-deaths"), tally.deaths.to_string()));
            self.add_found(&mut figures, tally.found_of_all(), words);
        }
        if game.keeps_score() {
            figures.push((words.phrase(Phrase::Score, game), world.state().carried.score.to_string()));
        }
        if screen == Screen::GameOver && self.scoring.best_score > 0 {
            figures.push((words.phrase(Phrase::Best, game), self.scoring.best_score.to_string()));
        }
        figures
    }

    fn add_found(&self, figures: &mut Figures, [found, all]: [Found; 2], words: &Words) {
        if all.things > 0 {
            figures.push((
                words.phrase(Phrase::Found, self.timeline.game()),
                format!("{} / {}", found.things, all.things),
            ));
        }
        if all.secrets > 0 {
            figures.push((words.text("game-secrets"), format!("{} / {}", found.secrets, all.secrets)));
        }
    }

    fn add_flown(&self, figures: &mut Figures, words: &Words) {
        let game = self.timeline.game();
        let world = self.timeline.world();
        let flown = world.state().flown;
        figures.push((words.text("game-time"), Ticks(world.tick().0).clock()));
        figures
            .push((words.text("game-flown"), words.text_of("game-distance", &[("distance", flown.distance.into())])));
        if game.kinds().any(|(_, kind)| kind.is_collectable()) {
            figures.push((words.phrase(Phrase::Found, game), flown.collected.to_string()));
        }
    }
}
