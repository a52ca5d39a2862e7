//! What queues, lists and event graphs share: they are filled through any clone, and run in
//! whichever script awaits one first.

use std::cell::Cell;
use std::rc::Rc;
use std::task::{Context, Poll};

use crate::action::signal::{Signal, saved_signal};
use crate::action::wait::wait;
use crate::director::journal::{Loop, compacted, recorded};
#[cfg(feature = "save")]
use crate::director::journal::{
    cannot_save,
    entry::{Number, Role},
    recorder::Recorder,
};
use crate::flow::ext::ActionExt;
use crate::flow::group::combine::select;
use crate::flow::group::tuples::Winner;
use crate::util::{BoxFuture, CallSite};

pub(crate) struct RunnerState {
    running: Cell<bool>,
    /// There is something new for the script that runs it.
    pub changed: Signal,
    ended: Signal,
    /// How many `serve` futures there are, and how many of them have been polled.
    servers: Cell<u32>,
    started_servers: Cell<u32>,
    server_left: Signal,
    /// The scope of the journal that it was made in.
    #[cfg(feature = "save")]
    home: Option<(std::rc::Weak<Recorder>, Number)>,
}

impl Default for RunnerState {
    fn default() -> Self {
        Self {
            running: Cell::new(false),
            changed: saved_signal(),
            ended: saved_signal(),
            servers: Cell::new(0),
            started_servers: Cell::new(0),
            server_left: saved_signal(),
            #[cfg(feature = "save")]
            home: Recorder::if_on().map(|recorder| (Rc::downgrade(&recorder), recorder.scope())),
        }
    }
}

impl RunnerState {
    /// Comes before each change to a queue or a list. Their futures are made again by replaying
    /// every change, so each must be in history that is kept as long as the making of it is.
    #[track_caller]
    pub fn check_is_at_home(&self) {
        #[cfg(feature = "save")]
        {
            const REASON: &str = "a `Queue` or a `List` is saved only if the script that made it \
                fills it and runs it, with no `saved_loop` in between";
            let Some((recorder, home)) =
                self.home.as_ref().and_then(|(it, home)| Some((it.upgrade()?, *home)))
            else {
                return cannot_save(REASON);
            };
            let scopes = recorder.scopes.borrow();
            let is_loop = |role: &Role| matches!(role, Role::Iteration { .. });
            let mut above = scopes.ancestors(recorder.scope());
            let stop =
                above.find(|(id, scope)| *id == home || is_loop(&scope.role)).map(|(id, _)| id);
            drop(above);
            drop(scopes);
            if stop != Some(home) || !crate::director::journal::is_on() {
                recorder.add_cause(home, Some(std::panic::Location::caller()), REASON);
            }
        }
    }
}

pub(crate) trait SharedRunner: 'static {
    fn runner_state(&self) -> &RunnerState;
    async fn work(self: &Rc<Self>, site: CallSite);
    /// Drops all that is under way or still to come.
    fn abandon(&self);
    fn is_idle(&self) -> bool;
    /// Whether a save holds its state as data. If not, all its history is kept and replayed.
    const IS_DATA: bool = false;
    /// Called by each script that makes it, runs it or waits for it.
    fn enter_in_journal(self: &Rc<Self>) {
        self.runner_state().check_is_at_home();
    }
}

struct Running<'a, P: SharedRunner>(&'a P);

impl<P: SharedRunner> Drop for Running<'_, P> {
    fn drop(&mut self) {
        self.0.abandon();
        self.0.runner_state().running.set(false);
        self.0.runner_state().ended.emit(());
    }
}

/// Runs the pattern to its end, or waits for that if another script runs it.
async fn finish<P: SharedRunner>(runner: Rc<P>, site: CallSite) {
    let running = &runner.runner_state().running;
    if recorded("is running", || running.get()) {
        return runner.runner_state().ended.next().located(site).await;
    }
    running.set(true);
    let _running = Running(&*runner);
    runner.work(site).await;
}

/// What awaiting a clone does. A served pattern is left to its server: dropping the future that
/// runs a pattern clears it, which giving up on a wait must not do.
async fn await_end<P: SharedRunner>(runner: Rc<P>, site: CallSite) {
    runner.enter_in_journal();
    let runner_state = runner.runner_state();
    let is_waiting = || !runner_state.running.get() && !runner.is_idle();
    let is_about_to_be_served = || {
        runner_state.servers.get() > 0 && runner_state.started_servers.get() == 0 && is_waiting()
    };
    if recorded("is served", is_about_to_be_served) {
        // A server that was spawned in this instant has yet to be polled.
        end_of_instant().located(site).await;
    }
    while recorded("is served", || runner_state.started_servers.get() > 0 && is_waiting()) {
        let news = select((runner_state.ended.next(), runner_state.server_left.next()));
        if let Winner::First(()) = news.located(site).await {
            return;
        }
    }
    finish(runner, site).await;
}

/// Resumes when everything else in this instant has run.
pub(crate) async fn end_of_instant() {
    std::future::pending::<()>().timeout(0.0).await;
}

/// Counts as a server of its pattern until dropped.
struct Server<P: SharedRunner> {
    runner: Rc<P>,
    has_started: bool,
}

impl<P: SharedRunner> Server<P> {
    async fn run(mut self, site: CallSite) {
        let runner_state = self.runner.runner_state();
        runner_state.started_servers.update(|count| count + 1);
        self.has_started = true;
        let serve = async |rounds: &Loop| loop {
            if P::IS_DATA {
                rounds.next(&mut ()).await;
            }
            finish(Rc::clone(&self.runner), site).await;
            if recorded("is idle", || self.runner.is_idle()) {
                runner_state.changed.next().located(site).await;
            }
        };
        compacted("serve", 0, serve).await
    }
}

impl<P: SharedRunner> Drop for Server<P> {
    fn drop(&mut self) {
        let runner_state = self.runner.runner_state();
        runner_state.servers.update(|count| count - 1);
        if self.has_started {
            runner_state.started_servers.update(|count| count - 1);
            runner_state.server_left.emit(());
        }
    }
}

/// Runs the pattern whenever it has something to do.
#[track_caller]
pub(crate) fn serve<P: SharedRunner>(runner: Rc<P>) -> impl Future<Output = ()> {
    runner.enter_in_journal();
    runner.runner_state().servers.update(|count| count + 1);
    Server { runner, has_started: false }.run(std::panic::Location::caller())
}

/// One clone of a pattern, with the state of awaiting it.
pub(crate) struct Handle<P> {
    pub runner: Rc<P>,
    awaiting: Option<BoxFuture<'static>>,
    ended: bool,
    site: CallSite,
}

impl<P: SharedRunner> Handle<P> {
    #[track_caller]
    pub fn new(runner: Rc<P>) -> Self {
        Self { runner, awaiting: None, ended: false, site: std::panic::Location::caller() }
    }

    pub fn poll(&mut self, cx: &mut Context<'_>) -> Poll<()> {
        let runner = &self.runner;
        let site = self.site;
        let awaiting = self.awaiting.get_or_insert_with(|| {
            let runner = Rc::clone(runner);
            Box::pin(async move {
                count_step(site).await;
                await_end(runner, site).await;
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
        self.ended && self.runner.is_idle()
    }
}

/// Takes no time, but counts towards a runaway and holds a script that is halted.
pub(super) async fn count_step(site: CallSite) {
    wait(0.0).located(site).await;
}

/// Makes a public wrapper of a [`Handle`] a future that can be cloned.
macro_rules! runner_handle {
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
                Self(Handle::new(std::rc::Rc::clone(&self.0.runner)))
            }
        }

        impl Default for $name {
            #[track_caller]
            fn default() -> Self {
                let handle = Handle::new(std::rc::Rc::default());
                $crate::flow::runner::shared::SharedRunner::enter_in_journal(&handle.runner);
                Self(handle)
            }
        }

        impl std::fmt::Debug for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                let idle = $crate::flow::runner::shared::SharedRunner::is_idle(&*self.0.runner);
                f.debug_struct(stringify!($name)).field("idle", &idle).finish_non_exhaustive()
            }
        }
    };
}
pub(crate) use runner_handle;
