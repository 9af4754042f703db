//! A clip that is being played: once, or as a loop that fades in and out and goes on from where it was paused.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicUsize};
use std::time::Duration;

use rodio::mixer::Mixer;
use rodio::{ChannelCount, SampleRate, Source};

use super::Clip;

const FADES_A_SECOND: f32 = 3.0;

pub struct Track {
    clip: Clip,
    position: Arc<AtomicUsize>,
    /// The bits of the volume that the playing voice heads for.
    target: Option<Arc<AtomicU32>>,
}

impl Track {
    pub fn new(clip: Clip) -> Self {
        Self { clip, position: Arc::default(), target: None }
    }

    pub fn is_of(&self, clip: &Clip) -> bool {
        Arc::ptr_eq(&self.clip.samples, &clip.samples)
    }

    /// Says whether it was silent until now.
    pub fn play(&mut self, volume: f32, mixer: &Mixer) -> bool {
        if let Some(target) = &self.target {
            target.store(volume.to_bits(), Relaxed);
            return false;
        }
        let target = self.target.insert(Arc::new(volume.to_bits().into())).clone();
        let looping = Some(Looping { position: self.position.clone(), target });
        mixer.add(Voice { clip: self.clip.clone(), next: self.position.load(Relaxed), volume: 0.0, looping });
        true
    }

    pub fn pause(&mut self) {
        if let Some(target) = self.target.take() {
            target.store(0.0_f32.to_bits(), Relaxed);
        }
    }
}

impl Drop for Track {
    fn drop(&mut self) {
        self.pause();
    }
}

/// What a track shares with its voice.
struct Looping {
    position: Arc<AtomicUsize>,
    target: Arc<AtomicU32>,
}

/// A loop ends once it has faded out, so that a silent game costs nothing.
pub(super) struct Voice {
    clip: Clip,
    next: usize,
    volume: f32,
    looping: Option<Looping>,
}

impl Voice {
    pub fn once(clip: Clip, volume: f32) -> Self {
        Self { clip, next: 0, volume, looping: None }
    }
}

impl Iterator for Voice {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        let begins_a_frame = self.next.is_multiple_of(self.clip.channels.get().into());
        if begins_a_frame && let Some(looping) = &self.looping {
            let step = FADES_A_SECOND / self.clip.rate.get() as f32;
            self.volume = f32::from_bits(looping.target.load(Relaxed)).clamp(self.volume - step, self.volume + step);
            if self.volume <= 0.0 {
                return None;
            }
            self.next %= self.clip.samples.len();
            looping.position.store(self.next, Relaxed);
        }
        let sample = *self.clip.samples.get(self.next)?;
        self.next += 1;
        Some(f32::from(sample) / 32768.0 * self.volume)
    }
}

impl Source for Voice {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        self.clip.channels
    }

    fn sample_rate(&self) -> SampleRate {
        self.clip.rate
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
