//! When each command is available, and what it does.

use egui::ViewportCommand;

use crate::app::App;
use crate::app::common::command::Beginning;
use crate::app::common::{Command, Mode, Panel, open_game};
use crate::app::edit::workbench::new_level;
use crate::app::menu::Page;
use crate::app::play::advice::Question;
use crate::app::shell::dialogs::{self, AfterCopy, Dialog, PrefabName};
use crate::app::shell::files::Purpose;
use crate::editor::Document;
use crate::geom::Tick;
use crate::scene::{Dimensions, Overlay, Overlays};
use crate::session::{Transport, Way, fresh_seed};
use crate::store::Origin;

const ZOOM_STEP: f64 = 1.25;

impl App {
    pub fn can(&self, command: &Command) -> bool {
        use Command::*;
        let editing = self.mode == Mode::Edit;
        let playing = self.mode == Mode::Play;

        if !command.is_offered() {
            return false;
        }
        if self.is_online() {
            return self.can_online(command);
        }
        if *command == Host {
            return self.play.can_host() && self.game.package.game.co_op.is_some();
        }
        if self.window.game_only {
            return command.is_for_players();
        }
        if let Undo | Redo = command {
            let way = if *command == Undo { open_game::Way::Back } else { open_game::Way::Forward };
            return self.name_of_step(way).is_some();
        }
        if let Some(is_allowed) = self.workbench.can(command) {
            return editing && is_allowed;
        }
        if let Some(is_allowed) = command.suits_run(&self.play) {
            return playing && is_allowed;
        }
        match command {
            Save => self.has_level_to_save() || self.has_game_to_save(),
            SaveAs | ExportMap => self.has_level_to_save(),
            ImportAgain => self.game.package.folder().is_some(),
            Paste | PasteInPlace | PasteText(_) | ChooseTool(_) | SelectAll | Reroll | Fit | ActualSize | ZoomIn
            | ZoomOut | ToggleGrid | ToggleSnapToGrid | ToggleSnapToEdges => editing,
            SaveDefinition | RevertDefinition => self.game.is_modified(),
            ToggleOverlay(overlay) if !overlay.suits(&self.game.package.game) => false,
            ToggleOverlay(Overlay::Trails) => playing,
            ToggleOverlay(Overlay::Route | Overlay::Unreachable | Overlay::PlayTest | Overlay::JumpArc) => editing,
            TogglePanel(Panel::Timescale) if !self.play.timeline().game().has_timescale() => false,
            TogglePanel(panel) | Reveal(panel) => panel.suits(self.mode),
            StopTest => self.play.is_test(),
            PauseMenu | RestartLevel => playing,
            MoreLevels => !self.game.package.game.more_levels.is_empty(),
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
            Command::Toggle3d if self.mode == Mode::Edit => self.docks.has(self.mode, Panel::Diorama),
            Command::Toggle3d => self.user.preferences().view == Dimensions::Three,
            Command::Loop => self.play.playback.is_looping,
            Command::EditKeys => self.play.debugger.edits_keys,
            Command::ToggleMute => self.user.preferences().is_muted,
            _ => return None,
        })
    }

    pub(super) fn apply_commands(&mut self, ctx: &egui::Context) {
        for command in std::mem::take(&mut self.commands) {
            self.request(command, ctx);
            ctx.request_repaint();
        }
    }

    /// Only [`Self::request`] calls this, once it has asked about what would be lost.
    pub(super) fn apply(&mut self, command: Command, ctx: &egui::Context) {
        use Command::*;
        let editor = &mut self.workbench.editor;
        let camera = &mut self.workbench.camera;
        match command {
            New(template) => {
                self.workbench.replace(Origin::Untitled, None, new_level(template, &self.game.package));
                self.enter_editor();
            }
            Open(origin) => self.open_level(&origin),
            EditPlayedLevel => {
                if let Some(origin) = self.played_origin() {
                    self.request(Open(origin), ctx);
                }
            }
            OpenFile(path) => self.open_in_own_game(path),
            OpenInGame { game, level } => {
                if self.switch_game(&game, Beginning::Campaign, ctx) {
                    self.open_level(&Origin::File(level));
                }
            }
            ChooseLevel => self.choose_file(Purpose::OpenLevel, ctx),
            Save => self.save_what_is_open(ctx),
            SaveAs => self.ask_where_to_save(None, ctx),
            ChooseMap => self.choose_file(Purpose::ImportMap, ctx),
            ImportAgain => self.read_map_again(ctx),
            Import(import) => self.dialog = Some(Dialog::Importing(dialogs::Importing::new(ctx, *import))),
            ExportMap => self.choose_file(Purpose::ExportMap, ctx),
            ChooseBundle => self.choose_file(Purpose::OpenBundle, ctx),
            ChooseRecording => self.choose_file(Purpose::OpenRecording, ctx),
            SaveRecording => self.choose_recording_file(None, ctx),
            ExportGif => self.choose_gif_file(ctx),
            Share => self.offer_to_share(ctx),
            Watch(path) => self.open_recording(path, ctx),
            TakeTheirs => self.workbench.take_theirs(),
            KeepOurs => self.workbench.keep_ours(),
            Cabinet => self.open_menu(Page::cabinet, ctx),
            PauseMenu => self.open_menu(|_| Page::Pause, ctx),
            Preferences => self.open_menu(|_| Page::Preferences, ctx),
            MoreLevels => self.open_menu(|context| Page::more_levels(context.package.clone(), context), ctx),
            ToggleMute => self.toggle_mute(),
            SwitchGame(source, beginning) => _ = self.switch_game(&source, beginning, ctx),
            Begin(beginning) => self.begin(beginning, ctx),
            OfferNewGame => self.open_menu(|context| Page::NewGame(context.package.clone()), ctx),
            OnlineMenu => self.open_online_menu(ctx),
            Host => self.host(ctx),
            Join(invite) => self.join(invite, ctx),
            GoOffline => self.go_offline(ctx),
            DropSecondPlayer => self.play.drop_second_player(),
            SaveGame(slot, replaced) => self.save_game(slot, replaced),
            ChooseProfile(id) => self.choose_profile(&id),
            DeleteProfile(id) => self.delete_profile(&id),
            RestartLevel => self.play.restart_level(),
            ToggleOwnChooser => self.settings.own_file_chooser = !self.settings.own_file_chooser,
            Quit => self.quit(ctx),

            NewGame => self.dialog = Some(Dialog::NewGame(dialogs::NewGame::new(self.folders.games()))),
            StartGame { template, title, folder } => self.start_game(&template, &title, &folder, ctx),
            OwnCopy => self.offer_own_copy(AfterCopy::Nothing),
            ChooseAsset => self.choose_file(Purpose::AddAsset, ctx),
            SaveDefinition => self.save_definition(None),
            RevertDefinition => self.revert_definition(ctx),
            Reveal(panel) => self.docks.reveal(self.mode, panel),
            Make(making) => self.make(making, ctx),
            Hear(name) => self.hear(&name),

            Undo => self.take_step(open_game::Way::Back, ctx),
            Redo => self.take_step(open_game::Way::Forward, ctx),
            Copy => ctx.copy_text(editor.document().copy()),
            Cut => ctx.copy_text(self.workbench.cut()),
            Paste | PasteInPlace => {
                self.workbench.pastes_in_place = command == PasteInPlace;
                ctx.send_viewport_cmd(ViewportCommand::RequestPaste);
            }
            PasteText(text) => self.workbench.paste(ctx, text, self.settings.snapping, &mut self.notices),
            Duplicate => self.workbench.duplicate(self.settings.snapping.cell, &mut self.notices),
            Delete => editor.apply(Document::delete),
            SelectAll => editor.select_all(),
            SelectSameKind => editor.select_same_kind(),
            ChooseTool(tool) => editor.choose_tool(tool),
            NamePrefab => self.dialog = Some(Dialog::PrefabName(PrefabName::new(self.prefabs()))),
            KeepPrefab(name) => self.keep_prefab(&name),
            TakePrefab(name) => _ = self.take_prefab(&name),
            DeletePrefab(name) => self.delete_prefab(&name),
            Arrange(arrangement) => editor.arrange(arrangement),
            PinRolls => self.workbench.pin_rolls(),
            Reroll => editor.set_seed(fresh_seed()),

            PlayMode if self.mode == Mode::Edit => {
                editor.cancel_gesture();
                self.play.refresh_if_not_begun();
                self.mode = Mode::Play;
            }
            PlayMode => {}
            EditMode | StopTest => self.switch_to_editing(),
            FullScreen => self.window.toggle_full_screen(ctx),
            Toggle3d if self.mode == Mode::Edit => self.docks.toggle(self.mode, Panel::Diorama),
            Toggle3d => self.user.choose_view(self.user.preferences().view.other()),
            Fit => camera.fit(),
            ActualSize => camera.zoom_by(1.0 / camera.zoom()),
            ZoomIn => camera.zoom_by(ZOOM_STEP),
            ZoomOut => camera.zoom_by(1.0 / ZOOM_STEP),
            ToggleGrid => self.settings.show_grid = !self.settings.show_grid,
            ToggleSnapToGrid => self.settings.snapping.to_grid = !self.settings.snapping.to_grid,
            ToggleSnapToEdges => self.settings.snapping.to_edges = !self.settings.snapping.to_edges,
            ToggleOverlay(overlay) if self.mode == Mode::Edit => toggle(&mut self.settings.edit_overlays, overlay),
            ToggleOverlay(overlay) => toggle(&mut self.settings.play_overlays, overlay),
            TogglePanel(panel) => self.docks.toggle(self.mode, panel),
            ResetLayout => self.docks.reset(self.mode),

            Test => self.start_test(None, None, None, ctx),
            TestFromPointer => self.start_test(None, self.workbench.player_at_pointer(), None, ctx),
            TestSeed(seed, keys) => self.start_test(Some(seed), None, keys, ctx),
            RestartCampaign => self.begin(Beginning::Campaign, ctx),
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
            EditKeys => {
                self.play.debugger.edits_keys = !self.play.debugger.edits_keys;
                self.docks.reveal(self.mode, Panel::Timeline);
            }
            InsertTicks => self.play.insert_ticks(),
            DeleteTicks => self.play.delete_ticks(),
            WinFromHere => self.ask_the_solver(Some(Question::win_from_here(self.play.timeline())), ctx),
            LastChance => self.ask_the_solver(Question::last_chance(self.play.timeline()), ctx),
            CompareWithRecording => self.choose_file(Purpose::OpenGhost, ctx),
            CompareWithFuture(index) => {
                self.play.compare_with_future(index);
                self.docks.reveal(self.mode, Panel::Compare);
            }
            TakeGhostsKeys => self.play.take_ghosts_keys(),
            StopComparing => self.play.stop_comparing(),
            KeepInLevel(entity, keep) => self.keep_in_level(entity, keep, ctx),

            OpenPalette => self.dialog = Some(Dialog::CommandPalette(Default::default())),
            Shortcuts => self.dialog = Some(Dialog::Shortcuts),
        }
    }
}

fn toggle(overlays: &mut Overlays, overlay: Overlay) {
    if !overlays.remove(&overlay) {
        overlays.insert(overlay);
    }
}
