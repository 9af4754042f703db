//! The debugger's hold on a run: the selection, breakpoints, pokes, and what is kept of earlier runs.

use super::Session;
use super::edits::Edits;
use super::ghost::{Ghost, GhostOrigin};
use crate::geom::Tick;
use crate::sim::{EntityId, Event, Poke, Quantity};
use crate::timeline::{Break, Breakpoints, Recording, Series, Timeline};

const MOST_EARLIER_LINES: usize = 1000;

#[derive(Default)]
pub struct Debugger {
    pub selected: Option<EntityId>,
    pub triggers: Breakpoints,
    pub breaks_on_selected_only: bool,
    pub last_break: Option<Break>,
    /// Whether a drag on a key's lane changes it.
    pub edits_keys: bool,
    pub(super) edits: Edits,
    pub(super) ghost: Option<Ghost>,
    pub(super) has_looked_for_best: bool,
    /// One for each plot.
    series: [Option<Series>; 2],
    previous_run: Option<Recording>,
    /// The log of the levels and tries before this one.
    earlier_log: Vec<String>,
}

impl Debugger {
    pub fn breakpoints(&self) -> Breakpoints {
        match (self.breaks_on_selected_only, self.selected) {
            (true, None) => Breakpoints::default(),
            (true, only) => Breakpoints { only, ..self.triggers },
            (false, _) => self.triggers,
        }
    }

    pub fn previous_run(&self) -> Option<&Recording> {
        self.previous_run.as_ref()
    }

    pub fn earlier_log(&self) -> &[String] {
        &self.earlier_log
    }

    pub fn remember_run(&mut self, timeline: &Timeline) {
        if timeline.end() > Tick::START {
            self.previous_run = Some(Recording::of(timeline));
        }
    }

    /// What it keeps from one session to the next.
    pub fn inherit_from(&mut self, earlier: &Self) {
        self.previous_run.clone_from(&earlier.previous_run);
        self.triggers = earlier.triggers;
        self.breaks_on_selected_only = earlier.breaks_on_selected_only;
    }

    /// For when another run takes the place of `ended`.
    pub(super) fn let_go_of(&mut self, ended: &Timeline, next: &Timeline) {
        self.remember_run(ended);
        self.earlier_log.extend(ended.log_lines());
        self.earlier_log.drain(..self.earlier_log.len().saturating_sub(MOST_EARLIER_LINES));
        self.selected = None;
        self.series = Default::default();
        self.edits = Edits::default();
        // Another try at the same level can still be compared.
        self.ghost.take_if(|ghost| ghost.origin != GhostOrigin::Chosen || ended.start().name != next.start().name);
        self.has_looked_for_best = false;
        self.last_break = None;
    }
}

impl Session {
    pub fn poke(&mut self, poke: Poke) {
        if !matches!(poke, Poke::Timescale(_)) {
            self.leave_start_screen();
        }
        let timescale = self.timeline.world().timescale();
        self.timeline.poke(poke);
        if self.timeline.world().timescale() != timescale {
            let line = self.timeline.events().last().and_then(|event| event.log_line(self.timeline.game()));
            self.news.log_lines.extend(line);
        }
    }

    /// Goes to the tick of an event, and selects who did it.
    pub fn explain(&mut self, tick: Tick, event: &Event) {
        self.go_to(tick);
        match event {
            Event::Hit(hit) => self.debugger.selected = Some(hit.by.id),
            Event::Switched { switch, .. } => self.debugger.selected = Some(switch.id),
            Event::Jumped(who, _) | Event::Landed(who, _) => self.debugger.selected = Some(who.id),
            Event::Refused(refusal) => self.debugger.selected = Some(refusal.player.id),
            _ => {}
        }
    }

    pub fn toggle_bookmark(&mut self) {
        let now = self.timeline.now();
        if !self.timeline.bookmarks.remove(&now) {
            self.timeline.bookmarks.insert(now);
        }
    }

    /// What one of the two plots shows over the run, and whether that reaches its end yet.
    pub fn series(&mut self, plot: usize, entity: EntityId, quantity: Quantity) -> (&Series, bool) {
        let slot = &mut self.debugger.series[plot];
        slot.take_if(|series| !series.is_for(&self.timeline, entity, quantity));
        let series = slot.get_or_insert_with(|| Series::new(&self.timeline, entity, quantity));
        let is_whole = series.catch_up(&self.timeline);
        (series, is_whole)
    }
}
