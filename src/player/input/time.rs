//! The unit that an input file counts time in.

/// A time in ninths of a microsecond, the coarsest unit that holds both a microsecond and 1/720 s.
/// Every frame of a playback is a multiple of one of those two, so sums of frames are exact.
pub(crate) type Units = u64;

pub(crate) const SECOND: Units = 9_000_000;
pub(crate) const MILLISECOND: Units = SECOND / 1000;
/// How long a tap holds its button.
pub(super) const TAP: Units = SECOND / 60;

pub(crate) fn to_units(secs: f64) -> Units {
    (secs * SECOND as f64).round() as Units
}

pub(crate) fn to_secs(units: Units) -> f64 {
    units as f64 / SECOND as f64
}

/// The time with its unit, in few digits, such that it reads back unchanged.
pub(super) fn to_text(units: Units) -> String {
    // A unit is longer than 0.1 µs, so seven decimals tell any two apart.
    let digits = format!("{:.7}", to_secs(units));
    format!("{}s", digits.trim_end_matches('0').trim_end_matches('.'))
}
