//! Where sounds go.

#[cfg(target_os = "linux")]
mod alsa;
#[cfg(not(browser))]
mod feeding;
#[cfg(not(any(target_os = "linux", browser)))]
mod portable;

use std::num::NonZero;

#[cfg(not(browser))]
pub use feeding::Speakers;
use rodio::mixer::Mixer;

/// The mixer brings every sound to this rate, and to two channels.
pub const RATE: NonZero<u32> = NonZero::new(44_100).unwrap();
pub const STEREO: NonZero<u16> = NonZero::new(2).unwrap();

pub trait Device {
    fn mixer(&self) -> &Mixer;

    /// Tells of a sound that has been added to the mixer.
    fn wake(&self) {}
}
