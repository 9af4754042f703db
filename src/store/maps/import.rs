//! Makes a map into a game, or into further levels of one.

use std::collections::BTreeSet;
use std::path::PathBuf;

use serde_json::json;

use super::builder::over_the_limit;
use super::casting::{Cast, Casting, Fields, PLAYER};
use super::definition::{Merger, Ownership, changed_keys};
use super::left_out::Lack;
use super::model::{Map, MapLevel, Rgba};
use super::pictures::Pictures;
use super::plan::{Counted, Plan};
use super::record::{Extent, Imported, Record};
use super::roles::{Role, Roles};
use super::rows::Rows;
use crate::content::making::{Change, Path};
use crate::content::{Game, definition, quoted};
use crate::geom::Size;
use crate::platform::disk::real_path;
use crate::store::assets::{name_like, names_like};
use crate::store::files::FileError;
use crate::store::new_game::check_is_new;
use crate::store::{Package, absolute, path_as_typed};

/// Behind a map that has no colour of its own.
const USUAL_BACKGROUND: Rgba = Rgba([58, 62, 84, 255]);

/// What a user has asked for.
#[derive(Clone, Debug, PartialEq)]
pub struct Import {
    pub map: PathBuf,
    /// A new one, or a game's.
    pub folder: PathBuf,
    /// For a new game.
    pub title: String,
    /// What a new game starts from: this template, else a copy of that game, else whatever suits the map.
    pub template: Option<String>,
    pub game: Option<PathBuf>,
    /// Groups that it leaves out have the roles that were kept for them, or first choices.
    pub roles: Roles,
}

/// The game that a map goes into.
pub(super) struct Base {
    pub package: Package,
    pub state: State,
    pub record: Record,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    Template,
    ToBeCopied,
    InPlace,
}

impl Import {
    fn base(&self, map: &Map) -> Result<Base, FileError> {
        if Package::is_game_folder(&self.folder) {
            if self.game.as_ref().is_some_and(|game| real_path(game) != real_path(&self.folder)) {
                let remedy = "name no other game, or a new folder";
                return Err(FileError::new(&self.folder, "it holds a game already", remedy));
            }
            let record = Record::in_folder(&self.folder)?;
            let made_from = record.maps.values().find_map(|map| map.template.as_ref());
            if self.template.as_ref().is_some_and(|wanted| made_from != Some(wanted)) {
                let cause = "it holds a game already, which was not imported with that template";
                return Err(FileError::new(&self.folder, cause, "name no template, or a new folder"));
            }
            return Ok(Base { package: Package::in_folder(&absolute(&self.folder))?, state: State::InPlace, record });
        }
        check_is_new(&self.folder)?;
        let record = Record::default();
        let built_in = || Package::built_in().find(|own| map.exported_from() == Some(own.game.name.as_str()));
        let named = self.game.as_deref().map(Package::open).transpose();
        let named = named.map_err(|error| FileError::new(&self.map, error.to_string(), ""))?;
        if self.template.is_none()
            && let Some(package) = named.or_else(built_in)
        {
            return Ok(Base { package, state: State::ToBeCopied, record });
        }
        let name = self.template.as_deref().unwrap_or(map.likely_template());
        let package = Package::template(name)
            .ok_or_else(|| FileError::new(&self.map, format!("there is no template {}", quoted(name)), ""))?;
        Ok(Base { package, state: State::Template, record })
    }

    /// The game that the map would go into, and the roles that it would start with. A level that comes back from Tiled
    /// to its game has no need of any.
    pub fn first_choices(&self, map: &Map) -> Result<(Package, Option<Roles>), FileError> {
        let base = self.base(map)?;
        let roles = (!map.returns_to(&base)).then(|| map.first_roles(&self.kept_roles(map, &base), &base.package.game));
        Ok((base.package, roles))
    }

    /// A new map takes after the game's others.
    fn kept_roles(&self, map: &Map, base: &Base) -> Roles {
        let own = base.record.maps.get(&map.file_name());
        let mut roles = Roles::default();
        for group in &map.groups {
            let of_others = || {
                let has_a_kind = Role::for_group(group, &base.package.game).contains(&Role::Kind);
                let role = base.record.maps.values().find_map(|other| other.roles.of(group))?;
                Some(if has_a_kind && !matches!(role, Role::Player | Role::Goal | Role::LeftOut) {
                    Role::Kind
                } else {
                    role
                })
            };
            if let Some(role) = self.roles.of(group).or_else(|| own?.roles.of(group)).or_else(of_others) {
                roles.set(group, role);
            }
        }
        roles
    }

    /// Writes nothing.
    pub fn plan(&self, map: &Map) -> Result<Plan, FileError> {
        let base = self.base(map)?;
        let mut plan = Plan::begin(self, &base)?;
        plan.left_out = map.left_out.clone();
        // An export often has the name of the map that its level came from.
        let (name, imported) = if map.returns_to(&base) {
            (format!("{} (exported)", map.file_name()), map.plan_return(&base, &mut plan)?)
        } else {
            (map.file_name(), self.plan_map(map, &base, &mut plan)?)
        };
        plan.finish(name, Imported { source: path_as_typed(&absolute(&self.map)), ..imported }, base.record)
    }

    fn plan_map(&self, map: &Map, base: &Base, plan: &mut Plan) -> Result<Imported, FileError> {
        let refusal = |cause: String| FileError::new(&self.map, format!("it makes no game: {cause}"), "");
        let over = |limit: &str| over_the_limit(&self.map, limit);
        let earlier = base.record.maps.get(&map.file_name()).cloned().unwrap_or_default();
        let chosen = map.first_roles(&self.kept_roles(map, base), &base.package.game);
        let roles: Vec<Role> = map.groups.iter().filter_map(|group| chosen.of(group)).collect();
        let (ownership, template) = match (base.state, &earlier.template) {
            (State::Template, _) => (Ownership::Template, Some(base.package.game.name.clone())),
            (_, Some(template)) => (Ownership::MadeFromThisMap, Some(template.clone())),
            (_, None) => (Ownership::Other, None),
        };
        let scale = map.scale(&roles);
        if ownership == Ownership::Template {
            plan.change(&Change::scaling(&base.package.game, scale)).map_err(refusal)?;
        }

        let game = plan.game();
        let folder = name_like(&map.title(), "map");
        let mut casting = Casting::new(map, &game, &roles, Pictures::new(map, folder));
        let casts = casting.cast_all(&mut plan.left_out).map_err(over)?;
        let Casting { designs, mut pictures, .. } = casting;
        let merged = Merger::new(map, &game, ownership, &earlier.kinds).merge(&designs);
        let files = map.level_files();
        let mut change = merged.change.and(settings_for(map, &game, &mut pictures));
        if ownership == Ownership::Template {
            let of_the_map =
                designs.iter().find(|design| design.key == PLAYER).and_then(|design| design.fields.get("size"));
            let player =
                of_the_map.and_then(|size| serde_json::from_value(size.clone()).ok()).unwrap_or(game.player().size);
            change = change.and(map.taking_over(&base.package.game, scale, &files, player));
        }
        let gate =
            template.as_ref().map(|template| gate_for(map, &roles, template, scale, &mut pictures)).unwrap_or_default();
        for key in changed_keys(&earlier.gate, &gate) {
            let path = Path::of("gate").key(key);
            if earlier.gate.get(key).is_none_or(|old| path.in_values(&game.values()) == old) {
                change = change.setting(path, gate.get(key).cloned().unwrap_or_default());
            }
        }
        for (name, frame) in
            pictures.sheets().filter(|&(name, frame)| game.sheets.get(name).is_none_or(|own| own.frame != frame))
        {
            change = change.setting(Path::of("sheets").key(name), json!({ "frame": frame }));
        }
        plan.change(&change).map_err(refusal)?;
        plan.list_levels(&files).map_err(refusal)?;
        for (file, bytes) in pictures.files().map_err(over)? {
            plan.add(file, bytes);
        }

        write_levels(map, &roles, &merged.names, &casts, plan);
        let extent = |level: &MapLevel| Extent { area: level.area, grid: map.grid };
        let levels = files.into_iter().zip(map.levels.iter().map(extent)).collect();
        Ok(Imported { template, roles: chosen, kinds: merged.made, gate, levels, ..Imported::default() })
    }
}

impl Map {
    fn level_files(&self) -> Vec<String> {
        let mut taken = BTreeSet::new();
        let mut file_of = |level: &MapLevel| names_like(&level.name, "level").find(|name| taken.insert(name.clone()));
        self.levels.iter().filter_map(&mut file_of).map(|name| format!("levels/{name}.csv")).collect()
    }
}

impl MapLevel {
    fn colour(&self) -> Rgba {
        let Rgba([red, green, blue, _]) = self.background.filter(|colour| colour.0[3] > 0).unwrap_or(USUAL_BACKGROUND);
        Rgba([red, green, blue, 255])
    }

    fn setting(&self) -> String {
        format!("colour-{}", self.colour().digits())
    }
}

/// `names` has the kind of each design.
fn write_levels(map: &Map, roles: &[Role], names: &[String], casts: &[Vec<Cast>], plan: &mut Plan) {
    let game = plan.game();
    let unread = map.layers.iter().map(|layer| layer.properties.len()).sum::<usize>() + map.properties.len();
    plan.left_out.add_many(Lack::Property, unread);
    if let Some(name) = map.exported_from() {
        plan.notes.push(format!("it was exported from {}, and only that game's folder has its rules", quoted(name)));
    }
    let kinds = names.iter().map(|name| game.kind_named(name).expect("each design has been given a kind")).collect();
    let mut rows = Rows { map, game: &game, roles, kinds, left_out: &mut plan.left_out, notes: &mut plan.notes };
    let text_of = |(level, casts): (&MapLevel, &Vec<Cast>)| rows.text_of(level, casts, &level.setting());
    let texts: Vec<String> = map.levels.iter().zip(casts).map(text_of).collect();
    for ((file, level), text) in map.level_files().into_iter().zip(&map.levels).zip(texts) {
        plan.levels.push(Counted { file: plan.folder.join(&file), tiles: level.tiles, objects: level.objects });
        plan.add(file, text.into());
    }
}

/// One for each colour that a level has behind it.
fn settings_for(map: &Map, game: &Game, pictures: &mut Pictures) -> Change {
    let mut names: BTreeSet<String> = game.settings.iter().map(|setting| setting.name.clone()).collect();
    let mut change = Change::default();
    for level in &map.levels {
        let background = pictures.block(level.colour());
        if names.insert(level.setting()) {
            let music = game.tunes().into_iter().find(|&tune| tune == game.settings[0].music());
            let setting =
                json!({ "name": level.setting(), "background": background, "tile": [256, 256], "music": music });
            change = change.pushing(Path::of("setting"), setting);
        }
    }
    change
}

/// Where every level's goal has a picture, the gate has none, and is that goal's size.
fn gate_for(map: &Map, roles: &[Role], template: &str, scale: f64, pictures: &mut Pictures) -> Fields {
    let size_of_goal = |level: &MapLevel| {
        let goal = level.pieces.iter().find(|piece| roles[piece.group.0] == Role::Goal)?;
        map.picture_of(goal).map(|_| goal.area.size())
    };
    let sizes: Option<Vec<Size>> = map.levels.iter().map(size_of_goal).collect();
    let gate = match sizes {
        Some(sizes) => {
            let clear = pictures.block(Rgba([0; 4]));
            json!({ "picture": clear, "glow": clear, "reach": sizes[0] })
        }
        None => {
            let Some(template) = Package::template(template) else {
                return Fields::new();
            };
            let scaled = Change::scaling(&template.game, scale).applied_to(&template.definition);
            let Some(game) = scaled.ok().and_then(|text| definition::read(&text).ok()) else { return Fields::new() };
            json!({ "picture": game.gate.picture, "glow": game.gate.glow, "reach": game.gate.reach })
        }
    };
    gate.as_object().cloned().unwrap_or_default()
}
