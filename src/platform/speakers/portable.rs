//! Plays through rodio's own output, on every system but Linux.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::Duration;

use rodio::{ChannelCount, DeviceSinkBuilder, MixerDeviceSink, SampleRate, Source};

use super::{CHUNK, MONO, Output, RATE};

/// A device that is this many samples behind has stopped, though it has not said so.
const MOST_QUEUED: usize = 32 * CHUNK;

pub struct Sink {
    queue: SyncSender<i16>,
    has_failed: Arc<AtomicBool>,
    _device: MixerDeviceSink,
}

impl Sink {
    pub fn open() -> Option<Self> {
        let has_failed = Arc::new(AtomicBool::new(false));
        let flag = has_failed.clone();
        let builder = DeviceSinkBuilder::from_default_device().ok()?;
        let mut device =
            builder.with_error_callback(move |_| flag.store(true, Relaxed)).open_sink_or_fallback().ok()?;
        device.log_on_drop(false);
        let (queue, queued) = mpsc::sync_channel(MOST_QUEUED);
        device.mixer().add(Queued(queued));
        Some(Self { queue, has_failed, _device: device })
    }
}

impl Output for Sink {
    fn write(&mut self, chunk: &[i16; CHUNK]) -> Option<()> {
        if self.has_failed.load(Relaxed) {
            return None;
        }
        chunk.iter().try_for_each(|&sample| self.queue.try_send(sample)).ok()
    }
}

/// The samples that have been written, and silence whenever there are none.
struct Queued(Receiver<i16>);

impl Iterator for Queued {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        Some(f32::from(self.0.try_recv().unwrap_or(0)) / 32768.0)
    }
}

impl Source for Queued {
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
