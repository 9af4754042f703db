//! The debugger's marks on a world, in either view: overlays, trails, the path after an edit, the selection and hits.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use crate::geom::{Length, Point, Ticks};
use crate::scene::{Colour, Overlay, Overlays, Scene};
use crate::session::Session;
use crate::sim::Event;
use crate::timeline::Timeline;

const TRAIL: Ticks = Ticks(180);
const MOST_TRAILS: usize = 300;

pub(super) fn add(scene: &mut Scene, play: &Session, overlays: &Overlays) {
    scene.add_in_the_world(play.moment(), |world| add_marks(world, play, overlays));
}

fn add_marks(scene: &mut Scene, play: &Session, overlays: &Overlays) {
    let moment = play.moment();
    let timeline = play.timeline();
    if overlays.contains(&Overlay::Trails) && moment.world.actor_count() <= MOST_TRAILS {
        add_trails(scene, timeline);
    }
    for path in play.edited_paths().iter().filter(|path| path.len() > 1) {
        scene.line(path.clone(), Colour::GOLD, 2.0);
    }
    if !overlays.is_empty() {
        scene.add_overlays(overlays, moment, &moment.actors_near(scene.view, Overlay::REACH));
    }
    if let Some(entity) = play.debugger.selected.and_then(|id| moment.world.entity(id)) {
        let lag = entity.actor().map(|actor| moment.lag(actor)).unwrap_or_default();
        scene.frame(entity.rect(moment.game).moved(lag).expanded(Length::pixels(2)), Colour::GOLD, 2.0);
    }
    if play.is_paused() {
        for hit in timeline.events().iter().filter_map(Event::hit) {
            scene.add_hit(hit);
        }
    }
}

fn add_trails(scene: &mut Scene, timeline: &Timeline) {
    let game = timeline.game();
    let now = timeline.now();
    let mut trails = BTreeMap::<_, Vec<Point>>::new();
    timeline.scan(now - TRAIL, now, |_, world, _| {
        if world.tick().0.is_multiple_of(3) || world.tick() == now {
            for actor in world.actors() {
                trails.entry((actor.id, game[actor.kind].is_player())).or_default().push(actor.body(game).centre());
            }
        }
        ControlFlow::Continue(())
    });
    for ((_, is_player), centres) in trails {
        scene.line(centres, if is_player { Colour::MINT } else { Colour::EMBER }.faded(0.8), 2.0);
    }
}
