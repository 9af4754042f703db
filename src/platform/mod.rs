//! What the machine provides. No other layer touches a disk, a clock, a thread or the system's randomness.

mod clock;

pub use clock::Stopwatch;
