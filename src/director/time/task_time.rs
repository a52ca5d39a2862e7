//! A script's own time, in which its deadlines are counted.

use std::sync::{Arc, Mutex};

use super::clock_shared::ClockShared;
use super::unit::Time;
use crate::util::lock;

/// How a script's own time follows from its clock. Its time stops while it is paused, so it trails
/// the clock by an offset. The arithmetic wraps, since the script may be older than the clock.
#[derive(Clone, Copy)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum LocalTime {
    Running { offset: Time },
    Frozen(Time),
}

impl LocalTime {
    #[inline]
    pub fn read(self, clock_reading: Time) -> Time {
        match self {
            Self::Running { offset } => clock_reading.wrapping_sub(offset),
            Self::Frozen(time) => time,
        }
    }
}

/// A copy of a script's time that stopwatches read, from any thread and after the script has ended.
#[derive(Clone)]
pub(crate) struct SharedTaskTime(pub(in crate::director) Arc<Mutex<TaskTime>>);

pub(crate) struct TaskTime {
    pub clock: Arc<ClockShared>,
    pub local: LocalTime,
    pub resumes: u32,
}

impl SharedTaskTime {
    pub fn new(clock: Arc<ClockShared>, local: LocalTime) -> Self {
        Self(Arc::new(Mutex::new(TaskTime { clock, local, resumes: 0 })))
    }

    pub fn read(&self) -> Time {
        let time = lock(&self.0);
        time.local.read(time.clock.read())
    }

    pub fn update(&self, clock: Arc<ClockShared>, local: LocalTime) {
        let mut time = lock(&self.0);
        time.clock = clock;
        time.local = local;
    }

    pub fn count_resume(&self) {
        let mut time = lock(&self.0);
        time.resumes = time.resumes.wrapping_add(1);
    }

    /// How often the script has been resumed since this copy was made.
    pub fn resumes(&self) -> u32 {
        lock(&self.0).resumes
    }

    /// Whether the script or its clock is paused.
    pub fn is_paused(&self) -> bool {
        let time = lock(&self.0);
        matches!(time.local, LocalTime::Frozen(_)) || time.clock.is_paused()
    }
}
