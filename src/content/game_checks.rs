//! What a game must keep to, beyond what its types say.

use std::collections::BTreeSet;

use super::part_table::{For, Since};
use super::screens::Screens;
use super::{Action, Animation, Blocks, Drawn, Game, In3d, Kind, KindId, Linked, Marker, Part, Pictures};
use super::{USUAL_MUSIC, is_sound_file, quoted};

const MOST_KINDS: usize = 1000;
const MOST_SHEETS: usize = 200;
pub const SMALLEST_VIEW: i32 = 64;

/// What is wrong with a game, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct Mistake {
    /// The keys and list indices that lead to it, such as `kind.3.walk`.
    pub(super) path: String,
    pub(super) cause: String,
}

pub(super) struct Checker<'a> {
    pub game: &'a Game,
    mistakes: Vec<Mistake>,
    /// The kind that paths and causes are about.
    subject: Option<KindId>,
    /// Kinds with a part that could not be read, which may be just the part that another needs.
    doubtful: &'a [KindId],
}

impl Game {
    pub(super) const NEWEST_VERSION: u32 = 2;
    /// The inventory is a set of so many bits.
    pub const MOST_ITEM_KINDS: usize = 256;

    pub(super) fn check_version(version: u32) -> Result<(), Mistake> {
        if (1..=Self::NEWEST_VERSION).contains(&version) {
            return Ok(());
        }
        let cause =
            format!("the game has version {version}, and this program reads versions 1 to {}", Self::NEWEST_VERSION);
        Err(Mistake { path: "version".into(), cause })
    }

    /// Refuses what the types alone let through, with the first mistake. Every game from outside passes here.
    pub fn checked(self) -> Result<Self, Mistake> {
        match self.mistakes().into_iter().next() {
            Some(first) => Err(first),
            None => Ok(self),
        }
    }

    pub(super) fn mistakes(&self) -> Vec<Mistake> {
        if let Err(mistake) = Self::check_version(self.version) {
            return vec![mistake];
        }
        let mut checker = Checker::new(self, None);
        if self.kinds.len() > MOST_KINDS {
            checker.add(format!("kind.{MOST_KINDS}"), format!("a game has at most {MOST_KINDS} kinds"));
            return checker.mistakes;
        }
        checker.check_whole();
        checker.check_sounds();
        checker.check_version_of_fields();
        let mut names = Marker::ALL.iter().map(|marker| marker.name().to_lowercase()).collect();
        for (id, kind) in self.kinds() {
            checker.subject = Some(id);
            checker.check_kind(kind);
            checker.check_names(kind, &mut names);
            checker.check_references(kind);
        }
        checker.mistakes
    }

    /// Those that it has whatever the other kinds are.
    pub(super) fn mistakes_of_kind(&self, id: KindId) -> Vec<Mistake> {
        let mut checker = Checker::new(self, Some(id));
        checker.check_kind(&self[id]);
        checker.mistakes
    }

    /// Those in what it says of other kinds, unless it names one of the `doubtful` ones.
    pub(super) fn mistakes_of_references(&self, id: KindId, doubtful: &[KindId]) -> Vec<Mistake> {
        let mut checker = Checker::new(self, Some(id));
        checker.doubtful = doubtful;
        checker.check_references(&self[id]);
        checker.mistakes
    }
}

impl<'a> Checker<'a> {
    fn new(game: &'a Game, subject: Option<KindId>) -> Self {
        Self { game, mistakes: Vec::new(), subject, doubtful: &[] }
    }

    /// One mistake for each path is enough, since the later ones follow from the first.
    pub fn add(&mut self, path: impl ToString, cause: impl ToString) {
        let mut mistake = Mistake { path: path.to_string(), cause: cause.to_string() };
        if let Some(id) = self.subject {
            mistake.path = format!("kind.{}.{}", id.index(), mistake.path);
            mistake.cause = format!("kind {:?}: {}", self.game[id].name, mistake.cause);
        }
        if self.mistakes.iter().all(|earlier| earlier.path != mistake.path) {
            self.mistakes.push(mistake);
        }
    }

    pub fn needs_version_2(&mut self, path: impl ToString, what: &str) {
        if self.game.version < 2 {
            self.add(path, format!("{what} needs `version = 2`"));
        }
    }

    fn check_whole(&mut self) {
        let game = self.game;
        let players: Vec<KindId> = game.kinds().filter(|(_, kind)| kind.is_player()).map(|(id, _)| id).collect();
        if players.len() != 1 {
            let path = players.get(1).map_or("kind".into(), |second| format!("kind.{}.player", second.index()));
            self.add(path, "exactly one kind must be the `player`");
        }
        if game.levels.is_empty() {
            self.add("levels", "a game needs at least one level");
        }
        if game.settings.is_empty() {
            self.add("setting", "a game needs at least one setting");
        }
        if game.view_size.is_some_and(|size| size.width.min(size.height) < SMALLEST_VIEW) {
            self.add("view_size", format!("each side of `view_size` is at least {SMALLEST_VIEW}"));
        }
        if game.sheets.len() > MOST_SHEETS {
            self.add("sheets", format!("a game has at most {MOST_SHEETS} sheets"));
        }
        if game.screens.title.layers.len().max(game.screens.ending.layers.len()) > Screens::MOST_LAYERS {
            self.add("screens", format!("a screen has at most {} layers", Screens::MOST_LAYERS));
        }
        let top_left = game.bounds.top_left;
        let bottom_right = game.bounds.bottom_right;
        if top_left.x > bottom_right.x || top_left.y > bottom_right.y {
            let corners = format!("`top_left` is {top_left} and `bottom_right` is {bottom_right}");
            self.add("bounds", format!("the `bounds` are inside out: {corners}"));
        }
        if game.side_view.is_some() && game.top_view.is_some() {
            self.add("top_view", "a game has a `[top_view]` or a `[side_view]`, and not both");
        }
        if let Some(co_op) = &game.co_op
            && game.has_key_for(Action::Talk)
            && !co_op.first.contains_key(&Action::Talk)
        {
            self.add("co_op.first", "`co_op.first` needs a `talk` key, as `[keys]` has one");
        }
    }

    fn check_sounds(&mut self) {
        let game = self.game;
        let of_settings =
            (0..).zip(&game.settings).map(|(index, own)| (format!("setting.{index}.music"), own.music.as_ref()));
        let of_occasions = game.music_for.iter().map(|(own, name)| (format!("music_for.{}", own.name()), Some(name)));
        for (path, name) in of_settings.chain(of_occasions) {
            match name {
                Some(name) if is_sound_file(name) => self.needs_version_2(path, "a game's own music"),
                Some(name) if !USUAL_MUSIC.contains(&name.as_str()) => {
                    let usual = USUAL_MUSIC.join(", ");
                    self.add(path, format!("there is no music {name:?}; there is {usual}, or a .wav or .ogg file"));
                }
                _ => {}
            }
        }
        let effects = game.sounds.iter().map(|(cue, name)| (format!("sounds.{}", cue.name()), name));
        let tunes = game.music.iter().enumerate().map(|(index, name)| (format!("music.{index}"), name));
        for (path, name) in effects.chain(tunes).filter(|(_, name)| !is_sound_file(name)) {
            self.add(path, format!("{name:?} is not the name of a .wav or .ogg file"));
        }
    }

    fn check_version_of_fields(&mut self) {
        let game = self.game;
        if game.top_view.is_some() {
            self.needs_version_2("top_view", "`[top_view]`");
        }
        let new_fields = [
            ("rooms", !game.rooms.is_empty()),
            ("view_size", game.view_size.is_some()),
            ("pixel_art", game.pixel_art),
            ("sheets", !game.sheets.is_empty()),
            ("sounds", !game.sounds.is_empty()),
            ("music", !game.music.is_empty()),
            ("music_for", !game.music_for.is_empty()),
            ("screens", !game.screens.is_empty()),
        ];
        for (field, _) in new_fields.into_iter().filter(|&(_, is_given)| is_given) {
            self.needs_version_2(field, &format!("`{field}`"));
        }
        if let Some(index) = game.settings.iter().position(|setting| setting.tile.is_some()) {
            self.needs_version_2(format!("setting.{index}.tile"), "`tile`");
        }
        if game.has_key_for(Action::Talk) {
            self.needs_version_2("keys.talk", "a `talk` key");
        }
        if game.endless().is_some_and(|endless| endless.deadly_floor) {
            self.needs_version_2("side_view.endless.deadly_floor", "`deadly_floor`");
        }
        if game.endless().is_some_and(|endless| endless.pixels_a_setting.is_some()) {
            self.needs_version_2("side_view.endless.pixels_a_setting", "`pixels_a_setting`");
        }
        if game.endless().is_some() && game.co_op.is_some() {
            self.needs_version_2("co_op", "`[co_op]` in an endless game");
        }
    }

    fn check_kind(&mut self, kind: &Kind) {
        for part in kind.parts() {
            self.check_view_of(part);
            self.check_owner_of(part, kind);
        }
        self.check_at_most_one(kind, &Part::WAYS_TO_MOVE, "both move it");
        self.check_at_most_one(kind, &Part::WAYS_TO_LINK, "both link it to other rows");
        self.check_at_most_one(kind, &[Part::Fly, Part::Flap], "both lift it");
        if kind.is_player() {
            self.check_player(kind);
        }
        if self.game.endless().is_some() {
            self.check_in_endless_game(kind);
        }
        if kind.prop.is_some()
            && let Some(part) = kind.parts().find(|part| !part.is_only_seen())
        {
            self.add(part, format!("a `prop` is only drawn, so `{part}` would do nothing"));
        }
        self.check_blocking(kind);
        self.check_fields(kind);
        self.check_companions(kind);
        self.check_phases(kind);
    }

    fn check_view_of(&mut self, part: Part) {
        let is_side = self.game.is_seen_from_the_side();
        match part.since_in_view_of(self.game) {
            Since::One => {}
            Since::Two if is_side => self.needs_version_2(part, &format!("`{part}`")),
            Since::Two => self.needs_version_2(part, &format!("`{part}` from above")),
            Since::Never if is_side => {
                self.add(part, format!("`{part}` works only from above, and the game has a `[side_view]`"));
            }
            Since::Never => {
                self.add(part, format!("`{part}` works only in a side view, and the game has no `[side_view]`"));
            }
        }
    }

    fn check_owner_of(&mut self, part: Part, kind: &Kind) {
        let why = match part.row().is_for {
            For::Player if !kind.is_player() => "is only for the player",
            For::Enemy if !kind.is_enemy() => "is for enemies, which have `health` and no `player`",
            For::Lifeless if kind.health.is_some() => "is for what has no `health`",
            For::Obstacle if !kind.is_obstacle() => "is for what neither lives nor moves",
            _ => return,
        };
        self.add(part, format!("`{part}` {why}"));
    }

    fn check_at_most_one(&mut self, kind: &Kind, group: &[Part], why: &str) {
        let mut own = group.iter().filter(|&&part| kind.has(part));
        if let (Some(first), Some(second)) = (own.next(), own.next()) {
            self.add(second, format!("`{first}` and `{second}` {why}, and a kind has only one such part"));
        }
    }

    fn check_player(&mut self, kind: &Kind) {
        if kind.health.is_none() {
            self.add("player", "a player needs `health`");
        }
        if !self.game.is_seen_from_the_side() {
            return;
        }
        if !kind.flies() && (kind.run.is_none() || kind.jump.is_none()) {
            self.add("player", "in a side view a player needs `run` and `jump`, or `fly`, or `flap`");
        }
        if kind.flies() != self.game.endless().is_some() {
            let part = if kind.flap.is_some() { Part::Flap } else { Part::Fly };
            self.add(part, format!("`{part}` and `[side_view.endless]` need each other"));
        }
    }

    fn check_in_endless_game(&mut self, kind: &Kind) {
        for part in kind.parts() {
            if Part::WAYS_TO_LINK.contains(&part) {
                self.add(part, format!("`{part}` does not work in an endless game"));
            } else if part.row().is_for == For::Obstacle {
                self.needs_version_2(part, &format!("`{part}` in an endless game"));
            }
        }
        if kind.is_enemy() {
            self.needs_version_2("health", "an enemy in an endless game");
        }
    }

    fn check_blocking(&mut self, kind: &Kind) {
        let Some(blocks) = kind.blocks else { return };
        match blocks {
            Blocks::FromAbove if !self.game.is_seen_from_the_side() => {
                self.add("blocks", "`blocks = \"from_above\"` is for a game with a `[side_view]`");
            }
            Blocks::Enemies if self.game.is_seen_from_the_side() => {
                self.add("blocks", "`blocks = \"enemies\"` does not work in a side view");
            }
            Blocks::Everyone if kind.path.is_some() => self.needs_version_2("blocks", "a wall that follows a `path`"),
            _ => {}
        }
        if kind.shot.is_some() {
            self.add("blocks", "`blocks` does not go with `shot`");
        }
        if blocks == Blocks::Everyone && (kind.switch.is_some() || kind.is_destination()) {
            self.add("blocks", "a player must be able to step onto a switch, an exit or a place");
        }
    }

    fn check_in_3d(&mut self, In3d { height, depth, light }: In3d, kind: &Kind) {
        let lengths = [
            ("in_3d.height", height.map(i32::from)),
            ("in_3d.depth", depth.map(|depth| depth.get().into())),
            ("in_3d.light", light.map(i32::from)),
        ];
        for (path, length) in lengths {
            if length.is_some_and(|length| length.abs() > In3d::LONGEST) {
                self.add(path, format!("`{path}` is at most {} pixels", In3d::LONGEST));
            }
        }
        if self.game.is_seen_from_the_side() {
            if height.is_some() {
                self.add("in_3d.height", "`in_3d.height` works only from above; a side view has `depth`");
            }
        } else if height.is_some() && depth.is_some() {
            self.add("in_3d.depth", "`in_3d.height` lays the picture down and `depth` stands it up, so give only one");
        } else if kind.tiles.is_some() && (depth.is_some() || height.is_some_and(i16::is_negative)) {
            self.add("in_3d", "from above, `tiles` take an `in_3d.height` of 0 or more, and no `depth`");
        }
    }

    fn check_fields(&mut self, kind: &Kind) {
        if kind.health.is_some_and(|health| health.points == 0) {
            self.add("health.points", "`health.points` must be above 0");
        }
        if let Some(patrol) = kind.patrol {
            if patrol.slowest > patrol.fastest {
                self.add("patrol.slowest", "`patrol.slowest` is above `fastest`");
            }
            if patrol.percent_moving > 100 {
                self.add("patrol.percent_moving", "`patrol.percent_moving` is above 100");
            }
        }
        if let Some(Drawn { offset, .. }) = kind.drawn {
            if offset.x.abs().max(offset.y.abs()) > Drawn::FURTHEST {
                self.add("drawn.offset", format!("`drawn.offset` is within ±{}", Drawn::FURTHEST));
            }
            if kind.tiles.is_some() {
                self.add("drawn", "`drawn` does not go with `tiles`, which fill the box");
            }
        }
        if let Some(in_3d) = kind.in_3d {
            self.check_in_3d(in_3d, kind);
        }
        match kind.linked {
            Some(Linked::Moves) if kind.path.is_none() => self.add("linked", "`linked = \"moves\"` needs a `path`"),
            Some(Linked::Opens) if !kind.is_obstacle() => {
                self.add("linked", "`linked = \"opens\"` is for what neither lives nor moves");
            }
            _ => {}
        }
        if kind.has(Part::Talk) && !self.game.is_seen_from_the_side() && !self.game.has_key_for(Action::Talk) {
            self.add("talk", "`talk` from above needs a `talk` key in `[keys]`, since `up` walks");
        }
        if kind.throw.as_ref().is_some_and(|throw| throw.always) {
            self.needs_version_2("throw.always", "`throw.always`");
        }
        if kind.faced_pictures().any(Pictures::faces_up_or_down) {
            self.needs_version_2("picture", "a picture for `up` or `down`");
        }
        if kind.animation.as_ref().is_some_and(Animation::has_a_pose_of_version_2) {
            self.needs_version_2("animation", "that pose");
        }
        if kind.animation.as_ref().is_some_and(Animation::faces_up_or_down) {
            self.needs_version_2("animation", "an animation for `up` or `down`");
        }
    }

    /// Its own are added to `taken`.
    fn check_names(&mut self, kind: &Kind, taken: &mut BTreeSet<String>) {
        let aliases = kind.aliases.iter().map(|alias| ("aliases", alias));
        for (path, name) in aliases.chain([("name", &kind.name)]) {
            if name.is_empty() || !name.chars().all(char::is_alphanumeric) || !taken.insert(name.to_lowercase()) {
                self.add(path, format!("the name {name:?} is used twice, or is not all letters and digits"));
            }
        }
    }

    fn check_references(&mut self, kind: &Kind) {
        if kind.item.is_some() {
            self.check_item("item", &kind.name);
        }
        if let Some(name) = &kind.lock {
            self.check_item("lock", name);
        }
        if let Some(name) = kind.jump.as_ref().and_then(|jump| jump.again_with.as_ref()) {
            self.check_item("jump.again_with", name);
        }
        if let Some(throw) = &kind.throw {
            self.check_shot("throw.shot", &throw.shot);
            if let Some(name) = &throw.needs {
                self.check_item("throw.needs", name);
            }
        }
        if let Some(name) = kind.glide.as_ref().and_then(|glide| glide.needs.as_ref()) {
            self.check_item("glide.needs", name);
        }
        for (path, name) in kind.shots() {
            self.check_shot(path, name);
        }
        if let Some(name) = &kind.setting
            && self.game.settings.iter().all(|own| own.name != *name)
        {
            self.add("setting", format!("its setting, {}, is not among the game's", quoted(name)));
        }
    }

    fn check_item(&mut self, path: &str, name: &str) {
        let game = self.game;
        let is_item = |id: KindId| game[id].item.is_some() && id.index() < Game::MOST_ITEM_KINDS;
        if !game.kind_named(name).is_some_and(|id| is_item(id) || self.doubtful.contains(&id)) {
            let most = Game::MOST_ITEM_KINDS;
            self.add(path, format!("{name:?} is not one of the first {most} kinds with an `item` part"));
        }
    }

    fn check_shot(&mut self, path: &str, name: &str) {
        if self.game.kind_named(name).is_none_or(|id| self.game[id].shot.is_none() && !self.doubtful.contains(&id)) {
            self.add(path, format!("{name:?} is not a kind with a `shot` part"));
        }
    }
}
