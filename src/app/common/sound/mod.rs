//! Effects and music. While there is no device, all of it goes unheard.

mod effects;
mod music;

use std::collections::BTreeMap;

pub use effects::Effect;
use include_dir::{Dir, include_dir};
use music::Track;
use rodio::Source;
use rodio::buffer::SamplesBuffer;

use crate::platform::speakers::{Device, MONO, RATE};
use crate::profile::Preferences;

static EFFECTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/res/sounds/effects");
static MUSIC: Dir = include_dir!("$CARGO_MANIFEST_DIR/res/sounds/music");

pub struct Sound {
    device: Box<dyn Device>,
    decoded: BTreeMap<Effect, Option<SamplesBuffer>>,
    /// The loop that was last started, with its name. It waits in silence while the game does.
    track: Option<(String, Track)>,
}

impl Sound {
    pub fn new(device: Box<dyn Device>) -> Self {
        Self { device, decoded: BTreeMap::new(), track: None }
    }

    /// An effect that comes twice at once is played once, not twice as loud.
    pub fn play(&mut self, mut effects: Vec<Effect>, preferences: &Preferences) {
        let volume = loudness(preferences.effects_volume.factor(), preferences);
        if volume == 0.0 {
            return;
        }
        effects.sort_unstable();
        effects.dedup();
        for effect in effects {
            let samples = self
                .decoded
                .entry(effect)
                .or_insert_with(|| Some(SamplesBuffer::new(MONO, RATE, decode(&EFFECTS, effect.name())?)));
            if let Some(samples) = samples.clone() {
                self.device.mixer().add(samples.amplify(volume));
                self.device.wake();
            }
        }
    }

    /// `name` is the loop that should be heard now, if any.
    pub fn set_music(&mut self, name: Option<&str>, preferences: &Preferences) {
        let volume = loudness(preferences.music_volume.factor(), preferences);
        let name = match name {
            Some(name) if volume > 0.0 => name,
            _ => {
                if let Some((_, track)) = &mut self.track {
                    track.pause();
                }
                return;
            }
        };
        self.track.take_if(|(playing, _)| playing != name);
        let (_, track) =
            self.track.get_or_insert_with(|| (name.into(), Track::new(decode(&MUSIC, name).unwrap_or_default())));
        if track.play(volume, self.device.mixer()) {
            self.device.wake();
        }
    }
}

/// The ear hears ratios, so half way on the scale is a quarter of the amplitude.
fn loudness(volume: f32, preferences: &Preferences) -> f32 {
    if preferences.is_muted { 0.0 } else { volume * volume }
}

fn decode(folder: &Dir, name: &str) -> Option<Vec<f32>> {
    let reader = hound::WavReader::new(folder.get_file(format!("{name}.wav"))?.contents()).ok()?;
    Some(reader.into_samples::<i16>().flatten().map(|sample| f32::from(sample) / 32768.0).collect())
}

#[cfg(test)]
impl Device for rodio::mixer::Mixer {
    fn mixer(&self) -> &Self {
        self
    }
}

/// A device whose sound a test reads.
#[cfg(test)]
pub fn capture() -> (Box<dyn Device>, rodio::mixer::MixerSource) {
    let (mixer, heard) = rodio::mixer::mixer(MONO, RATE);
    (Box::new(mixer), heard)
}

#[test]
fn every_effect_and_every_settings_music_is_there_in_the_one_format() {
    for file in EFFECTS.files().chain(MUSIC.files()) {
        let format = hound::WavReader::new(file.contents()).unwrap().spec();
        assert_eq!((format.channels, format.sample_rate, format.bits_per_sample), (1, RATE.get(), 16));
    }
    for effect in <Effect as strum::IntoEnumIterator>::iter() {
        assert!(decode(&EFFECTS, effect.name()).is_some_and(|samples| samples.len() > 200));
    }
    assert!(crate::content::Setting::MUSIC.iter().all(|name| MUSIC.contains(format!("{name}.wav"))));
    for package in crate::store::Package::built_in() {
        assert!(package.game.settings.iter().all(|setting| decode(&MUSIC, setting.music()).is_some()));
    }
}
