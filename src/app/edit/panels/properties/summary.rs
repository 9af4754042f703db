//! A selection of any size, boiled down to what the form shows of it.

use std::sync::{Arc, Weak};

use super::{common, top_left_of};
use crate::content::PinKeys;
use crate::content::sheet::Entry;
use crate::editor::{Document, Editor, Selection, Snapshot};
use crate::geom::Pixel;

#[derive(Default)]
pub struct Summary {
    /// It was made from this and the selection.
    snapshot: Weak<Snapshot>,
    selection: Selection,
    /// How far the selection had then been moved from where the snapshot has it.
    offset: Pixel,
    samples: Vec<Entry>,
    pub description: String,
}

impl Summary {
    /// Brings it up to date, and gives its [`samples`].
    pub fn entries(&mut self, editor: &Editor) -> Vec<Entry> {
        let document = editor.document();
        let offset = editor.awaited_offset();
        if self.snapshot.as_ptr() != Arc::as_ptr(editor.snapshot()) || self.selection != *document.selection() {
            let (samples, number) = samples(document);
            *self = Self {
                snapshot: Arc::downgrade(editor.snapshot()),
                selection: document.selection().clone(),
                offset,
                description: document.describe_many(number, samples.iter().map(|sample| sample.what)),
                samples,
            };
        }
        self.samples.iter().map(|&entry| Entry { at: entry.at + offset - self.offset, ..entry }).collect()
    }
}

/// A few entries that between them have every type of the selection, each pin in which two of a type differ, and
/// the selection's top left corner. The form shows the same for these as for all. Also gives how many there are in all.
fn samples(document: &Document) -> (Vec<Entry>, usize) {
    let mut samples: Vec<Entry> = Vec::new();
    let mut number = 0;
    for (_, entry) in document.selected() {
        number += 1;
        if let Some(same) = samples.iter_mut().find(|sample| (sample.what, sample.pins) == (entry.what, entry.pins)) {
            same.at = top_left_of(same.at, entry.at);
            continue;
        }
        let of_type = || samples.iter().filter(|sample| sample.what == entry.what);
        let is_news =
            |key| common(of_type().map(|sample| sample.pins.get(key))).is_some_and(|pin| pin != entry.pins.get(key));
        if of_type().next().is_none() || PinKeys::all().iter().any(is_news) {
            samples.push(entry);
        } else {
            samples[0].at = top_left_of(samples[0].at, entry.at);
        }
    }
    (samples, number)
}
