//! A limit on how many scripts do something at once.

use std::collections::BTreeMap;
use std::fmt::{self, Debug};
use std::sync::{Arc, Mutex};
use std::task::{Context, Poll, Waker, ready};

use futures_core::FusedFuture;

use crate::action::wrapper::action;
use crate::director::diagnostics::WaitKind;
use crate::director::executor::wake_foreign;
use crate::director::journal::{Journaled, Resumable, recorded};
#[cfg(feature = "save")]
use crate::director::journal::{
    cannot_save,
    data::{Encoded, decode, encode},
    handles::{self, Shared},
    recorder::Recorder,
};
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
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "save", serde(transparent))]
pub struct Semaphore(#[cfg_attr(feature = "save", serde(with = "handles"))] Arc<Mutex<Queue>>);

/// A place in the queue. Lower is further ahead.
type Ticket = u64;

/// A request that has no permit yet is in one of the three maps. While any permit is free, none is
/// `waiting`.
#[derive(Default)]
struct Queue {
    #[cfg_attr(not(feature = "save"), expect(dead_code, reason = "only a save reads it"))]
    permits: usize,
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
        recorded("semaphore", || {
            Self(Arc::new(Mutex::new(Queue { permits, free: permits, ..Queue::default() })))
        })
    }

    /// Waits for a permit, and takes no time if one is free. It joins the queue when it is first
    /// polled, and leaves when it is dropped.
    #[track_caller]
    pub fn acquire(&self) -> impl FusedFuture<Output = Permit> + Debug + use<> {
        let semaphore = self.clone();
        action(None, move |mut request, cx| match &mut *request {
            Some(request) => Journaled::poll(request, cx),
            none => none.insert(ready!(Request::start(semaphore.clone()))).poll(cx),
        })
    }

    /// A permit, if one is free now.
    ///
    /// ```
    /// use downstage::toolkit::*;
    ///
    /// let tokens = Semaphore::new(1);
    /// let token = tokens.try_acquire();
    /// assert!(token.is_some() && tokens.try_acquire().is_none());
    /// drop(token);
    /// assert_eq!(tokens.available(), 1);
    /// ```
    #[track_caller]
    #[must_use = "dropping a permit gives it back at once; bind it to a name such as `_token`"]
    pub fn try_acquire(&self) -> Option<Permit> {
        self.check_is_saved();
        recorded("try_acquire", || {
            let mut queue = lock(&self.0);
            queue.free = queue.free.checked_sub(1)?;
            Some(Permit::of(self))
        })
    }

    /// How many permits are free now.
    pub fn available(&self) -> usize {
        recorded("available", || lock(&self.0).free)
    }

    /// A load could not tell a semaphore that a closure has captured from the one that was saved.
    #[track_caller]
    fn check_is_saved(&self) {
        #[cfg(feature = "save")]
        if let Some(recorder) = Recorder::if_on()
            && !recorder.handles.borrow().knows(&self.0)
        {
            cannot_save(
                "its semaphore is not saved; pass it as an argument, or keep it in a resource",
            );
        }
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

/// One call of `acquire`, from its first poll.
struct Request {
    semaphore: Semaphore,
    ticket: Ticket,
    /// Where a load must put it, once it has a waker.
    #[cfg(feature = "save")]
    saved_place: Option<Place>,
    record: WaitRecordGuard,
    listener: PauseListener,
}

/// Which of the queue's maps a request is in.
#[cfg(feature = "save")]
#[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
enum Place {
    Waiting,
    SetAside,
    Served,
}

impl Request {
    fn start(semaphore: Semaphore) -> Poll<Journaled<Self>> {
        semaphore.check_is_saved();
        let start = |semaphore: Semaphore| {
            let is_free = semaphore.available() > 0;
            ready!(if is_free { leaf::charge_instant() } else { leaf::charge_wait() });
            let mut queue = lock(&semaphore.0);
            queue.last_ticket += 1;
            let ticket = queue.last_ticket;
            drop(queue);
            Poll::Ready(Self::new(semaphore, ticket))
        };
        #[cfg(feature = "save")]
        let resume = |semaphore, (ticket, place)| {
            let mut request = Self::new(semaphore, ticket);
            request.saved_place = Some(place);
            Ok(request)
        };
        Journaled::start(
            "acquire",
            0,
            semaphore,
            start,
            #[cfg(feature = "save")]
            resume,
        )
    }

    fn new(semaphore: Semaphore, ticket: Ticket) -> Self {
        Self {
            semaphore,
            ticket,
            #[cfg(feature = "save")]
            saved_place: None,
            record: WaitRecordGuard::default(),
            listener: PauseListener::default(),
        }
    }

    fn suspend(&mut self, cx: &Context<'_>) {
        self.record.record(WaitKind::Permit, NEVER, cx);
        self.listener.listen(|| {
            let (semaphore, ticket) = (self.semaphore.clone(), self.ticket);
            move |is_paused| semaphore.change(|queue| queue.set_paused(ticket, is_paused))
        });
    }
}

impl Resumable for Request {
    type Output = Permit;
    #[cfg(feature = "save")]
    type Progress = (Ticket, Place);

    fn poll(&mut self, cx: &Context<'_>) -> Poll<Permit> {
        let mut queue = lock(&self.semaphore.0);
        queue.remove(self.ticket);
        if queue.free == 0 {
            queue.waiting.insert(self.ticket, cx.waker().clone());
            drop(queue);
            self.suspend(cx);
            return Poll::Pending;
        }
        queue.free -= 1;
        leaf::mark_progress();
        Poll::Ready(Permit::of(&self.semaphore))
    }

    #[cfg(feature = "save")]
    fn progress(&self) -> Result<Self::Progress, String> {
        let queue = lock(&self.semaphore.0);
        let place = match self.ticket {
            ticket if queue.served.contains_key(&ticket) => Place::Served,
            ticket if queue.set_aside.contains_key(&ticket) => Place::SetAside,
            _ => Place::Waiting,
        };
        Ok((self.ticket, place))
    }

    #[cfg(feature = "save")]
    fn register(&mut self, cx: &Context<'_>) {
        if let Some(place) = self.saved_place.take() {
            let mut queue = lock(&self.semaphore.0);
            let list = match place {
                Place::Waiting => &mut queue.waiting,
                Place::SetAside => &mut queue.set_aside,
                Place::Served => {
                    queue.free = queue.free.saturating_sub(1);
                    cx.waker().wake_by_ref();
                    &mut queue.served
                }
            };
            list.insert(self.ticket, cx.waker().clone());
            // A permit is free again if its holder was left out of the save.
            let semaphore = self.semaphore.clone();
            if let Some(recorder) = Recorder::current() {
                recorder.after_replay(move || semaphore.change(|_| ()));
            }
        }
        self.suspend(cx);
    }
}

impl Drop for Request {
    fn drop(&mut self) {
        self.semaphore.change(|queue| drop(queue.remove(self.ticket)));
    }
}

/// One of a [`Semaphore`]'s permits. It goes back when it is dropped, as it is when its script is
/// cancelled or has a fault.
#[derive(Debug)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "save", serde(transparent))]
#[must_use = "dropping this gives the permit back at once; bind it to a name such as `_token`"]
pub struct Permit(
    #[cfg_attr(feature = "save", serde(with = "handles"))]
    #[cfg_attr(not(feature = "save"), expect(dead_code, reason = "it is only dropped"))]
    Arc<Taken>,
);

impl Permit {
    fn of(semaphore: &Semaphore) -> Self {
        Self(Arc::new(Taken(Some(semaphore.clone()))))
    }
}

/// `None` in a replay, if it was given back before the save.
#[derive(Debug)]
struct Taken(Option<Semaphore>);

impl Drop for Taken {
    fn drop(&mut self) {
        if let Some(semaphore) = &self.0 {
            semaphore.change(|queue| queue.free += 1);
        }
    }
}

/// A semaphore is loaded with all its permits free, and each permit that is loaded takes one.
#[cfg(feature = "save")]
impl Shared for Mutex<Queue> {
    fn encode(&self) -> Encoded {
        let queue = lock(self);
        encode(&(queue.permits, queue.last_ticket))
    }

    fn decode(text: Option<&str>) -> Result<Self, String> {
        let (permits, last_ticket) = text.map_or(Ok((0, 0)), decode)?;
        if last_ticket > Ticket::MAX / 4 {
            return Err("a semaphore's tickets are numbered too high".to_owned());
        }
        Ok(Self::new(Queue { permits, free: permits, last_ticket, ..Queue::default() }))
    }
}

#[cfg(feature = "save")]
impl Shared for Taken {
    fn encode(&self) -> Encoded {
        encode(&self.0)
    }

    fn decode(text: Option<&str>) -> Result<Self, String> {
        let semaphore: Option<Semaphore> = text.map_or(Ok(None), decode)?;
        if let Some(semaphore) = &semaphore {
            let mut queue = lock(&semaphore.0);
            queue.free = queue.free.saturating_sub(1);
        }
        Ok(Self(semaphore))
    }
}
