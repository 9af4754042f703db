//! The dock: one arrangement of panels for playing, and one for editing.

mod defaults;
mod stored;

use defaults::default_layout;
use egui::{Id, Rect, Ui, pos2, vec2};
use egui_dock::{DockArea, DockState, Split, TabPath, Tree};
use stored::{float, layout_of, state_of};

use super::panels::Panels;
use crate::app::common::{Mode, Panel, theme};
use crate::profile::{Layout, Settings};

pub struct Docks {
    play: DockState<Panel>,
    edit: DockState<Panel>,
    guards: [DragGuard; 2],
}

/// egui_dock remembers a dragged tab by its place, and panics if that has gone. It forgets under a new id, which also
/// costs the panels their scroll positions.
#[derive(Default)]
struct DragGuard {
    places: Vec<TabPath>,
    may_be_dragging: bool,
    generation: u32,
}

impl DragGuard {
    fn generation(&mut self, ui: &Ui, places: Vec<TabPath>) -> u32 {
        self.generation += u32::from(self.may_be_dragging && places != self.places);
        self.places = places;
        self.may_be_dragging =
            ui.input(|input| input.pointer.any_down() || (self.may_be_dragging && !input.pointer.primary_released()));
        self.generation
    }
}

impl Docks {
    pub fn new(settings: &Settings) -> Self {
        let load = |stored: &Option<Layout>, mode| state_of(stored.as_ref().unwrap_or(&default_layout(mode)), mode);
        Self {
            play: load(&settings.play_layout, Mode::Play),
            edit: load(&settings.edit_layout, Mode::Edit),
            guards: Default::default(),
        }
    }

    fn of(&mut self, mode: Mode) -> &mut DockState<Panel> {
        if mode == Mode::Play { &mut self.play } else { &mut self.edit }
    }

    pub fn show(&mut self, ui: &mut Ui, panels: &mut Panels) {
        ui.painter().rect_filled(ui.max_rect(), 0, theme::of(ui).backdrop);
        let has_timescale = panels.play.timeline().game().has_timescale();
        let neighbour = if has_timescale { None } else { self.hide(Panel::Timescale) };
        let places = self.of(panels.mode).iter_all_tabs().map(|(path, _)| path).collect();
        let generation = self.guards[panels.mode as usize].generation(ui, places);
        DockArea::new(self.of(panels.mode))
            .id(Id::unique(("dock", panels.mode == Mode::Play, generation)))
            .style(style(ui))
            .show_leaf_close_all_buttons(false)
            .show_leaf_collapse_buttons(false)
            .show_inside(ui, panels);
        let home = self.play.iter_leaves_mut().find(|(_, leaf)| neighbour.is_some_and(|tab| leaf.tabs.contains(&tab)));
        if let Some((_, leaf)) = home {
            leaf.tabs.push(Panel::Timescale);
        }
    }

    /// Takes out a tab that is of no use in this game, and gives one that it lay beside. A lone tab stays, since its
    /// place in the layout would go with it.
    fn hide(&mut self, panel: Panel) -> Option<Panel> {
        let (_, leaf) =
            self.play.iter_leaves_mut().find(|(_, leaf)| leaf.tabs.len() > 1 && leaf.tabs.contains(&panel))?;
        let active = leaf.tabs.get(leaf.active.0).copied();
        leaf.tabs.retain(|&tab| tab != panel);
        leaf.active = leaf.tabs.iter().position(|&tab| Some(tab) == active).unwrap_or(0).into();
        leaf.tabs.first().copied()
    }

    pub fn has(&self, mode: Mode, panel: Panel) -> bool {
        if mode == Mode::Play { &self.play } else { &self.edit }.find_tab(&panel).is_some()
    }

    /// Whether another tab lies over it.
    pub fn is_covered(&self, mode: Mode, panel: Panel) -> bool {
        let mut leaves = if mode == Mode::Play { &self.play } else { &self.edit }.iter_leaves();
        leaves.any(|(_, leaf)| leaf.tabs().contains(&panel) && leaf.tabs().get(leaf.active.0) != Some(&panel))
    }

    pub fn toggle(&mut self, mode: Mode, panel: Panel) {
        match self.of(mode).find_tab(&panel) {
            Some(path) => {
                self.of(mode).remove_tab(path);
            }
            None => self.reveal(mode, panel),
        }
    }

    /// Brings a panel to the front. A closed one comes back beside a neighbour that it has by default, or else afloat.
    pub fn reveal(&mut self, mode: Mode, panel: Panel) {
        let state = self.of(mode);
        if let Some(path) = state.find_tab(&panel) {
            // It has just been found there.
            let _ = state.set_active_tab(path);
            return;
        }
        let flat_view = if mode == Mode::Play { Panel::Game } else { Panel::Canvas };
        if panel == Panel::Diorama
            && let Some(path) = state.find_tab(&flat_view)
        {
            // The two are for seeing at once. A game is wider than it is high, and so is the editor's row of tools.
            let side = if mode == Mode::Play { Split::Right } else { Split::Below };
            state[path.surface].split_tabs(path.node, side, 0.5, vec![panel]);
            return;
        }
        let defaults = state_of(&default_layout(mode), mode);
        let home =
            defaults.iter_leaves().map(|(_, leaf)| leaf.tabs()).find(|tabs| tabs.contains(&panel)).unwrap_or_default();
        if let Some((_, leaf)) =
            state.iter_leaves_mut().find(|(_, leaf)| home.iter().any(|tab| leaf.tabs().contains(tab)))
        {
            return leaf.append_tab(panel);
        }
        if state.main_surface().num_tabs() == 0 {
            *state.main_surface_mut() = Tree::new(vec![panel]);
            return;
        }
        let size = if [Panel::Game, Panel::Canvas, Panel::Diorama, Panel::Setup].contains(&panel) {
            vec2(800.0, 620.0)
        } else {
            vec2(420.0, 300.0)
        };
        let clear_of_others = vec2(28.0, 28.0) * (state.surfaces_count() % 8) as f32;
        float(state, Tree::new(vec![panel]), Rect::from_min_size(pos2(240.0, 80.0) + clear_of_others, size));
    }

    pub fn reset(&mut self, mode: Mode) {
        *self.of(mode) = state_of(&default_layout(mode), mode);
    }

    pub fn note_layouts(&self, ctx: &egui::Context, settings: &mut Settings) {
        let unless_default = |state, mode| Some(layout_of(state, ctx)).filter(|layout| *layout != default_layout(mode));
        settings.play_layout = unless_default(&self.play, Mode::Play);
        settings.edit_layout = unless_default(&self.edit, Mode::Edit);
    }
}

fn style(ui: &Ui) -> egui_dock::Style {
    let mut style = egui_dock::Style::from_egui(ui.style());
    style.tab_bar.bg_fill = theme::of(ui).backdrop;
    style.tab_bar.hline_color = theme::of(ui).panel;
    style.tab_bar.height = 26.0;
    style.separator.color_idle = theme::of(ui).backdrop;
    style.separator.width = 3.0;
    style.separator.extra = 60.0;
    style.tab.tab_body.stroke = egui::Stroke::NONE;
    style.tab.tab_body.inner_margin = egui::Margin::same(8);
    style.buttons.close_tab_color = theme::of(ui).weak;
    style.overlay.selection_color = theme::of(ui).accent.gamma_multiply(0.5);
    for tab in [&mut style.tab.active, &mut style.tab.focused, &mut style.tab.hovered] {
        tab.outline_color = theme::of(ui).panel;
        tab.text_color = theme::of(ui).text;
    }
    let inactive = &mut style.tab.inactive;
    inactive.bg_fill = theme::of(ui).backdrop;
    inactive.outline_color = theme::of(ui).backdrop;
    inactive.text_color = theme::of(ui).weak;
    style
}
