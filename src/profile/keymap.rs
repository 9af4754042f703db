//! Which key does what. Keys go by name here, since only the window knows what keys there are.

use std::collections::BTreeMap;

use crate::content::{Action, Game, Words};

/// The keys that a player has changed, by [`Control::id`].
pub type Rebinds = BTreeMap<String, String>;

/// The first player has other keys once a second shares the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Seat {
    Alone,
    First,
    Second,
}

impl Seat {
    pub const ALL: [Self; 3] = [Self::Alone, Self::First, Self::Second];

    pub fn name(self) -> &'static str {
        ["alone", "first", "second"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Control {
    Act(Seat, Action),
    Start,
    Menu,
    Rewind,
    Mute,
    /// Resumes the game that was left, or after the campaign opens the further levels.
    Continue,
    Skip,
    NewGame,
}

impl Control {
    /// The key with which a second player joins.
    pub const JOIN: Self = Self::Act(Seat::Second, Action::Attack);

    /// What messages call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Act(_, action) => action.name(),
            Self::Start => "start",
            Self::Menu => "menu",
            Self::Rewind => "rewind",
            Self::Mute => "mute",
            Self::Continue => "continue",
            Self::Skip => "skip",
            Self::NewGame => "new",
        }
    }

    /// What a profile's file calls it.
    pub fn id(self) -> String {
        match self {
            Self::Act(seat, action) => format!("{}.{}", seat.name(), action.name()),
            _ => self.name().into(),
        }
    }

    /// Whether it works on a message screen, in a level alone, and in a level with two players.
    fn occasions(self) -> [bool; 3] {
        match self {
            Self::JOIN | Self::Menu | Self::Rewind | Self::Mute => [true; 3],
            Self::Start | Self::Continue | Self::NewGame => [true, false, false],
            Self::Skip => [true, true, false],
            Self::Act(Seat::Alone, _) => [false, true, false],
            Self::Act(..) => [false, false, true],
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Keymap(BTreeMap<Control, String>);

impl Keymap {
    /// A game's own keys. The second player's are a shape on the keyboard more than letters, so `label_at` says
    /// what is printed on the key that has a name's place on a US keyboard.
    pub fn of_game(game: &Game, label_at: impl Fn(&str) -> String) -> Self {
        let has_save_points = game.kinds().any(|(_, kind)| kind.is_save_point());
        let general = [
            (Control::Start, "Space", true),
            (Control::Menu, "P", true),
            (Control::Rewind, "R", true),
            (Control::Mute, "M", true),
            (Control::Continue, "C", true),
            (Control::Skip, "W", game.levels.len() > 1 || game.more_levels.len() > 1),
            (Control::NewGame, "N", has_save_points),
        ];
        let mut keys: BTreeMap<_, _> = general
            .into_iter()
            .filter(|&(.., is_used)| is_used)
            .map(|(control, key, _)| (control, key.into()))
            .collect();
        let together = game.co_op.iter().flat_map(|co_op| [(Seat::First, &co_op.first), (Seat::Second, &co_op.second)]);
        for (seat, names) in together.chain([(Seat::Alone, &game.keys)]) {
            let label = |name: &String| if seat == Seat::Second { label_at(name) } else { name.clone() };
            keys.extend(names.iter().map(|(&action, name)| (Control::Act(seat, action), label(name))));
        }
        Self(keys)
    }

    pub fn rebound(mut self, rebinds: &Rebinds) -> Self {
        for (control, key) in &mut self.0 {
            if let Some(chosen) = rebinds.get(&control.id()) {
                key.clone_from(chosen);
            }
        }
        self
    }

    pub fn key(&self, control: Control) -> Option<&str> {
        self.0.get(&control).map(String::as_str)
    }

    pub fn bindings(&self) -> impl Iterator<Item = (Control, &str)> {
        self.0.iter().map(|(&control, key)| (control, key.as_str()))
    }

    /// Another control that has the same key at a time when both work.
    pub fn clash(&self, control: Control) -> Option<Control> {
        let key = self.key(control)?.trim_start_matches("Arrow");
        let meets = |other: Control| control.occasions().into_iter().zip(other.occasions()).any(|(a, b)| a && b);
        let is_same = |other: &str| other.trim_start_matches("Arrow").eq_ignore_ascii_case(key);
        self.bindings().find_map(|(other, own)| (other != control && is_same(own) && meets(other)).then_some(other))
    }

    /// The keys of a seat in a line, each with what it does.
    pub fn summary(&self, seat: Seat, can_talk: bool, words: &Words) -> String {
        let mut parts = vec![format!("{}:  {}", words.text("control-move"), self.movement(seat, words))];
        for action in [Action::Jump, Action::Attack].into_iter().chain(can_talk.then_some(Action::Talk)) {
            if let Some(key) = self.key(Control::Act(seat, action)) {
                parts.push(format!("{}:  {}", words.text(&format!("control-{}", action.name())), words.key(key)));
            }
        }
        parts.join("    ·    ").to_uppercase()
    }

    /// All the keys that move, in a phrase.
    fn movement(&self, seat: Seat, words: &Words) -> String {
        let ways = [Action::Up, Action::Left, Action::Down, Action::Right];
        let moving: Vec<_> =
            ways.into_iter().filter_map(|way| Some((way, self.key(Control::Act(seat, way))?))).collect();
        if moving.iter().all(|(way, key)| key.trim_start_matches("Arrow").eq_ignore_ascii_case(way.name())) {
            words.key("arrows")
        } else {
            moving.iter().map(|(_, key)| words.key(key)).collect::<Vec<_>>().join(" / ")
        }
    }

    /// `words` with prompts that name these keys, as the first player in `seat` has them.
    pub fn prompting(&self, words: Words, seat: Seat) -> Words {
        let movement = self.movement(seat, &words);
        let named = self.bindings().filter_map(|(control, key)| match control {
            Control::JOIN => Some(("join", words.key(key))),
            Control::Act(other, _) if other != seat => None,
            _ => Some((control.name(), words.key(key))),
        });
        let mut named: Vec<_> = named.chain([("move", movement)]).collect();
        if self.key(Control::Act(seat, Action::Talk)).is_none()
            && let Some(up) = self.key(Control::Act(seat, Action::Up))
        {
            named.push(("talk", words.key(up)));
        }
        words.naming_keys(named)
    }
}
