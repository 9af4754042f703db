//! The changes to the open game that can be undone.

use std::sync::Arc;

use crate::content::making::Rename;

/// How far the editing of a level had come. It puts the steps of the game and those of the level in one order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    /// Counts the levels that have been opened.
    pub level: u64,
    pub steps: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Way {
    Back,
    Forward,
}

/// Holds what the game is not: the past while the step is done, and the future while it is undone.
#[derive(Clone, Debug)]
pub struct Step {
    pub name: String,
    pub definition: Arc<str>,
    /// What the levels need, to go with `definition`.
    pub rename: Option<Rename>,
    pub mark: Mark,
}

impl Step {
    /// How many steps of the level that is open came before this one.
    fn level_steps(&self, now: Mark) -> usize {
        if self.mark.level == now.level { self.mark.steps } else { 0 }
    }
}

#[derive(Default)]
pub struct History {
    steps: Vec<Step>,
    done: usize,
    /// The last step came from a drag that is still going on.
    is_open: bool,
}

impl History {
    /// Each holds a whole text, of up to 1 MiB.
    const MOST_STEPS: usize = 200;

    /// The changes of one drag make one step.
    pub fn add(&mut self, step: Step, is_dragging: bool) {
        self.steps.truncate(self.done);
        let goes_on = self.is_open && self.steps.last().is_some_and(|last| last.name == step.name);
        if !goes_on {
            self.steps.push(step);
            self.steps.drain(..self.steps.len().saturating_sub(Self::MOST_STEPS));
        }
        self.done = self.steps.len();
        self.is_open = is_dragging;
    }

    pub fn end_drag(&mut self) {
        self.is_open = false;
    }

    pub fn next(&self, way: Way) -> Option<&Step> {
        self.steps.get(self.index_of_next(way)?)
    }

    /// The next step, unless one of the level's lies before it. `level_has_more` is whether the level has any that way.
    pub fn next_before_levels(&self, way: Way, now: Mark, level_has_more: bool) -> Option<&Step> {
        self.next(way).filter(|step| match way {
            _ if !level_has_more => true,
            Way::Back => now.steps <= step.level_steps(now),
            Way::Forward => now.steps >= step.level_steps(now),
        })
    }

    /// For once the next step has been taken. `left` is the definition that it has replaced.
    pub fn note_taken(&mut self, way: Way, left: Arc<str>) {
        let Some(index) = self.index_of_next(way) else { return };
        let step = &mut self.steps[index];
        step.definition = left;
        step.rename = step.rename.as_ref().map(Rename::reversed);
        self.done = if way == Way::Back { index } else { index + 1 };
        self.is_open = false;
    }

    fn index_of_next(&self, way: Way) -> Option<usize> {
        match way {
            Way::Back => self.done.checked_sub(1),
            Way::Forward => (self.done < self.steps.len()).then_some(self.done),
        }
    }
}
