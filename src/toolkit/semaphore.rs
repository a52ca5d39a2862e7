//! A limit on how many scripts do something at once.

use std::collections::BTreeMap;
use std::fmt::{self, Debug};
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Waker, ready};

use futures_core::FusedFuture;

use crate::action::wrapper::action;
use crate::director::diagnostics::WaitKind;
use crate::director::executor::wake_foreign;
use crate::director::leaf::{self, PauseListener, WaitRecordGuard};
use crate::director::time::NEVER;
use crate::util::lock;

/// A number of permits that scripts take turns to hold, such as attack tokens. Clones share them.
///
/// Permits go out first come, first served. A script that is paused while it waits is passed over,
/// and keeps its place for when it resumes. One that is paused while it holds a permit keeps it.
///
/// ```
/// use downstage::toolkit::*;
///
/// let (mut director, mut world, tokens) = (Director::new(), World::new(), Semaphore::new(2));
/// let attack = async |tokens: Semaphore| {
///     let _token = tokens.acquire().await;
///     wait(1.0).await;
///     now().as_secs()
/// };
/// let wolves = [(); 5].map(|()| attack(tokens.clone()));
/// assert_eq!(director.run(&mut world, join(wolves)), Ok([1, 1, 2, 2, 3]));
/// ```
#[derive(Clone)]
pub struct Semaphore(Arc<Mutex<Queue>>);

/// A place in the queue. Lower is further ahead.
type Ticket = u64;

/// A request that has no permit yet is in one of the three maps. While any permit is free, none is
/// `waiting`.
#[derive(Default)]
struct Queue {
    free: usize,
    waiting: BTreeMap<Ticket, Waker>,
    /// Those whose scripts are paused.
    set_aside: BTreeMap<Ticket, Waker>,
    /// Those that have been given a permit, and have yet to be polled and take it.
    served: BTreeMap<Ticket, Waker>,
    last_ticket: Ticket,
}

impl Queue {
    /// Takes a request out, and frees any permit that it has not taken.
    fn remove(&mut self, ticket: Ticket) -> Option<Waker> {
        let served = self.served.remove(&ticket);
        self.free += usize::from(served.is_some());
        served.or(self.waiting.remove(&ticket)).or(self.set_aside.remove(&ticket))
    }

    fn set_paused(&mut self, ticket: Ticket, is_paused: bool) {
        if is_paused {
            let waker = self.remove(ticket);
            self.set_aside.extend(waker.map(|waker| (ticket, waker)));
        } else {
            self.waiting.extend(self.set_aside.remove_entry(&ticket));
        }
    }

    /// Gives a free permit to the first that waits, and returns its waker.
    fn serve(&mut self) -> Option<Waker> {
        let free = self.free.checked_sub(1)?;
        let (ticket, waker) = self.waiting.pop_first()?;
        self.free = free;
        self.served.insert(ticket, waker.clone());
        Some(waker)
    }
}

impl Semaphore {
    /// A semaphore with this many permits.
    pub fn new(permits: usize) -> Self {
        Self(Arc::new(Mutex::new(Queue { free: permits, ..Queue::default() })))
    }

    /// Waits for a permit, and takes no time if one is free. It joins the queue when it is first
    /// polled, and leaves when it is dropped.
    #[track_caller]
    pub fn acquire(&self) -> impl FusedFuture<Output = Permit> + Debug + use<> {
        let record = WaitRecordGuard::default();
        let request = Request {
            semaphore: self.clone(),
            ticket: None,
            record,
            listener: PauseListener::default(),
        };
        action(request, |mut request, cx| request.poll(cx))
    }

    /// A permit, if one is free now.
    pub fn try_acquire(&self) -> Option<Permit> {
        let mut queue = lock(&self.0);
        queue.free = queue.free.checked_sub(1)?;
        Some(Permit(self.clone()))
    }

    /// How many permits are free now.
    pub fn available(&self) -> usize {
        lock(&self.0).free
    }

    /// Makes a change that frees at most one permit or adds one waiter, and serves whom that
    /// allows.
    fn change(&self, change: impl FnOnce(&mut Queue)) {
        let mut queue = lock(&self.0);
        change(&mut queue);
        let served = queue.serve();
        // A waker may run any code.
        drop(queue);
        if let Some(waker) = served {
            wake_foreign(waker);
        }
    }
}

impl Debug for Semaphore {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Semaphore").field("available", &self.available()).finish_non_exhaustive()
    }
}

/// One call of `acquire`.
struct Request {
    semaphore: Semaphore,
    /// `None` before the first poll.
    ticket: Option<Ticket>,
    record: WaitRecordGuard,
    listener: PauseListener,
}

impl Request {
    fn poll(&mut self, cx: &Context<'_>) -> Poll<Permit> {
        if self.ticket.is_none() {
            let is_free = self.semaphore.available() > 0;
            ready!(if is_free { leaf::charge_instant() } else { leaf::charge_wait() });
        }
        let mut queue = lock(&self.semaphore.0);
        let ticket = *self.ticket.get_or_insert_with(|| {
            queue.last_ticket += 1;
            queue.last_ticket
        });
        queue.remove(ticket);
        if queue.free == 0 {
            queue.waiting.insert(ticket, cx.waker().clone());
            self.record.record(WaitKind::Permit, NEVER, cx);
            self.listener.listen(|| {
                let semaphore = self.semaphore.clone();
                move |is_paused| semaphore.change(|queue| queue.set_paused(ticket, is_paused))
            });
            return Poll::Pending;
        }
        queue.free -= 1;
        leaf::mark_progress();
        Poll::Ready(Permit(self.semaphore.clone()))
    }
}

impl Drop for Request {
    fn drop(&mut self) {
        if let Some(ticket) = self.ticket {
            self.semaphore.change(|queue| drop(queue.remove(ticket)));
        }
    }
}

/// One of a [`Semaphore`]'s permits. It goes back when it is dropped, as it is when its script is
/// cancelled or has a fault.
#[derive(Debug)]
#[must_use = "dropping this gives the permit back at once; bind it to a name such as `_token`"]
pub struct Permit(Semaphore);

impl Drop for Permit {
    fn drop(&mut self) {
        self.0.change(|queue| queue.free += 1);
    }
}
