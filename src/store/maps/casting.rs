//! Works out the kinds that a map's pieces need. A kind has one size, one picture or sheet, and one layer.

use rustc_hash::FxHashMap;
use serde_json::{Value, json};

use super::left_out::{Lack, LeftOut};
use super::model::{Group, GroupId, LayerId, Look, LookId, Map, Patch, Piece, Rgba, Sort, Source};
use super::pictures::Pictures;
use super::roles::Role;
use crate::content::{Game, Kind};
use crate::geom::{Pixel, Size, TICKS_PER_SECOND};

/// Those of a kind in `game.toml`, without its name.
pub(super) type Fields = serde_json::Map<String, Value>;

/// The fields that say how a kind looks. The others say what it does.
pub(super) const LOOKS: [&str; 9] =
    ["size", "picture", "invincible_picture", "steps", "animation", "tiles", "drawn", "order", "unseen"];
pub(super) const PLAYER: &str = "the player";

const MOST_DESIGNS: usize = 1000;
/// An animation that would need more is timed less finely.
const MOST_BEATS: u32 = 120;

/// A kind as the map would have it.
pub(super) struct Design {
    /// What it is known by from one import to the next.
    pub key: String,
    pub group: GroupId,
    pub role: Role,
    pub name: String,
    /// There are none if the game's own kind does as it is.
    pub fields: Fields,
    /// It looks like nothing in the map.
    pub is_a_stand_in: bool,
}

/// What a piece becomes.
#[derive(Clone, Copy)]
pub(super) enum Cast {
    Row {
        design: usize,
        frame: Option<u16>,
    },
    /// A goal that has no picture.
    Gate,
    Nothing(Option<Lack>),
}

pub(super) struct Casting<'a> {
    map: &'a Map,
    game: &'a Game,
    /// By group.
    roles: &'a [Role],
    /// In a map that is only shapes, those are what there is to see.
    has_pictures: bool,
    known: FxHashMap<(GroupId, LayerId, Option<LookId>, Size, bool), Cast>,
    pub designs: Vec<Design>,
    pub pictures: Pictures<'a>,
}

impl<'a> Casting<'a> {
    pub fn new(map: &'a Map, game: &'a Game, roles: &'a [Role], pictures: Pictures<'a>) -> Self {
        let has_pictures = map.pieces().any(|piece| piece.look.is_some() && !piece.is_hidden);
        Self { map, game, roles, has_pictures, known: FxHashMap::default(), designs: Vec::new(), pictures }
    }

    /// One for each piece of each level. Fails with the limit that it is over.
    pub fn cast_all(&mut self, left_out: &mut LeftOut) -> Result<Vec<Vec<Cast>>, &'static str> {
        let mut levels = Vec::new();
        for level in &self.map.levels {
            let mut casts = Vec::with_capacity(level.pieces.len());
            for piece in &level.pieces {
                let key = (piece.group, piece.layer, piece.look, piece.area.size(), piece.is_hidden);
                let cast = self.known.get(&key).copied().unwrap_or_else(|| {
                    let cast = self.cast(piece);
                    self.known.insert(key, cast);
                    cast
                });
                if self.designs.len() > MOST_DESIGNS {
                    return Err("1,000 kinds, with one for each size and picture of its objects");
                }
                if let Cast::Nothing(Some(lack)) = cast {
                    left_out.add(lack);
                }
                casts.push(cast);
            }
            levels.push(casts);
        }
        Ok(levels)
    }

    fn group_of(&self, piece: &Piece) -> &'a Group {
        &self.map.groups[piece.group.0]
    }

    fn cast(&mut self, piece: &Piece) -> Cast {
        let role = self.roles[piece.group.0];
        let look = piece.look.map(|look| &self.map.looks[look.0]);
        if role == Role::Player
            && let Some(design) = self.designs.iter().position(|design| design.key == PLAYER)
        {
            return Cast::Row { design, frame: None };
        }
        match (role, self.map.picture_of(piece)) {
            (Role::LeftOut, _) => Cast::Nothing(Some(Lack::Chosen)),
            (_, Some(picture)) => self.pictured(piece, role, picture),
            (Role::Goal, None) => Cast::Gate,
            (Role::Player | Role::Kind, None) => self.stand_in(piece, role, Fields::new()),
            (Role::Pickup | Role::Enemy, None) => match self.model_for(role) {
                Some(model) => self.stand_in(piece, role, fields_of(model)),
                None => self.block(piece, role, look),
            },
            (Role::Decoration | Role::InFront, None) => match look {
                Some(_) if piece.is_hidden => Cast::Nothing(Some(Lack::Hidden)),
                // The picture is listed.
                Some(look) if look.source == Source::Missing => Cast::Nothing(None),
                _ => self.block(piece, role, look),
            },
            (Role::Solid | Role::Ledge | Role::Hazard, None) => self.block(piece, role, look),
        }
    }

    fn model_for(&self, role: Role) -> Option<&'a Kind> {
        let suits = |kind: &&Kind| {
            if role == Role::Enemy { kind.is_enemy() && kind.walk.is_some() } else { kind.only_scores() }
        };
        self.game.kinds().map(|(_, kind)| kind).find(suits)
    }

    fn stand_in(&mut self, piece: &Piece, role: Role, fields: Fields) -> Cast {
        let name = self.group_of(piece).name_for_kinds();
        let design = self.design(piece, "a stand-in", |key| Design {
            key,
            group: piece.group,
            role,
            name: name.into(),
            fields,
            is_a_stand_in: true,
        });
        Cast::Row { design, frame: None }
    }

    /// For what has a box, and at most a colour.
    fn block(&mut self, piece: &Piece, role: Role, look: Option<&Look>) -> Cast {
        let shown = if piece.is_hidden { None } else { look };
        let is_unseen = shown.is_none() && self.has_pictures && !matches!(role, Role::Pickup | Role::Enemy);
        let picture = match shown {
            Some(look) if look.source != Source::Missing => self.pictures.of(look.source, look).file,
            _ if is_unseen => self.pictures.block(colour_of(role).times(Rgba::of_opacity(0.4))),
            _ => self.pictures.block(colour_of(role)),
        };
        let mut fields = self.parts_of(piece, role);
        fields.insert("size".into(), json!(piece.area.size()));
        fields.insert("picture".into(), json!(picture));
        if is_unseen {
            fields.insert("unseen".into(), json!(true));
        }
        let name = self.group_of(piece).name_for_kinds().to_owned();
        Cast::Row { design: self.layered(piece, role, &picture, name, fields), frame: None }
    }

    fn pictured(&mut self, piece: &Piece, role: Role, look: &Look) -> Cast {
        let group = self.group_of(piece);
        let size = piece.area.size();
        let first = self.pictures.of(look.frames.first().map_or(look.source, |&(source, _)| source), look);
        let mut fields = self.parts_of(piece, role);
        let fills_its_box = fields.contains_key("prop") || fields.contains_key("blocks");
        let body = if fills_its_box { Patch::new(Pixel::default(), size) } else { self.body_of(look, size, role) };
        fields.insert("size".into(), json!(body.size()));
        fields.insert("picture".into(), json!(first.name()));
        if body.size() != size {
            fields.insert("drawn".into(), json!({ "size": size, "offset": Pixel::default() - body.at }));
        }
        if look.frames.len() > 1 {
            let animation = self.animation_of(look, fields.contains_key("health") || role == Role::Player);
            fields.insert("animation".into(), animation);
        }
        if role == Role::Decoration && piece.object.is_none() && !self.game.is_seen_from_the_side() {
            fields.insert("in_3d".into(), json!({ "height": 0 }));
        }

        // All the still tiles of one sheet share a kind, and each row names its frame.
        let is_a_still_tile = fills_its_box && group.sort != Sort::Class && look.frames.len() < 2;
        let frame = if is_a_still_tile { first.frame } else { None };
        let likeness = match &look.tile {
            _ if frame.is_some() => first.file.clone(),
            Some((_, id)) if look.frames.len() > 1 => format!("{} as the animation of tile {id}", first.name()),
            _ => first.name(),
        };
        let name = match look.source {
            _ if group.sort == Sort::Class => group.name.clone(),
            Source::Cut(image, _) => self.map.images[image.0].stem.clone(),
            _ if look.is_turned => format!("{} turned", group.name_for_kinds()),
            _ if look.frames.len() > 1 => format!("{} animated", group.name_for_kinds()),
            _ => group.name_for_kinds().into(),
        };
        Cast::Row { design: self.layered(piece, role, &likeness, name, fields), frame }
    }

    /// A player is a little narrower than the picture, and so fits through a gap of that width.
    fn body_of(&self, look: &Look, size: Size, role: Role) -> Patch {
        let mut body = self.pictures.body_of(look, size);
        if role == Role::Player {
            let spare = body.width / 8;
            body.at.x += spare;
            body.width -= 2 * spare;
            body.at.y += body.height / 16;
            body.height -= body.height / 16;
        }
        body
    }

    fn parts_of(&self, piece: &Piece, role: Role) -> Fields {
        if role == Role::Kind
            && let Some(namesake) = self.game.kind_named(&self.group_of(piece).name)
        {
            let mut fields = fields_of(&self.game[namesake]);
            fields.retain(|key, _| !LOOKS.contains(&key.as_str()));
            return fields;
        }
        role.parts(self.game).as_object().cloned().unwrap_or_default()
    }

    /// A kind shows each frame for as long as the others, so a longer one is listed several times.
    fn animation_of(&mut self, look: &Look, moves: bool) -> Value {
        let frames = &look.frames;
        let ticks_of = |milliseconds: u32| ((milliseconds.min(60_000) * TICKS_PER_SECOND + 500) / 1000).max(1);
        let all: Vec<u32> = frames.iter().map(|&(_, milliseconds)| ticks_of(milliseconds)).collect();
        let divides_all = |beat: &u32| all.iter().all(|ticks| ticks % beat == 0);
        let exact = (1..=all[0]).rfind(divides_all).unwrap_or(1);
        let beat = exact.max(all.iter().sum::<u32>().div_ceil(MOST_BEATS));
        let mut names = Vec::new();
        for (&(source, _), ticks) in frames.iter().zip(all) {
            let beats = ((ticks + beat / 2) / beat).max(1);
            names.extend(std::iter::repeat_n(self.pictures.of(source, look).name(), beats as usize));
        }
        let poses = if moves { json!({ "idle": names, "run": names }) } else { json!({ "idle": names }) };
        json!({ "frame_ticks": beat, "poses": poses })
    }

    /// `likeness` is the picture or the sheet that all its rows have.
    fn layered(&mut self, piece: &Piece, role: Role, likeness: &str, name: String, mut fields: Fields) -> usize {
        let moves = role == Role::Player || ["health", "path", "shot"].iter().any(|part| fields.contains_key(*part));
        if !moves {
            fields.insert("order".into(), json!(piece.layer.0));
        }
        let Patch { width, height, .. } = piece.area;
        let variety = format!("{likeness} at {width} x {height} in {}", self.map.layer(piece.layer).name);
        self.design(piece, &variety, |key| Design { key, group: piece.group, role, name, fields, is_a_stand_in: false })
    }

    fn design(&mut self, piece: &Piece, variety: &str, new: impl FnOnce(String) -> Design) -> usize {
        let group = self.group_of(piece);
        let key = match self.roles[piece.group.0] {
            Role::Player => PLAYER.to_owned(),
            _ => format!("{}: {variety}", group.key()),
        };
        self.designs.iter().position(|design| design.key == key).unwrap_or_else(|| {
            self.designs.push(new(key));
            self.designs.len() - 1
        })
    }
}

impl Group {
    /// A mark or a number says too little by itself.
    fn name_for_kinds(&self) -> &str {
        let label = self.label();
        let is_a_mark = self.sort == Sort::Value && self.mark.is_some_and(|mark| mark.name() == label);
        if is_a_mark || label.starts_with(char::is_numeric) { &self.name } else { label }
    }

    /// No other group has it.
    pub(super) fn key(&self) -> String {
        format!("{} {}", if self.sort == Sort::Class { "class" } else { "layer" }, self.name)
    }
}

/// Without its names, or the setting that it would put a level in.
pub(super) fn fields_of(kind: &Kind) -> Fields {
    let mut fields = json!(kind).as_object().cloned().unwrap_or_default();
    fields.retain(|key, _| !["name", "aliases", "setting"].contains(&key.as_str()));
    if let Some(Value::Object(touch)) = fields.get_mut("touch") {
        touch.retain(|_, value| ![json!(0), json!(false), Value::Null].contains(value));
    }
    fields
}

fn colour_of(role: Role) -> Rgba {
    Rgba(match role {
        Role::Solid => [120, 140, 190, 255],
        Role::Ledge => [110, 200, 150, 255],
        Role::Hazard | Role::Enemy => [235, 90, 100, 255],
        Role::Pickup => [250, 205, 85, 255],
        _ => [150, 141, 178, 255],
    })
}
