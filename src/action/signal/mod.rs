//! Events that scripts wait for.

#[cfg(feature = "save")]
mod saving;

use std::collections::VecDeque;
use std::fmt::{self, Debug};
use std::panic::Location;
use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Waker, ready};

use futures_core::{FusedFuture, FusedStream, Stream};

use super::wrapper::action;
use crate::director::diagnostics::WaitKind;
use crate::director::executor::wake_foreign;
use crate::director::journal::{Data, effect, recorded};
use crate::director::leaf::{self, WaitRecordGuard};
use crate::director::time::NEVER;
use crate::util::{CallSite, WaitList, lock, update_waker};
#[cfg(feature = "save")]
use {self::saving::ValueCodec, crate::director::journal};

/// An event with a value, which any number of scripts can wait for.
///
/// Clones refer to the same signal, and the host or another thread may emit too. Waiters resume in
/// the order they began to listen: in the same instant, after the emitter suspends, or at the next
/// tick's start if it was not a script.
///
/// ```
/// use downstage::prelude::*;
///
/// let (mut director, mut world) = (Director::new(), World::new());
/// let hit = Signal::new();
/// let script = director.spawn(hit.next());
/// hit.emit(12);
/// director.tick(&mut world, 0.0);
/// assert_eq!(script.take_result(), Some(Ok(12)));
/// ```
pub struct Signal<T = ()>(Arc<Emitter<T>>);

type SharedChannel<T> = Arc<Mutex<Channel<T>>>;

/// Closes the channel when the last clone of the signal goes.
struct Emitter<T>(SharedChannel<T>);

struct Channel<T> {
    buffers: WaitList<Buffer<T>>,
    closed: bool,
    /// A `Signal` has no bound on `T`, so one that can be saved carries its own codec.
    #[cfg(feature = "save")]
    codec: Option<ValueCodec<T>>,
}

struct Buffer<T> {
    /// The oldest value stands apart, so that one value needs no allocation.
    first: Option<T>,
    rest: VecDeque<T>,
    wants_one: bool,
    waker: Option<Waker>,
}

impl<T> Signal<T> {
    /// A signal that nobody listens to yet.
    pub fn new() -> Self {
        let channel = Channel {
            buffers: WaitList::default(),
            closed: false,
            #[cfg(feature = "save")]
            codec: None,
        };
        Self(Arc::new(Emitter(Arc::new(Mutex::new(channel)))))
    }

    /// Gives a clone of `value` to everyone who is listening now. With nobody, it is lost.
    pub fn emit(&self, value: T)
    where
        T: Clone,
    {
        effect(|| self.deliver(value));
    }

    fn deliver(&self, value: T)
    where
        T: Clone,
    {
        for buffer in lock(&self.0.0).buffers.iter_mut() {
            if buffer.first.is_none() {
                buffer.first = Some(value.clone());
            } else if !buffer.wants_one {
                buffer.rest.push_back(value.clone());
            }
            if let Some(waker) = buffer.waker.take() {
                wake_foreign(waker);
            }
        }
    }

    /// The first value emitted after this call, even if that comes before the await.
    ///
    /// A loop over `next` misses what is emitted while it is busy; [`listen`](Self::listen) does
    /// not. If every clone of the signal is dropped, it never ends.
    #[track_caller]
    pub fn next(&self) -> impl FusedFuture<Output = T> + Debug + use<T> {
        action(self.listener(true), |mut listener, cx| listener.poll_value(cx))
    }

    /// All values emitted after this call, in order.
    ///
    /// ```
    /// use downstage::prelude::*;
    ///
    /// let coins = Signal::new();
    /// let mut listener = coins.listen();
    /// coins.emit(1);
    /// coins.emit(5);
    /// drop(coins);
    /// let count = async move {
    ///     let mut total = 0;
    ///     while let Some(value) = listener.next().await {
    ///         total += value;
    ///     }
    ///     total
    /// };
    /// assert_eq!(Director::new().run(&mut World::new(), count), Ok(6));
    /// ```
    #[track_caller]
    pub fn listen(&self) -> Listener<T> {
        self.listener(false)
    }

    #[track_caller]
    fn listener(&self, wants_one: bool) -> Listener<T> {
        let buffer = Buffer { first: None, rest: VecDeque::new(), wants_one, waker: None };
        let mut listener = Listener {
            channel: Arc::clone(&self.0.0),
            key: 0,
            #[cfg(feature = "save")]
            journal_key: None,
            site: Location::caller(),
            waiting: false,
            record: WaitRecordGuard::default(),
            ended: false,
        };
        #[cfg(feature = "save")]
        if journal::is_on() {
            listener.join_with_journal(buffer);
            return listener;
        }
        listener.key = lock(&self.0.0).buffers.push(buffer);
        listener
    }
}

impl<T> Drop for Emitter<T> {
    fn drop(&mut self) {
        let mut channel = lock(&self.0);
        channel.closed = true;
        let listeners = channel.buffers.iter_mut().filter(|buffer| !buffer.wants_one);
        for waker in listeners.filter_map(|buffer| buffer.waker.take()) {
            wake_foreign(waker);
        }
    }
}

impl<T> Clone for Signal<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> Default for Signal<T> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T> Debug for Signal<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Signal").finish_non_exhaustive()
    }
}

/// The stream from [`Signal::listen`]. It keeps every value until it is taken, without limit, and
/// ends when it is empty and every clone of the signal has been dropped.
#[must_use = "dropping a listener stops it listening"]
pub struct Listener<T = ()> {
    channel: SharedChannel<T>,
    key: u64,
    #[cfg(feature = "save")]
    journal_key: Option<std::num::NonZeroU64>,
    site: CallSite,
    waiting: bool,
    record: WaitRecordGuard,
    ended: bool,
}

impl<T> Listener<T> {
    /// The oldest value not yet taken. Dropping the future loses none.
    #[track_caller]
    #[expect(clippy::should_implement_trait, reason = "it is the stream's `next`")]
    pub fn next(&mut self) -> impl FusedFuture<Output = Option<T>> + Debug {
        struct Borrowed<'a, T>(&'a mut Listener<T>);
        impl<T> Drop for Borrowed<'_, T> {
            fn drop(&mut self) {
                self.0.record.clear();
                #[cfg(feature = "save")]
                self.0.owe_wake(None);
            }
        }

        action(Borrowed(self), |mut listener, cx| listener.0.take(cx))
    }

    /// Takes a value. If none can come any more, it stays pending.
    pub(crate) fn poll_value(&mut self, cx: &Context<'_>) -> Poll<T> {
        // A closed signal is recorded once, and not in every later poll.
        if !self.ended
            && let Some(value) = ready!(self.take(cx))
        {
            return Poll::Ready(value);
        }
        self.record.record(WaitKind::Signal, NEVER, cx);
        Poll::Pending
    }

    fn take(&mut self, cx: &Context<'_>) -> Poll<Option<T>> {
        if !std::mem::replace(&mut self.waiting, true) {
            ready!(leaf::charge_wait());
        }
        let value = ready!(cfg_select! {
            feature = "save" => if journal::is_on() { self.take_with_journal(cx) } else { self.take_buffered(cx) },
            _ => self.take_buffered(cx),
        });
        leaf::mark_progress();
        self.record.clear();
        self.waiting = false;
        self.ended = value.is_none();
        Poll::Ready(value)
    }

    fn take_buffered(&mut self, cx: &Context<'_>) -> Poll<Option<T>> {
        let channel = &mut *lock(&self.channel);
        let Some(buffer) = channel.buffers.get_mut(self.key) else {
            return Poll::Ready(None);
        };
        let value = std::mem::replace(&mut buffer.first, buffer.rest.pop_front());
        if value.is_none() && !channel.closed {
            update_waker(&mut buffer.waker, cx.waker());
            self.record.record(WaitKind::Signal, NEVER, cx);
            return Poll::Pending;
        }
        Poll::Ready(value)
    }
}

impl<T> Stream for Listener<T> {
    type Item = T;

    fn poll_next(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<T>> {
        ready!(leaf::enter(self.site, cx));
        self.take(cx)
    }
}

impl<T> FusedStream for Listener<T> {
    fn is_terminated(&self) -> bool {
        self.ended
    }
}

impl<T> Drop for Listener<T> {
    fn drop(&mut self) {
        #[cfg(feature = "save")]
        self.owe_wake(None);
        // The values' destructors run after the lock is released.
        let buffer = lock(&self.channel).buffers.remove(self.key);
        drop(buffer);
    }
}

impl<T> Debug for Listener<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Listener").finish_non_exhaustive()
    }
}

/// A signal that saved scripts can wait for. It is the same as any other without the feature.
pub(crate) fn saved_signal<T: Data + 'static>() -> Signal<T> {
    recorded("signal", || {
        let signal = Signal::new();
        #[cfg(feature = "save")]
        signal.add_codec();
        signal
    })
}
