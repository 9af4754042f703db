//! A set of rows.

use std::ops::{Deref, DerefMut};

use bit_set::BitSet;

/// Indices of rows. Each step of the history keeps the selection that fits its rows, so none is ever stale.
#[derive(Clone, Debug, Default, Eq)]
pub struct Selection(BitSet);

impl Selection {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn first(&self) -> Option<usize> {
        self.0.iter().next()
    }

    pub fn len(&self) -> usize {
        self.0.count()
    }

    pub fn toggle(&mut self, row: usize) {
        if !self.0.remove(row) {
            self.0.insert(row);
        }
    }

    /// Drops the rows from `end` on.
    pub(super) fn truncate(&mut self, end: usize) {
        for row in end..self.0.get_ref().len() {
            self.0.remove(row);
        }
    }
}

impl PartialEq for Selection {
    /// By whole words, where a `BitSet` goes by its members.
    fn eq(&self, other: &Self) -> bool {
        let own = self.0.get_ref().storage();
        let others = other.0.get_ref().storage();
        let shared = own.len().min(others.len());
        own[..shared] == others[..shared] && own[shared..].iter().chain(&others[shared..]).all(|&word| word == 0)
    }
}

impl Deref for Selection {
    type Target = BitSet;

    fn deref(&self) -> &BitSet {
        &self.0
    }
}

impl DerefMut for Selection {
    fn deref_mut(&mut self) -> &mut BitSet {
        &mut self.0
    }
}

impl FromIterator<usize> for Selection {
    fn from_iter<T: IntoIterator<Item = usize>>(rows: T) -> Self {
        let mut set = BitSet::new();
        for row in rows {
            // Growing by a bit at a time would cost more than all the rest.
            if row >= set.get_ref().len() {
                set.get_mut().grow(row + 64, false);
            }
            set.insert(row);
        }
        Self(set)
    }
}

impl<const N: usize> From<[usize; N]> for Selection {
    fn from(rows: [usize; N]) -> Self {
        rows.into_iter().collect()
    }
}
