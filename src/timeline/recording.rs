//! A run as one self-contained file. `docs/debugging.md` describes the format.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use serde::{Deserialize, Serialize};

use super::{MOST_LOG_LINES, NumberedCarried, Start, Take, Timeline};
use crate::content::sheet::Sheet;
use crate::content::{Game, without_bom};
use crate::geom::Tick;
use crate::progress::{Cancelled, Progress};
use crate::sim::{Checksum, EntityId, Event, Poke, Script, Seed, World, apply_pokes};

const FORMAT: &str = "shadow-dimension-recording";
const VERSION: u32 = 2;
/// Room for the largest level and the longest run.
pub const MOST_RECORDING_BYTES: u64 = 256 << 20;

#[derive(Clone, Debug)]
pub struct Recording {
    pub start: Start,
    pub take: Take,
    /// The keys after the take's, which an edit has left the run too short for.
    later_keys: Script,
    pub bookmarks: BTreeSet<Tick>,
    /// One for each tick from 0. A run that ended in a panic lacks the last.
    checksums: Vec<u16>,
}

#[derive(Debug, thiserror::Error, PartialEq, Eq)]
pub enum RecordingError {
    #[error("it is not a recording; make one with `run --record`, or File > Save Recording")]
    NotARecording,
    #[error("it is a version {0} recording, and this program reads up to version {VERSION}; update the program")]
    Newer(u32),
    #[error("the recording is damaged: {0}")]
    Damaged(String),
}

#[derive(Deserialize)]
struct Header {
    format: String,
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct File {
    format: String,
    version: u32,
    name: String,
    seed: Seed,
    keys: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    later_keys: String,
    pokes: BTreeMap<Tick, Vec<Poke>>,
    bookmarks: BTreeSet<Tick>,
    level: Arc<str>,
    game: Game,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    carried: Option<NumberedCarried>,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    collected: Arc<[EntityId]>,
    #[serde(default)]
    first_edition_until: Tick,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    tunings: BTreeMap<Tick, Arc<Game>>,
    checksums: String,
}

impl Recording {
    pub fn of(timeline: &Timeline) -> Self {
        let mut later_keys = Script::default();
        later_keys.append(&timeline.whole_take().keys, timeline.end());
        Self {
            later_keys,
            start: timeline.start.clone(),
            take: timeline.history.take.clone(),
            bookmarks: timeline.bookmarks.range(..=timeline.end()).copied().collect(),
            checksums: timeline.history.checksums.clone(),
        }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let file = File {
            format: FORMAT.into(),
            version: VERSION,
            name: self.start.name.clone(),
            seed: self.start.seed,
            keys: self.take.keys.to_string(),
            later_keys: self.later_keys.to_string(),
            pokes: self.take.pokes.clone(),
            bookmarks: self.bookmarks.clone(),
            level: self.start.text.clone(),
            game: Game::clone(&self.start.game),
            carried: self.start.carried.map(NumberedCarried::from),
            collected: self.start.collected.clone(),
            first_edition_until: self.take.first_edition_until,
            tunings: self.take.tunings.clone(),
            checksums: BASE64.encode(self.checksums.iter().flat_map(|sum| sum.to_le_bytes()).collect::<Vec<_>>()),
        };
        let mut bytes = serde_json::to_vec(&file).expect("every key is a string or a number");
        bytes.push(b'\n');
        bytes
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self, RecordingError> {
        let bytes = without_bom(bytes);
        let damaged = |cause: &dyn ToString| RecordingError::Damaged(cause.to_string().replace(char::is_control, " "));
        let claims_to_be_one = String::from_utf8_lossy(&bytes[..bytes.len().min(200)]).contains(FORMAT);
        match serde_json::from_slice::<Header>(bytes) {
            Ok(header) if header.format != FORMAT => return Err(RecordingError::NotARecording),
            Ok(header) if header.version > VERSION => return Err(RecordingError::Newer(header.version)),
            Ok(_) => {}
            Err(error) if claims_to_be_one && error.is_eof() => return Err(damaged(&"it is cut short")),
            Err(error) if claims_to_be_one => return Err(damaged(&error)),
            Err(_) => return Err(RecordingError::NotARecording),
        }
        let file: File = serde_json::from_slice(bytes).map_err(|error| damaged(&error))?;
        let game = Arc::new(file.game.checked().map_err(|cause| damaged(&cause))?);
        let keys = Script::parse_recorded(&file.keys).map_err(|error| damaged(&error))?;
        let later_keys = Script::parse_recorded(&file.later_keys).map_err(|error| damaged(&error))?;
        let later_keys = later_keys.until(later_keys.end().min(Tick(keys.end().until(Tick::LAST).0)));
        let name = file.name.replace(char::is_control, " ");
        let start = Sheet::from_text(&file.level, &game)
            .and_then(|sheet| Start::new(game, name, &sheet, file.seed))
            .map_err(|problem| damaged(&format!("in its level, {}", problem.cause)))?;
        let sums = BASE64.decode(file.checksums).map_err(|_| damaged(&"its checksums cannot be read"))?;
        let checksums: Vec<u16> = sums.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect();
        let end = keys.end();
        if !(end.0 as usize..=end.0 as usize + 1).contains(&checksums.len()) || checksums.is_empty() {
            let checked = checksums.len().saturating_sub(1);
            return Err(damaged(&format!("it has keys for {end} ticks, and checksums for {checked}")));
        }
        if file.pokes.keys().chain(&file.bookmarks).any(|&tick| tick > end) {
            return Err(damaged(&"it has a poke or a bookmark after its last tick"));
        }
        let fits = |game: &Game| game.has_same_cast(&start.game) && game.clone().checked().is_ok();
        if !file.tunings.iter().all(|(&tick, game)| (Tick(1)..=end).contains(&tick) && fits(game)) {
            return Err(damaged(&"it has a change of tuning that does not fit the run"));
        }
        let start = match file.carried {
            Some(carried) => carried.into_start(Start { collected: file.collected, ..start }),
            None => start,
        };
        let first_edition_until = if file.version < 2 { end } else { file.first_edition_until.min(end) };
        Ok(Self {
            start,
            take: Take { keys, pokes: file.pokes, tunings: file.tunings, first_edition_until },
            later_keys,
            bookmarks: file.bookmarks,
            checksums,
        })
    }

    pub fn whole_take(&self) -> Take {
        self.take.going_on_with(self.take.keys.end(), &self.later_keys)
    }

    /// Plays the recording up to its end, or up to the first tick that diverges, which it then names.
    pub fn verify(&self, mut on_event: impl FnMut(&Event)) -> (World, Option<Tick>) {
        let game = &*self.start.game;
        let mut world = self.start.world();
        let mut events = Vec::new();
        apply_pokes(&mut world, self.take.pokes_at(Tick::START), game, &mut events);
        let mut logged = 0;
        loop {
            for event in &events {
                on_event(event);
            }
            logged += events.iter().filter(|event| event.is_logged()).count();
            let now = world.tick();
            if self.checksums.get(now.0 as usize).is_some_and(|&sum| sum != Checksum::of(&world).short()) {
                return (world, Some(now));
            }
            if now == self.take.keys.end() {
                return (world, None);
            }
            if world.is_over() || logged >= MOST_LOG_LINES {
                return (world, Some(now.next()));
            }
            self.take.advance(&mut world, game, &mut events);
        }
    }

    /// The recording's input played anew, and the first tick on which that differs from what was recorded.
    pub fn open(&self, progress: &Progress) -> Result<(Timeline, Option<Tick>), Cancelled> {
        let mut timeline = Timeline::of_take(self.start.clone(), &self.take, progress)?;
        timeline.bookmarks.clone_from(&self.bookmarks);
        if self.later_keys.end() > Tick::START {
            timeline.edit(self.whole_take());
        }
        let replayed = &timeline.history.checksums;
        let differing = (0..self.checksums.len()).find(|&tick| replayed.get(tick) != Some(&self.checksums[tick]));
        Ok((timeline, differing.map(|tick| Tick(tick as u32))))
    }
}
