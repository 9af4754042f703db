//! Reads an LDtk project.

mod json;

use std::path::Path;

use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::builder::{Builder, LARGEST_SIDE, beside};
use super::left_out::Lack;
use super::model::{
    GroupId, ImageId, LayerId, Look, LookId, Map, Object, Piece, Properties, Rgba, Sort, Source, flip_of,
};
use crate::content::quoted;
use crate::geom::Size;
use crate::store::files::FileError;

const REMEDY: &str = "open the project in LDtk, and save it again";
const GREY: Rgba = Rgba([128, 128, 128, 255]);

struct Reader<'a> {
    builder: Builder,
    definitions: &'a json::Definitions,
    /// By the uid of each one's definition.
    layers: FxHashMap<i64, (LayerId, &'a json::LayerDefinition)>,
    /// For the levels' background pictures.
    backmost: LayerId,
    looks: FxHashMap<(Source, Rgba), LookId>,
}

/// One layer of one level.
#[derive(Clone, Copy)]
struct Instance<'a> {
    id: LayerId,
    definition: &'a json::LayerDefinition,
    layer: &'a json::Layer,
}

impl Instance<'_> {
    fn tint(self) -> Rgba {
        Rgba::of_opacity(self.layer.opacity.unwrap_or(1.0))
    }

    fn piece(
        self,
        group: GroupId,
        [left, top, width, height]: [f64; 4],
        builder: &Builder,
    ) -> Result<Piece, FileError> {
        let area = builder.patch(left + self.layer.offset_x, top + self.layer.offset_y, width, height)?;
        let is_hidden = self.layer.visible == Some(false);
        Ok(Piece { group, layer: self.id, area, look: None, flip: None, is_hidden, object: None })
    }
}

pub(super) fn read(path: &Path) -> Result<Map, FileError> {
    let mut builder = Builder::new(path);
    let project: json::Project = parse(path, &mut builder)?;
    let side = side_of(project.default_grid_size, path)?;
    builder.map.grid = Size { width: side, height: side };
    let backmost = builder.layer("Level picture", Properties::new())?;
    let mut layers = FxHashMap::default();
    for definition in project.defs.layers.iter().rev() {
        layers.insert(definition.uid, (builder.layer(&definition.identifier, Properties::new())?, definition));
        if definition.parallax_factor_x != 0.0 || definition.parallax_factor_y != 0.0 {
            builder.lacks(Lack::Parallax);
        }
    }

    let mut reader = Reader { builder, definitions: &project.defs, layers, backmost, looks: FxHashMap::default() };
    for level in &project.levels {
        reader.read_level(level.identifier.clone(), level)?;
    }
    for world in &project.worlds {
        for level in &world.levels {
            let is_plain = project.worlds.len() == 1 || level.identifier.starts_with(&world.identifier);
            let name =
                if is_plain { level.identifier.clone() } else { format!("{} {}", world.identifier, level.identifier) };
            reader.read_level(name, level)?;
        }
    }
    if reader.builder.map.levels.is_empty() {
        return Err(FileError::new(path, "the project has no level", "add one in LDtk"));
    }
    Ok(reader.builder.map)
}

fn parse<T: DeserializeOwned>(path: &Path, builder: &mut Builder) -> Result<T, FileError> {
    let text = builder.read_text(path)?;
    serde_json::from_str(&text)
        .map_err(|error| FileError::new(path, format!("it is not as LDtk writes it ({error})"), REMEDY))
}

fn side_of(grid: i32, path: &Path) -> Result<i32, FileError> {
    if (1..=LARGEST_SIDE).contains(&grid) {
        return Ok(grid);
    }
    Err(FileError::new(path, format!("a grid has {grid} pixels to a cell, and not 1 to {LARGEST_SIDE}"), REMEDY))
}

/// Without those that are not set.
fn properties_of(fields: &[json::Field]) -> Properties {
    let pair = |field: &json::Field| match &field.value {
        Value::Null => None,
        Value::Array(items) if items.is_empty() => None,
        Value::String(text) => Some((field.name.clone(), text.clone())),
        other => Some((field.name.clone(), other.to_string())),
    };
    fields.iter().filter_map(pair).collect()
}

impl Reader<'_> {
    fn error(&self, cause: String) -> FileError {
        FileError::new(&self.builder.map.path, cause, REMEDY)
    }

    fn read_level(&mut self, name: String, level: &json::Level) -> Result<(), FileError> {
        let external: json::Level;
        let level = match &level.external_rel_path {
            Some(file) if level.layer_instances.is_none() => {
                external = parse(&beside(&self.builder.map.path, file), &mut self.builder)?;
                &external
            }
            _ => level,
        };
        let area = self.builder.patch(0.0, 0.0, level.px_wid.into(), level.px_hei.into())?;
        self.builder.begin_level(name.replace('_', " "), area, level.colour.as_deref().and_then(Rgba::parse))?;
        self.builder.map.left_out.add_many(Lack::Property, properties_of(&level.field_instances).len());
        if !level.neighbours.is_empty() {
            self.builder.lacks(Lack::Neighbours);
        }
        self.read_background(level)?;
        for layer in level.layer_instances.iter().flatten().rev() {
            let Some(&(id, definition)) = self.layers.get(&layer.layer_def_uid) else {
                let level = quoted(&level.identifier);
                return Err(self.error(format!("the level {level} has a layer that the project does not define")));
            };
            side_of(layer.grid, &self.builder.map.path)?;
            let instance = Instance { id, definition, layer };
            let mut bare_cells = layer.int_grid_csv.clone();
            self.read_tiles(instance, &mut bare_cells)?;
            self.read_cells(instance, &bare_cells)?;
            for entity in &layer.entity_instances {
                self.read_entity(instance, entity)?;
            }
        }
        Ok(())
    }

    fn look(&mut self, source: Source, tint: Rgba) -> Option<LookId> {
        Some(*self.looks.entry((source, tint)).or_insert_with(|| self.builder.look(Look::plain(source, tint))))
    }

    fn read_background(&mut self, level: &json::Level) -> Result<(), FileError> {
        let (Some(file), Some(placing)) = (&level.bg_rel_path, &level.background) else { return Ok(()) };
        let Some(image) = self.builder.image(&beside(&self.builder.map.path, file), None)? else { return Ok(()) };
        let [x, y, width, height] = placing.crop_rect;
        let [left, top] = placing.top_left_px;
        let source = self.builder.cut(image, self.builder.patch(x, y, width, height)?);
        let piece = Piece {
            group: self.builder.group(Sort::Layer, self.backmost, "", None)?,
            layer: self.backmost,
            area: self.builder.patch(left, top, width * placing.scale[0], height * placing.scale[1])?,
            look: self.look(source, Rgba::WHITE),
            flip: None,
            is_hidden: false,
            object: None,
        };
        self.builder.add(piece)
    }

    fn picture_of(&mut self, tileset: &json::Tileset) -> Result<Option<ImageId>, FileError> {
        let Some(file) = &tileset.rel_path else {
            let name = quoted(&tileset.identifier);
            self.builder.map.left_out.add_picture(format!("the atlas {name}: it is part of LDtk, and has no file"));
            return Ok(None);
        };
        self.builder.image(&beside(&self.builder.map.path, file), None)
    }

    fn group_of_value(&mut self, instance: Instance, value: u32) -> Result<GroupId, FileError> {
        let defined = instance.definition.int_grid_values.iter().find(|own| own.value == value);
        let label = defined.and_then(|own| own.identifier.clone()).unwrap_or(value.to_string());
        self.builder.group(Sort::Cells, instance.id, &label, None)
    }

    /// The first tile that just covers a cell with a value stands for that cell, which is then 0 in `bare_cells`.
    fn read_tiles(&mut self, instance: Instance, bare_cells: &mut [u32]) -> Result<(), FileError> {
        let Instance { definition, layer, .. } = instance;
        let count = layer.auto_layer_tiles.len() + layer.grid_tiles.len();
        self.builder.level().tiles += count;
        if count == 0 {
            return Ok(());
        }
        let Some(stated) = self.definitions.tilesets.iter().find(|own| Some(own.uid) == layer.tileset) else {
            self.builder.map.left_out.add_many(Lack::UnknownTile, count);
            return Ok(());
        };
        let side = side_of(stated.tile_grid_size, &self.builder.map.path)?;
        let tile_size = Size { width: side, height: side };
        let image = self.picture_of(stated)?;
        let tileset =
            image.map(|image| self.builder.tileset(image, tile_size, stated.padding.into(), stated.spacing.into()));
        let slack = f64::from(layer.grid - side);

        for tile in layer.auto_layer_tiles.iter().chain(&layer.grid_tiles) {
            let rank =
                |start: u32| start.saturating_sub(stated.padding.into()) / (side as u32 + u32::from(stated.spacing));
            let [column, row] = tile.src.map(rank);
            let source = match tileset {
                None => Source::Missing,
                Some(set) if column < set.columns && row < set.count / set.columns => {
                    Source::Frame(set, row * set.columns + column)
                }
                Some(_) => {
                    self.builder.lacks(Lack::UnknownTile);
                    continue;
                }
            };
            let cell = if side == layer.grid { cell_at(tile.px, layer) } else { None };
            let group = match cell.and_then(|cell| bare_cells.get_mut(cell)).map(std::mem::take) {
                None | Some(0) => self.builder.group(Sort::Layer, instance.id, "", None)?,
                Some(value) => self.group_of_value(instance, value)?,
            };
            let left = tile.px[0] + slack * definition.tile_pivot_x;
            let top = tile.px[1] + slack * definition.tile_pivot_y;
            let piece = Piece {
                look: self.look(source, instance.tint().times(Rgba::of_opacity(tile.opacity.unwrap_or(1.0)))),
                flip: flip_of(tile.flips & 1 != 0, tile.flips & 2 != 0),
                ..instance.piece(group, [left, top, side.into(), side.into()], &self.builder)?
            };
            self.builder.add(piece)?;
        }
        Ok(())
    }

    /// LDtk shows a cell's colour only in a layer that has no tiles.
    fn read_cells(&mut self, instance: Instance, cells: &[u32]) -> Result<(), FileError> {
        let layer = instance.layer;
        let columns = layer.columns.max(1) as usize;
        let side = f64::from(layer.grid);
        for (index, &value) in cells.iter().enumerate().filter(|&(_, &value)| value != 0) {
            let group = self.group_of_value(instance, value)?;
            let extent = [(index % columns) as f64 * side, (index / columns) as f64 * side, side, side];
            let mut piece = instance.piece(group, extent, &self.builder)?;
            if layer.auto_layer_tiles.is_empty() {
                let defined = instance.definition.int_grid_values.iter().find(|own| own.value == value);
                let colour = defined.and_then(|own| Rgba::parse(&own.color)).unwrap_or(GREY);
                piece.look = self.look(Source::Colour(colour), instance.tint());
            }
            self.builder.add(piece)?;
        }
        Ok(())
    }

    fn read_entity(&mut self, instance: Instance, entity: &json::Entity) -> Result<(), FileError> {
        self.builder.level().objects += 1;
        let definition = self.definitions.entities.iter().find(|own| own.uid == entity.def_uid);
        let mut source = Source::Colour(definition.and_then(|own| Rgba::parse(&own.color)).unwrap_or(GREY));
        let mut size = [entity.width, entity.height];
        if let Some(tile) = entity.tile
            && let Some(tileset) = self.definitions.tilesets.iter().find(|own| own.uid == tile.tileset_uid)
            && let Some(image) = self.picture_of(tileset)?
        {
            source = self.builder.cut(image, self.builder.patch(tile.x, tile.y, tile.w, tile.h)?);
            size = self.size_of_picture(size, [tile.w, tile.h], definition.map_or("", |own| &own.tile_render_mode));
        }
        let [width, height] = size;
        let extent = [entity.px[0] - entity.pivot[0] * width, entity.px[1] - entity.pivot[1] * height, width, height];
        let group = self.builder.group(Sort::Class, instance.id, &entity.class, None)?;
        let object = Object { id: 0, name: String::new(), properties: properties_of(&entity.field_instances) };
        let piece = Piece {
            look: self.look(source, instance.tint()),
            object: Some(Box::new(object)),
            ..instance.piece(group, extent, &self.builder)?
        };
        self.builder.add(piece)
    }

    /// The size at which an entity shows its tile.
    fn size_of_picture(&mut self, entity: [f64; 2], tile: [f64; 2], mode: &str) -> [f64; 2] {
        let scales = [entity[0] / tile[0].max(1.0), entity[1] / tile[1].max(1.0)];
        match mode {
            "FitInside" => tile.map(|side| side * scales[0].min(scales[1])),
            "FullSizeUncropped" => tile,
            "Stretch" => entity,
            "Cover" if scales[0] == scales[1] => entity,
            _ if entity == tile => entity,
            _ => {
                self.builder.lacks(Lack::Fitting);
                entity
            }
        }
    }
}

/// The index of the cell whose top left this is.
fn cell_at(corner: [f64; 2], layer: &json::Layer) -> Option<usize> {
    let [column, row] = corner.map(|length| length / f64::from(layer.grid));
    let is_on_the_grid = column.fract() == 0.0 && row.fract() == 0.0;
    let is_within = (0.0..f64::from(layer.columns)).contains(&column) && row >= 0.0;
    (is_on_the_grid && is_within).then(|| (row * f64::from(layer.columns) + column) as usize)
}
