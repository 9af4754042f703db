//! What the designer has in hand, and which layers they are working on.

use std::sync::Arc;

use super::{Arrangement, Editor, Stamp, Tool};
use crate::content::sheet::Type;
use crate::content::{Game, Layer, Layers};
use crate::geom::Size;

#[derive(Clone, Debug, PartialEq)]
pub struct Kit {
    pub tool: Tool,
    /// What the brush, the line, the rectangle and the fill lay.
    pub ink: Type,
    pub stamp: Option<Arc<Stamp>>,
    pub hidden: Layers,
    pub locked: Layers,
}

impl Kit {
    pub(super) fn new(game: &Game) -> Self {
        let first_tile = game.kinds().find(|(_, kind)| kind.is_tile()).map(|(id, _)| id);
        let ink = Type::Kind(first_tile.unwrap_or(game.player_id()));
        Self { tool: Tool::Select, ink, stamp: None, hidden: Layers::new(), locked: Layers::new() }
    }

    /// The ink goes by its name or, after a rename, its place. The stamp is dropped, since its kinds and their cells may be gone.
    pub(super) fn for_other_cast(&self, old: &Game, new: &Game) -> Self {
        let fresh = Self { hidden: self.hidden, locked: self.locked, ..Self::new(new) };
        let has_only_changed = old.kinds().count() == new.kinds().count();
        match Type::named(self.ink.name(old), new).or(has_only_changed.then_some(self.ink)) {
            Some(ink) if self.tool != Tool::Stamp => Self { ink, tool: self.tool, ..fresh },
            _ => fresh,
        }
    }

    /// Those that the pointer can select and change.
    pub fn open_layers(&self) -> Layers {
        !(self.hidden | self.locked)
    }

    /// Takes up the brush too, unless the tool in hand suits that ink.
    pub fn choose_ink(&mut self, ink: Type, game: &Game) {
        if !ink.is_tile(game) || !self.tool.uses_ink() {
            self.tool = Tool::Brush;
        }
        self.ink = ink;
    }
}

impl Editor {
    /// The stamp is made from the selection, if there is one.
    pub fn choose_tool(&mut self, tool: Tool) {
        self.cancel_gesture();
        self.kit.tool = tool;
        if tool == Tool::Stamp
            && let Some(stamp) = self.stamp_of_selection()
        {
            self.take_stamp(stamp);
        }
    }

    pub fn take_stamp(&mut self, stamp: Arc<Stamp>) {
        self.change(|document| document.select(Default::default()));
        self.kit.stamp = Some(stamp);
        self.kit.tool = Tool::Stamp;
    }

    /// Flips the stamp while that is in hand, and otherwise arranges the selection.
    pub fn arrange(&mut self, arrangement: Arrangement) {
        match self.stamp_in_hand() {
            Some(stamp) if arrangement.is_flip() => {
                self.kit.stamp = Some(stamp.flipped(arrangement, self.document.game()).into());
            }
            _ => self.apply(|document| document.arrange(arrangement)),
        }
    }

    /// While the tool in hand paints tiles.
    pub fn cell_of_ink(&self) -> Option<Size> {
        let game = self.document.game();
        match self.kit.ink {
            Type::Kind(kind) if self.kit.tool.uses_ink() && game[kind].is_tile() => Some(game[kind].size),
            _ => None,
        }
    }

    pub fn stamp_in_hand(&self) -> Option<&Arc<Stamp>> {
        if self.kit.tool == Tool::Stamp { self.kit.stamp.as_ref() } else { None }
    }

    /// The stamp in hand, or else one of the selection.
    pub fn stamp_to_keep(&self) -> Option<Arc<Stamp>> {
        self.stamp_in_hand().cloned().or_else(|| self.stamp_of_selection())
    }

    fn stamp_of_selection(&self) -> Option<Arc<Stamp>> {
        Stamp::of(self.document.selected().map(|(_, entry)| entry), self.document.game()).map(Arc::new)
    }

    pub fn toggle_hidden(&mut self, layer: Layer) {
        self.kit.hidden ^= layer;
        self.deselect_closed_layers();
    }

    pub fn toggle_locked(&mut self, layer: Layer) {
        self.kit.locked ^= layer;
        self.deselect_closed_layers();
    }

    fn deselect_closed_layers(&mut self) {
        let open = self.kit.open_layers();
        self.change(|document| {
            let is_open = |what| !matches!(what, Type::Kind(kind) if !open.contains(document.game()[kind].layer()));
            let kept = document.selected().filter(|(_, entry)| is_open(entry.what)).map(|(row, _)| row).collect();
            document.select(kept);
        });
    }

    pub fn select_all(&mut self) {
        let open = self.kit.open_layers();
        self.kit.tool = Tool::Select;
        self.change(|document| {
            let kinds: Vec<bool> = document.game().kinds().map(|(_, kind)| open.contains(kind.layer())).collect();
            document.select(document.rows_of_kinds(&kinds));
        });
    }

    /// Widens the selection to everything of the kinds that are in it.
    pub fn select_same_kind(&mut self) {
        self.kit.tool = Tool::Select;
        self.change(|document| {
            let mut kinds = vec![false; document.game().kinds().count()];
            for (_, entry) in document.selected() {
                if let Type::Kind(kind) = entry.what {
                    kinds[kind.index()] = true;
                }
            }
            document.select(document.rows_of_kinds(&kinds));
        });
    }
}
