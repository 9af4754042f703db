//! The diorama, with no graphics card.

mod cameras;
mod meshes;
mod picking;
mod placing;

use super::*;
use crate::content::sheet::Sheet;
use crate::scene::{Area, Art, Dimensions, Item, Moment, Scene, Spot, Viewpoint};
use crate::sim::Script;
use crate::store::Package;
use crate::testing::WORDS;
use crate::timeline::{Start, Timeline};

struct Staged {
    run: Timeline,
    art: Art,
}

impl Staged {
    fn new(package: &Package, rows: &str) -> Self {
        let sheet = Sheet::from_text(&rows.replace(' ', "\n"), &package.game).unwrap();
        Self::of_sheet(package, &sheet)
    }

    fn of_sheet(package: &Package, sheet: &Sheet) -> Self {
        let start = Start::new(package.game.clone(), "test".into(), sheet, Default::default()).unwrap();
        Self { run: Timeline::new(start), art: package.art(None).unwrap() }
    }

    fn from_above(rows: &str) -> Self {
        Self::new(&Package::default_game(), rows)
    }

    fn in_escape(rows: &str) -> Self {
        Self::new(&escape(), rows)
    }

    fn after(mut self, keys: &str) -> Self {
        self.run.play_script(&Script::parse(keys, self.run.game()).unwrap());
        self
    }

    fn moment(&self) -> Moment<'_> {
        let still = Moment::still(self.run.game(), &self.run.start().level, self.run.world());
        Moment { dimensions: Dimensions::Three, ..still }
    }

    fn diorama(&self) -> Arc<Diorama> {
        Scene::of_play(self.moment(), &self.art, &WORDS).diorama.unwrap()
    }

    fn seen_by(&self, camera: Camera) -> Arc<Diorama> {
        Scene::of_world(self.moment(), Viewpoint::In3d(camera), &self.art).diorama.unwrap()
    }

    /// The one that has a picture.
    fn batch(&self, picture: &str) -> Batch {
        let diorama = self.diorama();
        diorama.batches.iter().find(|batch| batch.picture == self.art.id(picture)).expect(picture).clone()
    }
}

fn escape() -> Package {
    Package::open("escape".as_ref()).unwrap()
}

/// Where a point is in the camera's view, by the matrix that the shaders get.
fn in_view(camera: &Camera, point: Vec3) -> Spot {
    let clipped = camera.matrix().project_point3(point).to_array().map(f64::from);
    camera.view.centre().moved(clipped[0] * camera.view.width() / 2.0, -clipped[1] * camera.view.height() / 2.0)
}

fn gap(one: Spot, other: Spot) -> f64 {
    (one.x - other.x).hypot(one.y - other.y)
}

/// The least and the greatest z of a batch's first instance.
fn extent_in_z(batch: &Batch) -> [f32; 2] {
    let Instance { centre, size, .. } = batch.instances[0];
    let zs = batch.mesh.vertices.iter().map(|vertex| (centre + batch.turn * (vertex.position * size)).z);
    [zs.clone().fold(f32::MAX, f32::min), zs.fold(f32::MIN, f32::max)]
}
