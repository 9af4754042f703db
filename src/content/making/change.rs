//! A change to a game's definition, as a value.

use std::fmt;

use serde_json::Value;

use super::rewrite;
use crate::content::{Game, KindId, definition};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Step {
    Key(String),
    Index(usize),
}

/// What leads to a value in `game.toml`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Path(pub(super) Vec<Step>);

impl Path {
    /// From keys with dots between them, such as `side_view.gravity`.
    pub fn of(keys: &str) -> Self {
        Self::default().then(keys)
    }

    pub fn of_kind(kind: KindId) -> Self {
        Self::of("kind").index(kind.index())
    }

    /// With further keys, which have dots between them.
    pub fn then(&self, keys: &str) -> Self {
        keys.split('.').filter(|key| !key.is_empty()).fold(self.clone(), |path, key| path.key(key))
    }

    /// With one further key, which may hold a dot.
    pub fn key(&self, key: &str) -> Self {
        self.with(Step::Key(key.into()))
    }

    pub fn index(&self, index: usize) -> Self {
        self.with(Step::Index(index))
    }

    fn with(&self, step: Step) -> Self {
        Self(self.0.iter().cloned().chain([step]).collect())
    }

    /// `Null` where `game` has nothing.
    pub fn in_values<'a>(&self, game: &'a Value) -> &'a Value {
        self.0.iter().fold(game, |value, step| match step {
            Step::Key(key) => &value[key],
            Step::Index(index) => &value[index],
        })
    }
}

/// The keys after the last index, which is how a maker knows a field: `jump.speed`.
impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut keys = Vec::new();
        for step in &self.0 {
            match step {
                Step::Key(key) => keys.push(key.as_str()),
                Step::Index(_) => keys.clear(),
            }
        }
        f.write_str(&keys.join("."))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Write {
    /// `Null` takes the key or the item out.
    Set(Path, Value),
    /// At the end of the list there.
    Push(Path, Value),
    /// An item of a list is copied to its end.
    Copy(Path, usize),
    /// Two items of a list change places.
    Swap(Path, [usize; 2]),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Change {
    /// Of its step in the history.
    pub name: String,
    pub(super) writes: Vec<Write>,
}

impl Change {
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), writes: Vec::new() }
    }

    /// Of one field. `Null` takes it out.
    pub fn of_field(path: Path, value: Value) -> Self {
        Self::named(format!("Change {path}")).setting(path, value)
    }

    pub fn setting(self, path: Path, value: impl Into<Value>) -> Self {
        self.with(Write::Set(path, value.into()))
    }

    pub fn removing(self, path: Path) -> Self {
        self.setting(path, Value::Null)
    }

    pub fn pushing(self, list: Path, value: impl Into<Value>) -> Self {
        self.with(Write::Push(list, value.into()))
    }

    /// Followed by `later`, as one step with this one's name.
    pub fn and(mut self, later: Self) -> Self {
        self.writes.extend(later.writes);
        self
    }

    pub(super) fn with(mut self, write: Write) -> Self {
        self.writes.push(write);
        self
    }

    /// The new text, which reads as a game, or why it would not. A version 1 file becomes version 2 if it has to.
    pub fn applied_to(&self, text: &str) -> Result<String, String> {
        let changed = rewrite::rewritten(text, &self.writes)?;
        if definition::read(&changed).is_ok() {
            return Ok(changed);
        }
        let newest = rewrite::rewritten(&changed, &[Write::Set(Path::of("version"), Game::NEWEST_VERSION.into())])?;
        match definition::read(&newest) {
            Ok(_) => Ok(newest),
            Err(mut problems) => Err(problems.swap_remove(0).cause),
        }
    }
}

impl Game {
    /// All that it says, with what its file leaves to the defaults, for a [`Path`] to find.
    pub fn values(&self) -> Value {
        serde_json::to_value(self).expect("every key is a string")
    }
}
