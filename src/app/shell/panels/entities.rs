//! A table of every entity, in a run or in the level being edited.

use egui::{Align, Button, Layout, RichText, Sense, TextEdit, Ui};
use egui_extras::{Column, TableBuilder};

use crate::app::common::theme;
use crate::app::edit::workbench::Workbench;
use crate::content::{Game, Level};
use crate::editor::{Selection, Tool};
use crate::session::Session;
use crate::sim::{Entity, EntityId, World};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Field {
    #[default]
    Line,
    Kind,
    X,
    Y,
    Health,
}

impl Field {
    const ALL: [(Self, &str); 5] =
        [(Self::Line, "Line"), (Self::Kind, "Kind"), (Self::X, "x"), (Self::Y, "y"), (Self::Health, "Health")];

    fn text(self, entity: Entity, table: &Table) -> String {
        let rounded = |length: crate::geom::Length| ((length.to_pixels() * 100.0).round() / 100.0).to_string();
        match self {
            Self::Line => entity.id().line_in(table.level).map(|line| line.to_string()).unwrap_or_default(),
            Self::Kind => entity.who().name(table.game).into(),
            Self::X => rounded(entity.at().x),
            Self::Y => rounded(entity.at().y),
            Self::Health => entity.actor().map(|actor| actor.health.to_string()).unwrap_or_default(),
        }
    }
}

#[derive(Default)]
pub struct State {
    filter: String,
    sort_by: Field,
    descending: bool,
    /// So that the table scrolls to a new selection once, and then leaves the scrolling to the user.
    revealed: Option<EntityId>,
    /// The rows of a large table, with what they were listed for.
    listing: Option<(Basis, Vec<EntityId>)>,
}

/// A table with more rows than this is listed anew only when its basis changes.
const MOST_LISTED_EACH_FRAME: usize = 2000;
/// While such a table's run plays, it is sorted once in so many ticks.
const TICKS_BETWEEN_SORTS: u32 = 60;

#[derive(PartialEq)]
struct Basis {
    filter: String,
    order: (Field, bool),
    /// The level's address, which tells one snapshot or run from another.
    level: usize,
    revision: u64,
    entities: [usize; 3],
    /// Where the order depends on it.
    tick: Option<u32>,
}

struct Table<'a> {
    game: &'a Game,
    level: &'a Level,
    world: &'a World,
    /// The world to mark changes against.
    previous: Option<&'a World>,
    is_selected: &'a dyn Fn(EntityId) -> bool,
    first_selected: Option<EntityId>,
    /// Changes with each edit or poke.
    revision: u64,
}

pub fn of_run(ui: &mut Ui, state: &mut State, play: &mut Session) {
    let moment = play.moment();
    let selected = play.debugger.selected;
    let table = Table {
        game: moment.game,
        level: moment.level,
        world: moment.world,
        previous: play.is_paused().then_some(moment.previous),
        is_selected: &|id| Some(id) == selected,
        first_selected: selected,
        revision: play.timeline().revision(),
    };
    play.debugger.selected = show(ui, state, &table).or(selected);
}

pub fn of_level(ui: &mut Ui, state: &mut State, bench: &mut Workbench) {
    let snapshot = bench.editor.snapshot().clone();
    let document = bench.editor.document();
    let row_of = |id: EntityId| id.line_in(&snapshot.level).map(|line| line as usize - 1);
    let table = Table {
        game: document.game(),
        level: &snapshot.level,
        world: &snapshot.world,
        previous: None,
        revision: document.revision(),
        is_selected: &|id| row_of(id).is_some_and(|row| document.selection().contains(row)),
        first_selected: document.selection().first().and_then(|row| EntityId::on_line(row as u32 + 1, &snapshot.level)),
    };
    if let Some(row) = show(ui, state, &table).and_then(row_of) {
        let extends = ui.input(|input| input.modifiers.shift || input.modifiers.command);
        let mut selection = if extends { document.selection().clone() } else { Selection::new() };
        selection.toggle(row);
        bench.editor.kit.tool = Tool::Select;
        bench.editor.change(|document| document.select(selection));
        bench.reveal_row(row);
    }
}

/// Gives the entity that was clicked.
fn show(ui: &mut Ui, state: &mut State, table: &Table) -> Option<EntityId> {
    let basis = basis(state, table);
    let kept = state
        .listing
        .take()
        .filter(|(old, rows)| *old == basis && table.level.entities.len().max(rows.len()) > MOST_LISTED_EACH_FRAME);
    let entities = kept.map_or_else(|| listed(state, table), |(_, rows)| rows);
    ui.horizontal(|ui| {
        let field =
            ui.add(TextEdit::singleline(&mut state.filter).hint_text("Filter by kind or line").desired_width(170.0));
        field.widget_info(|| egui::WidgetInfo::labeled(egui::Role::TextInput, true, "Filter"));
        ui.weak(format!("{} shown", entities.len()));
    });
    ui.spacing_mut().item_spacing.y = 1.0;
    let mut builder = TableBuilder::new(ui)
        .striped(true)
        .sense(Sense::CLICK)
        .cell_layout(Layout::left_to_right(Align::Center))
        .min_scrolled_height(theme::SHORTEST_SCROLLED)
        .auto_shrink(false)
        .column(Column::exact(48.0))
        .column(Column::exact(66.0).clip(true))
        .columns(Column::exact(50.0).clip(true), 2)
        .column(Column::remainder().at_least(56.0));
    if std::mem::replace(&mut state.revealed, table.first_selected) != table.first_selected
        && let Some(row) = entities.iter().position(|&id| Some(id) == table.first_selected)
    {
        builder = builder.scroll_to_row(row, None);
    }
    let mut clicked = None;
    let with_header = builder.header(22.0, |mut header| {
        for (field, title) in Field::ALL {
            header.col(|ui| sort_button(ui, state, field, title));
        }
    });
    with_header.body(|body| {
        body.rows(18.0, entities.len(), |mut row| {
            let Some(entity) = table.world.entity(entities[row.index()]) else { return };
            let before = table.previous.and_then(|world| world.entity(entity.id()));
            row.set_selected((table.is_selected)(entity.id()));
            for (field, _) in Field::ALL {
                let text = field.text(entity, table);
                let has_changed = before.is_some_and(|before| field.text(before, table) != text);
                row.col(|ui| {
                    ui.label(theme::marked(ui, text, has_changed));
                });
            }
            if row.response().clicked() {
                clicked = Some(entity.id());
            }
        });
    });
    state.listing = Some((basis, entities));
    clicked
}

fn basis(state: &State, Table { level, world, previous, revision, .. }: &Table) -> Basis {
    let ticks_a_sort = if previous.is_some() { 1 } else { TICKS_BETWEEN_SORTS };
    Basis {
        filter: state.filter.clone(),
        order: (state.sort_by, state.descending),
        level: std::ptr::from_ref(*level).addr(),
        revision: *revision,
        entities: [world.actor_count(), world.things().len(), world.vanished().len()],
        tick: matches!(state.sort_by, Field::X | Field::Y | Field::Health).then(|| world.tick().0 / ticks_a_sort),
    }
}

fn sort_button(ui: &mut Ui, state: &mut State, field: Field, title: &str) {
    let arrow = match (state.sort_by == field, state.descending) {
        (false, _) => "",
        (true, false) => " ⏶",
        (true, true) => " ⏷",
    };
    if ui.add(Button::new(RichText::new(format!("{title}{arrow}")).strong()).frame(false)).clicked() {
        state.descending = state.sort_by == field && !state.descending;
        state.sort_by = field;
    }
}

fn listed(state: &State, table: &Table) -> Vec<EntityId> {
    let mut entities = table.world.entities();
    let filter = state.filter.trim().to_lowercase();
    if !filter.is_empty() {
        let kinds: Vec<bool> = table.game.kinds().map(|(_, kind)| kind.name.to_lowercase().contains(&filter)).collect();
        let line = filter.parse().ok();
        entities.retain(|entity| {
            kinds[entity.kind().index()] || (line.is_some() && entity.id().line_in(table.level) == line)
        });
    }
    match state.sort_by {
        Field::Line => {}
        Field::Kind => entities.sort_by_key(|entity| &table.game[entity.kind()].name),
        Field::X => entities.sort_by_key(|entity| entity.at().x),
        Field::Y => entities.sort_by_key(|entity| entity.at().y),
        Field::Health => entities.sort_by_key(|entity| entity.actor().map(|actor| actor.health)),
    }
    if state.descending {
        entities.reverse();
    }
    entities.into_iter().map(Entity::id).collect()
}
