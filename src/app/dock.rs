//! The dock: one arrangement of panels for playing, and one for editing.

use egui::{Id, Rect, Ui, pos2, vec2};
use egui_dock::{DockArea, DockState, Node, NodeIndex, Split, SurfaceIndex, Tree};

use super::panels::{Panel, Panels};
use super::{Mode, theme};
use crate::profile::{Floating, Layout, Pane, Settings};

/// The dock keeps its tree in an array that doubles with each level, so a stored layout may not go deeper than this.
const DEEPEST: usize = 14;

pub struct Docks {
    play: DockState<Panel>,
    edit: DockState<Panel>,
}

impl Docks {
    pub fn new(settings: &Settings) -> Self {
        let load = |stored: &Option<Layout>, mode| state_of(stored.as_ref().unwrap_or(&default_layout(mode)), mode);
        Self { play: load(&settings.play_layout, Mode::Play), edit: load(&settings.edit_layout, Mode::Edit) }
    }

    fn of(&mut self, mode: Mode) -> &mut DockState<Panel> {
        if mode == Mode::Play { &mut self.play } else { &mut self.edit }
    }

    pub fn show(&mut self, ui: &mut Ui, panels: &mut Panels) {
        ui.painter().rect_filled(ui.max_rect(), 0, theme::of(ui).backdrop);
        DockArea::new(self.of(panels.mode))
            .id(Id::unique(("dock", panels.mode == Mode::Play)))
            .style(style(ui))
            .show_leaf_close_all_buttons(false)
            .show_leaf_collapse_buttons(false)
            .show_inside(ui, panels);
    }

    pub fn has(&self, mode: Mode, panel: Panel) -> bool {
        if mode == Mode::Play { &self.play } else { &self.edit }.find_tab(&panel).is_some()
    }

    pub fn toggle(&mut self, mode: Mode, panel: Panel) {
        match self.of(mode).find_tab(&panel) {
            Some(path) => drop(self.of(mode).remove_tab(path)),
            None => self.reveal(mode, panel),
        }
    }

    /// Brings a panel to the front. A closed one comes back beside a neighbour that it has by default, or else afloat.
    pub fn reveal(&mut self, mode: Mode, panel: Panel) {
        let state = self.of(mode);
        if let Some(path) = state.find_tab(&panel) {
            return drop(state.set_active_tab(path));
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
            return *state.main_surface_mut() = Tree::new(vec![panel]);
        }
        let size = if matches!(panel, Panel::Game | Panel::Canvas) { vec2(800.0, 620.0) } else { vec2(420.0, 300.0) };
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

fn default_layout(mode: Mode) -> Layout {
    use Panel::*;
    let tabs =
        |panels: &[Panel]| Pane::Tabs { panels: panels.iter().map(|panel| panel.title().into()).collect(), active: 0 };
    let beside = |share, left, right| Pane::Beside { share, panes: Box::new([left, right]) };
    let stacked = |share, upper, lower| Pane::Stacked { share, panes: Box::new([upper, lower]) };
    let docked = match mode {
        Mode::Play => {
            let left = stacked(0.27, tabs(&[Stepper]), stacked(0.24, tabs(&[Timescale]), tabs(&[Health, Breakpoints])));
            let right =
                stacked(0.31, tabs(&[States]), stacked(0.52, tabs(&[Inspector, Plots, Kinds]), tabs(&[Entities])));
            stacked(
                0.72,
                beside(0.16, left, beside(0.645, tabs(&[Game]), right)),
                beside(0.64, tabs(&[Timeline]), tabs(&[Log])),
            )
        }
        Mode::Edit => {
            let left = stacked(0.5, tabs(&[Palette]), tabs(&[Levels]));
            let right = stacked(
                0.38,
                tabs(&[Properties, Entities, History]),
                stacked(0.37, tabs(&[Verdict]), tabs(&[Difficulty, Kinds])),
            );
            beside(0.135, left, beside(0.745, stacked(0.86, tabs(&[Canvas]), tabs(&[Problems])), right))
        }
    };
    Layout { docked, floating: Vec::new() }
}

fn style(ui: &Ui) -> egui_dock::Style {
    let mut style = egui_dock::Style::from_egui(ui.style());
    style.tab_bar.bg_fill = theme::of(ui).backdrop;
    style.tab_bar.hline_color = theme::of(ui).panel;
    style.tab_bar.height = 26.0;
    style.separator.color_idle = theme::of(ui).backdrop;
    (style.separator.width, style.separator.extra) = (3.0, 60.0);
    style.tab.tab_body.stroke = egui::Stroke::NONE;
    style.tab.tab_body.inner_margin = egui::Margin::same(8);
    style.buttons.close_tab_color = theme::of(ui).weak;
    style.overlay.selection_color = theme::of(ui).accent.gamma_multiply(0.5);
    for tab in [&mut style.tab.active, &mut style.tab.focused, &mut style.tab.hovered] {
        (tab.outline_color, tab.text_color) = (theme::of(ui).panel, theme::of(ui).text);
    }
    let inactive = &mut style.tab.inactive;
    (inactive.bg_fill, inactive.outline_color, inactive.text_color) =
        (theme::of(ui).backdrop, theme::of(ui).backdrop, theme::of(ui).weak);
    style
}

/// Panels that are unknown, repeated, or meant for the other mode are left out, so any stored layout loads.
fn state_of(layout: &Layout, mode: Mode) -> DockState<Panel> {
    let mut unused: Vec<Panel> = Panel::ALL.into_iter().filter(|panel| panel.suits(mode)).collect();
    let mut state = DockState::new(Vec::new());
    if let Some(pane) = pruned(&layout.docked, &mut unused, 0) {
        *state.main_surface_mut() = tree_of(&pane);
    }
    for Floating { position, size, pane } in &layout.floating {
        if let Some(pane) = pruned(pane, &mut unused, 0) {
            let size = vec2(size[0], size[1]).clamp(vec2(120.0, 80.0), vec2(4000.0, 4000.0));
            float(
                &mut state,
                tree_of(&pane),
                Rect::from_min_size(pos2(position[0], position[1]).clamp(pos2(0.0, 0.0), pos2(8000.0, 8000.0)), size),
            );
        }
    }
    state
}

fn float(state: &mut DockState<Panel>, tree: Tree<Panel>, rect: Rect) {
    let surface = state.add_window(tree.tabs().copied().collect());
    state[surface] = tree;
    if let Some(window) = state.get_window_state_mut(surface) {
        window.set_position(rect.min).set_size(rect.size());
    }
}

fn pruned(pane: &Pane, unused: &mut Vec<Panel>, depth: usize) -> Option<Pane> {
    match pane {
        _ if depth > DEEPEST => None,
        Pane::Tabs { panels, active } => {
            let mut take = |name: &&String| unused.extract_if(.., |panel| panel.title() == *name).count() > 0;
            let panels: Vec<String> = panels.iter().filter(&mut take).cloned().collect();
            Some(Pane::Tabs { active: (*active).min(panels.len().checked_sub(1)?), panels })
        }
        Pane::Beside { share, panes } | Pane::Stacked { share, panes } => {
            match panes.each_ref().map(|inner| pruned(inner, unused, depth + 1)) {
                [Some(first), Some(second)] => {
                    Some(split(matches!(pane, Pane::Beside { .. }), share.clamp(0.02, 0.98), [first, second]))
                }
                [first, second] => first.or(second),
            }
        }
    }
}

fn split(is_beside: bool, share: f32, panes: [Pane; 2]) -> Pane {
    if is_beside { Pane::Beside { share, panes: panes.into() } } else { Pane::Stacked { share, panes: panes.into() } }
}

fn tree_of(pane: &Pane) -> Tree<Panel> {
    fn fill(tree: &mut Tree<Panel>, index: NodeIndex, pane: &Pane) {
        match pane {
            Pane::Tabs { panels, active } => {
                if let Ok(leaf) = tree.leaf_mut(index) {
                    leaf.tabs = panels
                        .iter()
                        .filter_map(|name| Panel::ALL.into_iter().find(|panel| panel.title() == name))
                        .collect();
                    leaf.active = (*active).into();
                }
            }
            Pane::Beside { share, panes } | Pane::Stacked { share, panes } => {
                let side = if matches!(pane, Pane::Beside { .. }) { Split::Right } else { Split::Below };
                let halves = tree.split(index, side, *share, Node::leaf(Panel::Game));
                halves.into_iter().zip(panes.iter()).for_each(|(half, pane)| fill(tree, half, pane));
            }
        }
    }
    // A leaf cannot be made empty, so each starts with a stand-in that `fill` replaces.
    let mut tree = Tree::new(vec![Panel::Game]);
    fill(&mut tree, NodeIndex::root(), pane);
    tree
}

fn layout_of(state: &DockState<Panel>, ctx: &egui::Context) -> Layout {
    let windows = state.iter_surfaces_indexed().filter(|&(index, _)| index != SurfaceIndex::main());
    let floating = windows.filter_map(|(_, surface)| {
        let tree = surface.node_tree()?;
        // The dock keeps no rectangle for a window, but its root fills it, inside the window's frame.
        let shown = tree.root_node()?.rect().filter(|rect| rect.is_finite() && rect.is_positive());
        let frame = egui::Frame::window(&ctx.global_style()).total_margin();
        let rect = shown.map_or(Rect::from_min_size(pos2(260.0, 110.0), vec2(420.0, 300.0)), |rect| rect + frame);
        Some(Floating {
            position: rect.min.round().into(),
            size: rect.size().round().into(),
            pane: pane_of(tree, NodeIndex::root()),
        })
    });
    Layout { docked: pane_of(state.main_surface(), NodeIndex::root()), floating: floating.collect() }
}

fn pane_of(tree: &Tree<Panel>, index: NodeIndex) -> Pane {
    match tree.iter().nth(index.0) {
        Some(Node::Leaf(leaf)) => {
            Pane::Tabs { panels: leaf.tabs.iter().map(|panel| panel.title().into()).collect(), active: leaf.active.0 }
        }
        Some(node @ (Node::Horizontal(halves) | Node::Vertical(halves))) => {
            split(node.is_horizontal(), halves.fraction, [index.left(), index.right()].map(|half| pane_of(tree, half)))
        }
        Some(Node::Empty) | None => Pane::Tabs { panels: Vec::new(), active: 0 },
    }
}
