//! What pressing, dragging and releasing the pointer do. One gesture is one step of the history.

use std::sync::Arc;

use super::snap::NEIGHBOURHOOD;
use super::{Document, Editor, Selection, Snap, Snapshot};
use crate::content::sheet::Type;
use crate::content::{Game, Goal, Marker};
use crate::geom::{Length, Pixel, Point, Rect};

/// In pixels of the screen: how far a press must move to be a drag, and half the side of a handle.
const DRAG_THRESHOLD: i64 = 4;
const HANDLE_REACH: i64 = 7;
/// How far a press can miss a selected entity, and still take hold of it.
const SELECTION_REACH: i64 = 2;
const MOST_PAINTED: i32 = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Select,
    Place(Type),
}

#[derive(Clone, Copy, Debug)]
pub struct Pointer {
    pub at: Point,
    /// How much of the world one pixel of the screen shows.
    pub screen_pixel: Length,
    /// Shift: add to the selection.
    pub extends: bool,
    /// Alt: take the entity beneath.
    pub digs: bool,
    pub snap: Snap,
}

/// What a press would take hold of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grip {
    Row(usize),
    Marker(Marker),
}

#[derive(Debug)]
pub(super) struct Gesture {
    kind: GestureKind,
    from: Point,
    to: Point,
    is_drag: bool,
    /// The level and the selection as they were at the press.
    before: Arc<Snapshot>,
    selected_before: Selection,
    /// What was last proposed, so that a pointer that has not left its snapped place costs nothing.
    proposed: Vec<Pixel>,
    /// In a large level, how far the selection has been dragged. The document follows on release.
    pub previewed: Option<Pixel>,
}

#[derive(Clone, Copy, Debug)]
enum GestureKind {
    Grab { grip: Grip, rect: Rect },
    Marquee,
    Paint { what: Type, first: Pixel },
}

impl Snapshot {
    /// The ground that a marker's picture or handle covers.
    pub fn marker_area(&self, marker: Marker, screen_pixel: Length, game: &Game) -> Rect {
        if marker == Marker::Gate { self.level.gate_area(game) } else { self.handle_of(marker, screen_pixel, game) }
    }

    /// Where a marker is taken hold of, whatever lies under it. The bottom right one is where the player's box ends.
    pub fn handle_of(&self, marker: Marker, screen_pixel: Length, game: &Game) -> Rect {
        let mut centre = self.level.marker(marker, game).point();
        if marker == Marker::BottomRight {
            centre = centre + game.player().size.diagonal();
        }
        Rect::spanning(centre, centre).expanded(screen_pixel * HANDLE_REACH)
    }

    /// From the back to the front.
    pub fn shown_markers(&self) -> impl DoubleEndedIterator<Item = Marker> {
        Marker::ALL.into_iter().filter(|&marker| marker != Marker::Gate || self.shows_gate())
    }

    /// A gate that is not the goal shows only if the file places one.
    pub fn shows_gate(&self) -> bool {
        self.level.gate.is_some() || matches!(self.world.goal(), Goal::Gate(_))
    }
}

impl Editor {
    pub fn grip_at(&self, pointer: Pointer) -> Option<Grip> {
        let game = self.document.game();
        let is_under =
            |&marker: &Marker| self.snapshot.marker_area(marker, pointer.screen_pixel, game).contains(pointer.at);
        let is_on_handle =
            |&marker: &Marker| self.snapshot.handle_of(marker, pointer.screen_pixel, game).contains(pointer.at);
        let handle = self.snapshot.shown_markers().rev().find(is_on_handle);
        let gate = Some(Marker::Gate).filter(|gate| self.snapshot.shows_gate() && is_under(gate));
        let rows = self.snapshot.rows_at(pointer.at, game);
        let selected = rows.iter().position(|&row| self.document.selection().contains(row));
        let depth = match (pointer.digs, selected) {
            (true, selected) => selected.unwrap_or(0) + 1,
            (false, selected) => selected.filter(|_| !pointer.extends).unwrap_or(0),
        };
        let row = rows.get(depth % rows.len().max(1)).map(|&row| Grip::Row(row));
        // Far out, a selection looks solid and is mostly gaps.
        let near =
            || self.snapshot.rows_in(Rect::speck(pointer.at).expanded(pointer.screen_pixel * SELECTION_REACH), game);
        let selected_near = || {
            near().into_iter().find_map(|(row, _)| self.document.selection().contains(row).then_some(Grip::Row(row)))
        };
        handle.map(Grip::Marker).or(row).or(gate.map(Grip::Marker)).or_else(selected_near)
    }

    /// Where the place tool would put `what`, centred on the pointer and snapped.
    pub fn place_under(&self, what: Type, pointer: Pointer) -> Rect {
        let game = self.document.game();
        let diagonal = match what {
            Type::Kind(kind) => game[kind].size.diagonal(),
            Type::Marker(_) => game.gate.reach.diagonal() + game.player().size.diagonal(),
        };
        let shape = Rect { min: Point::default(), max: diagonal };
        let wanted = shape.moved(pointer.at - shape.centre());
        shape.moved(snapped(wanted, pointer.snap, &self.snapshot, &Selection::new(), game).point())
    }

    pub fn press(&mut self, pointer: Pointer) {
        self.catch_up();
        self.cancel_gesture();
        let (before, selected_before) = (self.snapshot.clone(), self.document.selection().clone());
        let kind = match (self.tool, self.grip_at(pointer)) {
            (Tool::Place(what), _) => GestureKind::Paint { what, first: self.place_under(what, pointer).min.rounded() },
            (Tool::Select, None) => GestureKind::Marquee,
            (Tool::Select, Some(grip)) => self.grab(grip, pointer),
        };
        let (from, to) = (pointer.at, pointer.at);
        self.gesture = Some(Gesture {
            kind,
            from,
            to,
            is_drag: false,
            before,
            selected_before,
            proposed: Vec::new(),
            previewed: None,
        });
        self.drag(pointer);
    }

    fn grab(&mut self, grip: Grip, pointer: Pointer) -> GestureKind {
        let game = self.document.game().clone();
        let (row, rect) = match grip {
            Grip::Row(row) => {
                (Some(row), self.snapshot.placement(row).map(|entity| entity.rect(&game)).unwrap_or_default())
            }
            Grip::Marker(marker) => {
                let at = self.snapshot.level.marker(marker, &game).point();
                let rect = match marker {
                    Marker::Gate => self.snapshot.level.gate_area(&game),
                    Marker::TopLeft => Rect::spanning(at, at),
                    Marker::BottomRight => Rect::new(at, game.player().size),
                };
                (self.document.sheet().index_of(Type::Marker(marker)), rect)
            }
        };
        let is_entity = matches!(grip, Grip::Row(_));
        let is_selected = row.is_some_and(|row| self.document.selection().contains(row));
        let keeps_others = is_entity && (pointer.extends || (is_selected && !pointer.digs));
        let mut selection = if keeps_others { self.document.selection().clone() } else { Selection::new() };
        selection.extend(row);
        self.document.select(selection);
        GestureKind::Grab { grip, rect }
    }

    pub fn drag(&mut self, pointer: Pointer) {
        let Some(mut gesture) = self.gesture.take() else { return };
        let game = self.document.game().clone();
        gesture.to = pointer.at;
        gesture.is_drag |= gesture.from.walk_to(pointer.at) > pointer.screen_pixel * DRAG_THRESHOLD;
        match gesture.kind {
            GestureKind::Marquee => {
                let area = gesture.is_drag.then(|| Rect::spanning(gesture.from, gesture.to));
                let touched = area.into_iter().flat_map(|area| gesture.before.rows_in(area, &game)).map(|(row, _)| row);
                let kept = gesture.selected_before.iter().filter(|_| pointer.extends);
                self.document.select(touched.chain(kept).collect());
            }
            GestureKind::Grab { grip, rect } if gesture.is_drag => {
                let wanted = rect.moved(pointer.at - gesture.from);
                let at = snapped(wanted, pointer.snap, &gesture.before, self.document.selection(), &game);
                match grip {
                    Grip::Row(_) if self.is_large() => gesture.previewed = Some(at - rect.min.rounded()),
                    Grip::Row(_) => {
                        self.propose(&mut gesture, vec![at], |document, _| document.move_by(at - rect.min.rounded()))
                    }
                    Grip::Marker(marker) => {
                        let at = right_way_out(marker, at, &gesture.before);
                        self.propose(&mut gesture, vec![at], |document, places| {
                            document.place(Type::Marker(marker), places)
                        });
                    }
                }
            }
            GestureKind::Grab { .. } => {}
            GestureKind::Paint { what, first } => {
                let places = match what {
                    Type::Kind(kind) if !self.document.is_unique(what) => {
                        row_of(first, game[kind].size.diagonal().rounded(), (pointer.at - gesture.from).rounded())
                    }
                    _ if gesture.is_drag => vec![
                        self.place_under(
                            what,
                            Pointer { snap: Snap { edges_within: None, ..pointer.snap }, ..pointer },
                        )
                        .min
                        .rounded(),
                    ],
                    _ => vec![first],
                };
                self.propose(&mut gesture, places, |document, places| document.place(what, places));
            }
        }
        self.gesture = Some(gesture);
    }

    fn propose(
        &mut self,
        gesture: &mut Gesture,
        places: Vec<Pixel>,
        edit: impl FnOnce(&Document, &[Pixel]) -> super::Edit,
    ) {
        if places != gesture.proposed {
            self.change_keeping_gesture(|document| document.propose(|document| edit(document, &places)));
            gesture.proposed = places;
        }
    }

    pub fn release(&mut self, pointer: Pointer) {
        self.drag(pointer);
        let Some(gesture) = self.gesture.take() else { return };
        self.document.commit();
        gesture.previewed.into_iter().for_each(|offset| self.apply(|document| document.move_by(offset)));
        if let (GestureKind::Grab { grip: Grip::Row(row), .. }, false) = (gesture.kind, gesture.is_drag) {
            // Only now is it known that the press was a click, and not the start of dragging the whole selection.
            let mut selection = if pointer.extends { gesture.selected_before } else { Selection::new() };
            selection.toggle(row);
            self.document.select(selection);
        }
    }

    /// Puts back what the gesture under way has changed, and says whether there was one.
    pub fn cancel_gesture(&mut self) -> bool {
        let Some(gesture) = self.gesture.take() else { return false };
        self.document.withdraw();
        self.document.select(gesture.selected_before);
        self.snapshot = gesture.before;
        true
    }

    pub fn is_in_gesture(&self) -> bool {
        self.gesture.is_some()
    }

    pub fn marquee(&self) -> Option<Rect> {
        let gesture = self.gesture.as_ref().filter(|gesture| matches!(gesture.kind, GestureKind::Marquee))?;
        gesture.is_drag.then(|| Rect::spanning(gesture.from, gesture.to))
    }
}

fn snapped(wanted: Rect, snap: Snap, snapshot: &Snapshot, moving: &Selection, game: &Game) -> Pixel {
    let near = snapshot.rows_in(wanted.expanded(NEIGHBOURHOOD), game);
    let neighbours: Vec<Rect> =
        near.into_iter().filter(|(row, _)| !moving.contains(*row)).map(|(_, rect)| rect).collect();
    snap.position(wanted, &neighbours)
}

/// Keeps a corner from being dragged past the other one.
fn right_way_out(marker: Marker, at: Pixel, snapshot: &Snapshot) -> Pixel {
    let (top_left, bottom_right) = (snapshot.level.top_left, snapshot.level.bottom_right);
    match marker {
        Marker::Gate => at,
        Marker::TopLeft => Pixel::new(at.x.min(bottom_right.x), at.y.min(bottom_right.y)),
        Marker::BottomRight => Pixel::new(at.x.max(top_left.x), at.y.max(top_left.y)),
    }
}

/// Boxes of `size` side by side from `first`, along whichever axis the pointer has gone further on.
fn row_of(first: Pixel, size: Pixel, dragged: Pixel) -> Vec<Pixel> {
    let (step, distance, length) = if dragged.x.abs() >= dragged.y.abs() {
        (Pixel::new(size.x * dragged.x.signum(), 0), dragged.x.abs(), size.x)
    } else {
        (Pixel::new(0, size.y * dragged.y.signum()), dragged.y.abs(), size.y)
    };
    let more = ((distance + length / 2) / length).min(MOST_PAINTED);
    (0..=more).map(|rank| (first + Pixel::new(step.x * rank, step.y * rank)).within_limit()).collect()
}
