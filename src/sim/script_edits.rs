//! Changes to the keys of a run: painting, erasing and moving presses, and inserting and deleting ticks.

use std::ops::RangeInclusive;

use super::{Controls, Script};
use crate::content::{Action, Actions};
use crate::geom::{Tick, Ticks};

/// One key of one player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    /// 0 or 1.
    pub player: usize,
    pub action: Action,
}

impl Key {
    pub fn is_held(self, controls: Controls) -> bool {
        controls.of_player(self.player).held().contains(self.action)
    }

    pub fn is_pressed(self, controls: Controls) -> bool {
        controls.of_player(self.player).pressed().contains(self.action)
    }

    fn all() -> impl Iterator<Item = Self> {
        (0..2).flat_map(|player| Actions::all().iter().map(move |action| Self { player, action }))
    }
}

/// All the ticks in a row for which a key is down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Press {
    pub key: Key,
    pub first: Tick,
    pub last: Tick,
}

impl Script {
    /// Those that end on or after `tick`. The first of them may have begun before it is said to.
    pub fn presses_from(&self, key: Key, tick: Tick) -> impl Iterator<Item = Press> {
        let mut runs = self.runs_from(tick).peekable();
        std::iter::from_fn(move || {
            let (before, mut last, _) = runs.find(|&(.., controls)| key.is_held(controls))?;
            while let Some((_, further, _)) = runs.next_if(|&(.., controls)| key.is_held(controls)) {
                last = further;
            }
            Some(Press { key, first: before.next(), last })
        })
    }

    pub fn press_on(&self, key: Key, tick: Tick) -> Option<Press> {
        self.presses_from(key, Tick::START).find(|press| press.last >= tick).filter(|press| press.first <= tick)
    }

    /// Holds or releases a key over `ticks`. As under a finger, it is pressed anew only where it was up before.
    pub fn with_key(&self, key: Key, ticks: RangeInclusive<Tick>, is_held: bool) -> Self {
        let first = (*ticks.start()).max(Tick(1));
        let last = if is_held { (*ticks.end()).min(Tick::LAST) } else { (*ticks.end()).min(self.end()) };
        if first > last {
            return self.clone();
        }
        let was_up = !key.is_held(self.at(first.previous()));
        let painted =
            self.changed(first..=last, |tick, controls| controls.with_key(key, is_held, was_up && tick == first));
        let next = last.next();
        if !key.is_held(self.at(next)) {
            return painted;
        }
        painted.changed(next..=next, |_, controls| controls.with_key(key, true, !is_held))
    }

    /// It begins on `first`, or as near to that as there is room for.
    pub fn with_press_moved(&self, press: Press, first: Tick) -> Self {
        let length = press.first.until(press.last);
        let first = first.min(Tick::LAST - length).max(Tick(1));
        let without = self.with_key(press.key, press.first..=press.last, false);
        without.changed(first..=first + length, |tick, controls| {
            let original = self.at(press.first + first.until(tick));
            controls.with_key(press.key, true, press.key.is_pressed(original))
        })
    }

    /// The keys that are down on both sides of the new ticks stay down through them.
    pub fn with_ticks_inserted(&self, after: Tick, ticks: Ticks) -> Self {
        let next = self.at(after.next());
        let mut filler = self.idle_after(after);
        for key in Key::all().filter(|key| key.is_held(self.at(after)) && key.is_held(next)) {
            filler = filler.with_key(key, true, false);
        }
        let mut script = self.until(after);
        script.push(filler, ticks.min(self.end().until(Tick::LAST)));
        script.append(self, after);
        script
    }

    /// A press whose first ticks go begins with the first that is left.
    pub fn with_ticks_deleted(&self, after: Tick, last: Tick) -> Self {
        let mut script = self.until(after.min(self.end()));
        script.append(self, last);
        let joint = after.next();
        let begins_there = |key: &Key| key.is_held(script.at(joint)) && !key.is_held(script.at(after));
        let beginning: Vec<Key> = Key::all().filter(begins_there).collect();
        if beginning.is_empty() {
            return script;
        }
        let pressing = |controls: Controls, &key: &Key| controls.with_key(key, true, true);
        script.changed(joint..=joint, |_, controls| beginning.iter().fold(controls, pressing))
    }

    /// Its keys up to `end`, with nothing held for any ticks that it lacks.
    pub fn until(&self, end: Tick) -> Self {
        let mut script = self.clone();
        script.truncate(end);
        script.push(self.idle_after(end), self.end().until(end));
        script
    }

    /// Adds the keys that `other` has after `tick`.
    pub fn append(&mut self, other: &Self, tick: Tick) {
        for (before, last, controls) in other.runs_from(tick) {
            self.push(controls, before.max(tick).until(last));
        }
    }

    /// The last tick up to which both have the same keys.
    pub fn shared_with(&self, other: &Self) -> Tick {
        let mut shared = Tick::START;
        for ((_, last, keys), (_, others_last, others)) in self.runs_from(shared).zip(other.runs_from(shared)) {
            if keys != others {
                break;
            }
            shared = last.min(others_last);
            if last != others_last {
                break;
            }
        }
        shared
    }

    /// No key at all, from the players that there are by then.
    fn idle_after(&self, tick: Tick) -> Controls {
        let none = Controls::default();
        if self.at(tick.min(self.end())).has_second_player() { none.with_second_player(none) } else { none }
    }

    /// It grows if `ticks` go past its end.
    fn changed(&self, ticks: RangeInclusive<Tick>, change: impl Fn(Tick, Controls) -> Controls) -> Self {
        let mut script = self.until(ticks.start().previous());
        for tick in (ticks.start().0..=ticks.end().0).map(Tick) {
            let old = if tick <= self.end() { self.at(tick) } else { self.idle_after(tick) };
            script.push(change(tick, old), Ticks(1));
        }
        script.append(self, *ticks.end());
        script
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const JUMP: Key = Key { player: 0, action: Action::Jump };

    fn keys(text: &str) -> Script {
        Script::parse_recorded(text).unwrap()
    }

    #[test]
    fn a_key_is_pressed_anew_only_where_it_was_up_before() {
        let old = keys("right*2 right+jump right+~jump*3 right*2");
        for (key, first, last, is_held, new) in [
            (JUMP, 2, 2, true, "right right+jump right+~jump*4 right*2"),
            (JUMP, 7, 10, true, "right*2 right+jump right+~jump*5 ~jump*2"),
            (JUMP, 3, 3, false, "right*3 right+jump right+~jump*2 right*2"),
            (JUMP, 4, 4, false, "right*2 right+jump right right+jump right+~jump right*2"),
            (JUMP, 0, 99, false, "right*8"),
            (JUMP, 11, 11, true, "right*2 right+jump right+~jump*3 right*2 wait*2 jump"),
            (Key { player: 1, ..JUMP }, 1, 8, false, "right*2 right+jump right+~jump*3 right*2"),
        ] {
            assert_eq!(old.with_key(key, Tick(first)..=Tick(last), is_held), keys(new), "{first} to {last}");
        }
    }

    #[test]
    fn a_press_moves_whole_and_the_other_keys_stay() {
        let old = keys("right*2 right+jump ~jump left*3");
        let press = old.press_on(JUMP, Tick(4)).unwrap();
        assert_eq!((press.first, press.last, old.press_on(JUMP, Tick(5))), (Tick(3), Tick(4), None));
        assert_eq!(old.with_press_moved(press, Tick(5)), keys("right*3 wait left+jump left+~jump left"));
        assert_eq!(old.with_press_moved(press, Tick(0)), keys("right+jump right+~jump right wait left*3"));
    }

    #[test]
    fn ticks_come_and_go_without_breaking_a_press() {
        let old = keys("right+jump right+~jump left");
        assert_eq!(old.with_ticks_inserted(Tick(1), Ticks(2)), keys("right+jump right+~jump*3 left"));
        assert_eq!(old.with_ticks_inserted(Tick(2), Ticks(1)), keys("right+jump right+~jump wait left"));
        assert_eq!(old.with_ticks_deleted(Tick(0), Tick(1)), keys("right+jump left"));
        assert_eq!(old.with_ticks_deleted(Tick(1), Tick(9)), keys("right+jump"));
    }
}
