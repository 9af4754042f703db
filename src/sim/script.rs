//! A player's keys over many ticks, and their written form: `right*40 attack left+attack*10 wait*180`.

use std::fmt;

use super::Controls;
use crate::content::{Action, Actions, Game, quoted};
use crate::geom::{Tick, Ticks};

/// Marks a key that stays down without a new press, as in `attack ~attack*5`.
const STILL_HELD: char = '~';
const SECOND_PLAYER: &str = "p2.";
const MOST_STEPS: usize = 2_000_000;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Script {
    /// Each run of equal keys, with the last tick that it covers.
    runs: Vec<(Tick, Controls)>,
}

#[derive(Debug, thiserror::Error, PartialEq, Eq)]
#[error("step {number} of the key script, {step}: {cause}")]
pub struct ScriptError {
    number: usize,
    step: String,
    cause: String,
}

/// What a script may hold.
struct Allowed<'a> {
    actions: &'a [Action],
    has_second_player: bool,
    steps: usize,
}

impl Script {
    /// Reads a script that someone has written for `game`.
    pub fn parse(text: &str, game: &Game) -> Result<Self, ScriptError> {
        let actions: Vec<Action> = game.actions().collect();
        Self::parse_within(
            text,
            &Allowed { actions: &actions, has_second_player: game.co_op.is_some(), steps: MOST_STEPS },
        )
    }

    /// Reads whatever was played, since a game can gain and lose keys and its second player in mid-run.
    pub fn parse_recorded(text: &str) -> Result<Self, ScriptError> {
        let actions: Vec<Action> = Actions::all().iter().collect();
        Self::parse_within(text, &Allowed { actions: &actions, has_second_player: true, steps: Tick::LAST.0 as usize })
    }

    fn parse_within(text: &str, allowed: &Allowed) -> Result<Self, ScriptError> {
        let mut script = Self::default();
        for (index, step) in text.trim_start_matches('\u{FEFF}').split_whitespace().enumerate() {
            let fail = |cause| ScriptError { number: index + 1, step: quoted(step), cause };
            if index == allowed.steps {
                return Err(fail(format!("a script has at most {} steps, which is the limit", allowed.steps)));
            }
            let (controls, ticks) = parse_step(step, allowed).map_err(fail)?;
            if script.end() + ticks > Tick::LAST {
                return Err(fail(format!("a run lasts at most {} ticks, which is a week", Tick::LAST)));
            }
            script.push(controls, ticks);
        }
        Ok(script)
    }

    /// The last tick that it has keys for.
    pub fn end(&self) -> Tick {
        self.runs.last().map_or(Tick::START, |&(end, _)| end)
    }

    pub fn push(&mut self, controls: Controls, ticks: Ticks) {
        let end = self.end() + ticks;
        match self.runs.last_mut() {
            _ if ticks == Ticks(0) => {}
            Some(last) if last.1 == controls => last.0 = end,
            _ => self.runs.push((end, controls)),
        }
    }

    pub fn truncate(&mut self, end: Tick) {
        if end < self.end() {
            self.runs.truncate(if end == Tick::START { 0 } else { self.run_at(end) + 1 });
            if let Some(last) = self.runs.last_mut() {
                last.0 = end;
            }
        }
    }

    /// The keys that lead into `tick`.
    pub fn at(&self, tick: Tick) -> Controls {
        match self.runs.get(self.run_at(tick)) {
            Some(&(_, controls)) if tick > Tick::START => controls,
            _ => Controls::default(),
        }
    }

    /// The runs that end on or after `tick`: the tick before each, its last tick, and its keys.
    pub fn runs_from(&self, tick: Tick) -> impl Iterator<Item = (Tick, Tick, Controls)> {
        (self.run_at(tick)..self.runs.len()).map(|index| {
            let before = index.checked_sub(1).map_or(Tick::START, |previous| self.runs[previous].0);
            (before, self.runs[index].0, self.runs[index].1)
        })
    }

    /// The keys of each tick after `tick`.
    pub fn after(&self, tick: Tick) -> impl Iterator<Item = Controls> {
        self.runs_from(tick)
            .flat_map(move |(before, last, keys)| std::iter::repeat_n(keys, before.max(tick).until(last).0 as usize))
    }

    pub fn bytes(&self) -> usize {
        self.runs.capacity() * size_of::<(Tick, Controls)>()
    }

    fn run_at(&self, tick: Tick) -> usize {
        self.runs.partition_point(|&(end, _)| end < tick)
    }
}

impl FromIterator<Controls> for Script {
    fn from_iter<T: IntoIterator<Item = Controls>>(ticks: T) -> Self {
        let mut script = Self::default();
        for controls in ticks {
            script.push(controls, Ticks(1));
        }
        script
    }
}

impl fmt::Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (before, last, controls) in self.runs_from(Tick::START) {
            if before > Tick::START {
                f.write_str(" ")?;
            }
            write_keys(f, controls, "")?;
            if controls.has_second_player() {
                f.write_str("+")?;
                write_keys(f, controls.of_player(1), SECOND_PLAYER)?;
            }
            if before.next() < last {
                write!(f, "*{}", before.until(last).0)?;
            }
        }
        Ok(())
    }
}

fn write_keys(f: &mut fmt::Formatter<'_>, controls: Controls, player: &str) -> fmt::Result {
    if controls.held().is_empty() {
        write!(f, "{player}wait")?;
    }
    for (index, action) in controls.held().iter().enumerate() {
        write!(f, "{}{player}", if index > 0 { "+" } else { "" })?;
        if action.acts_on_press() && !controls.pressed().contains(action) {
            write!(f, "{STILL_HELD}")?;
        }
        f.write_str(action.name())?;
    }
    Ok(())
}

fn parse_step(step: &str, allowed: &Allowed) -> Result<(Controls, Ticks), String> {
    let (keys, count) = step.split_once('*').unwrap_or((step, "1"));
    if count.is_empty() || !count.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err("after `*` comes a whole number of ticks, as in `right*40`".into());
    }
    let mut first = Controls::default();
    let mut second = None;
    for key in keys.split('+') {
        let (controls, key) = match key.strip_prefix(SECOND_PLAYER) {
            Some(_) if !allowed.has_second_player => return Err("this game has no second player".into()),
            Some(key) => (second.get_or_insert_default(), key),
            None => (&mut first, key.strip_prefix("p1.").unwrap_or(key)),
        };
        if key.eq_ignore_ascii_case("wait") {
            continue;
        }
        let name = key.strip_prefix(STILL_HELD).unwrap_or(key);
        let action =
            allowed.actions.iter().copied().find(|action| action.name().eq_ignore_ascii_case(name)).ok_or_else(
                || {
                    let known: Vec<_> = allowed.actions.iter().map(|action| action.name()).collect();
                    format!("{} is not a key; the keys are {} and wait", quoted(key), known.join(", "))
                },
            )?;
        *controls = if name == key { controls.pressing(action) } else { controls.holding(action) };
    }
    Ok((second.map_or(first, |second| first.with_second_player(second)), Ticks(count.parse().unwrap_or(u32::MAX))))
}
