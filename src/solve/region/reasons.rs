//! Says why a goal lies outside the region, in a designer's words and at a place.

use super::abilities::Ability;
use super::sites::JUMP;
use super::{Abilities, Graph, Model, Region, Role, Scope, Site};
use crate::content::{Blocks, Goal, Kind};
use crate::geom::{Length, Pixel, Point, Rect};
use crate::sim::{Actor, Obstacle};
use crate::solve::{Reason, Stop};

/// Stronger and stronger players, of whom the first to get through shows which jump is too hard.
const STRONGER: [i64; 4] = [150, 250, 500, 2000];

impl Model<'_> {
    /// `region` is all that the player could reach, and lacks the goal.
    pub fn why_not(&mut self, region: &Region) -> Result<Reason, Stop> {
        if let Some(reason) = self.buried_gate(region) {
            return Ok(reason);
        }
        let detailed = self.missing_ability(region).and_then(|reason| match reason {
            Some(reason) => Ok(Some(reason)),
            None => self.jump_too_hard(region),
        });
        match detailed {
            Ok(Some(reason)) => Ok(reason),
            Ok(None) | Err(Stop::TooLarge) => Ok(self.shut_off(region)),
            Err(stop) => Err(stop),
        }
    }

    fn player_name(&self) -> &str {
        &self.game.player().name
    }

    fn buried_gate(&self, region: &Region) -> Option<Reason> {
        let Goal::Gate(gate) = self.world.goal() else { return None };
        if region.graph.sites.all.iter().any(|site| site.role == Role::Goal) {
            return None;
        }
        let at = gate.min.rounded();
        let body = Rect::new(gate.min, self.game.player().size);
        let mut around = self.world.fixtures_in(body, self.game).into_iter().map(|(who, _)| &self.game[who.kind]);
        let words = match around.find(|kind| kind.blocks == Some(Blocks::Everyone)) {
            // Whatever can be opened has a better reason.
            Some(kind) if kind.lock.is_some() || kind.burns || kind.linked.is_some() => return None,
            Some(kind) if gate.shared_with(self.world.bounds()).is_some() => {
                format!("the gate at {at} is buried in {}", kind.name)
            }
            _ => format!("the gate at {at} lies outside the bounds"),
        };
        Some(Reason::at(words, body))
    }

    /// The ability that would be enough by itself or, failing that, one that would help.
    fn missing_ability(&mut self, region: &Region) -> Result<Option<Reason>, Stop> {
        if !self.region(self.needs.all(), Scope::Winning)?.has_goal_of(self.world) {
            return Ok(None);
        }
        let Some((ability, bit)) = self.ability_to_blame(region)? else { return Ok(None) };
        let (giver, name) = match ability {
            Ability::Item(kind) => (self.first_that_gives(bit), format!("the {}", self.game[kind].name)),
            Ability::Power => (self.first_that_gives(bit), "a power-up".into()),
            Ability::Switched(_) => {
                let switch = self.first_that_gives(bit);
                (switch, format!("the {}", switch.map_or("switch", |switch| &self.game[switch.kind].name)))
            }
        };
        let (what, place) = self.what_needs(ability, region);
        let at = place.min.rounded();
        let Some(giver) = giver else {
            // A level need not have been meant for a second jump, so the jump that is too hard says more.
            if self.is_second_jump(ability) {
                return Ok(None);
            }
            return Ok(Some(Reason::at(format!("{what} at {at} needs {name}, and the level has none"), place)));
        };
        let opened = self.grow(bit, Scope::Everything, |_| false)?;
        let is_behind = opened.sites().any(|(_, site)| site.area.shared_with(self.touching(giver)).is_some());
        let words = match what.strip_prefix("the ") {
            Some(barrier) if is_behind && barrier != "way" => format!("{name} is behind its own {barrier} at {at}"),
            _ => format!("{what} at {at} needs {name}, which is out of reach at {}", giver.at.rounded()),
        };
        Ok(Some(Reason::at(words, place)))
    }

    fn ability_to_blame(&mut self, region: &Region) -> Result<Option<(Ability, Abilities)>, Stop> {
        let mut needed = self.needs.all().without(region.held);
        let mut missing: Vec<(Ability, Abilities)> = self.needs.each().filter(|&(_, bit)| needed.has(bit)).collect();
        missing.sort_by_key(|&(ability, _)| ability != Ability::Power);
        // What the level lacks altogether is why the others are out of reach.
        let mut absent = missing.clone();
        absent.retain(|&(ability, bit)| self.first_that_gives(bit).is_none() && !self.is_second_jump(ability));
        // A game whose throw has an item of its own need have no power-ups.
        if self.game.player().throw.as_ref().is_some_and(|throw| throw.needs.is_some()) {
            absent.retain(|&(ability, _)| ability != Ability::Power);
        }
        for &(ability, bit) in &absent {
            if self.region(bit, Scope::Winning)?.has_goal_of(self.world) {
                return Ok(Some((ability, bit)));
            }
        }
        // Each that can be done without is left out, so that those which remain are all needed.
        for &(_, bit) in &missing {
            if self.region(needed.without(bit), Scope::Winning)?.has_goal_of(self.world) {
                needed = needed.without(bit);
            }
        }
        Ok(absent.into_iter().chain(missing).find(|&(_, bit)| needed.has(bit)))
    }

    fn is_second_jump(&self, ability: Ability) -> bool {
        let again_with = self.game.player().jump.as_ref().and_then(|jump| jump.again_with.as_ref());
        self.item_named(again_with) == Some(ability)
    }

    fn item_named(&self, name: Option<&String>) -> Option<Ability> {
        self.game.kind_named(name?).map(Ability::Item)
    }

    fn touching(&self, obstacle: Obstacle) -> Rect {
        obstacle.rect(self.game).positions_overlapping(self.game.player().size)
    }

    fn first_that_gives(&self, bit: Abilities) -> Option<Obstacle> {
        let gives = |obstacle: &Obstacle| self.needs.given_by(obstacle.who(), self.world, self.game).has(bit);
        self.world.all_obstacles().iter().copied().find(gives)
    }

    /// What an ability opens that is nearest to the region, or else the goal.
    fn what_needs(&self, ability: Ability, region: &Region) -> (String, Rect) {
        let game = self.game;
        let is_item = |name: Option<&String>| self.item_named(name) == Some(ability);
        let throws =
            ability == Ability::Power || is_item(game.player().throw.as_ref().and_then(|throw| throw.needs.as_ref()));
        let opens = |kind: &Kind| is_item(kind.lock.as_ref()) || (throws && kind.burns);
        let mut candidates: Vec<_> = match ability {
            Ability::Switched(name) => self.world.linked(name).iter().filter_map(|&id| self.world.entity(id)).collect(),
            _ => self.world.entities().into_iter().filter(|entity| opens(&game[entity.kind()])).collect(),
        };
        candidates.sort_by_cached_key(|entity| nearest_foothold(region, entity.at()).walk_to(entity.at()));
        if let Some(nearest) = candidates.first() {
            return (format!("the {}", game[nearest.kind()].name), nearest.rect(game));
        }
        match self.boss_out_of_reach(region) {
            Some(boss) if throws => (format!("hurting {}", game[boss.kind].name), boss.body(game)),
            _ => {
                let last = nearest_foothold(region, self.goal_of(region).1.min);
                ("the way on".into(), Rect::new(last, game.player().size))
            }
        }
    }

    fn boss_out_of_reach(&self, region: &Region) -> Option<&Actor> {
        let is_reached =
            |id| region.sites().any(|(_, site)| matches!(site.role, Role::Boss { boss, .. } if boss == id));
        self.world.bosses().find(|boss| !is_reached(boss.id))
    }

    fn goal_of(&self, region: &Region) -> (String, Rect) {
        let size = self.game.player().size;
        match (self.world.goal(), self.boss_out_of_reach(region)) {
            (Goal::Gate(gate), _) => ("the gate".into(), Rect::new(gate.min, size)),
            (_, Some(boss)) => (self.game[boss.kind].name.clone(), boss.body(self.game)),
            _ => {
                let leads_out = |exit: &&Obstacle| self.world.target_of(exit.id).is_some_and(|to| to.level().is_some());
                let exit = self.world.all_obstacles().iter().find(leads_out);
                ("the exit".into(), exit.map(|exit| exit.rect(self.game)).unwrap_or_default())
            }
        }
    }

    fn shut_off(&self, region: &Region) -> Reason {
        let (goal, place) = self.goal_of(region);
        let player = self.player_name();
        let at = place.min.rounded();
        let can_hurt_any = region.graph.sites.all.iter().any(|site| matches!(site.role, Role::Boss { .. }));
        let words = if self.world.goal() == Goal::Bosses && !can_hurt_any {
            format!("{player} has nothing that hurts {goal} at {at}")
        } else {
            format!("no way leads to {goal} at {at}")
        };
        Reason::at(words, place)
    }

    fn jump_too_hard(&mut self, region: &Region) -> Result<Option<Reason>, Stop> {
        if !self.game.is_seen_from_the_side() {
            return Ok(None);
        }
        for percent in STRONGER {
            let stronger = self.region(region.held, Scope::Stronger(percent))?;
            if stronger.has_goal_of(self.world) {
                // With the same abilities, the sites of the two are the same.
                let graph = self.graph(region.held, Scope::Stronger(percent))?;
                let step = shortest_step_out(region, &graph, self.boss_out_of_reach(region));
                return Ok(step.map(|(from, to)| self.words_for_step(from, to, region)));
            }
        }
        Ok(None)
    }

    fn words_for_step(&self, from: Site, to: Site, region: &Region) -> Reason {
        let player = self.player_name();
        let size = self.game.player().size.diagonal();
        let curve = &region.graph.sites.curves[JUMP];
        let landing = to.area.nearest(Point::new(from.area.centre().x, to.area.max.y));
        let take_off = from.area.nearest(landing);
        let rise = take_off.y - landing.y;
        let gap = (landing.x - take_off.x).abs() + size.x;
        let longest = curve.reach(-rise) + size.x;
        // Each position is that of a player who has only a toe on the edge.
        let toes =
            if landing.x > take_off.x { [take_off.x, landing.x + size.x] } else { [take_off.x + size.x, landing.x] };
        let near = Point::new(toes[0], take_off.y + size.y);
        let far = Point::new(toes[1], landing.y + size.y);
        let what = if to.curve.is_some() { "ledge" } else { "place" };
        let words = if rise > curve.height() {
            let rise = whole(rise);
            let highest = curve.height().0 / Length::pixels(1).0;
            format!("the {what} at {} is {rise} px up, and {player}'s highest jump is {highest}", far.rounded())
        } else if gap > longest {
            let gap = whole(gap);
            let longest = longest.0 / Length::pixels(1).0;
            let uphill =
                if rise > Length::ZERO { format!(" to a {what} {} px higher", whole(rise)) } else { String::new() };
            format!("the gap at {} is {gap} px, and {player}'s longest jump{uphill} is {longest}", near.rounded())
        } else {
            format!("no jump gets {player} from {} to {}", near.rounded(), far.rounded())
        };
        let mut reason = Reason::at(words, Rect::spanning(near, far));
        reason.last_foothold = Some(take_off);
        reason
    }
}

fn whole(length: Length) -> i64 {
    i64::from(Pixel::nearest(length.to_pixels(), 0.0).x)
}

pub fn nearest_foothold(region: &Region, to: Point) -> Point {
    let footholds = region.sites().filter(|(_, site)| matches!(site.role, Role::Floor | Role::Ground));
    let places = footholds.map(|(_, site)| site.area.nearest(to));
    places.min_by_key(|at| at.distance_squared(to)).unwrap_or(region.graph.site(Graph::START).area.min)
}

/// Of the stronger player's ways out of the region and towards the goal, the one that the true player misses by least.
fn shortest_step_out(region: &Region, stronger: &Graph, boss: Option<&Actor>) -> Option<(Site, Site)> {
    let is_wanted = |site: &Site| match site.role {
        Role::Goal | Role::Gain(_) => true,
        Role::Boss { boss: id, .. } => boss.is_some_and(|boss| boss.id == id),
        _ => false,
    };
    let to_go = stronger.distances_to(|site| is_wanted(site).then_some(Length::ZERO));
    let curve = &region.graph.sites.curves[JUMP];
    let mut best = None;
    for (id, from) in region.sites().filter(|(_, site)| matches!(site.role, Role::Floor | Role::Platform(_))) {
        for way in stronger.ways[id].iter().filter(|way| !region.has(way.to)) {
            let to = stronger.site(way.to);
            let Some(left) = to_go[way.to] else { continue };
            let drop = to.area.max.y - from.area.min.y;
            let too_high = (-drop - curve.height()).max(Length::ZERO);
            let too_far =
                (from.area.distance_across(to.area) - curve.reach(drop.max(-curve.height()))).max(Length::ZERO);
            let distance = from.area.distance_across(to.area);
            // What is left to go counts for less, so that a nearer miss on the same way wins.
            let length = (too_high + too_far) * 4 + distance + left;
            // An enemy's head is here one moment and gone the next, so ground makes the better reason.
            let score = (matches!(to.role, Role::Stomp { .. }), length);
            if best.is_none_or(|(least, _)| score < least) {
                best = Some((score, (*from, *to)));
            }
        }
    }
    best.map(|(_, step)| step)
}
