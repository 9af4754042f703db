//! The first choices for a map, from the names and marks that its maker gave things.

use super::model::{Group, LayerId, Map, Mark, Sort};
use super::roles::{Role, Roles};
use crate::content::Game;

/// Each list is of whole words, in the singular. Of the words in a name, the earliest list's decides.
const NAMES: [(Role, &str); 9] = [
    (Role::InFront, "foreground fg front above over overlay overhead roof canopy"),
    (Role::Decoration, "background bg back backdrop deco decor decoration detail shadow shading parallax sky light"),
    (Role::Enemy, "enemy enemie mob monster foe baddie slime blob skeleton zombie goblin bat"),
    (Role::Player, "player hero start spawn spawnpoint"),
    (Role::Goal, "goal exit finish end win"),
    (Role::Hazard, "hazard spike lava trap danger death kill"),
    (Role::Pickup, "coin gem diamond star pickup collectible collectable treasure chest fruit"),
    (Role::Ledge, "ledge oneway ladder jumpthrough"),
    (Role::Solid, "solid collision collider collide wall ground terrain platform block obstacle bound crate"),
];
/// From above, these are walked on.
const FLOORS: [&str; 2] = ["ground", "terrain"];
/// A layer that covers more of its levels than this is a floor or a backdrop, whatever it is called.
const FULL: f64 = 0.9;
/// One with no telling name is taken for terrain only if it covers less than this.
const SPARSE: f64 = 0.6;

/// `PlayerStart2` has `player` and `start`.
fn words_of(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut previous = ' ';
    for letter in name.chars() {
        if letter.is_uppercase() && previous.is_lowercase() {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphabetic() { letter } else { ' ' });
        previous = letter;
    }
    let joined = spaced.to_lowercase().replace("one way", "oneway");
    joined.split_whitespace().map(|word| word.strip_suffix('s').unwrap_or(word).to_owned()).collect()
}

fn role_by_name(name: &str) -> Option<Role> {
    let words = words_of(name);
    let has_one_of = |list: &str| list.split(' ').any(|listed| words.iter().any(|word| word == listed));
    NAMES.iter().find(|(_, list)| has_one_of(list)).map(|&(role, _)| role)
}

impl Group {
    fn is_a_floor_by_name(&self) -> bool {
        words_of(&self.layer_name).iter().any(|word| FLOORS.contains(&word.as_str()))
    }

    fn is_a_backdrop_by_name(&self) -> bool {
        role_by_name(&self.layer_name).is_some_and(Role::is_decoration)
    }
}

impl Map {
    /// How much of the levels a group's layer covers.
    fn cover_of(&self, group: &Group) -> f64 {
        let same_layer = self.groups.iter().filter(|own| own.has_tiles && own.layer_name == group.layer_name);
        let covered: u64 = same_layer.map(|own| own.pixels).sum();
        let all: f64 = self.levels.iter().map(|level| f64::from(level.area.width) * f64::from(level.area.height)).sum();
        covered as f64 / all
    }

    /// The template that it seems to be made for. A map that has a floor all over is seen from above.
    pub(super) fn likely_template(&self) -> &'static str {
        let is_a_floor = |group: &Group| {
            let is_drawn = group.sort == Sort::Layer && !group.shown_in.is_empty();
            is_drawn && !group.is_a_backdrop_by_name() && self.cover_of(group) > FULL
        };
        let has_terrain = self.groups.iter().any(|group| self.named_role(group, true).is_terrain());
        let has_floor = self.groups.iter().any(is_a_floor);
        if !has_floor && (has_terrain || self.unnamed_terrain().is_some()) { "platformer" } else { "adventure" }
    }

    /// Those of `kept` stand, where the game allows them.
    pub(super) fn first_roles(&self, kept: &Roles, game: &Game) -> Roles {
        let kept_role = |group: &Group| kept.of(group).filter(|role| Role::for_group(group, game).contains(role));
        let mut roles: Vec<Role> = self.groups.iter().map(|group| self.guess(group, game)).collect();
        for single in [Role::Player, Role::Goal] {
            let mut is_taken = self.groups.iter().any(|group| kept_role(group) == Some(single));
            for role in roles.iter_mut().filter(|role| **role == single) {
                if std::mem::replace(&mut is_taken, true) {
                    *role = Role::Decoration;
                }
            }
        }
        if game.is_seen_from_the_side()
            && !roles.iter().any(|role| role.is_terrain())
            && let Some(index) = self.unnamed_terrain()
        {
            roles[index] = Role::Solid;
        }
        self.put_in_front(&mut roles);

        let mut all = Roles::default();
        for (group, guess) in self.groups.iter().zip(roles) {
            all.set(group, kept_role(group).unwrap_or(guess));
        }
        all
    }

    fn guess(&self, group: &Group, game: &Game) -> Role {
        let named = self.named_role(group, game.is_seen_from_the_side());
        let namesake = if group.sort == Sort::Class { game.kind_named(&group.name) } else { None };
        match namesake {
            Some(kind) if game[kind].is_player() => Role::Player,
            Some(_) if !matches!(named, Role::Player | Role::Goal) => Role::Kind,
            _ if named == Role::Ledge && !game.is_seen_from_the_side() => Role::Decoration,
            _ => named,
        }
    }

    /// It is never `InFront`, since that depends on the layers above.
    fn named_role(&self, group: &Group, is_from_the_side: bool) -> Role {
        let own = role_by_name(group.label()).map(|role| if role == Role::InFront { Role::Decoration } else { role });
        let of_the_mark = match group.mark {
            Some(_) if group.is_a_backdrop_by_name() => None,
            Some(Mark::Ledge) if is_from_the_side => Some(Role::Ledge),
            Some(_) => Some(Role::Solid),
            None => None,
        };
        let of_the_layer = self.role_of_layer(group, is_from_the_side);
        match group.sort {
            Sort::Layer => of_the_layer,
            Sort::Value if group.mark.is_some_and(|mark| mark.name() == group.label()) => of_the_mark,
            Sort::Class if group.name.eq_ignore_ascii_case("gate") => Some(Role::Goal),
            Sort::Value | Sort::Class => own.or(of_the_mark).or(of_the_layer),
            // An IntGrid is most often there for collisions.
            Sort::Cells => own.or(of_the_layer).or((!group.is_a_backdrop_by_name()).then_some(Role::Solid)),
        }
        .unwrap_or(Role::Decoration)
    }

    fn role_of_layer(&self, group: &Group, is_from_the_side: bool) -> Option<Role> {
        let role = role_by_name(&group.layer_name).filter(|role| !role.is_decoration())?;
        let says_what_is_solid = |own: &Group| {
            let is_marked = own.sort == Sort::Value && own.mark.is_some();
            own.layer_name == group.layer_name && (is_marked || own.sort == Sort::Cells)
        };
        let is_walked_on =
            group.has_tiles && ((!is_from_the_side && group.is_a_floor_by_name()) || self.cover_of(group) > FULL);
        match role {
            Role::Solid if group.sort == Sort::Cells => Some(role),
            Role::Solid if is_walked_on || self.groups.iter().any(says_what_is_solid) => None,
            Role::Player | Role::Goal | Role::Enemy if group.has_tiles && group.count > 1 => None,
            _ => Some(role),
        }
    }

    /// The largest layer of tiles that leaves room to move in, or of equal ones the lowest.
    fn unnamed_terrain(&self) -> Option<usize> {
        let could_be = |(_, group): &(usize, &Group)| {
            let is_drawn = group.sort == Sort::Layer && group.has_tiles && !group.shown_in.is_empty();
            is_drawn && role_by_name(&group.name).is_none() && self.cover_of(group) < SPARSE
        };
        self.groups
            .iter()
            .enumerate()
            .filter(could_be)
            .max_by_key(|(_, group)| (group.count, group.bottom))
            .map(|(index, _)| index)
    }

    /// What is in front is drawn over everything. So only the topmost layers can be, or the map would look different.
    fn put_in_front(&self, roles: &mut [Role]) {
        let player = self.groups.iter().zip(&*roles).find(|(_, role)| **role == Role::Player);
        let layer_of_player = player.and_then(|(group, _)| group.shown_in.last().copied());
        for layer in (0..self.layers.len() as u16).rev().map(LayerId) {
            let shown: Vec<usize> =
                (0..roles.len()).filter(|&index| self.groups[index].shown_in.contains(&layer)).collect();
            let is_wanted = layer_of_player.is_some_and(|own| layer > own)
                || role_by_name(&self.layer(layer).name) == Some(Role::InFront);
            let can_be = |&index: &usize| roles[index] == Role::Decoration && self.groups[index].shown_in.len() == 1;
            if !shown.is_empty() && (!is_wanted || !shown.iter().all(can_be)) {
                return;
            }
            for index in shown {
                roles[index] = Role::InFront;
            }
        }
    }
}
