//! Feeds the system's device, and opens it again after it has failed or gone.

use std::sync::OnceLock;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use rodio::mixer::{Mixer, MixerSource};

#[cfg(target_os = "linux")]
use super::alsa::Pcm as SystemOutput;
#[cfg(not(target_os = "linux"))]
use super::portable::Sink as SystemOutput;
use super::{Device, RATE, STEREO};

/// In samples, left and right in turn.
pub(super) const CHUNK: usize = 1024;
pub(super) const LATENCY: Duration = Duration::from_millis(60);
/// Silence is written for this many chunks after the last sound, so that the device plays that sound to its end.
const TAIL_CHUNKS: usize = 12;
/// With no device, one is looked for after this many chunks: about two seconds.
const CHUNKS_BETWEEN_TRIES: usize = 170;

pub(super) trait Output {
    /// `None` if the device has failed.
    fn write(&mut self, chunk: &[i16; CHUNK]) -> Option<()>;
}

/// Its thread starts with the first sound, so that it never holds up the first frame.
#[derive(Default)]
pub struct Speakers(OnceLock<(Mixer, Sender<()>)>);

impl Device for Speakers {
    fn mixer(&self) -> &Mixer {
        let (mixer, _) = self.0.get_or_init(|| {
            let (mixer, source) = rodio::mixer::mixer(STEREO, RATE);
            let (wake, woken) = mpsc::channel();
            std::thread::spawn(move || feed(source, &woken));
            (mixer, wake)
        });
        mixer
    }

    fn wake(&self) {
        if let Some((_, wake)) = self.0.get() {
            // The thread lives for as long as this does.
            let _ = wake.send(());
        }
    }
}

/// Sleeps while there is nothing to hear. With no device the sounds still go by, so that none is saved up.
fn feed(mut source: MixerSource, woken: &Receiver<()>) {
    let mut output = Reopening::new(SystemOutput::open);
    while woken.recv().is_ok() {
        output.try_at_once();
        let mut due = Instant::now();
        let mut silent_chunks = 0;
        while silent_chunks < TAIL_CHUNKS {
            while woken.try_recv().is_ok() {}
            silent_chunks += 1;
            let mut next = || source.next().inspect(|_| silent_chunks = 0).unwrap_or(0.0);
            output.write(&std::array::from_fn(|_| (next() * f32::from(i16::MAX)) as i16));
            // Not every device holds the writer back.
            due = due.max(Instant::now()) + Duration::from_secs(CHUNK as u64) / RATE.get() / STEREO.get().into();
            std::thread::sleep(due.saturating_duration_since(Instant::now() + 2 * LATENCY));
        }
    }
}

struct Reopening<O, F> {
    open: F,
    output: Option<O>,
    chunks_until_try: usize,
}

impl<O: Output, F: FnMut() -> Option<O>> Reopening<O, F> {
    fn new(open: F) -> Self {
        Self { open, output: None, chunks_until_try: 0 }
    }

    fn try_at_once(&mut self) {
        self.chunks_until_try = 0;
    }

    fn write(&mut self, chunk: &[i16; CHUNK]) {
        if self.output.is_none() && self.chunks_until_try == 0 {
            self.output = (self.open)();
            self.chunks_until_try = CHUNKS_BETWEEN_TRIES;
        }
        self.chunks_until_try = self.chunks_until_try.saturating_sub(1);
        if let Some(output) = &mut self.output
            && output.write(chunk).is_none()
        {
            self.output = None;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    struct Headphones<'a> {
        is_plugged_in: &'a Cell<bool>,
        heard: &'a Cell<usize>,
    }

    impl Output for Headphones<'_> {
        fn write(&mut self, _: &[i16; CHUNK]) -> Option<()> {
            self.is_plugged_in.get().then(|| self.heard.set(self.heard.get() + 1))
        }
    }

    #[test]
    fn sound_returns_with_its_device_which_is_not_tried_for_every_chunk() {
        let is_plugged_in = &Cell::new(true);
        let heard = &Cell::new(0);
        let tries = Cell::new(0);
        let mut output = Reopening::new(|| {
            tries.set(tries.get() + 1);
            is_plugged_in.get().then_some(Headphones { is_plugged_in, heard })
        });
        let mut play = |is_there| {
            is_plugged_in.set(is_there);
            for _ in 0..2 * CHUNKS_BETWEEN_TRIES {
                output.write(&[0; CHUNK]);
            }
            heard.take()
        };
        assert_eq!([play(true), play(false)], [2 * CHUNKS_BETWEEN_TRIES, 0]);
        assert!(play(true) >= CHUNKS_BETWEEN_TRIES);
        assert_eq!(tries.get(), 4);
    }
}
