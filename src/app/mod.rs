//! The window. This is the only layer that knows egui.
//!
//! A frame routes the keys, advances the game, draws the panels, and then applies the commands that they queued.

mod command;
mod dialogs;
mod dock;
mod field;
mod files;
mod fonts;
mod game_changes;
#[cfg(feature = "gamepad")]
mod gamepad;
mod job;
mod keyboard;
pub mod launch;
mod layouts;
mod leaving;
mod menu_bar;
mod modes;
mod notices;
mod open_game;
mod paint;
mod panels;
mod player_menu;
mod profiles;
mod saved_games;
mod sound;
mod status;
#[cfg(test)]
mod tests;
mod theme;
mod timer;
mod user;
mod watching;
mod window;
mod workbench;

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::PathBuf;
use std::time::Duration;

use command::Command;
use dialogs::Dialog;
use dock::Docks;
use egui::{CentralPanel, Panel, Ui};
use files::FileJobs;
use modes::Mode;
use notices::Notices;
use open_game::{OpenGame, Revision};
use panels::{PanelStates, Panels};

use sound::Effect;
use timer::Timer;
use window::WindowState;
use workbench::Workbench;

use crate::profile::Settings;
use crate::session::Session;
use crate::sim::Seed;
use crate::store::{self, Folders};

/// What could not be written, as on a full disk, is tried again after this long.
const RETRY_SECONDS: f64 = 5.0;

/// Holds the parts, each of which keeps its own state and knows nothing of this. The `impl App` blocks pass work
/// between them.
struct App {
    /// For waking the window from work in the background.
    ctx: egui::Context,
    folders: Folders,
    working_folder: PathBuf,
    /// From `--seed`.
    seed: Option<Seed>,
    /// The game that `--res` was given for, and that folder.
    res: Option<(PathBuf, PathBuf)>,
    settings: Settings,
    /// As the file has them.
    stored_settings: Settings,
    /// Runs while settings that could not be written wait for another try.
    settings_retry: Timer,

    game: OpenGame,
    user: user::User,
    continues: saved_games::Continues,
    sound: sound::Sound,
    #[cfg(feature = "gamepad")]
    gamepads: crate::platform::gamepads::Gamepads,

    mode: Mode,
    play: Session,
    /// The game that waits while `play` is a play-test.
    waiting_play: Option<Session>,
    /// The revision of the open game that `play` has taken on. `None` for a session that has just been shown.
    played_revision: Option<Revision>,
    workbench: Workbench,

    window: WindowState,
    docks: Docks,
    panel_states: PanelStates,
    menu: Option<player_menu::Menu>,
    dialog: Option<Dialog>,
    notices: Notices,

    commands: Vec<Command>,
    files: FileJobs,
}

impl eframe::App for App {
    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        // This runs while the window is hidden too, when `ui` does not.
        self.keeping_work_on_panic(|app| app.upkeep(ctx));
    }

    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        let last_frame = frame.info().cpu_usage.and_then(|seconds| Duration::try_from_secs_f32(seconds).ok());
        self.panel_states.performance.note(last_frame, self.play.news.tick_cost.take());
        self.keeping_work_on_panic(|app| app.frame(ui));
    }

    fn raw_input_hook(&mut self, ctx: &egui::Context, input: &mut egui::RawInput) {
        if let Some(seconds) = input.time {
            timer::note_time(ctx, seconds);
        }
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.keep_everything();
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        egui::Color32::BLACK.to_normalized_gamma_f32()
    }
}

impl App {
    fn upkeep(&mut self, ctx: &egui::Context) {
        self.answer_close_request(ctx);
        self.user.retry_when_due(ctx);
        self.workbench.upkeep(ctx, !self.play.is_test(), &mut self.notices);
        self.finish_file_jobs(ctx);
        self.reload_game_when_due(ctx);
    }

    fn frame(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();

        self.window.follow_the_system(&ctx);
        self.play.note_time(ctx.time());
        self.user.refresh(&ctx, &self.game.package, self.play.first_seat(), &mut self.notices);
        self.route_keys(&ctx);
        #[cfg(feature = "gamepad")]
        self.route_gamepads(&ctx);
        self.take_dropped_files(&ctx);
        self.apply_commands(&ctx);
        if self.mode == Mode::Play && self.dialog.is_none() && self.menu.is_none() && self.files.loading.is_none() {
            self.advance_play(&ctx);
        } else {
            self.play.hold();
        }

        self.keep_achievements();
        self.tell_of_adjustments();
        self.make_sound();

        let has_panels = self.has_panels();
        if has_panels {
            Panel::top("menus").show(ui, |ui| self.menu_bar(ui));
            Panel::bottom("status").show(ui, |ui| self.status_bar(ui));
        }
        if self.mode == Mode::Edit {
            self.workbench.analyse(&ctx);
        }
        let mut panels = Panels {
            mode: self.mode,
            presentation: self.user.presentation(self.game.art(), self.continues.newest(self.play.course()).is_some()),
            background: theme::rgb(self.user.preferences().background),
            game: &self.game,
            working_folder: &self.working_folder,
            settings: &mut self.settings,
            play: &mut self.play,
            workbench: &mut self.workbench,
            states: &mut self.panel_states,
            commands: &mut self.commands,
        };
        let room_of_panels = ui.available_rect_before_wrap();
        CentralPanel::no_frame()
            .show(ui, |ui| if has_panels { self.docks.show(ui, &mut panels) } else { panels.game_alone(ui) });
        menu_bar::shield_from_closing_clicks(&ctx, room_of_panels);
        self.game.textures.warm_up(ui);
        self.show_menu(&ctx);
        self.show_dialog(&ctx);
        self.notices.show(&ctx, self.user.words(), has_panels);

        self.apply_commands(&ctx);
        self.print_log();
        self.claim_keys(&ctx);
        self.workbench.schedule_upkeep(&ctx);
        self.window.fit_the_screen(&ctx);
        self.window.set_title(&ctx, self.title());
        let may_try = self.settings_retry.has_run_out(&ctx) || !self.settings_retry.is_running(&ctx);
        if may_try && !ctx.input(|input| input.pointer.any_down()) {
            self.store_settings(&ctx);
        }
    }

    fn advance_play(&mut self, ctx: &egui::Context) {
        let is_dragging = ctx.input(|input| input.pointer.any_down());
        // Each change of tuning is kept whole in the run, so a drag of a number counts once, at its end.
        if !is_dragging && self.played_revision != Some(self.game.revision()) {
            self.pass_game_to_play();
        }
        self.play.set_history_budget(self.settings.history_mib);
        self.play.playback.game_speed = self.user.preferences().game_speed;
        self.play.scoring.has_unsaved_tuning = self.game.is_tuned();
        if self.play.advance(ctx.time()) {
            ctx.request_repaint();
        } else if !is_dragging {
            // In a scrub or a drag the world changes with every frame, and this would cost more than it saves.
            self.play.prepare_still_frames();
        }
    }

    fn has_panels(&self) -> bool {
        self.mode == Mode::Edit || !(self.window.full_screen || self.window.game_only)
    }

    fn make_sound(&mut self) {
        let (timeline, is_heard) =
            (self.play.timeline(), self.mode == Mode::Play && self.dialog.is_none() && self.play.is_live());
        let is_wanted = self.menu.as_ref().map_or(is_heard, |menu| menu.wants_music());
        let music = is_wanted.then(|| timeline.world().setting(timeline.game()).music());
        self.sound.set_music(music, self.user.preferences());
        let events = std::mem::take(&mut self.play.news.events);
        let effects = events.iter().filter_map(|event| Effect::of(event, self.play.timeline().game()));
        self.sound.play(effects.collect(), self.user.preferences());
    }

    fn print_log(&mut self) {
        // The Log panel still has them, and a game should not stop for a full disk behind its output.
        let lines = std::mem::take(&mut self.play.news.log_lines);
        if !lines.is_empty() {
            let _ = store::print_lines(lines);
        }
    }

    fn title(&self) -> String {
        let game = &self.game.package.game.title;
        if self.mode == Mode::Play && !self.play.is_test() {
            return game.clone();
        }
        let mark = if self.workbench.is_modified() { "*" } else { "" };
        format!("{mark}{} - {game}", self.workbench.origin().file_name())
    }

    /// The game or the recording, also while a play-test stands in front of it.
    fn main_play(&self) -> &Session {
        self.waiting_play.as_ref().unwrap_or(&self.play)
    }

    fn store_settings(&mut self, ctx: &egui::Context) {
        self.docks.note_layouts(ctx, &mut self.settings);
        if self.settings == self.stored_settings {
            return;
        }
        match self.folders.save_settings(&self.stored_settings, &self.settings) {
            Ok(set_aside) => {
                self.stored_settings = self.settings.clone();
                self.user.tell_of(set_aside);
            }
            Err(error) => {
                self.notices.error_once(format!("The settings cannot be kept: {error}"));
                self.settings_retry.start(ctx, RETRY_SECONDS);
            }
        }
    }

    fn keeping_work_on_panic(&mut self, work: impl FnOnce(&mut Self)) {
        if let Err(panic) = catch_unwind(AssertUnwindSafe(|| work(self))) {
            store::print_aside(&self.folders.keep_crashed_run(self.play.timeline()));
            if self.workbench.is_modified() && self.workbench.keep_for_recovery().is_ok() {
                store::print_aside("The unsaved edits will be offered at the next start.");
            }
            resume_unwind(panic);
        }
    }
}
