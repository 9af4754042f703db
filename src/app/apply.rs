//! When each command is available, and what it does.

use egui::ViewportCommand;

use super::command::Keep;
use super::dialogs::Dialog;
use super::files::Purpose;
use super::menu::Page;
use super::play::{Play, Transport, Way};
use super::{App, Command, Mode};
use crate::content::{Moves, Pin};
use crate::editor::{Document, Tool};
use crate::geom::{Pixel, Tick};
use crate::scene::{Overlay, Overlays};
use crate::sim::{EntityId, Script, Seed};
use crate::store::Origin;

const ZOOM_STEP: f64 = 1.25;

impl App {
    pub(super) fn can(&self, command: &Command) -> bool {
        use Command::*;
        let (editing, playing) = (self.mode == Mode::Edit, self.mode == Mode::Play);
        let has_run = playing && self.play.fault().is_none();
        let timeline = self.play.timeline();
        if self.chrome.game_only {
            let is_a_players = matches!(
                command,
                PauseMenu | RestartLevel | MoreLevels | Begin(_) | SaveGame(..) | ChooseProfile(_) | DeleteProfile(_)
            );
            return is_a_players || matches!(command, FullScreen | Quit | SaveRecording | Cabinet | SwitchGame(..));
        }
        if let Some(is_allowed) = self.workbench.can(command) {
            return editing && is_allowed;
        }
        match command {
            Save | SaveAs => editing || self.play.is_test() || self.workbench.is_modified(),
            Paste | PasteText(_) | SelectAll | Reroll | Fit | ActualSize | ZoomIn | ZoomOut | ToggleGrid
            | ToggleSnapToGrid | ToggleSnapToEdges => editing,
            SaveTuning | RevertTuning => self.tuning.is_modified(&self.package),
            ToggleOverlay(overlay) if !overlay.suits(&self.package.game) => false,
            ToggleOverlay(Overlay::Trails) => playing,
            ToggleOverlay(Overlay::Route | Overlay::Unreachable | Overlay::PlayTest | Overlay::JumpArc) => editing,
            TogglePanel(panel) => panel.suits(self.mode),
            StopTest => self.play.is_test(),
            PauseMenu | RestartLevel => playing,
            MoreLevels => !self.package.game.more_levels.is_empty(),
            PreviousRun => playing && self.play.previous_run().is_some(),
            Pause | Step | Bookmark | SaveRecording => has_run,
            StepBack | ReplayBackwards | ToFirstTick => has_run && timeline.now() > Tick::START,
            Replay | Loop | ExportGif => has_run && timeline.end() > Tick::START,
            ToLastTick => has_run && timeline.now() < timeline.end(),
            NextBreak => has_run && self.play.breakpoints().any_armed() && timeline.now() < timeline.end(),
            PreviousBreak => has_run && self.play.breakpoints().any_armed() && timeline.now() > Tick::START,
            _ => true,
        }
    }

    /// For a command that switches something on and off, whether that is on.
    pub(super) fn is_on(&self, command: &Command) -> Option<bool> {
        let overlays =
            if self.mode == Mode::Edit { &self.settings.edit_overlays } else { &self.settings.play_overlays };
        Some(match command {
            Command::ToggleOwnChooser => self.settings.own_file_chooser,
            Command::ToggleGrid => self.settings.show_grid,
            Command::ToggleSnapToGrid => self.settings.snapping.to_grid,
            Command::ToggleSnapToEdges => self.settings.snapping.to_edges,
            Command::ToggleOverlay(overlay) => overlays.contains(overlay),
            Command::TogglePanel(panel) => self.docks.has(self.mode, *panel),
            Command::Loop => self.play.is_looping,
            Command::ToggleMute => self.user.preferences().is_muted,
            _ => return None,
        })
    }

    pub(super) fn apply_commands(&mut self, ctx: &egui::Context) {
        for command in std::mem::take(&mut self.commands) {
            if command.drops_tuning() && self.tuning.is_modified(&self.package) {
                self.dialog = Some(Dialog::UnsavedTuning(command));
            } else if command.drops_edits() && self.workbench.is_modified() {
                self.workbench.editor.cancel_gesture();
                self.dialog = Some(Dialog::Unsaved(command));
            } else if self.can(&command) {
                self.apply(command, ctx);
            }
            ctx.request_repaint();
        }
    }

    /// Does not ask about unsaved edits.
    pub(super) fn apply(&mut self, command: Command, ctx: &egui::Context) {
        use Command::*;
        let (editor, camera) = (&mut self.workbench.editor, &mut self.workbench.camera);
        match command {
            New(template) => {
                self.workbench.replace(Origin::Untitled, None, template.sheet(&self.package.game));
                self.enter_editor();
            }
            Open(origin) => self.open_level(&origin),
            ChooseLevel => self.choose_file(Purpose::OpenLevel, ctx),
            Save => self.save(None, ctx),
            SaveAs => self.choose_file(Purpose::SaveLevel(None), ctx),
            ChooseRecording => self.choose_file(Purpose::OpenRecording, ctx),
            SaveRecording => self.choose_recording_file(ctx),
            ExportGif => self.choose_gif_file(ctx),
            Watch(path) => self.open_recording(path, ctx),
            TakeTheirs => self.workbench.take_theirs(),
            KeepOurs => self.workbench.keep_ours(),
            Cabinet => self.open_menu(Page::cabinet, ctx),
            PauseMenu => self.open_menu(|_| Page::Pause, ctx),
            Preferences => self.open_menu(|_| Page::Settings, ctx),
            MoreLevels => self.open_menu(|desk| Page::more_levels(desk.package.clone(), desk), ctx),
            ToggleMute => self.toggle_mute(),
            SwitchGame(source, beginning) => self.switch_game(&source, beginning, ctx),
            Begin(beginning) => self.begin(beginning, ctx),
            SaveGame(slot, replaced) => self.save_game(slot, replaced),
            ChooseProfile(id) => self.choose_profile(&id),
            DeleteProfile(id) => self.delete_profile(&id),
            RestartLevel => self.play.restart_level(),
            Tune(definition) => self.tune(&definition),
            SaveTuning => _ = self.save_tuning(ctx),
            RevertTuning => self.revert_tuning(ctx),
            ToggleOwnChooser => self.settings.own_file_chooser ^= true,
            Quit => {
                if !self.keep_continue() {
                    return;
                }
                self.workbench.give_up_edits();
                self.may_close = true;
                ctx.send_viewport_cmd(ViewportCommand::Close);
            }

            Undo => editor.undo(),
            Redo => editor.change(Document::redo),
            Copy => ctx.copy_text(editor.document().copy()),
            Cut => {
                ctx.copy_text(editor.document().copy());
                editor.change(|document| document.select(document.selected().map(|(row, _)| row).collect()));
                editor.apply(Document::delete);
            }
            Paste => ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            PasteText(text) => self.paste(&text),
            Duplicate => self.duplicate(),
            Delete => editor.apply(Document::delete),
            SelectAll => {
                editor.tool = Tool::Select;
                editor.change(|document| document.select(document.all_entities()));
            }
            Arrange(arrangement) => editor.apply(|document| document.arrange(arrangement)),
            PinRolls => {
                let snapshot = editor.snapshot().clone();
                editor.apply(|document| document.pin_rolls(&snapshot));
            }
            Reroll => editor.set_seed(Seed::random()),

            PlayMode if self.mode == Mode::Edit => {
                editor.cancel_gesture();
                self.play.refresh_if_not_begun();
                self.mode = Mode::Play;
            }
            PlayMode => {}
            EditMode | StopTest => self.switch_to_editing(),
            FullScreen => {
                self.chrome.full_screen ^= true;
                ctx.send_viewport_cmd(ViewportCommand::Fullscreen(self.chrome.full_screen));
            }
            Fit => camera.fit(),
            ActualSize => camera.zoom_by(1.0 / camera.zoom()),
            ZoomIn => camera.zoom_by(ZOOM_STEP),
            ZoomOut => camera.zoom_by(1.0 / ZOOM_STEP),
            ToggleGrid => self.settings.show_grid ^= true,
            ToggleSnapToGrid => self.settings.snapping.to_grid ^= true,
            ToggleSnapToEdges => self.settings.snapping.to_edges ^= true,
            ToggleOverlay(overlay) if self.mode == Mode::Edit => toggle(&mut self.settings.edit_overlays, overlay),
            ToggleOverlay(overlay) => toggle(&mut self.settings.play_overlays, overlay),
            TogglePanel(panel) => self.docks.toggle(self.mode, panel),
            ResetLayout => self.docks.reset(self.mode),

            Test => self.start_test(None, None, None, ctx),
            TestFromPointer => self.start_test(None, self.workbench.player_at_pointer(), None, ctx),
            TestSeed(seed, keys) => self.start_test(Some(seed), None, keys, ctx),
            RestartCampaign => self.show_play(self.campaign()),
            PreviousRun => self.reopen_previous_run(ctx),
            Pause => self.play.toggle_pause(),
            Step => self.play.step(1),
            StepBack => self.play.go_to(self.play.timeline().now().previous()),
            Replay => self.play.toggle_replay(Way::Forwards),
            ReplayBackwards => self.play.toggle_replay(Way::Backwards),
            ToFirstTick => self.play.go_to(Tick::START),
            ToLastTick => self.play.go_to(Tick::LAST),
            NextBreak => self.play.set_transport(Transport::Searching(Way::Forwards)),
            PreviousBreak => self.play.set_transport(Transport::Searching(Way::Backwards)),
            Bookmark => self.play.toggle_bookmark(),
            Loop => self.play.toggle_loop(),
            KeepInLevel(entity, keep) => self.keep_in_level(entity, keep),

            Palette => self.dialog = Some(Dialog::Palette(Default::default())),
            Shortcuts => self.dialog = Some(Dialog::Shortcuts),
        }
    }

    /// Until a level has been opened or edited, the editor shows the one that is being played.
    fn switch_to_editing(&mut self) {
        match self.play.origin().cloned() {
            Some(origin) if self.workbench.follows_the_game() && self.mode == Mode::Play => {
                self.open_level(&origin);
                self.workbench.follow_the_game();
            }
            _ => self.enter_editor(),
        }
    }

    pub(super) fn enter_editor(&mut self) {
        self.end_test();
        self.workbench.nudging = false;
        self.mode = Mode::Edit;
    }

    fn end_test(&mut self) {
        if let Some(waiting) = self.waiting_play.take() {
            let test = std::mem::replace(&mut self.play, waiting);
            self.workbench.note_play_test(&self.ctx, test.timeline());
            self.play.remember_run(test.timeline());
        }
    }

    pub(super) fn show_play(&mut self, mut play: Play) {
        self.end_test();
        self.workbench.editor.cancel_gesture();
        play.inherit_previous_run(&self.play);
        let replaced = std::mem::replace(&mut self.play, play);
        if self.play.is_test() {
            self.waiting_play = Some(replaced);
        } else {
            self.play.remember_run(replaced.timeline());
        }
        self.mode = Mode::Play;
    }

    fn start_test(&mut self, seed: Option<Seed>, from: Option<Pixel>, keys: Option<Script>, ctx: &egui::Context) {
        if self.mode == Mode::Play && !self.play.is_test() {
            self.switch_to_editing();
        }
        self.end_test();
        seed.into_iter().for_each(|seed| self.workbench.editor.set_seed(seed));
        match (self.workbench.start(from), keys) {
            (Ok(start), Some(keys)) => self.watch_keys(start, keys, ctx),
            (Ok(start), None) => self.show_play(Play::of_test(start)),
            (Err(problem), _) => {
                self.notices.error(format!("The level cannot be played yet: {problem}"));
                self.enter_editor();
                self.docks.reveal(Mode::Edit, super::panels::Panel::Problems);
            }
        }
    }

    fn duplicate(&mut self) {
        let editor = &mut self.workbench.editor;
        let cell = self.settings.snapping.cell;
        // Whole cells, so that what was on the grid stays on it, and enough of them to be seen.
        let enough = |side: i32| side * ((15 + side) / side);
        let steps = editor.document().steps_done();
        editor.apply(|document| document.duplicate(Pixel::new(enough(cell.width), enough(cell.height))));
        if editor.document().steps_done() == steps {
            self.notices.info("A level has one player, one gate and two corners, so there is nothing to duplicate.");
        }
    }

    fn paste(&mut self, text: &str) {
        let target = self.workbench.paste_target(self.settings.snapping);
        let editor = &mut self.workbench.editor;
        editor.cancel_gesture();
        match editor.document().paste(text, |corner| target.map_or_else(Pixel::default, |target| target - corner)) {
            Ok(edit) => {
                editor.tool = Tool::Select;
                editor.apply(|_| edit);
            }
            Err(problem) => {
                let line = problem.line.map(|line| format!(" On line {line} of the clipboard,")).unwrap_or_default();
                self.notices.error(format!("Nothing was pasted.{line} {problem}"));
            }
        }
    }

    fn keep_in_level(&mut self, id: EntityId, keep: Keep) {
        let (start, world) = (self.play.timeline().start().clone(), self.play.timeline().world());
        let (Some(entity), Some(line)) = (world.entity(id), id.line_in(&start.level)) else { return };
        let (at, actor) = (entity.at().rounded(), entity.actor().copied());
        if let Err(cause) = self.bring_level_of_run(&start) {
            return self.notices.error(cause);
        }
        let editor = &mut self.workbench.editor;
        editor.change(|document| document.select([line as usize - 1].into()));
        editor.apply(|document| {
            document.change_selected("Keep the run's value for", |_, entry| match (keep, actor) {
                (Keep::Direction, Some(actor)) => entry.pins.set(Pin::Moves(Moves(actor.heading))),
                (Keep::Speed, Some(actor)) => entry.pins.set(Pin::Speed(actor.speed)),
                _ => entry.at = at,
            })
        });
        let name = self.workbench.origin().file_name();
        self.notices.info(format!("Line {line} of {name} is changed in the editor. Ctrl+S saves it."));
    }
}

fn toggle(overlays: &mut Overlays, overlay: Overlay) {
    if !overlays.remove(&overlay) {
        overlays.insert(overlay);
    }
}
