//! Draws what the bots have found: routes, what is out of reach, dead ends, tight jumps and the heat map.

use crate::app::edit::workbench::{PlayTest, Workbench};
use crate::content::count;
use crate::geom::{Length, Point, Rect};
use crate::scene::{Align, Colour, Overlay, Overlays, Scene, Spot};
use crate::sim::Outcome;
use crate::solve::{Difficulty, Route, Survey, Verdict};

const OUT_OF_REACH: Colour = Colour::rgb(70, 0, 20);

pub fn add(scene: &mut Scene, bench: &Workbench, overlays: &Overlays, screen_pixel: Length) {
    let snapshot = bench.editor.snapshot();
    let analysis = &bench.analysis;
    let mut pen = Pen { scene, screen_pixel, is_side_view: bench.game().is_seen_from_the_side() };
    let shows_route = overlays.contains(&Overlay::Route);
    if let Some(survey) = bench.survey()
        && overlays.contains(&Overlay::Unreachable)
        && !bench.needs_other_rooms()
    {
        pen.what_is_out_of_reach(survey);
    }
    if let Some(verdict) = bench.verdict()
        && shows_route
        && !bench.needs_other_rooms()
    {
        pen.verdict(verdict);
    }
    if let Some(survey) = bench.survey()
        && shows_route
    {
        pen.dead_ends(survey);
        pen.tight_jumps(survey);
    }
    if let Some(measured) = &analysis.measurement
        && let Ok(difficulty) = &measured.result
        && analysis.shows_heat
        && measured.holds_for(snapshot, bench.game())
    {
        pen.heat(difficulty);
    }
    if let Some(test) = &analysis.play_test
        && overlays.contains(&Overlay::PlayTest)
    {
        pen.play_test(test, test.again.current(snapshot).is_some());
    }
}

struct Pen<'a> {
    scene: &'a mut Scene,
    screen_pixel: Length,
    is_side_view: bool,
}

impl Pen<'_> {
    /// So many points of the window, in pixels of the level.
    fn points(&self, points: f64) -> f64 {
        self.screen_pixel.to_pixels() * points
    }

    /// Words above a place, which can be read at any zoom.
    fn tag(&mut self, words: &str, place: Rect, colour: Colour) {
        let view = self.scene.view.rect();
        if place.shared_with(view).is_none() {
            return;
        }
        let size = self.points(13.0) / self.scene.unit;
        let half_width = self.screen_pixel * (4 * words.len() as i64 + 4);
        let room = view.widened(Point::new(-half_width, self.screen_pixel * -24));
        let top = room.nearest(Point::new(place.centre().x, place.min.y));
        self.scene.label(
            words.into(),
            Spot::from(top).moved(0.0, -self.points(7.0)),
            Align::Centre,
            size as f32,
            colour,
        );
    }

    fn path(&mut self, route: &Route, colour: Colour) {
        self.scene.add_path(&route.centres, &route.hurts, colour);
    }

    fn what_is_out_of_reach(&mut self, survey: &Survey) {
        let view = self.scene.view.rect();
        let shade = if self.is_side_view { Colour::ROSE.faded(0.3) } else { OUT_OF_REACH.faded(0.6) };
        for &strip in survey.unreachable_ground.iter().filter(|strip| strip.overlaps(view)) {
            self.scene.fill(strip, shade);
        }
        for &(_, place) in survey.unreachable_pick_ups.iter().filter(|(_, place)| place.overlaps(view)) {
            self.scene.frame(place, Colour::ROSE, 1.5);
            self.scene.line([place.min, place.max], Colour::ROSE, 1.5);
        }
    }

    fn verdict(&mut self, verdict: &Verdict) {
        let (reason, words, colour) = match verdict {
            Verdict::Winnable(win) => return self.path(&win.route, Colour::MINT.faded(0.85)),
            Verdict::Unwinnable(reason) => (reason, "NO WAY ON", Colour::ROSE),
            Verdict::Unknown(reason) => (reason, "THE BOT GOT NO FURTHER", Colour::EMBER),
        };
        if let Some(furthest) = &reason.furthest {
            self.path(&furthest.route, Colour::EMBER.faded(0.85));
        }
        if let Some(place) = reason.place {
            let place = place.expanded(self.screen_pixel * 3);
            self.scene.highlight(place, colour, 2.0);
            self.tag(words, place, colour);
        }
    }

    fn dead_ends(&mut self, survey: &Survey) {
        for end in &survey.dead_ends {
            self.path(&end.trip.route, Colour::VIOLET.faded(0.85));
            self.scene.highlight(end.area, Colour::VIOLET, 2.0);
            self.tag("DEAD END", end.area, Colour::LIGHT);
        }
    }

    fn tight_jumps(&mut self, survey: &Survey) {
        for jump in &survey.tight_jumps {
            let radius = self.points(7.0);
            self.scene.ring(jump.at.into(), radius, Colour::GOLD, 2.0);
            let words = count(jump.leeway, "tick").to_uppercase();
            self.tag(&words, Rect::spanning(jump.at, jump.at).expanded(self.screen_pixel * 6), Colour::GOLD);
        }
    }

    fn heat(&mut self, difficulty: &Difficulty) {
        let heat = difficulty.heat();
        let hottest = heat.iter().map(|heat| heat.damage).max().unwrap_or(1).max(1) as f32;
        for heat in &heat {
            let warmth = (heat.damage as f32 / hottest).sqrt();
            let colour = Colour::rgb(255, (40.0 + 190.0 * warmth * warmth) as u8, 40);
            self.scene.fill(heat.square, colour.faded(0.15 + 0.6 * warmth));
        }
        for heat in heat.iter().filter(|heat| heat.deaths > 0) {
            self.scene.frame(heat.square, Colour::LIGHT, 1.0);
            let middle = Spot::from(heat.square.centre()).moved(0.0, 7.0 * self.scene.unit);
            self.scene.label(heat.deaths.to_string(), middle, Align::Centre, 20.0, Colour::LIGHT);
        }
    }

    fn play_test(&mut self, test: &PlayTest, is_current: bool) {
        self.path(&test.route, Colour::SKY);
        let Some(again) = test.again.last().filter(|&again| *again != test.route) else { return };
        let colour = Colour::GOLD.faded(if is_current { 1.0 } else { 0.35 });
        // A little aside, so that both paths show where they run together.
        let unit = self.scene.unit;
        let aside = Spot::new(5.0 * unit, 5.0 * unit).point();
        let centres: Vec<Point> = again.centres.iter().map(|&centre| centre + aside).collect();
        let hurts: Vec<(Point, u16)> = again.hurts.iter().map(|&(at, damage)| (at + aside, damage)).collect();
        self.scene.add_path(&centres, &hurts, colour);

        let Some(&end) = centres.last() else { return };
        let outcome = if again.outcome == Outcome::Playing { "not over" } else { again.outcome.name() };
        let room = self.scene.view.rect().expanded(Length::pixels((-100.0 * unit) as i32));
        let below = if end.y > room.max.y { -16.0 } else { 28.0 };
        let at = Spot::from(Point::new(room.nearest(end).x, end.y)).moved(0.0, below * unit);
        self.scene.label(format!("{outcome}, {} damage", again.damage).to_uppercase(), at, Align::Centre, 20.0, colour);
    }
}
