//! Journaling waits.
//!
//! A wait that ended before the save is answered from the journal. One that was still under way is
//! made again from its saved progress, and asks to be woken as it did before.

#[cfg(feature = "save")]
use std::cell::{Cell, RefCell};
#[cfg(feature = "save")]
use std::rc::Rc;
use std::task::{Context, Poll};

use super::data::Data;
#[cfg(feature = "save")]
use super::{
    data::{Encoded, decode, encode, pack, unpack},
    entry::{Event, Number},
    mode::{Mode, unrecorded},
    recorder::Recorder,
};

/// A started wait that can be saved.
pub(crate) trait Resumable: 'static {
    type Output: Data;
    /// All that is needed to make it again.
    #[cfg(feature = "save")]
    type Progress: Data;
    /// Whether its progress is saved with [`pack`]. That is for the waits that crowds are in.
    #[cfg(feature = "save")]
    const IS_PACKED: bool = false;

    fn poll(&mut self, cx: &Context<'_>) -> Poll<Self::Output>;

    #[cfg(feature = "save")]
    fn progress(&self) -> Result<Self::Progress, String>;

    /// Does what a pending poll does, but does not end, even if the wait is over.
    #[cfg(feature = "save")]
    fn register(&mut self, cx: &Context<'_>);
}

/// A wait, with its place in the journal if its script has one.
pub(crate) enum Journaled<W> {
    Plain(W),
    #[cfg(feature = "save")]
    Recorded(Rc<Recorded<W>>),
}

#[cfg(feature = "save")]
pub(crate) struct Recorded<W> {
    key: Cell<Number>,
    /// `None` in a replay, if it was dropped before the save.
    wait: RefCell<Option<W>>,
}

impl<W: Resumable> Journaled<W> {
    /// `start` makes the wait. `name` and `arguments` must be the same in a replay, where `resume`
    /// makes it if it was under way at the save. Whichever of the two runs is given `plan`.
    #[inline(always)]
    pub fn start<P>(
        name: &str,
        arguments: u64,
        plan: P,
        start: impl FnOnce(P) -> Poll<W>,
        #[cfg(feature = "save")] resume: impl FnOnce(P, W::Progress) -> Result<W, String>,
    ) -> Poll<Self> {
        #[cfg(feature = "save")]
        if Mode::current() != Mode::Off {
            return Self::start_recorded(name, arguments, plan, start, resume).map(Self::Recorded);
        }
        let _ = (name, arguments);
        start(plan).map(Self::Plain)
    }

    /// Speed: it gives a mere pointer, so that the plain path above can stay in registers.
    #[cfg(feature = "save")]
    #[cold]
    #[inline(never)]
    fn start_recorded<P>(
        name: &str,
        arguments: u64,
        plan: P,
        start: impl FnOnce(P) -> Poll<W>,
        resume: impl FnOnce(P, W::Progress) -> Result<W, String>,
    ) -> Poll<Rc<Recorded<W>>> {
        let Some((recorder, recorded, progress)) = Recorded::<W>::begin(name, arguments) else {
            return Poll::Pending;
        };
        let wait = match (Mode::current(), progress) {
            (Mode::Record, _) => Some(std::task::ready!(unrecorded(|| start(plan)))),
            (_, Some(text)) => {
                let read = if W::IS_PACKED { unpack } else { decode };
                recorder.decoded(None, || resume(plan, read(&text)?))
            }
            (_, None) => None,
        };
        recorded.wait.replace(wait);
        Poll::Ready(recorded)
    }

    /// The wait itself, if it is in no journal.
    #[inline(always)]
    pub fn as_plain(&mut self) -> Option<&mut W> {
        match self {
            Self::Plain(wait) => Some(wait),
            #[cfg(feature = "save")]
            Self::Recorded(_) => None,
        }
    }

    #[inline(always)]
    pub fn poll(&mut self, cx: &Context<'_>) -> Poll<W::Output> {
        match self {
            Self::Plain(wait) => {
                if super::mode::is_on() {
                    return poll_stray(wait, cx);
                }
                wait.poll(cx)
            }
            #[cfg(feature = "save")]
            Self::Recorded(recorded) => recorded.poll(cx),
        }
    }
}

#[cold]
fn poll_stray<W: Resumable>(wait: &mut W, cx: &Context<'_>) -> Poll<W::Output> {
    super::steps::cannot_save("it awaits an action that was started by code with no journal");
    super::mode::unrecorded(|| wait.poll(cx))
}

#[cfg(feature = "save")]
impl<W: Resumable> Recorded<W> {
    fn begin(name: &str, arguments: u64) -> Option<(Rc<Recorder>, Rc<Self>, Option<String>)> {
        let recorder = Recorder::current()?;
        let recorded = Rc::new(Self { key: Cell::new(0), wait: RefCell::new(None) });
        let weak = Rc::downgrade(&recorded);
        let probe = Box::new(move || Some(weak.upgrade()?.progress()));
        let (key, progress) = recorder.begin(name, arguments, probe)?;
        recorded.key.set(key);
        Some((recorder, recorded, progress))
    }

    fn progress(&self) -> Encoded {
        let progress = self.wait.borrow().as_ref().ok_or("a wait has no state")?.progress()?;
        if W::IS_PACKED { pack(&progress) } else { encode(&progress) }
    }

    #[cold]
    fn poll(&self, cx: &Context<'_>) -> Poll<W::Output> {
        let mut wait = self.wait.borrow_mut();
        answer(self.key.get(), cx, |is_replay| match wait.as_mut() {
            Some(wait) if is_replay => {
                wait.register(cx);
                Poll::Pending
            }
            Some(wait) => wait.poll(cx),
            None => Poll::Pending,
        })
    }
}

/// Polls a wait, and records how it ends. A replay ends it in the same poll as before.
///
/// `poll` is told whether this is a replay. It must then only ask to be woken, and stay pending.
/// `key` tells the wait from others in the same scope.
#[inline]
pub(crate) fn answer<T: Data>(
    key: u64,
    cx: &Context<'_>,
    poll: impl FnOnce(bool) -> Poll<T>,
) -> Poll<T> {
    #[cfg(feature = "save")]
    return answer_with(key, cx, poll, encode, decode);
    #[cfg(not(feature = "save"))]
    {
        let _ = (key, cx);
        poll(false)
    }
}

/// The same, for a value that brings its own codec.
#[cfg(feature = "save")]
pub(crate) fn answer_with<T>(
    key: Number,
    cx: &Context<'_>,
    poll: impl FnOnce(bool) -> Poll<T>,
    encode: impl FnOnce(&T) -> Encoded,
    decode: impl FnOnce(&str) -> Result<T, String>,
) -> Poll<T> {
    let recorder = Recorder::if_on();
    let is_replay = Mode::current() == Mode::Replay;
    if let Some(recorder) = recorder.as_ref().filter(|_| is_replay)
        && let Some(text) = recorder.take_end(key, cx)
    {
        return recorder.decoded(None, || decode(&text)).map_or(Poll::Pending, Poll::Ready);
    }
    let output = std::task::ready!(unrecorded(|| poll(is_replay)));
    if let Some(recorder) = recorder {
        let value = unrecorded(|| encode(&output));
        recorder.push_value(value, None, |value| Event::End { key, value });
    }
    Poll::Ready(output)
}

#[cfg(feature = "save")]
impl Recorder {
    /// The value of a wait that ended here in this poll. If it did not, it is woken when it does.
    pub fn take_end(&self, wanted: Number, cx: &Context<'_>) -> Option<String> {
        let now = self.position.get().poll;
        let value = self.take_if(|poll, event| match event {
            Event::End { key, value } if *key == wanted && poll <= now => Some(value.clone()),
            _ => None,
        });
        if value.is_none() {
            self.wake_at_end(self.scope(), wanted, cx.waker());
        }
        value
    }
}
