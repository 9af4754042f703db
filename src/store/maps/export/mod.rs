//! A level as a Tiled map, with all that is needed to make it into the same level again.

pub(super) mod labels;
mod layers;
mod tilesets;
mod tmx;

use std::collections::BTreeMap;
use std::path::Path;

use layers::{Depth, Grid, Item, layers_of};
use tilesets::{Subject, Tilesets};

use super::casting::PLAYER;
use super::model::{Patch, Properties, Rgba};
use super::record::{Extent, Imported, fingerprint};
use super::rows::{corners_of, picture_area};
use super::tiled::flags_of;
use crate::content::making::stem_of;
use crate::content::sheet::{Entry, Row, Sheet, Type};
use crate::content::{Flip, Game, Kind, Layer, Level, Marker, PinKey, Placement};
use crate::geom::{Direction, Pixel, Rect, Size};
use crate::scene::{Art, Moment};
use crate::sim::{Seed, World};
use crate::store::assets::name_like;
use crate::store::files::{FileError, is_same_file, write, write_making_folder};
use crate::store::{Origin, Package};

/// For a level with no tiles, the first of these that divides its size.
const USUAL_CELLS: [i32; 3] = [32, 16, 8];

/// Its pictures go into a folder beside `output`. A level with a row that cannot be read is refused.
pub fn export_level(
    package: &Package,
    art: &Art,
    sheet: &Sheet,
    origin: &Origin,
    output: &Path,
) -> Result<(), FileError> {
    let game = &package.game;
    if let Some(problem) = sheet.first_bad_row(game) {
        return Err(FileError::of_problem(origin.to_string().as_ref(), problem));
    }
    let sheet = sheet.clone().without_game_line();
    let level = sheet.read(game).level;
    let world = World::new(&level, game, Seed::default());
    let mut rows: Vec<&Placement> = level.entities.iter().chain(level.props.all()).collect();
    rows.sort_by_key(|row| row.line);
    let tilesets = Tilesets::of(Moment::still(game, &level, &world), &rows, art);

    let file = file_in(package, origin);
    let record = package.record()?;
    let imported = record.maps.values().find(|map| map.levels.contains_key(&file));
    let Extent { area, grid: cell } = match imported {
        Some(imported) => grown(imported.levels[&file], &level, game),
        None => extent_of(&level, &rows, game),
    };
    let cells_in = |length: i32, side: i32| ((length + side - 1) / side).max(1);
    let grid = Grid { cell, columns: cells_in(area.width, cell.width), rows: cells_in(area.height, cell.height) };
    let first_gids = tilesets.first_gids();
    let exporter = Exporter { game, sheet: &sheet, level: &level, tilesets: &tilesets, first_gids, imported, area };

    let stem = output.file_stem().unwrap_or_default().to_string_lossy();
    let pictures = format!("{}-pictures", name_like(&stem, "map"));
    let document = tmx::Document {
        grid,
        background: average_colour(art, &world.setting(&level, game).background),
        properties: exporter.labels(file),
        lines: sheet.rows().len(),
        pictures: &pictures,
        tilesets: &tilesets,
        layers: layers_of(exporter.items(), grid),
    };
    // The map is first, since that fails if its folder is not there.
    write(output, &document.to_bytes())?;
    let sets: BTreeMap<&String, _> = tilesets.all.values().map(|set| (&set.picture, set)).collect();
    for (name, set) in sets {
        write_making_folder(&output.with_file_name(&pictures).join(format!("{name}.png")), &set.png(art))?;
    }
    Ok(())
}

/// The name that the level has in its game, or would be given there.
fn file_in(package: &Package, origin: &Origin) -> String {
    let is_it = |file: &&String| match (package.origin_of(file, "".as_ref()), origin) {
        (Origin::File(own), Origin::File(path)) => is_same_file(&own, path),
        (Origin::Embedded(_), Origin::File(path)) => path.ends_with(file),
        (own, _) => own == *origin,
    };
    match package.game.level_files().find(is_it) {
        Some(file) => file.clone(),
        None => format!("levels/{}.csv", name_like(stem_of(&origin.file_name()), "level")),
    }
}

fn patch_of(rect: Rect) -> Patch {
    let at = rect.min.rounded();
    let size = rect.max.rounded() - at;
    Patch { at, width: size.x, height: size.y }
}

/// That of the map, unless the level's corners have been moved since.
fn grown(of_the_map: Extent, level: &Level, game: &Game) -> Extent {
    let Patch { width, height, .. } = of_the_map.area;
    let is_sensible = [width, height].iter().all(|side| (1..=2 * Pixel::LIMIT).contains(side));
    if is_sensible && corners_of(of_the_map.area, game.player().size) == [level.top_left, level.bottom_right] {
        return of_the_map;
    }
    on_the_grid(patch_of(level.bounds().covered_by(game.player().size)), of_the_map.grid)
}

/// Its grid is that of the kind of tile that it has most of.
fn extent_of(level: &Level, rows: &[&Placement], game: &Game) -> Extent {
    let area = patch_of(level.area(game));
    let mut counts = BTreeMap::new();
    for row in rows.iter().filter(|row| game[row.kind].tiles.is_some() || game[row.kind].sheet().is_some()) {
        if game[row.kind].is_tile() {
            *counts.entry(game.ink_for(row.kind)).or_insert(0) += 1;
        }
    }
    let commonest = counts.into_iter().max_by_key(|&(_, count)| count).map(|(kind, _)| game[kind].size);
    let side = USUAL_CELLS.into_iter().find(|side| area.width % side == 0 && area.height % side == 0).unwrap_or(16);
    on_the_grid(area, commonest.unwrap_or(Size { width: side, height: side }))
}

fn on_the_grid(area: Patch, grid: Size) -> Extent {
    let mut whole = area;
    whole.at.x -= area.at.x.rem_euclid(grid.width);
    whole.at.y -= area.at.y.rem_euclid(grid.height);
    whole.width = area.end().x - whole.at.x;
    whole.height = area.end().y - whole.at.y;
    Extent { area: whole, grid }
}

fn average_colour(art: &Art, picture: &str) -> Rgba {
    let pixels = art.picture(art.id(picture)).data().as_chunks::<4>().0;
    let mean = |channel: usize| {
        (pixels.iter().map(|pixel| u64::from(pixel[channel])).sum::<u64>() / pixels.len() as u64) as u8
    };
    Rgba([mean(0), mean(1), mean(2), 255])
}

struct Exporter<'a> {
    game: &'a Game,
    sheet: &'a Sheet,
    level: &'a Level,
    tilesets: &'a Tilesets,
    first_gids: BTreeMap<Subject, u32>,
    /// The map that the level came from.
    imported: Option<&'a Imported>,
    area: Patch,
}

impl<'a> Exporter<'a> {
    fn labels(&self, file: String) -> Properties {
        let numbered = self.sheet.rows().iter().zip(1..).filter(|(row, _)| row.entry().is_none());
        let comments: Vec<String> =
            numbered.filter_map(|(row, line)| Some(format!("{line} {}", labels::comment_on(row.text())?))).collect();
        let all = [
            (labels::EXPORTED, labels::VERSION.to_string()),
            (labels::GAME, self.game.name.clone()),
            (labels::FILE, file),
            (labels::FINGERPRINT, fingerprint(labels::plain_text(self.sheet, self.game).as_bytes())),
            (labels::ORIGIN, format!("{},{}", self.area.at.x, self.area.at.y)),
            (labels::LINES, self.sheet.rows().len().to_string()),
            (labels::COMMENTS, comments.join("\n")),
        ];
        all.into_iter().map(|(name, value)| (name.into(), value)).collect()
    }

    fn items(&self) -> Vec<Item<'a>> {
        let item_of = |(row, line): (&Row, u32)| {
            let entry = row.entry()?;
            let mut item = match entry.what {
                Type::Kind(kind) => self.item_of(&Placement { kind, at: entry.at, pins: entry.pins, line }),
                Type::Marker(marker) => self.item_of_marker(marker, entry, line),
            };
            item.area.at = item.area.at - self.area.at;
            for extra in self.sheet.extras_of(row, self.game) {
                let (name, value) =
                    extra.split_once('=').filter(|(_, value)| !value.is_empty()).unwrap_or((&extra, ""));
                item.properties.push((name.into(), value.into()));
            }
            Some(item)
        };
        self.sheet.rows().iter().zip(1..).filter_map(item_of).collect()
    }

    fn item_of(&self, row: &Placement) -> Item<'a> {
        let kind = &self.game[row.kind];
        let tile = self.tilesets.tile_of(row);
        let is_mirrored = row.pins.faces == Some(Direction::Left);
        let flip = if is_mirrored { Some(Flip::Across) } else { row.pins.flip };
        let area = picture_area(kind, row.at, flip);
        // A tile shows its frame and its flip by itself.
        let is_shown = |key| tile.is_some() && matches!(key, PinKey::Frame | PinKey::Flip);
        let cells = row.pins.iter().filter(|pin| !is_shown(pin.key()));
        let is_scenery =
            kind.is_obstacle() && (kind.layer() != Layer::Things || kind.order.is_some() || kind.blocks.is_some());
        Item {
            line: row.line,
            class: &kind.name,
            depth: if self.is_hidden(kind) { Depth::Hidden } else { Depth::of(kind.layer(), kind.order) },
            gid: tile.map(|(subject, index)| (self.first_gids[&subject] + index as u32) | flags_of(flip)),
            area: if tile.is_some() { area } else { picture_area(kind, row.at, None) },
            may_be_a_tile: is_scenery
                && tile.is_some_and(|(subject, _)| self.tilesets.all[&subject].tile == area.size()),
            properties: cells.map(|pin| (pin.key().name().into(), pin.value())).collect(),
        }
    }

    fn item_of_marker(&self, marker: Marker, entry: Entry, line: u32) -> Item<'a> {
        let is_the_gate = marker == Marker::Gate;
        let size = if is_the_gate { patch_of(self.level.gate_area(self.game)).size() } else { self.game.player().size };
        Item {
            line,
            class: marker.name(),
            depth: if is_the_gate && self.imported.is_none() { Depth::Things } else { Depth::Hidden },
            gid: is_the_gate.then(|| self.first_gids[&Subject::Gate]),
            area: Patch::new(entry.at, size),
            may_be_a_tile: false,
            properties: Properties::new(),
        }
    }

    /// A map that goes in and out again looks as it did, and so shows nothing that was made up for it.
    fn is_hidden(&self, kind: &Kind) -> bool {
        let Some(imported) = self.imported else { return kind.unseen };
        if kind.is_player() {
            return imported.kinds.get(PLAYER).is_none_or(|made| made.is_a_stand_in);
        }
        kind.unseen || imported.kinds.values().any(|made| made.is_a_stand_in && made.name == kind.name)
    }
}
