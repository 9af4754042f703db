//! No other program touches the page's files, so there is nothing to watch.

use std::path::Path;

use super::jobs::Wake;

pub enum Watch {}

impl Watch {
    pub fn file(_: &Path, _: &impl Wake) -> Option<Self> {
        None
    }

    pub fn folder(_: &Path, _: &'static [&'static str], _: &impl Wake) -> Option<Self> {
        None
    }

    pub fn was_touched(&mut self) -> bool {
        match *self {}
    }
}
