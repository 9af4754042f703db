//! Plays through ALSA, which is loaded at run time so that building needs no -dev package.

use std::ffi::{c_char, c_int, c_long, c_uint, c_ulong, c_void};

use libloading::Library;

use super::feeding::{CHUNK, LATENCY, Output};
use super::{RATE, STEREO};

// From `alsa/pcm.h`.
const STREAM_PLAYBACK: c_int = 0;
const FORMAT_S16: c_int = if cfg!(target_endian = "little") { 2 } else { 3 };
const ACCESS_RW_INTERLEAVED: c_int = 3;

pub struct Pcm {
    handle: *mut c_void,
    write: unsafe extern "C" fn(*mut c_void, *const i16, c_ulong) -> c_long,
    recover: unsafe extern "C" fn(*mut c_void, c_int, c_int) -> c_int,
    close: unsafe extern "C" fn(*mut c_void) -> c_int,
}

impl Pcm {
    pub fn open() -> Option<Self> {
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
            let open = *library.get::<Open>(b"snd_pcm_open").ok()?;
            let set_params = *library.get::<SetParams>(b"snd_pcm_set_params").ok()?;
            let write = *library.get(b"snd_pcm_writei").ok()?;
            let recover = *library.get(b"snd_pcm_recover").ok()?;
            let close = *library.get(b"snd_pcm_close").ok()?;
            // ALSA keeps pointers into itself and its plug-ins, so it is never unloaded.
            std::mem::forget(library);
            let mut handle = std::ptr::null_mut();
            if open(&mut handle, c"default".as_ptr(), STREAM_PLAYBACK, 0) != 0 {
                return None;
            }
            let pcm = Self { handle, write, recover, close };
            let latency = LATENCY.as_micros() as c_uint;
            (set_params(handle, FORMAT_S16, ACCESS_RW_INTERLEAVED, STEREO.get().into(), RATE.get(), 1, latency) == 0)
                .then_some(pcm)
        }
    }
}

impl Drop for Pcm {
    fn drop(&mut self) {
        // SAFETY: the handle is open, and is not used again.
        unsafe { (self.close)(self.handle) };
    }
}

impl Output for Pcm {
    fn write(&mut self, chunk: &[i16; CHUNK]) -> Option<()> {
        let mut rest = chunk.as_chunks::<{ STEREO.get() as usize }>().0;
        while !rest.is_empty() {
            // SAFETY: the handle is open, and `rest` holds as many frames as are named.
            let written = unsafe { (self.write)(self.handle, rest.as_ptr().cast(), rest.len() as c_ulong) };
            match usize::try_from(written) {
                Ok(frames) => rest = rest.get(frames..)?,
                // SAFETY: as above. The device has run dry, as it does in every silence.
                Err(_) if unsafe { (self.recover)(self.handle, written as c_int, 1) } == 0 => {}
                Err(_) => return None,
            }
        }
        Some(())
    }
}
