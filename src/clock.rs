//! The time of day and the passing of time. Nothing else asks the system for either.

use std::sync::LazyLock;
use std::time::Duration;

use jiff::tz::TimeZone;
use jiff::{Timestamp, Zoned};
use web_time::Instant;

pub fn now() -> Timestamp {
    Timestamp::now()
}

/// In the player's time zone.
pub fn local(time: Timestamp) -> Zoned {
    time.to_zoned(TimeZone::system())
}

/// The time since it was first asked for. Unlike `now`, it never runs backward.
pub fn uptime() -> Duration {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed()
}
