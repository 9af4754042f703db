//! A level that comes back from Tiled to its game. Its tilesets and classes name kinds, so nothing has to be chosen.

use super::export::labels::{self, lines_in, plain_text};
use super::import::{Base, State};
use super::left_out::{Lack, LeftOut};
use super::model::{Map, Piece, Sort, property};
use super::plan::{Counted, Plan};
use super::record::{Imported, fingerprint};
use super::rows::{position_in, write_row};
use crate::content::sheet::Type;
use crate::content::{Flip, Game, Pin, PinKey, PinKeys};
use crate::geom::{Direction, Pixel};
use crate::store::assets::name_like;
use crate::store::contents::check_name;
use crate::store::files::{FileError, exists};
use crate::store::{parse_sheet, read_level_bytes};

/// One line of the level.
struct Line {
    /// `None` for one that was added in Tiled.
    number: Option<u32>,
    text: String,
    is_a_corner: bool,
}

impl Map {
    /// The name of the game whose level it was.
    pub(super) fn exported_from(&self) -> Option<&str> {
        property(&self.properties, labels::EXPORTED).and(property(&self.properties, labels::GAME))
    }

    pub(super) fn returns_to(&self, base: &Base) -> bool {
        let game = &base.package.game;
        let is_known = |piece: &Piece| matches!(self.type_of(piece, game), Some(Type::Kind(_)));
        let is_its_game = || self.exported_from() == Some(&game.name) || self.pieces().any(is_known);
        base.state != State::Template && self.exported_from().is_some() && is_its_game()
    }

    pub(super) fn plan_return(&self, base: &Base, plan: &mut Plan) -> Result<Imported, FileError> {
        if self.number(labels::EXPORTED).is_none_or(|version| version > labels::VERSION) {
            return Err(FileError::new(&self.path, "it was exported by a newer release", "import it with that"));
        }
        let game = &base.package.game;
        let is_a_level = |file: &&str| check_name(file).is_ok() && file.ends_with(".csv");
        let file = match property(&self.properties, labels::FILE).filter(is_a_level) {
            Some(file) => file.to_owned(),
            None => format!("levels/{}.csv", name_like(&self.title(), "level")),
        };
        let mut bytes = self.text_of_level(game, &mut plan.left_out).into_bytes();
        let mut imported = Imported::default();
        let path = plan.folder.join(&file);
        if base.state == State::InPlace && exists(&path) {
            let present = read_level_bytes(&path)?;
            let sheet = parse_sheet(&path, &present, game)?;
            let has_errors = sheet.first_bad_row(game).is_some();
            let plain = plain_text(&sheet.without_game_line(), game);
            let exported = property(&self.properties, labels::FINGERPRINT);
            if !has_errors && exported == Some(&fingerprint(plain.as_bytes())) {
                imported.files.insert(file.clone(), fingerprint(&present));
            }
            // If nothing has changed, the file keeps its own spelling.
            if !has_errors && plain.as_bytes() == bytes {
                bytes = present;
            }
        }
        plan.list_levels(std::slice::from_ref(&file)).map_err(|cause| FileError::new(&self.path, cause, ""))?;
        plan.levels.push(Counted { file: path, tiles: self.levels[0].tiles, objects: self.levels[0].objects });
        plan.add(file, bytes);
        Ok(imported)
    }

    fn number(&self, name: &str) -> Option<u32> {
        property(&self.properties, name)?.trim().parse().ok()
    }

    fn origin(&self) -> Option<Pixel> {
        let (x, y) = property(&self.properties, labels::ORIGIN)?.split_once(',')?;
        Some(Pixel::new(x.trim().parse().ok()?, y.trim().parse().ok()?).within_limit())
    }

    /// The name of a piece's tileset, and its number in that.
    fn tile_of(&self, piece: &Piece) -> Option<(&str, u32)> {
        self.looks[piece.look?.0].tile.as_ref().map(|(tileset, id)| (tileset.as_str(), *id))
    }

    fn type_of(&self, piece: &Piece, game: &Game) -> Option<Type> {
        let group = &self.groups[piece.group.0];
        let by_class = if group.sort == Sort::Class { Type::named(&group.name, game) } else { None };
        by_class.or_else(|| {
            let (tileset, _) = self.tile_of(piece)?;
            Type::named(tileset.strip_suffix(labels::FRAMES).unwrap_or(tileset), game)
        })
    }

    fn text_of_level(&self, game: &Game, left_out: &mut LeftOut) -> String {
        let count = self.number(labels::LINES).unwrap_or(0);
        let rows_of = |layer| lines_in(property(layer, labels::ROWS).unwrap_or_default());
        let mut of_tiles: Vec<_> = self.layers.iter().map(|layer| rows_of(&layer.properties)).collect();
        let mut lines = self.comments();
        let origin = self.origin().unwrap_or_default();
        for piece in self.pieces() {
            let Some(what) = self.type_of(piece, game) else {
                left_out.add(Lack::NoKind);
                continue;
            };
            let number = match &piece.object {
                Some(object) => Some(object.id).filter(|id| (1..=count).contains(id)),
                None => of_tiles[usize::from(piece.layer.0)].next(),
            };
            lines.push(Line {
                number,
                text: self.row_of(piece, what, origin, game, left_out),
                is_a_corner: what.is_corner(),
            });
        }

        // What is new goes after the rest, so that no rank changes, but before corners that were last.
        lines.sort_by_key(|line| (line.number.is_none(), line.number));
        let old = lines.iter().take_while(|line| line.number.is_some()).count();
        let corners = lines[..old].iter().rev().take_while(|line| line.is_a_corner).count();
        lines[old - corners..].rotate_left(corners);
        lines.into_iter().map(|line| line.text).collect()
    }

    fn comments(&self) -> Vec<Line> {
        let line_of = |numbered: &str| {
            let (number, text) = numbered.split_once(' ').unwrap_or((numbered, ""));
            let (number, text) = number.parse().map_or((0, numbered), |number| (number, text));
            let text = labels::comment_on(text).map_or(format!("# {text}\n"), |comment| format!("{comment}\n"));
            Line { number: Some(number), text, is_a_corner: false }
        };
        property(&self.properties, labels::COMMENTS).unwrap_or_default().lines().map(line_of).collect()
    }

    fn row_of(&self, piece: &Piece, what: Type, origin: Pixel, game: &Game, left_out: &mut LeftOut) -> String {
        let keys = what.pin_keys(game);
        let faces_left = keys.contains(PinKey::Faces) && piece.flip == Some(Flip::Across);
        let flip = if faces_left || keys.contains(PinKey::Flip) { piece.flip } else { None };
        if flip != piece.flip || piece.look.is_some_and(|look| self.looks[look.0].is_turned) {
            left_out.add(Lack::Flip);
        }
        let at = match what {
            Type::Kind(kind) => position_in(&game[kind], piece.area, flip),
            Type::Marker(_) => piece.area.at,
        };

        let properties = piece.object.as_ref().map_or(&[][..], |object| &object.properties);
        let mut cells = Vec::new();
        match flip {
            Some(flip) if !faces_left => cells.push(Pin::Flip(flip).to_string()),
            Some(_) if properties.iter().all(|(name, _)| name != PinKey::Faces.name()) => {
                cells.push(Pin::Faces(Direction::Left).to_string());
            }
            _ => {}
        }
        if let Some((tileset, id)) = self.tile_of(piece)
            && tileset.ends_with(labels::FRAMES)
            && keys.contains(PinKey::Frame)
        {
            cells.push(format!("{}={id}", PinKey::Frame.name()));
        }
        for (name, value) in properties {
            cells.push(if value.is_empty() { name.clone() } else { format!("{name}={}", value.replace('\n', "|")) });
        }
        cells.sort_by_cached_key(|cell| (rank_of(cell, keys), cell.clone()));
        let mut text = String::new();
        write_row(&mut text, what.name(game), (at + origin).within_limit(), cells.into_iter());
        text
    }
}

/// Pins come first, in the order in which the editor writes them.
fn rank_of(cell: &str, keys: PinKeys) -> usize {
    let name = cell.split('=').next().unwrap_or_default();
    keys.iter().position(|key| key.name() == name).unwrap_or(usize::MAX)
}
