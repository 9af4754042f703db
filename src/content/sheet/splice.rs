//! Changes to a sheet, each of which gives the change that undoes it.

use bit_set::BitSet;

use super::{Dialect, Envelope, Meaning, Row, Sheet};
use crate::content::Game;
use crate::geom::Pixel;

/// A change to a sheet. Applying one gives the change that undoes it.
#[derive(Clone, Debug, Default)]
pub struct Splice {
    /// Ascending indices of the rows to take out.
    pub remove: Vec<usize>,
    /// The rows to put in, by their ascending indices in the result.
    pub insert: Vec<(usize, Row)>,
    pub envelope: Option<Envelope>,
    /// Only in a splice that does nothing else.
    pub shift: Option<Shift>,
    /// Likewise. It takes the place of the whole sheet.
    pub sheet: Option<Box<Sheet>>,
}

/// Moves rows without rewriting them, which is a hundred times as fast.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shift {
    pub rows: BitSet,
    pub offset: Pixel,
}

impl Splice {
    /// Puts `row` in place of the one at `index`. Calls come in ascending order, in a splice that only replaces.
    pub fn replace(&mut self, index: usize, row: Row) {
        self.remove.push(index);
        self.insert.push((index, row));
    }

    /// Makes this undo the later change too, if that is to the same rows, and says whether it did.
    pub fn take_in(&mut self, later: &Self) -> bool {
        match (&mut self.shift, &later.shift) {
            (Some(own), Some(later)) if own.rows == later.rows => {
                own.offset = own.offset + later.offset;
                true
            }
            (Some(_), _) => false,
            // It holds the rows whole, as they were before either change.
            (None, Some(later)) => {
                self.remove.len() == self.insert.len() && later.rows.iter().eq(self.remove.iter().copied())
            }
            (None, None) => self.remove == later.remove && self.insert.len() == later.insert.len(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.remove.is_empty()
            && self.insert.is_empty()
            && self.envelope.is_none()
            && self.shift.is_none()
            && self.sheet.is_none()
    }
}

impl Sheet {
    /// The change that turns this sheet into `other`. Rows at either end that are the same stay in place.
    pub fn splice_to(&self, other: Self) -> Splice {
        let same = |(a, b): &(&Row, &Row)| {
            self.text_of(a) == other.text_of(b) && a.end == b.end && self.dialect == other.dialect
        };
        let head = self.rows.iter().zip(&other.rows).take_while(same).count();
        let tail = self.rows[head..].iter().rev().zip(other.rows[head..].iter().rev()).take_while(same).count();
        let kept = other.rows.len() - tail;
        Splice {
            remove: (head..self.rows.len() - tail).collect(),
            insert: other.rows.into_iter().enumerate().take(kept).skip(head).collect(),
            envelope: Some(other.envelope).filter(|&envelope| envelope != self.envelope),
            ..Splice::default()
        }
    }

    pub fn apply(&mut self, splice: Splice, game: &Game) -> Splice {
        if let Some(sheet) = splice.sheet {
            return Splice { sheet: Some(std::mem::replace(self, *sheet).into()), ..Splice::default() };
        }
        if let Some(Shift { rows, offset }) = splice.shift {
            for index in &rows {
                if let Meaning::Entry(entry) = &mut self.rows[index].meaning {
                    entry.at = entry.at + offset;
                }
            }
            return Splice { shift: Some(Shift { rows, offset: Pixel::default() - offset }), ..Splice::default() };
        }
        let inserted: Vec<usize> = splice.insert.iter().map(|&(index, _)| index).collect();
        let removed = splice_in(&mut self.rows, &splice.remove, splice.insert);
        let envelope = splice.envelope.map(|envelope| std::mem::replace(&mut self.envelope, envelope));
        if Dialect::detect(self.rows.iter().map(Row::text), game) == self.dialect {
            return Splice { remove: inserted, insert: removed, envelope, ..Splice::default() };
        }
        // A mended header changes how every row is read. That writes out each shift, so the undo keeps the old rows.
        let mut before = std::mem::replace(self, self.reread(game));
        splice_in(&mut before.rows, &inserted, removed);
        before.envelope = envelope.unwrap_or(before.envelope);
        Splice { sheet: Some(before.into()), ..Splice::default() }
    }
}

/// Removes and inserts in one pass, and gives back what it removed with its old indices.
fn splice_in(rows: &mut Vec<Row>, remove: &[usize], insert: Vec<(usize, Row)>) -> Vec<(usize, Row)> {
    if remove.iter().eq(insert.iter().map(|(index, _)| index)) {
        return insert.into_iter().map(|(index, row)| (index, std::mem::replace(&mut rows[index], row))).collect();
    }
    // Most changes are near the end of a file, and need not move the rows before them.
    let firsts = remove.first().into_iter().chain(insert.first().map(|(index, _)| index));
    let first = firsts.min().map_or(0, |&first| first.min(rows.len()));
    let old = rows.split_off(first);
    rows.reserve(old.len() + insert.len());
    let mut remove = remove.iter().peekable();
    let mut insert = insert.into_iter().peekable();
    let mut removed = Vec::new();
    for (index, row) in (first..).zip(old) {
        if remove.next_if_eq(&&index).is_some() {
            removed.push((index, row));
            continue;
        }
        while let Some((_, new)) = insert.next_if(|&(at, _)| at == rows.len()) {
            rows.push(new);
        }
        rows.push(row);
    }
    rows.extend(insert.map(|(_, row)| row));
    removed
}
