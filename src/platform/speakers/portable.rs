//! Plays through rodio's own output, on every system but Linux.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::Duration;

use rodio::{ChannelCount, DeviceSinkBuilder, MixerDeviceSink, SampleRate, Source};

use super::feeding::{CHUNK, Output};
use super::{RATE, STEREO};

/// A device that is this many frames behind has stopped, though it has not said so.
const MOST_QUEUED: usize = 16 * CHUNK;

/// Left and right are queued together, so that a silence never swaps them.
type Frame = [i16; 2];

pub struct Sink {
    queue: SyncSender<Frame>,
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
        device.mixer().add(Queued { frames: queued, right: None });
        Some(Self { queue, has_failed, _device: device })
    }
}

impl Output for Sink {
    fn write(&mut self, chunk: &[i16; CHUNK]) -> Option<()> {
        if self.has_failed.load(Relaxed) {
            return None;
        }
        chunk.as_chunks().0.iter().try_for_each(|&frame| self.queue.try_send(frame)).ok()
    }
}

/// The samples that have been written, and silence whenever there are none.
struct Queued {
    frames: Receiver<Frame>,
    right: Option<i16>,
}

impl Iterator for Queued {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        let sample = self.right.take().unwrap_or_else(|| {
            let [left, right] = self.frames.try_recv().unwrap_or_default();
            self.right = Some(right);
            left
        });
        Some(f32::from(sample) / 32768.0)
    }
}

impl Source for Queued {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        STEREO
    }

    fn sample_rate(&self) -> SampleRate {
        RATE
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
