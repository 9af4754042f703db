//! Writes the rows of an imported level.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::casting::Cast;
use super::ends::Ground;
use super::left_out::{Lack, LeftOut};
use super::model::{Map, MapLevel, Object, Patch, Piece};
use super::roles::Role;
use crate::content::sheet::{Type, plain_cell, property_line};
use crate::content::{Flip, Game, Kind, KindId, Marker, Pin, PinKey, Pins, Property, quoted};
use crate::geom::{Direction, Pixel, Size};

const LONGEST_NAME: usize = 80;

/// Where a kind's picture is, when its row is at `at` and has that flip.
pub(super) fn picture_area(kind: &Kind, at: Pixel, flip: Option<Flip>) -> Patch {
    let Some(drawn) = kind.drawn else { return Patch::new(at, kind.size) };
    let mut offset = drawn.offset;
    if matches!(flip, Some(Flip::Across | Flip::Both)) {
        offset.x = kind.size.width - drawn.size.width - offset.x;
    }
    if matches!(flip, Some(Flip::Down | Flip::Both)) {
        offset.y = kind.size.height - drawn.size.height - offset.y;
    }
    Patch::new(at + offset, drawn.size)
}

/// The reverse of [`picture_area`]. A kind whose picture has another size stands at the foot of `area`.
pub(super) fn position_in(kind: &Kind, area: Patch, flip: Option<Flip>) -> Pixel {
    let own = picture_area(kind, Pixel::default(), flip);
    let at = if own.size() == area.size() { area.at - own.at } else { area.standing(kind.size) };
    at.within_limit()
}

/// The corners that keep a player within `area`.
pub(super) fn corners_of(area: Patch, player: Size) -> [Pixel; 2] {
    [area.at, area.at + Pixel::new((area.width - player.width).max(0), (area.height - player.height).max(0))]
}

pub(super) fn write_row(text: &mut String, name: &str, at: Pixel, cells: impl Iterator<Item = String>) {
    write_row_with(text, name, at, &text_of_cells(cells));
}

fn write_row_with(text: &mut String, name: &str, at: Pixel, cells: &str) {
    writeln!(text, "{name},{},{}{cells}", at.x, at.y).expect("a string takes any text");
}

/// With a comma before each.
fn text_of_cells(cells: impl Iterator<Item = String>) -> String {
    let mut text = String::new();
    for cell in cells {
        text.push(',');
        text.push_str(&plain_cell(&cell));
    }
    text
}

pub(super) struct Rows<'a> {
    pub map: &'a Map,
    pub game: &'a Game,
    /// By group.
    pub roles: &'a [Role],
    /// By design.
    pub kinds: Vec<KindId>,
    pub left_out: &'a mut LeftOut,
    /// What was decided for the user.
    pub notes: &'a mut Vec<String>,
}

impl Rows<'_> {
    pub fn text_of(&mut self, level: &MapLevel, casts: &[Cast], setting: &str) -> String {
        let game = self.game;
        let mut ground = Ground::new(level.area, self.map.grid, game);
        let mut player = None;
        let mut goal = None;
        let mut middle = String::new();
        // Most tiles are like many others.
        let mut cells_of_tiles = FxHashMap::default();
        for (piece, &cast) in level.pieces.iter().zip(casts) {
            let role = self.roles[piece.group.0];
            if role == Role::Goal && goal.is_none() {
                goal = Some(piece);
            }
            let Cast::Row { design, frame } = cast else { continue };
            let id = self.kinds[design];
            let kind = &game[id];
            let mut pins = Pins::default();
            if frame.is_some() && kind.pin_keys().contains(PinKey::Frame) {
                pins.frame = frame;
            }
            let flip = self.take_flip(piece, kind, &mut pins);
            if let Some(object) = &piece.object {
                self.take_properties(object, id, &mut pins);
            }
            let at = position_in(kind, piece.area, flip);
            if !kind.is_player() {
                let cells = || text_of_cells(pins.iter().map(|pin| pin.to_string()));
                let cells = match piece.object {
                    Some(_) => &cells(),
                    None => &*cells_of_tiles.entry((design, frame, piece.flip)).or_insert_with(cells),
                };
                write_row_with(&mut middle, &kind.name, at, cells);
                if let Some(ground) = &mut ground {
                    ground.add(kind, at);
                }
            } else if player.is_none() {
                player = Some(at);
            } else {
                self.left_out.add(Lack::ExtraPlayer);
            }
        }

        let (player, gate) = self.ends_of(level, player, goal, ground);
        let name: String = level.name.trim().chars().take(LONGEST_NAME).collect();
        let mut text = String::new();
        if !name.is_empty() {
            text += &(property_line(Property::Name, &name) + "\n");
        }
        text += &(property_line(Property::Setting, setting) + "\n");
        write_row(&mut text, &game.player().name, player, std::iter::empty());
        text += &middle;
        let [top_left, bottom_right] = corners_of(level.area, game.player().size);
        let markers =
            [(Marker::Gate, gate), (Marker::TopLeft, Some(top_left)), (Marker::BottomRight, Some(bottom_right))];
        for (marker, at) in markers {
            if let Some(at) = at {
                write_row(&mut text, marker.name(), at.within_limit(), std::iter::empty());
            }
        }
        text
    }

    /// Gives the flip that it is then drawn with. A walker's picture faces right, and is mirrored for the left.
    fn take_flip(&mut self, piece: &Piece, kind: &Kind, pins: &mut Pins) -> Option<Flip> {
        let keys = kind.pin_keys();
        if keys.contains(PinKey::Flip) {
            pins.flip = piece.flip;
            return piece.flip;
        }
        let mut held = None;
        if keys.contains(PinKey::Faces) {
            held = piece.flip.filter(|&flip| flip != Flip::Down).map(|_| Flip::Across);
            pins.faces = Some(if held.is_some() { Direction::Left } else { Direction::Right });
        }
        if held != piece.flip {
            self.left_out.add(Lack::Flip);
        }
        held
    }

    /// Those that are cells of its kind.
    fn take_properties(&mut self, object: &Object, kind: KindId, pins: &mut Pins) {
        let what = Type::Kind(kind);
        let pin_of = |name: &str, value: &str| -> Option<Pin> {
            let key = what.pin_keys(self.game).iter().find(|key| key.name().eq_ignore_ascii_case(name))?;
            let value = value.trim().replace("\r\n", "|").replace('\n', "|");
            key.with_value(&value, value.parse().ok(), what.facings(self.game))
        };
        if let Some(name) = pin_of(PinKey::Name.name(), &object.name) {
            pins.set(name);
        }
        for (name, value) in &object.properties {
            match pin_of(name, value) {
                Some(pin) => pins.set(pin),
                None => self.left_out.add(Lack::Property),
            }
        }
    }

    /// The positions of the player and of the gate, which an endless game does not have.
    fn ends_of(
        &mut self,
        level: &MapLevel,
        player: Option<Pixel>,
        goal: Option<&Piece>,
        ground: Option<Ground>,
    ) -> (Pixel, Option<Pixel>) {
        let size = self.game.player().size;
        let reach = self.game.gate.reach;
        let gate = Size { width: reach.width + size.width, height: reach.height + size.height };
        let needs_a_goal = goal.is_none() && self.game.endless().is_none();
        let searched = if player.is_none() || needs_a_goal { ground } else { None };
        let found = searched.and_then(|ground| ground.ends(player.map(|at| Patch::new(at, size))));
        let [first, last] = found.unwrap_or(corners_of(level.area, size).map(|at| Patch::new(at, size)));

        let name = quoted(&level.name);
        let start = player.unwrap_or(first.standing(size));
        if player.is_none() {
            self.notes.push(format!("{name} has no player, so one is put at {start}"));
        }
        let gate = match goal {
            _ if self.game.endless().is_some() => None,
            // Its picture is the goal's own, and it is won by coming half way into that.
            Some(piece) if self.map.picture_of(piece).is_some() => Some(piece.area.centred(gate)),
            Some(piece) => Some(piece.area.standing(gate)),
            None => {
                self.notes.push(format!("{name} has no goal, so a gate is put at {}", last.standing(gate)));
                Some(last.standing(gate))
            }
        };
        (start, gate)
    }
}
