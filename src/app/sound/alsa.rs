//! Plays through ALSA, which is loaded at run time so that building needs no -dev package.

use std::ffi::{c_char, c_int, c_long, c_uint, c_ulong, c_void};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use libloading::Library;
use rodio::mixer::{Mixer, MixerSource};

use super::{MONO, RATE};

const CHUNK: usize = 256;
const LATENCY: Duration = Duration::from_millis(60);
/// Silence is written for this many chunks after the last sound, so that the device plays that sound to its end.
const TAIL_CHUNKS: usize = 12;

// From `alsa/pcm.h`.
const STREAM_PLAYBACK: c_int = 0;
const FORMAT_S16: c_int = if cfg!(target_endian = "little") { 2 } else { 3 };
const ACCESS_RW_INTERLEAVED: c_int = 3;

pub struct Output {
    mixer: Mixer,
    wake: Sender<()>,
    /// Ends if there is no device, or once it fails.
    thread: JoinHandle<Option<()>>,
}

impl Output {
    pub fn start() -> Self {
        let ((mixer, source), (wake, woken)) = (rodio::mixer::mixer(MONO, RATE), mpsc::channel());
        Self { mixer, wake, thread: std::thread::spawn(move || feed(&Pcm::open()?, source, &woken)) }
    }

    pub fn mixer(&self) -> Option<&Mixer> {
        (!self.thread.is_finished()).then_some(&self.mixer)
    }

    pub fn wake(&self) {
        // The thread is only gone if there is no device.
        let _ = self.wake.send(());
    }
}

/// Sleeps while there is nothing to hear.
fn feed(pcm: &Pcm, mut source: MixerSource, woken: &Receiver<()>) -> Option<()> {
    loop {
        woken.recv().ok()?;
        let (mut due, mut silent_chunks) = (Instant::now(), 0);
        while silent_chunks < TAIL_CHUNKS {
            woken.try_iter().for_each(drop);
            silent_chunks += 1;
            let mut next = || source.next().inspect(|_| silent_chunks = 0).unwrap_or(0.0);
            pcm.write(&std::array::from_fn(|_| (next() * f32::from(i16::MAX)) as i16))?;
            // A real device holds the writer back, but a file does not.
            due = due.max(Instant::now()) + Duration::from_secs(CHUNK as u64) / RATE.get();
            std::thread::sleep(due.saturating_duration_since(Instant::now() + 2 * LATENCY));
        }
    }
}

struct Pcm {
    handle: *mut c_void,
    write: unsafe extern "C" fn(*mut c_void, *const i16, c_ulong) -> c_long,
    recover: unsafe extern "C" fn(*mut c_void, c_int, c_int) -> c_int,
}

impl Pcm {
    fn open() -> Option<Self> {
        type Open = unsafe extern "C" fn(*mut *mut c_void, *const c_char, c_int, c_int) -> c_int;
        type SetParams = unsafe extern "C" fn(*mut c_void, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int;
        type ErrorHandler = extern "C" fn(*const c_char, c_int, *const c_char, c_int, *const c_char, *mut c_void);
        type SetHandler = unsafe extern "C" fn(ErrorHandler) -> *mut c_void;
        /// Without this, a machine with no sound card gets a page of complaints on standard error.
        extern "C" fn ignore(_: *const c_char, _: c_int, _: *const c_char, _: c_int, _: *const c_char, _: *mut c_void) {
        }

        // SAFETY: each signature is that of ALSA's stable C interface, and `handle` is only used after a success.
        unsafe {
            let library = Library::new("libasound.so.2").ok()?;
            library.get::<SetHandler>(b"snd_lib_error_set_local").ok()?(ignore);
            let (open, set_params) =
                (*library.get::<Open>(b"snd_pcm_open").ok()?, *library.get::<SetParams>(b"snd_pcm_set_params").ok()?);
            let (write, recover) = (*library.get(b"snd_pcm_writei").ok()?, *library.get(b"snd_pcm_recover").ok()?);
            let (mut handle, latency) = (std::ptr::null_mut(), LATENCY.as_micros() as c_uint);
            let is_ready = open(&mut handle, c"default".as_ptr(), STREAM_PLAYBACK, 0) == 0
                && set_params(handle, FORMAT_S16, ACCESS_RW_INTERLEAVED, 1, RATE.get(), 1, latency) == 0;
            // ALSA keeps pointers into itself and its plug-ins, so it is never unloaded.
            std::mem::forget(library);
            is_ready.then_some(Self { handle, write, recover })
        }
    }

    fn write(&self, chunk: &[i16; CHUNK]) -> Option<()> {
        let mut rest = chunk.as_slice();
        while !rest.is_empty() {
            // SAFETY: the handle is open, and `rest` holds as many mono frames as are named.
            let written = unsafe { (self.write)(self.handle, rest.as_ptr(), rest.len() as c_ulong) };
            match usize::try_from(written) {
                Ok(frames) => rest = rest.get(frames..)?,
                // SAFETY: as above. The device has run dry, as it does in every silence.
                Err(_) => (unsafe { (self.recover)(self.handle, written as c_int, 1) } == 0).then_some(())?,
            }
        }
        Some(())
    }
}
