//! The unit of time, and how seconds are rounded to it.

use std::time::Duration;

/// A moment or a length in ninths of a nanosecond, the coarsest unit that holds both a nanosecond
/// and a frame at every common rate exactly. It lasts 65 years.
pub(crate) type Time = u64;

pub(crate) const SECOND: Time = 9_000_000_000;
pub(crate) const NEVER: Time = Time::MAX;
/// The step of [`Director::run`](crate::Director::run) and
/// [`Director::skip`](crate::Director::skip).
pub(crate) const FRAME: Time = SECOND / 60;
/// A deadline this far past a frame's end is still reached in that frame.
pub(crate) const SLACK: Time = 50 * MICROSECOND;

const MICROSECOND: Time = SECOND / 1_000_000;
/// Steps per second of the grids that a length snaps to, in order of preference.
const GRIDS: [Time; 2] = [1000, 720];
/// Longer than a `Time` can count.
const TOO_LONG: f64 = (NEVER / SECOND) as f64;

/// A length of time in seconds: `f32`, `f64` or [`Duration`].
///
/// A length within rounding error of a multiple of 1 ms or 1/720 s is that multiple, so `0.1` and
/// `1.0 / 60.0` are exact in all three types. Other waits are rounded to the microsecond.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a length of time",
    label = "give seconds as a float or a `Duration`",
    note = "write `2.0` for two seconds, and `wait_frames(2)` for two frames"
)]
pub trait Seconds: Copy + sealed::Measured {
    /// The length as a wait would count it. Negative lengths give zero; NaN and infinity stay.
    ///
    /// ```
    /// use downstage::Seconds;
    /// assert_eq!(0.1_f32.to_secs(), 0.1);
    /// ```
    fn to_secs(self) -> f64 {
        match length(self) {
            None => f64::NAN,
            Some(NEVER) => f64::INFINITY,
            Some(time) => time as f64 / SECOND as f64,
        }
    }
}

mod sealed {
    pub trait Measured {
        /// The seconds, and how far rounding may have moved them.
        fn measure(self) -> (f64, f64);

        /// The value, if it is a `Duration`.
        fn exact_duration(_secs: &Self) -> Option<std::time::Duration> {
            None
        }
    }
}

/// A wide value may have passed through an `f32` or been cut to whole nanoseconds.
#[inline]
fn wide(secs: f64) -> (f64, f64) {
    (secs, 1e-9 + (secs * f64::from(f32::EPSILON)).min(5e-7))
}

impl Seconds for f32 {}
impl sealed::Measured for f32 {
    #[inline]
    fn measure(self) -> (f64, f64) {
        (f64::from(self), 1e-9 + f64::from(self * f32::EPSILON))
    }
}

impl Seconds for f64 {}
impl sealed::Measured for f64 {
    #[inline]
    fn measure(self) -> (f64, f64) {
        wide(self)
    }
}

impl Seconds for Duration {}
impl sealed::Measured for Duration {
    #[inline]
    fn measure(self) -> (f64, f64) {
        wide(self.as_secs_f64())
    }

    fn exact_duration(secs: &Self) -> Option<Duration> {
        Some(*secs)
    }
}

/// Rounds a non-negative number without the library call that `f64::round` is on plain x86-64.
#[inline]
pub(crate) fn round(value: f64) -> Time {
    (value + 0.5) as Time
}

#[inline]
fn snap((secs, error): (f64, f64), otherwise: Time) -> Time {
    for per_second in GRIDS {
        let steps = secs * per_second as f64;
        // Signed numbers convert in one instruction.
        let whole = (steps + 0.5) as i64;
        if (steps - whole as f64).abs() <= error * per_second as f64 {
            return whole.cast_unsigned().saturating_mul(SECOND / per_second);
        }
    }
    round(secs * (SECOND / otherwise) as f64).saturating_mul(otherwise)
}

/// The length of a wait, or `None` for NaN.
#[inline]
pub(crate) fn length(secs: impl Seconds) -> Option<Time> {
    let measured = secs.measure();
    match measured.0 {
        secs if secs.is_nan() => None,
        secs if secs <= 0.0 => Some(0),
        secs if secs >= TOO_LONG => Some(NEVER),
        _ => Some(snap(measured, MICROSECOND)),
    }
}

/// A clock's reading, or `None` for NaN. It is rounded like a length, except that a `Duration` must
/// read back unchanged, or `now()` could be short of a time that has been waited for.
pub(crate) fn moment<S: Seconds>(secs: S) -> Option<Time> {
    let rounded = length(secs)?;
    match S::exact_duration(&secs) {
        Some(exact) if rounded != NEVER && to_duration(rounded) != exact => {
            Time::try_from(exact.as_nanos() * 9).ok().or(Some(NEVER))
        }
        _ => Some(rounded),
    }
}

/// The length of a frame, or the offending value if it is NaN, infinite or negative.
pub(crate) fn frame_length(dt: impl Seconds) -> Result<Time, f64> {
    let measured = dt.measure();
    match measured.0 {
        secs if !secs.is_finite() || secs < 0.0 => Err(secs),
        secs if secs >= TOO_LONG => Ok(NEVER),
        _ => Ok(snap(measured, 1)),
    }
}

pub(crate) fn to_duration(time: Time) -> Duration {
    Duration::from_nanos(time.saturating_add(4) / 9)
}

#[inline]
pub(crate) fn to_f32(time: Time) -> f32 {
    (time as f64 * (1.0 / SECOND as f64)) as f32
}
