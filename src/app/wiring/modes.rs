//! Going between playing, editing and play-testing.

use crate::app::App;
use crate::app::common::{Mode, Panel};
use crate::app::shell::files::Opened;
use crate::content::Problem;
use crate::geom::Pixel;
use crate::platform::jobs::Job;
use crate::session::Session;
use crate::sim::{Script, Seed};

impl App {
    /// Until a level has been opened, edited or play-tested, the editor shows the one that is being played.
    pub(super) fn switch_to_editing(&mut self) {
        if !self.workbench.follows_the_game() || self.mode == Mode::Edit {
            return self.enter_editor();
        }
        let start = self.play.timeline().start().clone();
        self.workbench.editor.set_seed(start.seed);
        match self.played_origin() {
            Some(origin) => self.open_level(&origin),
            None => {
                if let Err(cause) = self.load_recorded_level(&start) {
                    self.notices.error(cause);
                }
                self.enter_editor();
            }
        }
        self.workbench.follow_the_game();
    }

    pub(super) fn enter_editor(&mut self) {
        self.end_test();
        self.workbench.nudging = false;
        self.mode = Mode::Edit;
    }

    fn end_test(&mut self) {
        if let Some(waiting) = self.waiting_play.take() {
            let test = std::mem::replace(&mut self.play, waiting);
            self.played_revision = None;
            self.workbench.note_play_test(&self.ctx, test.timeline());
            self.play.debugger.inherit_from(&test.debugger);
            self.play.debugger.remember_run(test.timeline());
        }
    }

    pub(super) fn show_play(&mut self, mut play: Session) {
        self.end_test();
        self.workbench.editor.cancel_gesture();
        play.debugger.inherit_from(&self.play.debugger);
        play.take_company_of(&mut self.play);
        let replaced = std::mem::replace(&mut self.play, play);
        self.played_revision = None;
        if self.play.is_test() {
            self.waiting_play = Some(replaced);
        } else {
            self.play.debugger.remember_run(replaced.timeline());
        }
        self.mode = Mode::Play;
    }

    pub(super) fn start_test(
        &mut self,
        seed: Option<Seed>,
        from: Option<Pixel>,
        keys: Option<Script>,
        ctx: &egui::Context,
    ) {
        if self.mode == Mode::Play && !self.play.is_test() {
            self.switch_to_editing();
        }
        self.end_test();
        if let Some(seed) = seed {
            self.workbench.editor.set_seed(seed);
        }
        let start = self.workbench.prepare_start(from);
        let editor = &self.workbench.editor;
        if keys.is_none() && editor.is_large() && !editor.snapshot().has_errors() {
            self.files.opening = Some(Job::spawn(ctx, move |_| {
                Ok(Opened { play: Session::of_test(start().map_err(cannot_be_played)?), diverges_at: None })
            }));
            return;
        }
        match (start(), keys) {
            (Ok(start), Some(keys)) => self.watch_keys(start, keys, ctx),
            (Ok(start), None) => self.show_play(Session::of_test(start)),
            (Err(problem), _) => {
                self.notices.error(cannot_be_played(problem));
                self.enter_editor();
                self.docks.reveal(Mode::Edit, Panel::Problems);
            }
        }
    }
}

fn cannot_be_played(problem: Problem) -> String {
    format!("The level cannot be played yet: {problem}")
}
