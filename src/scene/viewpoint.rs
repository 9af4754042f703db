//! The two ways of seeing a world, and the scenes of a moment in either.

use serde::{Deserialize, Serialize};
use strum::{EnumString, VariantNames};

use super::diorama::{Camera, Diorama, Perspective};
use super::{Area, Art, Colour, Moment, Scene, Spot};
use crate::content::{Game, Level, Words};
use crate::geom::{Length, Rect};
use crate::sim::{Actor, EntityId, World};

/// How far outside the view an entity can be while its fire or label is inside.
const REACH_INTO_VIEW: Length = Length::pixels(128);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, EnumString, VariantNames)]
pub enum Dimensions {
    #[default]
    #[serde(rename = "2d")]
    #[strum(serialize = "2d")]
    Two,
    #[serde(rename = "3d")]
    #[strum(serialize = "3d")]
    Three,
}

impl Dimensions {
    pub fn is_flat(&self) -> bool {
        *self == Self::Two
    }

    pub fn other(self) -> Self {
        if self.is_flat() { Self::Three } else { Self::Two }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Viewpoint {
    Flat(Area),
    In3d(Camera),
}

impl From<Area> for Viewpoint {
    fn from(view: Area) -> Self {
        Self::Flat(view)
    }
}

impl Viewpoint {
    /// What its scene is laid out in.
    pub fn view(&self) -> Area {
        match self {
            Self::Flat(view) => *view,
            Self::In3d(camera) => camera.view,
        }
    }

    /// The spot of the world that is seen at a spot of [`Self::view`].
    pub fn world_at(&self, spot: Spot) -> Spot {
        match self {
            Self::Flat(_) => spot,
            Self::In3d(camera) => camera.world_at(spot),
        }
    }

    /// The part of the world that it can show.
    fn sight(&self, moment: Moment) -> Area {
        match self {
            Self::Flat(view) => *view,
            Self::In3d(camera) => moment.in_sight_of(camera),
        }
    }
}

impl Moment<'_> {
    /// A player's.
    pub fn viewpoint(&self) -> Viewpoint {
        match self.dimensions {
            Dimensions::Two => Viewpoint::Flat(self.camera()),
            Dimensions::Three => Viewpoint::In3d(self.camera_in_3d()),
        }
    }

    /// The nearest that is seen at a spot of the viewpoint's view.
    pub fn entity_at(self, viewpoint: Viewpoint, spot: Spot, art: &Art) -> Option<EntityId> {
        match viewpoint {
            Viewpoint::Flat(_) => {
                self.world.stacked_in(Rect::speck(spot.point()), self.game).last().map(|(who, _)| who.id)
            }
            Viewpoint::In3d(_) => Scene::of_world(self, viewpoint, art).diorama?.entity_at(spot, art),
        }
    }
}

impl Scene {
    /// What a player sees.
    pub fn of_play(moment: Moment, art: &Art, words: &Words) -> Self {
        let viewpoint = moment.viewpoint();
        let actors = moment.actors_near(viewpoint.sight(moment), REACH_INTO_VIEW);
        let mut scene = Self::seen_from(viewpoint, moment, &actors, art);
        scene.add_in_the_world(moment, |world| {
            world.add_flourishes(moment);
            world.add_labels(moment, &actors, words);
            if moment.world.uses_shared_rules() {
                world.add_particles(moment, art);
                world.add_signs(moment, art, words);
            }
        });
        scene.add_wings(moment);
        scene.add_on_screen(|screen| screen.add_display(moment, viewpoint.view(), art, words));
        scene
    }

    /// Hides what lies beside a level that is narrower than the view. In 3D its terrain goes on instead.
    fn add_wings(&mut self, moment: Moment) {
        if moment.wings().is_none() || self.diorama.is_some() {
            return;
        }
        let level = Area::from(moment.world.ground(moment.game));
        let Area { min, max } = self.view;
        self.fill(Area { min, max: Spot::new(level.min.x, max.y) }, Colour::NIGHT);
        self.fill(Area { min: Spot::new(level.max.x, min.y), max }, Colour::NIGHT);
    }

    /// A whole level as it starts.
    pub fn of_level(level: &Level, world: &World, game: &Game, art: &Art) -> Self {
        Self::of_world(Moment::still(game, level, world), Area::from(level.area(game)), art)
    }

    /// The ground and the entities, with no text.
    pub fn of_world(moment: Moment, viewpoint: impl Into<Viewpoint>, art: &Art) -> Self {
        let viewpoint = viewpoint.into();
        Self::seen_from(viewpoint, moment, &moment.actors_near(viewpoint.sight(moment), REACH_INTO_VIEW), art)
    }

    fn seen_from(viewpoint: Viewpoint, moment: Moment, actors: &[&Actor], art: &Art) -> Self {
        match viewpoint {
            Viewpoint::Flat(view) => Self::of_actors(moment, view, actors, art),
            Viewpoint::In3d(camera) => {
                let diorama = Some(Diorama::of(moment, camera, actors, art).into());
                Self { diorama, ..Self::of_game(camera.view, moment.game) }
            }
        }
    }

    /// Adds marks that belong to places in the world. `draw` gets a flat scene of all that is in sight.
    pub fn add_in_the_world(&mut self, moment: Moment, draw: impl FnOnce(&mut Self)) {
        let Some(diorama) = &self.diorama else { return draw(self) };
        let mut world = Self::of_game(moment.in_sight_of(&diorama.camera), moment.game);
        draw(&mut world);
        let lift_of_text = if moment.game.is_seen_from_the_side() { 0.0 } else { 20.0 * self.unit as f32 };
        let perspective = Perspective::new(diorama.camera, lift_of_text);
        for item in world.items {
            perspective.add(item, &mut self.items);
        }
    }
}
