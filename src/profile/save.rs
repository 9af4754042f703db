//! A saved game: one line of JSON that a menu can show, and then a recording.

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use serde::{Deserialize, Serialize};

use super::{Belongings, Course, Tally, Unusable, versioned};
use crate::content::Game;
use crate::geom::Tick;
use crate::timeline::{Recording, RecordingError};

const VERSION: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Slot {
    /// Written on leaving a game.
    Continue,
    Numbered(u8),
}

impl Slot {
    pub fn all_numbered() -> impl Iterator<Item = Self> {
        (1..=6).map(Self::Numbered)
    }
}

/// Where a player is, beyond what the recording of the level says.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    pub course: Course,
    /// From 0, as the course was when it was saved.
    pub level: usize,
    /// That level's file, as the game names it. Version 1 has none.
    #[serde(default)]
    pub level_file: Option<String>,
    /// The file that exits have led to from that level.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub room: Option<String>,
    /// What the player brought into this file, where that is more than the recording holds.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub belongings: Option<Box<Belongings>>,
    /// `None` on the level's start screen.
    pub tick: Option<Tick>,
    pub was_helped: bool,
    /// Of the game before this run.
    #[serde(default, skip_serializing_if = "Tally::is_empty")]
    pub tally: Tally,
}

impl Place {
    /// Its level's place in the course as that is now.
    pub fn level_in(&self, game: &Game) -> usize {
        self.course.find_level(self.level_file.as_ref(), self.level, game)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SaveHeader {
    version: u32,
    pub slot: Slot,
    /// Since 1970, in UTC.
    pub saved_at_ms: i64,
    pub place: Place,
    /// A PNG, in Base64.
    thumbnail: String,
}

impl SaveHeader {
    pub fn new(slot: Slot, saved_at_ms: i64, place: Place, png: &[u8]) -> Self {
        Self { version: VERSION, slot, saved_at_ms, place, thumbnail: BASE64.encode(png) }
    }

    /// `bytes` need not go on past the first line.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Unusable> {
        versioned::parse(first_line(bytes), VERSION)
    }

    pub fn png(&self) -> Vec<u8> {
        BASE64.decode(&self.thumbnail).unwrap_or_default()
    }
}

#[derive(Clone, Debug)]
pub struct Save {
    pub header: SaveHeader,
    pub recording: Recording,
}

impl Save {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Unusable> {
        let mut header = SaveHeader::from_bytes(bytes)?;
        let recording = Recording::from_bytes(&bytes[first_line(bytes).len()..]).map_err(|error| match error {
            RecordingError::Newer(version) => Unusable::Newer(version),
            RecordingError::Damaged(cause) => Unusable::Damaged(cause),
            RecordingError::NotARecording => Unusable::Damaged("it is cut short".into()),
        })?;
        if header.place.tick.is_some_and(|tick| tick > recording.take.keys.end()) {
            return Err(Unusable::Damaged("its tick is after the end of its run".into()));
        }
        if header.place.level_file.is_none() {
            let files = header.place.course.files(&recording.start.game);
            header.place.level_file = files.get(header.place.level).map(|&file| file.clone());
        }
        Ok(Self { header, recording })
    }

    /// Fails for a single level whose path is not Unicode.
    pub fn to_bytes(&self) -> Result<Vec<u8>, serde_json::Error> {
        Ok([serde_json::to_vec(&self.header)?, self.recording.to_bytes()].join(&b'\n'))
    }
}

fn first_line(bytes: &[u8]) -> &[u8] {
    bytes.split(|&byte| byte == b'\n').next().unwrap_or_default()
}
