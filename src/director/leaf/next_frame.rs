//! Waiting for a frame end.

use std::task::{Context, Poll};

use super::record::Suspension;
use crate::director::diagnostics::WaitKind;
use crate::director::executor::poll_state::{self, PollState};
use crate::director::journal::{Journaled, Resumable};
use crate::director::time::Time;

/// Is ready once at each frame end. Extra polls do no harm.
pub(crate) struct NextFrame {
    /// The first tick at whose frame end it is ready.
    tick: u64,
    /// The script's own time when it began or was last ready.
    since: Time,
    suspension: Suspension,
}

/// A frame wait as data.
#[cfg(feature = "save")]
#[derive(serde::Serialize, serde::Deserialize)]
pub(crate) struct Progress(u64, Time, Option<Place>);

/// A wait's place among those of its task that have foreign wakers.
#[cfg(feature = "save")]
type Place = u32;

impl NextFrame {
    /// Starts with the first frame end to come, which may be this tick's.
    #[inline]
    pub fn start() -> Poll<Journaled<Self>> {
        Self::from_tick(poll_state::with(|poll| poll.input.next_frame_tick()))
    }

    /// Starts with the next tick's frame end, so that the host has run in between.
    #[inline]
    pub fn in_next_tick() -> Poll<Journaled<Self>> {
        Self::from_tick(poll_state::with(|poll| poll.input.tick.get() + 1))
    }

    #[inline(always)]
    fn from_tick(tick: u64) -> Poll<Journaled<Self>> {
        // This panics outside a script, where no frame would ever come.
        poll_state::running_task();
        let since = poll_state::with(|poll| poll.input.now());
        Journaled::start(
            "frame",
            0,
            (tick, since),
            |(tick, since)| Poll::Ready(Self { tick, since, suspension: Suspension::default() }),
            #[cfg(feature = "save")]
            |_, Progress(tick, since, place)| {
                Ok(Self { tick, since, suspension: Suspension::in_place(place) })
            },
        )
    }

    /// Asks for the poll at its frame end.
    #[inline(always)]
    pub fn suspend(&mut self, cx: &Context<'_>) {
        let request =
            |poll: &PollState| poll.request.wake_at_frame(poll.input.frame_wait(self.tick));
        self.suspension.suspend(WaitKind::Frame, None, cx, request);
    }
}

impl Resumable for NextFrame {
    /// The time since it began or was last ready.
    type Output = Time;
    #[cfg(feature = "save")]
    type Progress = Progress;
    #[cfg(feature = "save")]
    const IS_PACKED: bool = true;

    #[inline(always)]
    fn poll(&mut self, cx: &Context<'_>) -> Poll<Time> {
        let tick = poll_state::with(|poll| poll.input.tick.get());
        if tick >= self.tick && poll_state::with(|poll| poll.input.is_frame_end.get()) {
            let now = poll_state::with(|poll| poll.input.now());
            let passed = now.saturating_sub(self.since);
            self.tick = tick + 1;
            self.since = now;
            return Poll::Ready(passed);
        }
        self.suspend(cx);
        Poll::Pending
    }

    #[cfg(feature = "save")]
    fn progress(&self) -> Result<Self::Progress, String> {
        Ok(Progress(self.tick, self.since, self.suspension.place()))
    }

    #[cfg(feature = "save")]
    fn register(&mut self, cx: &Context<'_>) {
        self.suspend(cx);
        self.suspension.restore_place();
    }
}
