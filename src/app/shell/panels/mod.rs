//! Shows each panel with what it needs. Those in this folder serve both playing and editing.
//!
//! A new panel is a file with a `show`, a variant of [`Panel`], and the arms here that the compiler asks for.

mod entities;
mod performance;

use std::path::Path;

use egui::{Id, Ui, WidgetText};

use crate::app::common::open_game::OpenGame;
use crate::app::common::{Command, Mode, Panel, theme};
use crate::app::edit::panels::{
    canvas, difficulty, history, levels, palette, prefabs, preview, problems, properties, verdict,
};
use crate::app::edit::workbench::Workbench;
use crate::app::make::{Shelf, kinds, setup};
use crate::app::play::panels::{
    breakpoints, compare, diorama, events, game, health, inspector, log, plots, states, stepper, timeline, timescale,
};
use crate::profile::Settings;
use crate::scene::diorama::Orbit;
use crate::session::{Presentation, Session};
use crate::store::Prefabs;

/// What the dock puts round a panel's contents.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Body {
    /// Scrolled both ways.
    Form,
    /// Scrolled sideways; it scrolls its rows itself.
    Table,
    /// Not scrolled.
    Fitted,
    /// Not scrolled, and with no margin.
    Picture,
}

fn body_of(panel: Panel) -> Body {
    use Panel::*;
    match panel {
        Game | Canvas | Diorama => Body::Picture,
        Entities | States => Body::Table,
        Health | Plots | Log | Events | History | Problems | Performance | Kinds | Setup => Body::Fitted,
        Inspector | Timescale | Stepper | Timeline | Breakpoints | Compare => Body::Form,
        Palette | Levels | Properties | Verdict | Difficulty => Body::Form,
    }
}

/// What panels remember from frame to frame.
#[derive(Default)]
pub struct PanelStates {
    game: game::State,
    canvas: canvas::State,
    orbit_in_play: Orbit,
    orbit_in_editor: Orbit,
    entities: entities::State,
    events: events::State,
    plots: plots::State,
    stepper: stepper::State,
    lanes: timeline::lanes::State,
    levels: levels::State,
    prefabs: prefabs::State,
    shelf: Shelf,
    pub kinds: kinds::State,
    pub setup: setup::State,
    properties: properties::Summary,
    difficulty: difficulty::State,
    pub performance: performance::State,
}

impl PanelStates {
    pub fn forget_thumbnails(&mut self) {
        self.levels = levels::State::default();
        self.prefabs = prefabs::State::default();
        self.shelf = Shelf::default();
    }
}

/// The parts of the app that a panel may take what it needs from.
pub struct Panels<'a> {
    pub mode: Mode,
    pub presentation: Presentation<'a>,
    /// Round the game's view.
    pub background: egui::Color32,
    pub game: &'a OpenGame,
    pub working_folder: &'a Path,
    pub prefabs: &'a Prefabs,
    pub settings: &'a mut Settings,
    pub play: &'a mut Session,
    pub workbench: &'a mut Workbench,
    pub states: &'a mut PanelStates,
    pub commands: &'a mut Vec<Command>,
}

impl Panels<'_> {
    pub fn game_alone(&mut self, ui: &mut Ui) {
        ui.painter().rect_filled(ui.max_rect(), 0, self.background);
        game::show_alone(ui, self.play, self.presentation, &self.game.textures);
    }

    fn show(&mut self, ui: &mut Ui, panel: Panel) {
        let Self { play, workbench, settings, states, commands, .. } = self;
        let textures = &self.game.textures;
        match panel {
            Panel::Game => {
                ui.painter().rect_filled(ui.max_rect(), 0, self.background);
                game::show(ui, &mut states.game, play, self.presentation, &settings.play_overlays, textures, commands);
            }
            Panel::Health => health::show(ui, play),
            Panel::States => states::show(ui, play),
            Panel::Inspector => inspector::show(ui, play, commands),
            Panel::Plots => plots::show(ui, &mut states.plots, play),
            Panel::Timescale => timescale::show(ui, play, self.presentation.words),
            Panel::Stepper => stepper::show(ui, &mut states.stepper, play, commands),
            Panel::Timeline => timeline::show(ui, &mut states.lanes, play, &mut settings.history_mib, commands),
            Panel::Breakpoints => breakpoints::show(ui, play, commands),
            Panel::Log => log::show(ui, play),
            Panel::Events => events::show(ui, &mut states.events, play),
            Panel::Compare => compare::show(ui, play, commands),

            Panel::Canvas => canvas::show(ui, &mut states.canvas, workbench, settings, textures, commands),
            Panel::Palette => {
                palette::show(ui, &mut workbench.editor, textures);
                prefabs::show(ui, &mut states.prefabs, self.prefabs, workbench, textures, commands);
            }
            Panel::Levels => {
                levels::show(ui, &mut states.levels, self.game, self.working_folder, workbench.origin(), commands)
            }
            Panel::Properties => properties::show(ui, &mut states.properties, workbench, self.game, commands),
            Panel::History => history::show(ui, &mut workbench.editor),
            Panel::Problems => problems::show(ui, workbench, self.game),
            Panel::Verdict => verdict::show(ui, workbench, commands),
            Panel::Difficulty => difficulty::show(ui, &mut states.difficulty, workbench, commands),

            Panel::Diorama if self.mode == Mode::Play => {
                diorama::show(ui, &mut states.orbit_in_play, play, self.presentation, &settings.play_overlays, textures)
            }
            Panel::Diorama => {
                preview::show(ui, &mut states.orbit_in_editor, workbench, &settings.edit_overlays, textures)
            }
            Panel::Entities if self.mode == Mode::Play => entities::of_run(ui, &mut states.entities, play),
            Panel::Entities => entities::of_level(ui, &mut states.entities, workbench),
            Panel::Kinds => kinds::show(ui, &mut states.kinds, &mut states.shelf, self.game, commands),
            Panel::Setup => {
                setup::show(ui, &mut states.setup, &mut states.shelf, self.game, self.presentation.words, commands)
            }
            Panel::Performance => performance::show(ui, &states.performance),
        }
    }
}

impl egui_dock::TabViewer for Panels<'_> {
    type Tab = Panel;

    fn id(&mut self, panel: &mut Panel) -> Id {
        Id::unique((panel.title(), self.mode == Mode::Play))
    }

    fn title(&mut self, panel: &mut Panel) -> WidgetText {
        let number = if *panel == Panel::Problems { problems::count(self.workbench, self.game) } else { 0 };
        if number == 0 { panel.title().into() } else { format!("{} ({number})", panel.title()).into() }
    }

    fn ui(&mut self, ui: &mut Ui, panel: &mut Panel) {
        let needs_no_run = [Panel::Game, Panel::Kinds, Panel::Setup, Panel::Performance].contains(panel);
        if self.mode == Mode::Play && self.play.fault().is_some() && !needs_no_run {
            return theme::hint(ui, "No level is running.");
        }
        self.show(ui, *panel);
    }

    fn scroll_bars(&self, panel: &Panel) -> [bool; 2] {
        [matches!(body_of(*panel), Body::Form | Body::Table), body_of(*panel) == Body::Form]
    }

    fn tab_style_override(&self, panel: &Panel, usual: &egui_dock::TabStyle) -> Option<egui_dock::TabStyle> {
        (body_of(*panel) == Body::Picture).then(|| {
            let mut style = usual.clone();
            style.tab_body.inner_margin = egui::Margin::ZERO;
            style
        })
    }
}
