//! One frame: it routes the keys, advances the game, draws the panels, and applies the commands that they queued.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::time::Duration;

use egui::{CentralPanel, Panel, Ui};

use crate::app::App;
use crate::app::common::paint::Gpu;
use crate::app::common::sound::cue_of;
use crate::app::common::{Mode, theme, timer};
use crate::app::menu::{self, Menu, Page, PageContext};
use crate::app::shell::menu_bar::{self, MenuBar};
use crate::app::shell::panels::Panels;
use crate::app::shell::status::StatusBar;
use crate::session::Session;
use crate::store;

impl eframe::App for App {
    fn logic(&mut self, ctx: &egui::Context, _: &mut eframe::Frame) {
        // This runs while the window is hidden too, when `ui` does not.
        self.keeping_work_on_panic(|app| app.upkeep(ctx));
    }

    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        let last_frame = frame.info().cpu_usage.and_then(|seconds| Duration::try_from_secs_f32(seconds).ok());
        self.panel_states.performance.note(last_frame, self.play.news.tick_cost.take());
        self.keeping_work_on_panic(|app| app.frame(ui));
        Gpu::of(ui.ctx()).free_unused(frame);
    }

    fn raw_input_hook(&mut self, ctx: &egui::Context, input: &mut egui::RawInput) {
        if let Some(seconds) = input.time {
            timer::note_time(ctx, seconds);
        }
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.keep_everything();
    }

    #[cfg(browser)]
    fn as_any_mut(&mut self) -> Option<&mut dyn std::any::Any> {
        Some(self)
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        egui::Color32::BLACK.to_normalized_gamma_f32()
    }
}

impl App {
    pub fn upkeep(&mut self, ctx: &egui::Context) {
        self.answer_close_request(ctx);
        self.user.retry_when_due(ctx);
        self.workbench.upkeep(ctx, !self.play.is_test(), &mut self.notices);
        self.game.upkeep(ctx, &mut self.notices);
        self.finish_file_jobs(ctx);
        self.reload_game_when_due(ctx);
        if ctx.input(|input| input.viewport().visible() == Some(false)) {
            self.keep_in_touch(true, ctx);
        }
    }

    fn frame(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();

        self.window.follow_the_system(&ctx);
        self.play.note_time(ctx.time());
        self.user.refresh(&ctx, &self.game.package, self.play.first_seat(), &mut self.notices);
        self.route_keys(&ctx);
        #[cfg(feature = "gamepad")]
        self.route_gamepads(&ctx);
        self.route_touches(&ctx);
        self.take_dropped_files(&ctx);
        self.apply_commands(&ctx);
        let is_played =
            self.mode == Mode::Play && self.dialog.is_none() && self.menu.is_none() && self.files.loading.is_none();
        self.play.set_history_budget(self.settings.history_mib);
        self.play.scoring.has_unsaved_tuning = self.game.is_modified();
        self.keep_in_touch(!is_played || self.files.asking.is_some(), &ctx);
        if !is_played {
            self.play.hold();
        } else if !self.play.is_together() {
            self.advance_play(&ctx);
        }

        if is_played && self.play.is_showing_motion(self.user.preferences().reduce_motion) {
            // A title that nobody is looking at need not cost much.
            let is_focused = ctx.input(|input| input.focused);
            ctx.request_repaint_after_secs(if is_focused { 0.02 } else { 0.5 });
        }

        self.race_best_runs();
        if self.mode == Mode::Play && self.play.keep_up() {
            ctx.request_repaint();
        }

        self.keep_achievements();
        self.tell_of_adjustments();
        self.make_sound(&ctx);

        self.draw(ui);

        self.apply_commands(&ctx);
        self.print_log();
        self.claim_keys(&ctx);
        self.workbench.schedule_upkeep(&ctx);
        self.game.upkeep(&ctx, &mut self.notices);
        if !ctx.input(|input| input.pointer.any_down()) {
            self.game.history.end_drag();
        }
        self.window.fit_the_screen(&ctx);
        self.window.set_title(&ctx, self.title());
        if self.settings_file.may_be_written(&ctx) {
            self.store_settings(&ctx);
        }
    }

    fn draw(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        let has_panels = self.has_panels();
        if self.mode == Mode::Edit {
            self.workbench.analyse(&ctx);
            self.workbench.tour_rooms(&ctx, &self.game);
        }
        if has_panels {
            Panel::top("menus").show(ui, |ui| self.show_menu_bar(ui));
            Panel::bottom("status").show(ui, |ui| self.show_status_bar(ui));
        }
        let prefabs = self.prefabs();
        let has_continue = !self.play.is_guest() && self.continues.newest(self.play.course()).is_some();
        let mut panels = Panels {
            prefabs: &prefabs,
            mode: self.mode,
            presentation: self.user.presentation(self.game.art(), has_continue),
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
        self.show_touch_buttons(ui);
        self.game.textures.warm_up(ui);
        self.show_menu(&ctx);
        self.show_dialog(&ctx);
        self.notices.show(&ctx, self.user.words(), has_panels);
    }

    fn show_menu_bar(&mut self, ui: &mut Ui) {
        let mut commands = Vec::new();
        let mut bar = MenuBar {
            is_available: &|command| self.can(command),
            is_on: &|command| self.is_on(command),
            name_of_step: &|way| self.name_of_step(way),
            recent_files: &self.settings.recent_files,
            mode: self.mode,
            is_testing: self.play.is_test(),
            commands: &mut commands,
        };
        bar.show(ui);
        self.commands.append(&mut commands);
    }

    fn show_status_bar(&mut self, ui: &mut Ui) {
        let mut bar = StatusBar {
            mode: self.mode,
            play: &self.play,
            played_origin: self.played_origin(),
            workbench: &self.workbench,
            files: &mut self.files,
        };
        bar.show(ui);
    }

    fn page_context<'a>(&'a mut self, ctx: &'a egui::Context) -> PageContext<'a> {
        PageContext {
            ctx,
            is_begun: self.main_play().is_begun(),
            user: &mut self.user,
            package: &self.game.package,
            play: &self.play,
            lobby: &self.lobby,
            working_folder: &self.working_folder,
            settings: &mut self.settings,
            is_full_screen: self.window.full_screen,
            commands: &mut self.commands,
        }
    }

    pub(super) fn open_menu(&mut self, first: impl FnOnce(&mut PageContext) -> Page, ctx: &egui::Context) {
        let mut context = self.page_context(ctx);
        let page = first(&mut context);
        self.menu = Some(Menu::new(page, &context));
        self.play.regain_focus();
    }

    fn show_menu(&mut self, ctx: &egui::Context) {
        if let Some(loading) = &self.files.loading {
            return menu::show_progress(ctx, &self.user.words().text("saves-loading"), loading.progress().fraction());
        }
        let Some(mut menu) = self.menu.take() else { return };
        let covers_a_level = self.play.shown_screen().is_none() && !self.has_panels();
        if let Some(cue) = menu.show(&mut self.page_context(ctx), covers_a_level) {
            self.sound.play(vec![cue], &self.game.package.game, &self.game.sounds, self.user.preferences());
        }
        if !menu.is_closed() {
            self.menu = Some(menu);
        }
    }

    fn advance_play(&mut self, ctx: &egui::Context) {
        let is_dragging = ctx.input(|input| input.pointer.any_down());
        // Each change of tuning is kept whole in the run, so a drag of a number counts once, at its end.
        if !is_dragging && self.played_revision != Some(self.game.revision()) {
            self.pass_game_to_play();
        }
        self.play.playback.game_speed = self.user.preferences().game_speed;
        self.play.pauses.has_hit_stop = !self.user.preferences().reduce_motion;
        if self.play.advance(ctx.time()) {
            ctx.request_repaint();
        } else if !is_dragging {
            // In a scrub or a drag the world changes with every frame, and this would cost more than it saves.
            self.play.prepare_still_frames();
        }
    }

    pub fn has_panels(&self) -> bool {
        let is_game_alone = self.window.full_screen || self.window.game_only || self.play.role().is_some();
        self.mode == Mode::Edit || !is_game_alone
    }

    fn make_sound(&mut self, ctx: &egui::Context) {
        let is_watched = self.play.is_live() || ctx.input(|input| input.focused);
        let music = match &self.menu {
            Some(menu) => menu.wants_music().then(|| self.play.tune_of_level()),
            None if self.mode == Mode::Play && self.dialog.is_none() && is_watched => self.play.tune(),
            None => None,
        };
        self.sound.set_music(music, &self.game.sounds, self.user.preferences());
        let events = std::mem::take(&mut self.play.news.events);
        let game = self.play.timeline().game();
        let cues = events.iter().filter_map(|event| cue_of(event, game));
        self.sound.play(cues.collect(), game, &self.game.sounds, self.user.preferences());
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
        let mark = if self.workbench.is_modified() || self.has_game_to_save() { "*" } else { "" };
        format!("{mark}{} - {game}", self.workbench.origin().file_name())
    }

    /// The game or the recording, also while a play-test stands in front of it.
    pub fn main_play(&self) -> &Session {
        self.waiting_play.as_ref().unwrap_or(&self.play)
    }

    pub fn store_settings(&mut self, ctx: &egui::Context) {
        self.docks.note_layouts(ctx, &mut self.settings);
        match self.settings_file.write(ctx, &self.folders, &self.settings) {
            Ok(set_aside) => self.user.tell_of(set_aside),
            Err(error) => self.notices.error_once(format!("The settings cannot be kept: {error}")),
        }
    }

    pub fn keeping_work_on_panic(&mut self, work: impl FnOnce(&mut Self)) {
        if let Err(panic) = catch_unwind(AssertUnwindSafe(|| work(self))) {
            store::print_aside(&self.folders.keep_crashed_run(self.play.timeline()));
            if self.keep_unsaved_work() {
                store::print_aside("The unsaved edits will be offered at the next start.");
            }
            resume_unwind(panic);
        }
    }
}
