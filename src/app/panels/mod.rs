//! The panels. To add one, write a file with a `PANEL`, and name it here and in [`ALL`].

pub mod breakpoints;
pub mod canvas;
pub mod difficulty;
pub mod entities;
pub mod game;
pub mod health;
pub mod history;
pub mod inspector;
pub mod kinds;
pub mod levels;
pub mod log;
pub mod palette;
pub mod performance;
pub mod plots;
pub mod problems;
pub mod properties;
pub mod states;
pub mod stepper;
pub mod timeline;
pub mod timescale;
pub mod verdict;

use std::path::Path;

use egui::{Id, Ui, WidgetText};

use super::open_game::OpenGame;
use super::workbench::Workbench;
use super::{Command, Mode, theme};
use crate::profile::Settings;
use crate::session::{Presentation, Session};
use crate::sim::Who;
use crate::timeline::Start;

/// In the order of the Panels menu.
pub const ALL: &[Panel] = &[
    game::PANEL,
    canvas::PANEL,
    entities::PANEL,
    health::PANEL,
    states::PANEL,
    inspector::PANEL,
    plots::PANEL,
    timescale::PANEL,
    stepper::PANEL,
    timeline::PANEL,
    breakpoints::PANEL,
    log::PANEL,
    palette::PANEL,
    levels::PANEL,
    properties::PANEL,
    history::PANEL,
    problems::PANEL,
    verdict::PANEL,
    difficulty::PANEL,
    kinds::PANEL,
    performance::PANEL,
];

#[derive(Clone, Copy, Debug)]
pub struct Panel {
    /// Stored layouts name panels by this, so a change needs a migration of the settings.
    pub title: &'static str,
    modes: &'static [Mode],
    body: Body,
    show: fn(&mut Ui, &mut Panels),
}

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

impl Panel {
    pub fn named(title: &str) -> Option<Self> {
        ALL.iter().copied().find(|panel| panel.title == title)
    }

    pub fn suits(self, mode: Mode) -> bool {
        self.modes.contains(&mode)
    }
}

impl PartialEq for Panel {
    fn eq(&self, other: &Self) -> bool {
        self.title == other.title
    }
}

/// What panels remember from frame to frame.
#[derive(Default)]
pub struct PanelStates {
    pub game: game::State,
    pub canvas: canvas::State,
    entities: entities::State,
    stepper: stepper::State,
    pub lanes: timeline::lanes::State,
    levels: levels::State,
    kinds: kinds::State,
    properties: properties::Summary,
    difficulty: difficulty::State,
    pub performance: performance::State,
}

impl PanelStates {
    pub fn forget_thumbnails(&mut self) {
        self.levels = levels::State::default();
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
}

impl egui_dock::TabViewer for Panels<'_> {
    type Tab = Panel;

    fn id(&mut self, panel: &mut Panel) -> Id {
        Id::unique((panel.title, self.mode == Mode::Play))
    }

    fn title(&mut self, panel: &mut Panel) -> WidgetText {
        match self.workbench.editor.snapshot().problems.iter().map(|problem| problem.count).sum::<usize>() {
            number @ 1.. if *panel == problems::PANEL => format!("{} ({number})", panel.title).into(),
            _ => panel.title.into(),
        }
    }

    fn ui(&mut self, ui: &mut Ui, panel: &mut Panel) {
        let needs_no_run = [game::PANEL, kinds::PANEL, performance::PANEL].contains(panel);
        if self.mode == Mode::Play && self.play.fault().is_some() && !needs_no_run {
            return theme::hint(ui, "No level is running.");
        }
        (panel.show)(ui, self);
    }

    fn scroll_bars(&self, panel: &Panel) -> [bool; 2] {
        [matches!(panel.body, Body::Form | Body::Table), panel.body == Body::Form]
    }

    fn tab_style_override(&self, panel: &Panel, usual: &egui_dock::TabStyle) -> Option<egui_dock::TabStyle> {
        (panel.body == Body::Picture).then(|| {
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

/// A [`command_button`] that is enabled when the run allows its command.
fn run_button(ui: &mut Ui, button: egui::Button, command: Command, play: &Session, commands: &mut Vec<Command>) {
    command_button(ui, button, command.suits_run(play) != Some(false), command, commands);
}

/// A button that queues a command, with its name and shortcut as a tip.
fn command_button(ui: &mut Ui, button: egui::Button, is_enabled: bool, command: Command, commands: &mut Vec<Command>) {
    let tip = |ui: &mut Ui| drop(ui.label(format!("{}  {}", command.label(), command.shortcut_text(ui.ctx()))));
    let mut response = ui.add_enabled(is_enabled, button);
    if response.contains_pointer() && !command.label().is_empty() {
        response = response.on_hover_ui(tip).on_disabled_hover_ui(tip);
    }
    if response.clicked() {
        commands.push(command);
    }
}
