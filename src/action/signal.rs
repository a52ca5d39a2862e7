//! Events that scripts wait for.

use std::collections::VecDeque;
use std::fmt::{self, Debug};
use std::panic::Location;
use std::pin::Pin;
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Waker, ready};

use futures_core::{FusedFuture, FusedStream, Stream};

use super::shell::action;
use crate::director::notes::{Memo, WaitKind};
use crate::director::report::Place;
use crate::director::time::NEVER;
use crate::director::turn;
use crate::director::wait_list::{WaitList, lock, refresh};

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

type Inboxes<T> = Arc<Mutex<Board<T>>>;

/// Closes the board when the last clone of the signal goes.
struct Emitter<T>(Inboxes<T>);

struct Board<T> {
    inboxes: WaitList<Inbox<T>>,
    closed: bool,
}

struct Inbox<T> {
    /// The oldest value stands apart, so that one value needs no allocation.
    first: Option<T>,
    rest: VecDeque<T>,
    wants_one: bool,
    waker: Option<Waker>,
}

impl<T> Signal<T> {
    /// A signal that nobody listens to yet.
    pub fn new() -> Self {
        let board = Board { inboxes: WaitList::default(), closed: false };
        Self(Arc::new(Emitter(Arc::new(Mutex::new(board)))))
    }

    /// Gives a clone of `value` to everyone who is listening now. With nobody, it is lost.
    pub fn emit(&self, value: T)
    where
        T: Clone,
    {
        for inbox in lock(&self.0.0).inboxes.iter_mut() {
            if inbox.first.is_none() {
                inbox.first = Some(value.clone());
            } else if !inbox.wants_one {
                inbox.rest.push_back(value.clone());
            }
            if let Some(waker) = inbox.waker.take() {
                waker.wake();
            }
        }
    }

    /// The first value emitted after this call, even if that comes before the await.
    ///
    /// A loop over `next` misses what is emitted while it is busy; [`listen`](Self::listen) does
    /// not. If every clone of the signal is dropped, it never ends.
    #[track_caller]
    pub fn next(&self) -> impl FusedFuture<Output = T> + Debug + use<T> {
        action(self.listener(true), |mut listener, cx| match ready!(listener.take(cx)) {
            Some(value) => Poll::Ready(value),
            None => {
                listener.memo.note(WaitKind::Signal, NEVER, cx);
                Poll::Pending
            }
        })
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
        let inbox = Inbox { first: None, rest: VecDeque::new(), wants_one, waker: None };
        Listener {
            board: Arc::clone(&self.0.0),
            key: lock(&self.0.0).inboxes.push(inbox),
            place: Location::caller(),
            waiting: false,
            memo: Memo::default(),
            ended: false,
        }
    }
}

impl<T> Drop for Emitter<T> {
    fn drop(&mut self) {
        let mut board = lock(&self.0);
        board.closed = true;
        let listeners = board.inboxes.iter_mut().filter(|inbox| !inbox.wants_one);
        listeners.filter_map(|inbox| inbox.waker.take()).for_each(Waker::wake);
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
    board: Inboxes<T>,
    key: u64,
    place: Place,
    waiting: bool,
    memo: Memo,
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
                self.0.memo.clear();
            }
        }

        action(Borrowed(self), |mut listener, cx| listener.0.take(cx))
    }

    fn take(&mut self, cx: &Context<'_>) -> Poll<Option<T>> {
        if !std::mem::replace(&mut self.waiting, true) {
            ready!(turn::begin());
        }
        let board = &mut *lock(&self.board);
        let mut value = None;
        if let Some(inbox) = board.inboxes.get_mut(self.key) {
            value = std::mem::replace(&mut inbox.first, inbox.rest.pop_front());
            if value.is_none() && !board.closed {
                refresh(&mut inbox.waker, cx.waker());
                self.memo.note(WaitKind::Signal, NEVER, cx);
                return Poll::Pending;
            }
        }
        turn::end();
        self.memo.clear();
        (self.waiting, self.ended) = (false, value.is_none());
        Poll::Ready(value)
    }
}

impl<T> Stream for Listener<T> {
    type Item = T;

    fn poll_next(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<T>> {
        ready!(turn::enter(self.place, cx));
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
        // The values' destructors run after the lock is released.
        let inbox = lock(&self.board).inboxes.remove(self.key);
        drop(inbox);
    }
}

impl<T> Debug for Listener<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Listener").finish_non_exhaustive()
    }
}
