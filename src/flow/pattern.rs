//! What queues, lists and event graphs share: they are filled through any clone, and run in
//! whichever script awaits one first.

use std::cell::Cell;
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Poll};

use crate::action::signal::Signal;
use crate::director::context;
use crate::director::life::Tie;
use crate::director::report::Place;
use crate::director::script::Script;

pub(super) type Boxed = Pin<Box<dyn Future<Output = ()>>>;

#[derive(Default)]
pub(super) struct Hub {
    running: Cell<bool>,
    /// There is something new for the script that runs it.
    pub changed: Signal,
    ended: Signal,
}

pub(super) trait Pattern: 'static {
    fn hub(&self) -> &Hub;
    async fn work(self: &Rc<Self>);
    /// Drops all that is under way or still to come.
    fn abandon(&self);
    fn is_idle(&self) -> bool;
}

struct Running<'a, P: Pattern>(&'a P);

impl<P: Pattern> Drop for Running<'_, P> {
    fn drop(&mut self) {
        self.0.abandon();
        self.0.hub().running.set(false);
        self.0.hub().ended.emit(());
    }
}

/// Runs the pattern to its end, or waits for that if another script runs it.
async fn finish<P: Pattern>(pattern: Rc<P>) {
    if pattern.hub().running.replace(true) {
        return pattern.hub().ended.next().await;
    }
    let _running = Running(&*pattern);
    pattern.work().await;
}

/// Runs the pattern whenever it has something to do.
pub(super) async fn serve<P: Pattern>(pattern: Rc<P>) {
    loop {
        finish(Rc::clone(&pattern)).await;
        if pattern.is_idle() {
            pattern.hub().changed.next().await;
        }
    }
}

/// Starts a branch that reports name as spawned at `place`.
pub(super) fn branch_at(script: impl Future + 'static, place: Place) -> Script {
    context::current().spawn_at(script, Tie::Spawner, place).handle()
}

/// One clone of a pattern, with the state of awaiting it.
pub(super) struct Handle<P> {
    pub pattern: Rc<P>,
    awaiting: Option<Boxed>,
    ended: bool,
    place: Place,
}

impl<P: Pattern> Handle<P> {
    #[track_caller]
    pub fn new(pattern: Rc<P>) -> Self {
        Self { pattern, awaiting: None, ended: false, place: std::panic::Location::caller() }
    }

    pub fn poll(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        let (pattern, place) = (&self.pattern, self.place);
        let awaiting = self.awaiting.get_or_insert_with(|| {
            let pattern = Rc::clone(pattern);
            Box::pin(async move {
                step(place).await;
                finish(pattern).await;
            })
        });
        let poll = awaiting.as_mut().poll(cx);
        self.ended = poll.is_ready();
        if self.ended {
            self.awaiting = None;
        }
        poll
    }

    pub fn has_ended(&self) -> bool {
        self.ended && self.pattern.is_idle()
    }
}

/// Takes no time, but counts towards a runaway and holds a script that is halted.
pub(super) async fn step(place: Place) {
    super::ext::ActionExt::located(crate::action::wait::wait(0.0), place).await;
}

/// Makes a public wrapper of a [`Handle`] a future that can be cloned.
macro_rules! pattern {
    ($name:ident) => {
        impl Future for $name {
            type Output = ();

            fn poll(
                mut self: std::pin::Pin<&mut Self>,
                cx: &mut std::task::Context<'_>,
            ) -> std::task::Poll<()> {
                self.0.poll(cx)
            }
        }

        impl futures_core::FusedFuture for $name {
            fn is_terminated(&self) -> bool {
                self.0.has_ended()
            }
        }

        impl Clone for $name {
            #[track_caller]
            fn clone(&self) -> Self {
                Self(Handle::new(std::rc::Rc::clone(&self.0.pattern)))
            }
        }

        impl Default for $name {
            #[track_caller]
            fn default() -> Self {
                Self(Handle::new(std::rc::Rc::default()))
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                let idle = self.0.pattern.is_idle();
                f.debug_struct(stringify!($name)).field("idle", &idle).finish_non_exhaustive()
            }
        }
    };
}
pub(super) use pattern;
