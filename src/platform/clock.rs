//! The passing of real time.

use web_time::{Duration, Instant, SystemTime};

#[derive(Clone, Copy, Debug)]
pub struct Stopwatch(Instant);

impl Stopwatch {
    pub fn start() -> Self {
        Self(Instant::now())
    }

    pub fn elapsed(self) -> Duration {
        self.0.elapsed()
    }
}

/// For a command with no window, while it waits for another machine.
pub fn rest(time: Duration) {
    std::thread::sleep(time);
}

/// Since the start of 1970.
pub fn unix_time() -> Duration {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
}

/// Such as `2026-03-01 18:40`, in the user's time zone.
#[cfg(feature = "gui")]
pub fn local_date_and_time(unix_milliseconds: i64) -> String {
    let moment = jiff::Timestamp::from_millisecond(unix_milliseconds).unwrap_or_default();
    moment.to_zoned_datetime(jiff::tz::TimeZone::system()).strftime("%Y-%m-%d %H:%M").to_string()
}
