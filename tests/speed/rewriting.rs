//! How soon the ending of a run is known again after an edit of its keys.

use crate::content::Action;
use crate::geom::{Tick, Ticks};
use crate::measure::{Target, median, report, time};
use crate::session::Session;
use crate::sim::{Change, Controls, Key, Poke, Seed};
use crate::store::Package;
use crate::timeline::{Start, Timeline};

const TEN_MINUTES: Tick = Tick(10 * 60 * 60);

pub fn all() {
    let mut slowest = Vec::new();
    for package in Package::built_in().filter(|package| package.game.endless().is_none()) {
        let costs = package.all_levels("/nowhere".as_ref()).into_iter().map(|origin| {
            let sheet = package.read_level(&origin).unwrap();
            let start = Start::new(package.game.clone(), origin.file_name(), &sheet, Seed(0)).unwrap();
            (edit_of_the_first_tick(start), origin.file_name())
        });
        slowest.extend(costs.max_by(|a, b| a.0.total_cmp(&b.0)));
    }
    for (cost, level) in slowest {
        let work = format!("the ending of ten minutes of {level} after an edit; a frame");
        report(&work, cost, Ticks(1).seconds() * 1000.0, Target::AtMost(1.0));
    }
}

/// The player paces about at the start, and nothing can hurt them.
fn edit_of_the_first_tick(start: Start) -> f64 {
    let mut run = Timeline::new(start);
    let player = run.world().player().unwrap().id;
    run.poke(Poke::Entity(player, Change::Invincible(Ticks(TEN_MINUTES.0 * 2))));
    for tick in 0..TEN_MINUTES.0 {
        let way = [Action::Right, Action::Left][tick as usize / 4 % 2];
        run.play(if tick % 120 < 8 { Controls::default().holding(way) } else { Controls::default() });
    }
    let mut play = Session::of_bot(run);
    median((0..7).map(|turn| {
        let keys = play.timeline().whole_take().keys.with_key(
            Key { player: 0, action: Action::Left },
            Tick(1)..=Tick(1),
            turn % 2 == 0,
        );
        let cost = time(|| {
            play.edit_keys(keys);
            while play.keep_up() {}
        });
        assert_eq!(play.timeline().end(), TEN_MINUTES, "{}", play.timeline().start().name);
        cost
    }))
}
