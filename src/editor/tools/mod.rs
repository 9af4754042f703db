//! The tools, each in a file that says what a press, a drag and a release do with it.
//!
//! A tool that paints is a [`Painter`], which only says what its stroke is. `painting` does the rest for all of them.

mod adjust;
mod brush;
mod eraser;
mod eyedropper;
mod fill;
mod line;
mod painting;
mod place;
mod rectangle;
mod select;
mod shape;
mod stamp;

use std::fmt::Debug;

pub(super) use painting::Hover;
use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

use super::easel::Easel;
use super::gesture::Gesture;
use super::{Editor, Grip, Kit, Pointer, Refusal, Stroke};
use crate::content::sheet::Type;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumIter, IntoStaticStr)]
pub enum Tool {
    Select,
    Brush,
    Line,
    Rectangle,
    Fill,
    Eraser,
    Eyedropper,
    Stamp,
}

impl Tool {
    pub fn all() -> impl Iterator<Item = Self> {
        Self::iter()
    }

    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn uses_ink(self) -> bool {
        matches!(self, Self::Brush | Self::Line | Self::Rectangle | Self::Fill)
    }

    /// The one that a press uses, with these keys and this button.
    pub fn with(self, pointer: Pointer) -> Self {
        match self {
            Self::Select => self,
            _ if pointer.picks_beneath && !pointer.erases => Self::Eyedropper,
            Self::Brush if pointer.extends => Self::Line,
            Self::Brush | Self::Eyedropper | Self::Stamp if pointer.erases => Self::Eraser,
            _ => self,
        }
    }
}

trait Painter: Debug + Send {
    /// All that it has drawn since the press, now that the pointer is here.
    fn stroke(&mut self, easel: Easel, pointer: Pointer) -> Result<Stroke, Refusal>;
}

/// For a press here. `None` if the tool does not paint.
fn painter(kit: &Kit, easel: Easel, pointer: Pointer) -> Option<Box<dyn Painter>> {
    let game = easel.game;
    let repeated = match kit.ink {
        Type::Kind(kind) if !game[kind].is_player() && game[kind].path.is_none() => Some(kind),
        _ => None,
    };
    Some(match (kit.tool.with(pointer), repeated) {
        (Tool::Select | Tool::Eyedropper, _) => return None,
        (Tool::Stamp, _) => Box::new(stamp::Stamping::new(kit.stamp.clone(), easel, pointer)),
        (Tool::Eraser, _) => Box::new(eraser::Eraser::new(kit, easel, pointer)),
        (_, None) if pointer.erases => Box::new(eraser::Eraser::new(kit, easel, pointer)),
        (_, None) => Box::new(place::Placing::new(kit.ink, easel, pointer)),
        (Tool::Brush, Some(kind)) => Box::new(brush::Brush::new(kind, easel, pointer)),
        (Tool::Line, Some(kind)) => Box::new(line::Line::new(kind, easel, pointer)),
        (Tool::Rectangle, Some(kind)) => Box::new(rectangle::Rectangle::new(kind, easel, pointer)),
        (Tool::Fill, Some(kind)) => Box::new(fill::Fill::new(kind, easel, pointer)),
    })
}

/// What a tool remembers from the press to the release.
#[derive(Debug)]
pub(super) enum InUse {
    Selecting(select::Selecting),
    Adjusting(adjust::Adjusting),
    Painting(painting::Painting),
    Picking,
}

impl InUse {
    pub fn press(editor: &mut Editor, pointer: Pointer) -> Self {
        if let Some(painter) = painter(&editor.kit, editor.easel(), pointer) {
            return Self::Painting(painting::Painting::new(painter, editor));
        }
        if editor.kit.tool != Tool::Select {
            return Self::Picking;
        }
        match editor.grip_at(pointer) {
            Some(Grip::Knob(knob)) => Self::Adjusting(adjust::Adjusting::new(knob)),
            grip => Self::Selecting(select::Selecting::press(editor, grip, pointer)),
        }
    }

    pub fn drag(&mut self, editor: &mut Editor, gesture: &mut Gesture, pointer: Pointer) {
        match self {
            Self::Selecting(selecting) => selecting.drag(editor, gesture, pointer),
            Self::Adjusting(adjusting) => adjusting.drag(editor, gesture, pointer),
            Self::Painting(painting) => painting.drag(editor, gesture, pointer),
            Self::Picking => {}
        }
    }

    /// What the drag proposed has been committed by now.
    pub fn release(self, editor: &mut Editor, gesture: Gesture, pointer: Pointer) {
        match self {
            Self::Selecting(selecting) => selecting.release(editor, gesture, pointer),
            Self::Adjusting(_) => {}
            Self::Painting(painting) => painting.release(editor),
            Self::Picking => eyedropper::pick(editor, pointer),
        }
    }
}

impl Editor {
    /// Whether the way that the pointer takes matters, and not just where it is.
    pub fn follows_every_move(&self) -> bool {
        self.is_in_gesture() && matches!(self.kit.tool, Tool::Brush | Tool::Eraser)
    }

    fn easel(&self) -> Easel<'_> {
        Easel { snapshot: &self.snapshot, game: self.document.game(), open: self.kit.open_layers() }
    }
}
