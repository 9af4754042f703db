//! Effects and music. While there is no device, all of it goes unheard.

mod clip;
mod effects;
mod music;
mod own;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::time::Duration;

pub use clip::Clip;
pub use effects::cue_of;
use include_dir::{Dir, include_dir};
use music::{Track, Voice};
pub use own::OwnSounds;
use rodio::Source;
#[cfg(test)]
pub use tests::{capture, wav_of};

use crate::content::{Cue, Game};
use crate::platform::speakers::Device;
use crate::profile::Preferences;
use crate::store::MUSIC;

static EFFECTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/res/sounds/effects");
/// An effect is cut off after this, since each press can start another.
pub const LONGEST_EFFECT: Duration = Duration::from_secs(5);

pub struct Sound {
    device: Box<dyn Device>,
    usual_effects: BTreeMap<Cue, Option<Clip>>,
    /// The last of the program's loops that was wanted, with its name.
    usual_tune: Option<(String, Option<Clip>)>,
    /// The loop that was last started. It waits in silence while the game does.
    track: Option<Track>,
}

impl Sound {
    pub fn new(device: Box<dyn Device>) -> Self {
        Self { device, usual_effects: BTreeMap::new(), usual_tune: None, track: None }
    }

    /// A cue that comes twice at once is played once, not twice as loud.
    pub fn play(&mut self, mut cues: Vec<Cue>, game: &Game, own: &OwnSounds, preferences: &Preferences) {
        cues.sort_unstable();
        cues.dedup();
        for cue in cues {
            let own = game.sounds.get(&cue).and_then(|name| own.clip(name)).cloned();
            let usual = || self.usual_effects.entry(cue).or_insert_with(|| usual_effect(cue)).clone();
            if let Some(clip) = own.or_else(usual) {
                self.play_once(clip, preferences);
            }
        }
    }

    pub fn play_once(&self, clip: Clip, preferences: &Preferences) {
        let volume = loudness(preferences.effects_volume.factor(), preferences);
        if volume > 0.0 {
            self.device.mixer().add(Voice::once(clip, volume).take_duration(LONGEST_EFFECT));
            self.device.wake();
        }
    }

    /// `name` is the loop that should be heard now, if any.
    pub fn set_music(&mut self, name: Option<&str>, own: &OwnSounds, preferences: &Preferences) {
        let volume = loudness(preferences.music_volume.factor(), preferences);
        let clip = match name {
            Some(name) if volume > 0.0 => self.tune(name, own),
            _ => None,
        };
        let Some(clip) = clip else {
            if let Some(track) = &mut self.track {
                track.pause();
            }
            return;
        };
        self.track.take_if(|track| !track.is_of(&clip));
        if self.track.get_or_insert_with(|| Track::new(clip)).play(volume, self.device.mixer()) {
            self.device.wake();
        }
    }

    pub fn tune(&mut self, name: &str, own: &OwnSounds) -> Option<Clip> {
        if let Some(clip) = own.clip(name) {
            return Some(clip.clone());
        }
        self.usual_tune.take_if(|(decoded, _)| decoded != name);
        self.usual_tune.get_or_insert_with(|| (name.into(), usual_tune(name))).1.clone()
    }
}

/// The ear hears ratios, so half way on the scale is a quarter of the amplitude.
fn loudness(volume: f32, preferences: &Preferences) -> f32 {
    if preferences.is_muted { 0.0 } else { volume * volume }
}

fn usual_effect(cue: Cue) -> Option<Clip> {
    let file = format!("{}.wav", cue.name().replace('_', "-"));
    Clip::decode(&file, EFFECTS.get_file(&file)?.contents()).ok()
}

fn usual_tune(name: &str) -> Option<Clip> {
    let file = format!("{name}.ogg");
    Clip::decode(&file, MUSIC.get(&file)?).ok()
}
