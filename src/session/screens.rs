//! What a player sees: the world with its notes, or a message screen with its hints.

use super::{Session, Stage, Transport};
use crate::content::{Action, Goal, MoreLevel, Phrase, Words};
use crate::geom::{Tick, Ticks};
use crate::net::Role;
use crate::platform;
use crate::profile::{Control, Course, Keymap, Percent, Seat};
use crate::scene::{Art, Dimensions, Moment, Scene, Screen};
use crate::sim::{Event, Outcome};

/// The level's name and the menu's key show until this tick, and fade over the last third.
const INTRODUCTION_END: Tick = Tick(240);
/// How long both players' keys are shown after the second has joined, and at the start of each level.
const KEYS_SHOWN: Ticks = Ticks(420);

/// What the view needs to know of the player.
#[derive(Clone, Copy)]
pub struct Presentation<'a> {
    pub words: &'a Words,
    pub keymap: &'a Keymap,
    pub art: &'a Art,
    pub reduce_motion: bool,
    pub dimensions: Dimensions,
    /// Whether there is a game that they left, to go back to.
    pub has_continue: bool,
}

impl Session {
    /// The message screen to show in place of the world. The debugger's pause shows the last tick instead.
    pub fn screen(&self) -> Option<Screen> {
        let world = self.timeline.world();
        match world.outcome() {
            _ if self.stage == Stage::StartScreen && world.goal() == Goal::Bosses => Some(Screen::DefeatBoss),
            _ if self.stage == Stage::StartScreen => Some(Screen::FindGate),
            _ if self.playback.transport != Transport::Live => None,
            Outcome::Playing => None,
            Outcome::Won if self.exit_to_follow().is_some() => None,
            Outcome::Won if world.state().leaves_for.is_some() => Some(Screen::LevelComplete),
            Outcome::Lost if self.scoring.has_new_best => Some(Screen::Congratulations),
            Outcome::Lost => Some(Screen::GameOver),
            Outcome::Won if self.next_level().is_some() => Some(Screen::LevelComplete),
            Outcome::Won => Some(Screen::Congratulations),
        }
    }

    /// Whether the campaign has just been won, and the game has further levels.
    pub fn offers_more_levels(&self) -> bool {
        self.screen() == Some(Screen::Congratulations)
            && !self.is_guest()
            && self.campaign_level().is_some()
            && !self.timeline.game().more_levels.is_empty()
    }

    /// Whether a screen is up from which the save point can be given up.
    pub fn offers_new_game(&self) -> bool {
        self.scoring.save_point.is_some() && self.screen().is_some()
    }

    /// Whether nothing has been played yet.
    pub fn is_at_title(&self) -> bool {
        let is_first = self.level().is_some_and(|level| level.index == 0 && level.course != Course::More);
        is_first && self.stage == Stage::StartScreen
    }

    pub fn moment_as_shown(&self, presentation: Presentation) -> Moment<'_> {
        // Paused on a hit, its flash would hide who was hit.
        let is_lively = !presentation.reduce_motion && !self.is_paused();
        let moment = Moment {
            is_lively,
            dimensions: presentation.dimensions,
            held_for: self.held_for(),
            best_distance: self.scoring.best_distance,
            ..self.moment()
        };
        moment.noticing(self.timeline.noted())
    }

    /// Whether what is shown changes while no tick is played: a hold, or an illustration.
    pub fn is_showing_motion(&self, reduce_motion: bool) -> bool {
        if self.screen().is_none() || !self.timeline.world().uses_shared_rules() {
            return false;
        }
        let is_illustrated = !matches!(self.screen(), Some(Screen::GameOver | Screen::LevelComplete));
        let is_coming_up = self.length_of_hold() > 0.0 && self.held_for() < 2.0 * self.length_of_hold();
        is_coming_up || (is_illustrated && !reduce_motion)
    }

    /// The time of an illustration, which stands still with "reduce motion".
    pub(super) fn seconds_of_motion(&self, presentation: Presentation) -> f64 {
        if presentation.reduce_motion { 0.0 } else { self.seats.now() }
    }

    pub fn scene(&self, presentation: Presentation) -> Scene {
        let game = self.timeline.game();
        let words = presentation.words;
        let mut scene;
        if let Some(screen) = self.shown_screen() {
            scene = match screen {
                _ if !game.uses_shared_rules() => self.plain_scene(screen, words),
                Screen::FindGate | Screen::DefeatBoss => self.title_scene(screen, presentation),
                _ => self.results_scene(screen, presentation),
            };
            let mut hints = self.hints(screen, presentation.has_continue);
            if !self.ways_to_start(presentation).is_empty() {
                hints.retain(|hint| !matches!(hint, Phrase::HintContinue | Phrase::HintNewGame));
            }
            scene.add_on_screen(|page| page.add_hints(&hints, game, words));
        } else {
            let moment = self.moment_as_shown(presentation);
            scene = Scene::of_play(moment, presentation.art, words);
            self.add_ghost(&mut scene, presentation.art);
            scene.add_on_screen(|screen| {
                for (row, (text, opacity)) in self.notes(moment, words).enumerate() {
                    screen.add_note(text, row, opacity, game);
                }
            });
        }
        scene.add_on_screen(|screen| {
            if self.playback.waits_for_a_key {
                screen.add_pause_notice(game, words);
            }
            screen.add_keys(&self.keys_of_both(presentation), self.shown_screen().is_none());
            self.add_online_signs(screen, words);
        });
        scene
    }

    /// With a save point there is more than one, and each says what it does.
    pub(super) fn ways_to_start(
        &self,
        Presentation { words, keymap, has_continue, .. }: Presentation,
    ) -> Vec<(String, String)> {
        if self.stage != Stage::StartScreen
            || self.level_of_save_point().is_none_or(|level| Some(level) != self.campaign_level())
        {
            return Vec::new();
        }
        let way = |control, id| (words.key(keymap.key(control).unwrap_or_default()), words.text(id));
        let mut ways = vec![way(Control::Start, "game-way-save-point"), way(Control::NewGame, "game-way-new-game")];
        if has_continue && self.is_at_title() {
            ways.insert(0, way(Control::Continue, "game-way-continue"));
        }
        ways
    }

    /// Each player's name and keys, while they are news. Joining changes the first player's too.
    fn keys_of_both(&self, Presentation { words, keymap, .. }: Presentation) -> Vec<(String, String)> {
        let is_recent = self.seats.keys_shown_from.is_some_and(|from| self.timeline.now() < from + KEYS_SHOWN);
        if !is_recent || self.playback.transport != Transport::Live {
            return Vec::new();
        }
        let Some(second) = self.second_players_name() else { return Vec::new() };
        let first = self.timeline.game().player().name.as_str();
        if let Some(role) = self.role() {
            // Online the keys never change, so they cover a level only for a guest who joins in the middle of it.
            if self.stage == Stage::Running && self.seats.keys_shown_from == Some(Tick::START) {
                return Vec::new();
            }
            let [own, other] = if role == Role::Host { [first, second] } else { [second, first] };
            let whose = words.text(if role == Role::Host { "online-the-guest" } else { "online-the-host" });
            return vec![
                (words.name(own), keymap.summary(Seat::Alone, role == Role::Host, words)),
                (words.name(other), whose),
            ];
        }
        let players = [(Seat::First, first), (Seat::Second, second)];
        players.map(|(seat, name)| (words.name(name), keymap.summary(seat, seat == Seat::First, words))).into()
    }

    /// The lines over a running level, each with its opacity.
    fn notes(&self, moment: Moment, words: &Words) -> impl Iterator<Item = (String, f32)> {
        let game = moment.game;
        let is_live = self.playback.transport == Transport::Live;
        let left =
            (3.0 * moment.world.tick().until(INTRODUCTION_END).seconds() / INTRODUCTION_END.seconds()).min(1.0) as f32;
        let has_arrived = moment.world.state().carried.arrival.is_some();
        let mut introduction = Vec::new();
        if is_live && left > 0.0 && !self.is_rewinding() && !moment.world.is_over() {
            let idea = self.idea_of_level(words);
            if moment.level.properties.name.is_some() || (idea.is_some() && !has_arrived) {
                introduction.extend(self.name_of_level(words).map(|name| (name.to_uppercase(), left)));
            }
            if !has_arrived {
                introduction.extend(idea.map(|idea| (idea, left)));
                introduction.extend(self.level().map(|_| (words.phrase(Phrase::HintMenu, game), left)));
            }
        }

        let timescale = moment.recent.iter().rev().find_map(|(_, event)| match event {
            Event::Timescale { to, .. } => {
                let plus = if to.get() < 0 { "" } else { "+" };
                Some(words.text_of("game-enemy-speed", &[("plus", plus.into()), ("steps", to.get().into())]))
            }
            _ => None,
        });
        let rewinding = self.is_rewinding().then(|| words.text("game-rewinding"));
        let speed = (is_live && self.playback.game_speed != Percent::WHOLE && left > 0.0)
            .then(|| (words.text_of("game-speed", &[("percent", self.playback.game_speed.0.into())]), left));
        rewinding.or(timescale).map(|text| (text, 1.0)).into_iter().chain(introduction).chain(speed)
    }

    fn hints(&self, screen: Screen, has_continue: bool) -> Vec<Phrase> {
        let is_start = matches!(screen, Screen::FindGate | Screen::DefeatBoss);
        let is_alone = !self.is_co_op();
        let is_offline = self.online.is_none();
        let world = self.timeline.world();
        let has_timescale = self.timeline.game().has_key_for(Action::Faster);
        let is_between_games = self.is_at_title() || screen == Screen::Congratulations && self.course().is_some();
        let hints = [
            (Phrase::HintContinue, has_continue && self.is_at_title()),
            (Phrase::HintMoreLevels, self.offers_more_levels()),
            (Phrase::HintLevels, self.offers_level_map() && self.timeline.game().has_key_for(Action::Right)),
            (Phrase::HintRetry, screen == Screen::GameOver),
            (Phrase::HintStartOver, screen == Screen::Congratulations),
            (Phrase::HintRewind, world.outcome() == Outcome::Lost && is_offline),
            (Phrase::HintSkip, is_start && is_alone && self.next_level().is_some()),
            (Phrase::HintTimescale, is_start && world.began_with_enemies() && has_timescale),
            (Phrase::HintCoOp, is_start && is_alone && is_offline && self.timeline.game().co_op.is_some()),
            (Phrase::HintNewGame, self.scoring.save_point.is_some()),
            (Phrase::HintMenu, true),
            (Phrase::HintCabinet, is_between_games && is_offline && platform::has_other_games()),
            (Phrase::HintStopTest, self.is_test()),
            (Phrase::HintQuit, !self.is_test() && !platform::IS_BROWSER),
        ];
        if self.goes_on_by_itself() {
            return if world.uses_shared_rules() { vec![Phrase::HintGoOn] } else { Vec::new() };
        }
        hints.into_iter().filter(|&(_, applies)| applies).map(|(hint, _)| hint).collect()
    }

    /// Its own, or else the one that its course gives it.
    pub(super) fn name_of_level(&self, words: &Words) -> Option<String> {
        if let Some(own) = &self.timeline.start().level.properties.name {
            return Some(words.of_game(own));
        }
        self.level().map(|level| level.course.level_name(level.index, self.timeline.game(), words))
    }

    pub(super) fn idea_of_level(&self, words: &Words) -> Option<String> {
        let own = self.timeline.start().level.properties.about.as_ref();
        own.or(self.further_level().map(|level| &level.about)).map(|about| words.of_game(about))
    }

    fn further_level(&self) -> Option<&MoreLevel> {
        let level = self.level().filter(|level| level.course == Course::More)?;
        self.timeline.game().more_levels.get(level.index)
    }

    /// Shadow Dimension's campaign has nothing but the original's words.
    fn plain_scene(&self, screen: Screen, words: &Words) -> Scene {
        let mut scene = Scene::of_screen(screen, self.timeline.game(), words);
        let world = self.timeline.world();
        let par = self.timeline.start().level.properties.par;
        if self.stage == Stage::StartScreen {
            if let Some((name, idea)) = self.name_of_level(words).zip(self.idea_of_level(words)) {
                scene.add_caption(&name, &idea, 190.0);
            }
        } else if world.outcome() == Outcome::Won && (par.is_some() || self.further_level().is_some()) {
            let time = format!("{}  {}", words.text("game-time"), world.tick().clock());
            let par = par.map(|par| words.text_with("game-par-of", &[("time", &par.exact_clock())]));
            scene.add_caption(&time, &par.unwrap_or_default(), 100.0);
        }
        scene
    }
}
