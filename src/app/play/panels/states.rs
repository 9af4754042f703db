//! What each living thing is doing, with the time that each state has left.

use egui::{Align, Layout, Sense, Ui};
use egui_extras::TableBuilder;

use crate::app::common::theme;
use crate::content::Game;
use crate::geom::{Direction, Length, Point};
use crate::scene::Moment;
use crate::session::Session;
use crate::sim::{Actor, Quantity, Stance, World};

const NAME_WIDTH: f32 = 84.0;

#[derive(Clone, Copy)]
enum Column {
    State,
    Invincible,
    Direction,
    Speed,
    Across,
    Down,
    Jump,
    Fire,
}

/// A word, and the ticks that it has left. Only a new word counts as a change.
struct Cell {
    word: String,
    ticks: Option<f64>,
}

impl Column {
    fn of_game(game: &Game) -> Vec<Self> {
        let mut columns = vec![Self::State, Self::Invincible];
        columns.extend(if game.is_seen_from_the_side() {
            [Self::Across, Self::Down]
        } else {
            [Self::Direction, Self::Speed]
        });
        columns.extend(game.player().jump.is_some().then_some(Self::Jump));
        columns.extend(game.kinds().any(|(_, kind)| kind.fire.is_some()).then_some(Self::Fire));
        columns
    }

    fn title_and_width(self, game: &Game) -> (&'static str, f32) {
        match self {
            Self::State if game.kinds().any(|(_, kind)| kind.patterns.is_some()) => ("State", 98.0),
            Self::State => ("State", 82.0),
            Self::Invincible => ("Invincible", 58.0),
            Self::Direction => ("Direction", 58.0),
            Self::Speed => ("Speed", 42.0),
            Self::Across => ("Right", 44.0),
            Self::Down => ("Down", 44.0),
            Self::Jump => ("Jump", 62.0),
            Self::Fire => ("Fire", 76.0),
        }
    }

    fn cell(self, actor: &Actor, world: &World, game: &Game) -> Cell {
        let kind = &game[actor.kind];
        let read = |quantity: Quantity| quantity.read(Some(actor.id), world, game);
        let running = |timer| read(timer).filter(|&ticks| ticks > 0.0);
        let timed = |word: &str, timer| Cell { word: word.into(), ticks: running(timer) };
        let plain = |word: &str| Cell { word: word.into(), ticks: None };
        let figure = |quantity: Quantity| plain(&quantity.unit(kind).text(read(quantity)));
        match self {
            Self::State => match actor.stance(world.tick()) {
                Stance::Idle => timed(actor.motion.pose.name(), Quantity::PatternTicks),
                Stance::Attack => timed(Stance::Attack.name(), Quantity::Attack),
                Stance::Cooldown => timed(Stance::Cooldown.name(), Quantity::Cooldown),
            },
            Self::Invincible => {
                timed(if actor.is_invincible(world.tick()) { "yes" } else { "no" }, Quantity::Invincible)
            }
            Self::Direction => plain(&direction_name(world.velocity_of(actor, game))),
            Self::Speed => figure(Quantity::Speed),
            Self::Across => figure(Quantity::Across),
            Self::Down => figure(Quantity::Down),
            Self::Jump if kind.jump.is_none() => plain(""),
            Self::Jump if running(Quantity::Buffer).is_some() => timed("buffer", Quantity::Buffer),
            Self::Jump if !actor.motion.is_in_the_air() => plain("standing"),
            Self::Jump if running(Quantity::Grace).is_some() => timed("grace", Quantity::Grace),
            Self::Jump => plain("in the air"),
            Self::Fire => match world.fire_of(actor, game) {
                Some((corner, _)) => plain(corner.name()),
                None => plain(if kind.fire.is_some() { "out" } else { "" }),
            },
        }
    }
}

/// Such as `up right`.
fn direction_name(velocity: Point) -> String {
    let is_along = |way: &Direction| {
        let unit = way.offset(Length(1));
        velocity.x.0 * unit.x.0 + velocity.y.0 * unit.y.0 > 0
    };
    let ways = [Direction::Up, Direction::Down, Direction::Left, Direction::Right];
    let names: Vec<&str> = ways.into_iter().filter(is_along).map(Direction::name).collect();
    if names.is_empty() { "still".into() } else { names.join(" ") }
}

fn of_the_run(ui: &mut Ui, Moment { world, previous, game, .. }: Moment, marks_changes: bool) {
    let quantities = Quantity::carried(game);
    if quantities.is_empty() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        for quantity in quantities {
            let [before, now] = [previous, world].map(|world| quantity.read(None, world, game));
            let text = format!("{}: {}", quantity.name(game), quantity.unit(game.player()).text(now));
            ui.add(egui::Label::new(theme::marked(ui, text, marks_changes && before != now)).extend());
            ui.add_space(6.0);
        }
    });
}

pub fn show(ui: &mut Ui, play: &mut Session) {
    let moment = play.moment();
    let mut selected = play.debugger.selected;
    ui.spacing_mut().item_spacing = egui::vec2(4.0, 1.0);
    of_the_run(ui, moment, play.is_paused());
    let columns = Column::of_game(moment.game);
    let headings =
        || [("Entity", NAME_WIDTH)].into_iter().chain(columns.iter().map(|column| column.title_and_width(moment.game)));
    let mut builder = TableBuilder::new(ui)
        .striped(true)
        .sense(Sense::CLICK)
        .min_scrolled_height(theme::SHORTEST_SCROLLED)
        .auto_shrink(false);
    for (_, width) in headings() {
        builder = builder.column(egui_extras::Column::remainder().at_least(width).clip(true));
    }
    let table = builder.cell_layout(Layout::left_to_right(Align::Center)).header(18.0, |mut header| {
        for (title, _) in headings() {
            header.col(|ui| {
                ui.strong(title).on_hover_text(
                    "A number after a state is the ticks that it has left. Speeds are in pixels a tick.",
                );
            });
        }
    });
    table.body(|body| {
        body.rows(18.0, moment.world.actor_count(), |mut row| {
            let Some(actor) = moment.world.actors().nth(row.index()) else { return };
            let before = if play.is_paused() { moment.previous.actor(actor.id) } else { None };
            row.set_selected(selected == Some(actor.id));
            row.col(|ui| {
                ui.label(play.timeline().start().name_of(actor.who()));
            });
            for column in &columns {
                let Cell { word, ticks } = column.cell(actor, moment.world, moment.game);
                let has_changed =
                    before.is_some_and(|before| column.cell(before, moment.previous, moment.game).word != word);
                let text = ticks.map_or_else(|| word.clone(), |ticks| format!("{word} {ticks}"));
                row.col(|ui| {
                    ui.label(theme::marked(ui, text, has_changed));
                });
            }
            if row.response().clicked() {
                selected = Some(actor.id);
            }
        });
    });
    play.debugger.selected = selected;
}
