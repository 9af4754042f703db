//! What a designer wants to know of a level, beyond whether it can be won.

use std::collections::BTreeSet;

use super::region::{Abilities, Model, Region, Role, Scope, is_pick_up};
use super::tightness::{TightJump, tight_jumps};
use super::{Clash, DeadEnd, Stop, Win, dead_ends, lattice, ways_out};
use crate::content::Game;
use crate::geom::{Length, Point, Rect};
use crate::progress::{Cancelled, Progress};
use crate::sim::{Who, World};

/// Each is proved, or has been played. A level that is too large for the region has none.
#[derive(Clone, Debug, Default)]
pub struct Survey {
    pub unreachable_ground: Vec<Rect>,
    pub unreachable_pick_ups: Vec<(Who, Rect)>,
    pub dead_ends: Vec<DeadEnd>,
    /// Of the win.
    pub tight_jumps: Vec<TightJump>,
    /// In an endless game. [`Self::of`] leaves them to [`super::clashes`], which needs the level's name.
    pub clashes: Vec<Clash>,
}

impl Survey {
    pub fn of(world: &World, win: Option<&Win>, game: &Game, progress: &Progress) -> Result<Self, Cancelled> {
        let mut survey = Self::default();
        if game.endless().is_some() || world.player().is_none() {
            return Ok(survey);
        }
        if let Some(win) = win {
            survey.tight_jumps = tight_jumps(world, &win.keys, game);
        }
        if lattice::knows(world, game) {
            survey.unreachable_ground = lattice::unreachable_ground(world, game).unwrap_or_default();
        }
        // Whoever has all four arrows and meets only walls can go back the way they came.
        if !world.uses_shared_rules() && crate::geom::Direction::ALL.iter().all(|&way| game.has_key_for(way.into())) {
            return Ok(survey);
        }
        match survey.look_round(&mut Model::new(world, game, progress)) {
            Err(Stop::Cancelled) => Err(Cancelled),
            _ => Ok(survey),
        }
    }

    fn look_round(&mut self, model: &mut Model) -> Result<(), Stop> {
        // What a level is entered with is not known, if other rooms may have given it.
        let has_neighbours = !ways_out(model.world, model.game).is_empty();
        let brought = if has_neighbours { model.needs.portable() } else { Abilities::default() };
        let region = model.grow(brought, Scope::Everything, |_| false)?;
        if !lattice::knows(model.world, model.game) {
            self.unreachable_ground = ground_outside(&region, model.world, model.game);
        }
        self.unreachable_pick_ups = pick_ups_outside(&region, model.world, model.game);
        self.dead_ends = dead_ends::find(model)?;
        Ok(())
    }
}

/// From above, where the player's centre never is. From the side, a strip over each floor that they never stand on.
fn ground_outside(region: &Region, world: &World, game: &Game) -> Vec<Rect> {
    let body = Rect::new(Point::default(), game.player().size);
    let mut ground = Vec::new();
    for (id, site) in region.graph.sites.all.iter().enumerate() {
        // A roof above the bounds was never meant to be walked on.
        if region.has(id) || site.area.max.y < world.bounds().min.y {
            continue;
        }
        let centres = site.area.moved(body.centre());
        match site.role {
            Role::Ground => ground.push(centres),
            Role::Floor => {
                let feet = Point::new(Length::ZERO, body.height() / 2);
                ground.push(Rect { min: centres.min, max: centres.max + feet });
            }
            _ => {}
        }
    }
    ground
}

fn pick_ups_outside(region: &Region, world: &World, game: &Game) -> Vec<(Who, Rect)> {
    let mut reached = BTreeSet::new();
    for (_, site) in region.sites() {
        if let Role::PickUp(id) = site.role {
            reached.insert(id);
        }
    }
    let mut entities = world.entities();
    entities.retain(|entity| is_pick_up(&game[entity.kind()]) && !reached.contains(&entity.id()));
    entities.into_iter().map(|entity| (entity.who(), entity.rect(game))).collect()
}
