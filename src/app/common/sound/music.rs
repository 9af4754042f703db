//! A loop of music that fades in and out, and goes on from where it was paused.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicUsize};
use std::time::Duration;

use rodio::mixer::Mixer;
use rodio::{ChannelCount, SampleRate, Source};

use crate::platform::speakers::{MONO, RATE};

/// The change of volume in one sample, which makes a full fade last a third of a second.
const FADE_STEP: f32 = 3.0 / RATE.get() as f32;

pub struct Track {
    samples: Arc<[f32]>,
    position: Arc<AtomicUsize>,
    /// The bits of the volume that the playing voice heads for.
    target: Option<Arc<AtomicU32>>,
}

impl Track {
    pub fn new(samples: Vec<f32>) -> Self {
        Self { samples: samples.into(), position: Arc::default(), target: None }
    }

    /// Says whether it was silent until now.
    pub fn play(&mut self, volume: f32, mixer: &Mixer) -> bool {
        if let Some(target) = &self.target {
            target.store(volume.to_bits(), Relaxed);
            return false;
        }
        let target = self.target.insert(Arc::new(volume.to_bits().into())).clone();
        let samples = self.samples.clone();
        let position = self.position.clone();
        mixer.add(Voice { next: position.load(Relaxed), samples, position, target, volume: 0.0 });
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

/// Ends once it has faded out, so that a silent game costs nothing.
struct Voice {
    samples: Arc<[f32]>,
    next: usize,
    position: Arc<AtomicUsize>,
    target: Arc<AtomicU32>,
    volume: f32,
}

impl Iterator for Voice {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        let target = f32::from_bits(self.target.load(Relaxed));
        self.volume = target.clamp(self.volume - FADE_STEP, self.volume + FADE_STEP);
        if self.volume <= 0.0 {
            return None;
        }
        let sample = self.samples.get(self.next)?;
        self.next = (self.next + 1) % self.samples.len();
        self.position.store(self.next, Relaxed);
        Some(sample * self.volume)
    }
}

impl Source for Voice {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        MONO
    }

    fn sample_rate(&self) -> SampleRate {
        RATE
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
