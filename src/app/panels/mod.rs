//! The panels, one to a file. To add one, give it a variant, a title, its modes and a line in `ui`.

mod breakpoints;
mod canvas;
mod canvas_scene;
mod difficulty;
mod entities;
mod game;
mod health;
mod history;
mod inspector;
mod kinds;
mod lanes;
mod levels;
mod log;
mod minimap;
mod palette;
mod performance;
mod plots;
mod problems;
mod properties;
mod states;
mod stepper;
mod timeline;
mod timescale;
mod verdict;

use std::path::Path;

use egui::{Id, Ui, WidgetText};
pub use verdict::verdict_badge;

use super::paint::Textures;
use super::play::{Outlook, Play};
use super::workbench::Workbench;
use super::{Command, Mode, theme};
use crate::profile::Settings;
use crate::sim::Who;
use crate::store::Package;
use crate::timeline::Start;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Panel {
    Game,
    Canvas,
    Entities,
    Health,
    States,
    Inspector,
    Plots,
    Timescale,
    Stepper,
    Timeline,
    Breakpoints,
    Log,
    Palette,
    Levels,
    Properties,
    History,
    Problems,
    Verdict,
    Difficulty,
    Kinds,
    Performance,
}

impl Panel {
    pub const ALL: [Self; 21] = {
        use Panel::*;
        [
            Game,
            Canvas,
            Entities,
            Health,
            States,
            Inspector,
            Plots,
            Timescale,
            Stepper,
            Timeline,
            Breakpoints,
            Log,
            Palette,
            Levels,
            Properties,
            History,
            Problems,
            Verdict,
            Difficulty,
            Kinds,
            Performance,
        ]
    };

    /// Stored layouts name panels by this, so a change needs a migration of the settings.
    pub fn title(self) -> &'static str {
        match self {
            Self::Game => "Game",
            Self::Canvas => "Canvas",
            Self::Entities => "Entities",
            Self::Health => "Health",
            Self::States => "States",
            Self::Inspector => "Inspector",
            Self::Plots => "Plots",
            Self::Timescale => "Timescale",
            Self::Stepper => "Frame stepper",
            Self::Timeline => "Timeline",
            Self::Breakpoints => "Breakpoints",
            Self::Log => "Log",
            Self::Palette => "Palette",
            Self::Levels => "Levels",
            Self::Properties => "Properties",
            Self::History => "History",
            Self::Problems => "Problems",
            Self::Verdict => "Verdict",
            Self::Difficulty => "Difficulty",
            Self::Kinds => "Kinds",
            Self::Performance => "Performance",
        }
    }

    pub(super) fn suits(self, mode: Mode) -> bool {
        use Panel::*;
        match self {
            Entities | Kinds | Performance => true,
            Canvas | Palette | Levels | Properties | History | Problems | Verdict | Difficulty => mode == Mode::Edit,
            Game | Health | States | Inspector | Plots | Timescale | Stepper | Timeline | Breakpoints | Log => {
                mode == Mode::Play
            }
        }
    }
}

/// What panels remember from frame to frame.
#[derive(Default)]
pub struct PanelStates {
    pub game: game::State,
    pub canvas: canvas::State,
    entities: entities::State,
    stepper: stepper::State,
    pub lanes: lanes::State,
    levels: levels::State,
    kinds: kinds::State,
    difficulty: difficulty::State,
    pub performance: performance::State,
}

impl PanelStates {
    pub fn forget_thumbnails(&mut self) {
        self.levels = levels::State::default();
    }
}

/// Lends each panel the parts of the app that it needs.
pub(super) struct Panels<'a> {
    pub mode: Mode,
    pub outlook: Outlook<'a>,
    /// Round the game's view.
    pub background: egui::Color32,
    pub package: &'a Package,
    pub tuning: &'a super::tuning::Tuning,
    pub working_folder: &'a Path,
    pub textures: &'a Textures,
    pub settings: &'a mut Settings,
    pub play: &'a mut Play,
    pub workbench: &'a mut Workbench,
    pub states: &'a mut PanelStates,
    pub commands: &'a mut Vec<Command>,
}

impl Panels<'_> {
    pub fn game_alone(&mut self, ui: &mut Ui) {
        ui.painter().rect_filled(ui.max_rect(), 0, self.background);
        game::show_alone(ui, self.play, self.outlook, self.textures);
    }
}

impl egui_dock::TabViewer for Panels<'_> {
    type Tab = Panel;

    fn id(&mut self, panel: &mut Panel) -> Id {
        Id::unique((*panel, self.mode == Mode::Play))
    }

    fn title(&mut self, panel: &mut Panel) -> WidgetText {
        match (*panel, self.workbench.editor.snapshot().problems.len()) {
            (Panel::Problems, number @ 1..) => format!("Problems ({number})").into(),
            _ => panel.title().into(),
        }
    }

    fn ui(&mut self, ui: &mut Ui, panel: &mut Panel) {
        let Self { play, workbench: bench, settings, states, commands, textures, .. } = self;
        match panel {
            Panel::Game => {
                ui.painter().rect_filled(ui.max_rect(), 0, self.background);
                game::show(ui, &mut states.game, play, self.outlook, &settings.play_overlays, textures, commands);
            }
            Panel::Kinds => kinds::show(ui, &mut states.kinds, self.package, self.tuning, commands),
            Panel::Performance => performance::show(ui, &states.performance),
            _ if self.mode == Mode::Play && play.fault().is_some() => theme::hint(ui, "No level is running."),
            Panel::Entities if self.mode == Mode::Play => entities::of_run(ui, &mut states.entities, play),
            Panel::Entities => entities::of_level(ui, &mut states.entities, bench),
            Panel::Health => health::show(ui, play),
            Panel::States => states::show(ui, play),
            Panel::Inspector => inspector::show(ui, play, commands),
            Panel::Plots => plots::show(ui, play),
            Panel::Timescale => timescale::show(ui, play),
            Panel::Stepper => stepper::show(ui, &mut states.stepper, play),
            Panel::Timeline => timeline::show(ui, &mut states.lanes, play, &mut settings.history_mib, commands),
            Panel::Breakpoints => breakpoints::show(ui, play, commands),
            Panel::Log => log::show(ui, play),
            Panel::Canvas => canvas::show(ui, &mut states.canvas, bench, settings, textures, commands),
            Panel::Palette => palette::show(ui, &mut bench.editor, textures),
            Panel::Levels => {
                let campaign = || self.package.all_levels(self.working_folder);
                levels::show(ui, &mut states.levels, (self.package, campaign), bench.origin(), textures, commands);
            }
            Panel::Properties => properties::show(ui, &mut bench.editor, commands),
            Panel::History => history::show(ui, &mut bench.editor),
            Panel::Problems => problems::show(ui, bench),
            Panel::Verdict => verdict::show(ui, bench, commands),
            Panel::Difficulty => difficulty::show(ui, &mut states.difficulty, bench, commands),
        }
    }

    /// Panels with a list or a picture scroll for themselves, or not at all.
    fn scroll_bars(&self, panel: &Panel) -> [bool; 2] {
        use Panel::*;
        [
            matches!(panel, States | Entities),
            !matches!(
                panel,
                Game | Canvas | Entities | States | Health | Log | History | Problems | Plots | Performance
            ),
        ]
    }

    fn tab_style_override(&self, panel: &Panel, usual: &egui_dock::TabStyle) -> Option<egui_dock::TabStyle> {
        matches!(panel, Panel::Game | Panel::Canvas).then(|| {
            let mut style = usual.clone();
            style.tab_body.inner_margin = egui::Margin::ZERO;
            style
        })
    }
}

/// `Fae`, or `Demon 22` for the one on line 22.
fn name_of(who: Who, start: &Start) -> String {
    let kind = &start.game[who.kind];
    match who.id.line_in(&start.level).filter(|_| !kind.is_player()) {
        Some(line) => format!("{} {line}", kind.name),
        None => who.name(&start.game).into(),
    }
}

/// A button that queues a command, with its name and shortcut as a tip.
fn command_button(ui: &mut Ui, button: egui::Button, is_enabled: bool, command: Command, commands: &mut Vec<Command>) {
    let tip = format!("{}  {}", command.label(), command.shortcut_text(ui.ctx()));
    if ui.add_enabled(is_enabled, button).on_hover_text(&tip).on_disabled_hover_text(&tip).clicked() {
        commands.push(command);
    }
}
