//! From a layout as the settings have it to the dock library's form, and back.

use egui::{Rect, pos2, vec2};
use egui_dock::{DockState, Node, NodeIndex, Split, SurfaceIndex, Tree};

use crate::app::common::{Mode, Panel};
use crate::profile::{Floating, Layout, Pane};

/// The dock keeps its tree in an array that doubles with each level, so a stored layout may not go deeper than this.
const DEEPEST: usize = 14;

/// Panels that are unknown, repeated, or meant for the other mode are left out, so any stored layout loads.
pub(super) fn state_of(layout: &Layout, mode: Mode) -> DockState<Panel> {
    let mut unused: Vec<Panel> = Panel::all().filter(|panel| panel.suits(mode)).collect();
    let mut state = DockState::new(Vec::new());
    if let Some(pane) = pruned(&layout.docked, &mut unused, 0) {
        *state.main_surface_mut() = tree_of(&pane);
    }
    for Floating { position, size, pane } in &layout.floating {
        if let Some(pane) = pruned(pane, &mut unused, 0) {
            float(&mut state, tree_of(&pane), Rect::from_min_size(position.into(), size.into()));
        }
    }
    state
}

pub(super) fn float(state: &mut DockState<Panel>, tree: Tree<Panel>, rect: Rect) {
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
                    Some(split(matches!(pane, Pane::Beside { .. }), *share, [first, second]))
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
                    leaf.tabs = panels.iter().filter_map(|name| name.parse().ok()).collect();
                    leaf.active = (*active).into();
                }
            }
            Pane::Beside { share, panes } | Pane::Stacked { share, panes } => {
                let side = if matches!(pane, Pane::Beside { .. }) { Split::Right } else { Split::Below };
                let halves = tree.split(index, side, *share, Node::leaf(Panel::Game));
                for (half, pane) in halves.into_iter().zip(panes.iter()) {
                    fill(tree, half, pane);
                }
            }
        }
    }
    // A leaf cannot be made empty, so each starts with a stand-in that `fill` replaces.
    let mut tree = Tree::new(vec![Panel::Game]);
    fill(&mut tree, NodeIndex::root(), pane);
    tree
}

pub(super) fn layout_of(state: &DockState<Panel>, ctx: &egui::Context) -> Layout {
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
