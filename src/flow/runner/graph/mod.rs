//! Events that start one another.

mod dot;
#[cfg(feature = "data")]
pub(crate) mod edit;
mod run;
#[cfg(feature = "save")]
mod saving;

use std::error::Error;
use std::fmt::{self, Debug};
use std::ops::ControlFlow;
use std::panic::Location;
use std::rc::Rc;

use futures_core::FusedFuture;

use self::run::{Command, Graph, Link};
use super::shared::{Handle, runner_handle, serve};
use crate::action::frame::each_frame;
use crate::action::wrapper::action;
use crate::director::journal::recorded;
use crate::director::time::Seconds;

/// Events with ids, and links by which one starts another. Each event runs as a branch of the
/// script that awaits the graph, and scripts and the host can steer it through any clone.
///
/// Awaiting it runs it until no event runs and no link is pending. Dropping that future cancels
/// them all. An event that is cancelled or has a fault fires no finish links. Links may loop; a
/// loop that takes no time is a runaway fault.
///
/// ```
/// use downstage::{At, prelude::*};
///
/// let graph = EventGraph::new();
/// graph.add("rumble", || wait(2.0))?;
/// graph.add("door", || wait(1.0))?;
/// graph.link("rumble", At::Finish, 0.5, "door");
/// graph.start("rumble")?;
///
/// let script = async { graph.await; now() };
/// assert_eq!(Director::new().run(&mut World::new(), script).unwrap().as_millis(), 3500);
/// # Ok::<(), downstage::GraphError>(())
/// ```
#[must_use = "a graph does nothing unless it or a clone is awaited"]
pub struct EventGraph(Handle<Graph>);

runner_handle!(EventGraph);

/// The moment of its parent from which a link counts its delay.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum At {
    /// When the parent starts.
    Start,
    /// When the parent finishes.
    Finish,
}

/// What starting an event does while it is running.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rerun {
    /// Nothing.
    #[default]
    Ignore,
    /// It is cancelled, and starts again.
    Restart,
    /// It runs again when it ends, once for each start.
    Queue,
    /// Another copy runs beside it.
    Copy,
}

/// A mistake in an [`EventGraph`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GraphError {
    /// Two events have this id.
    Duplicate(String),
    /// No event has this id.
    Unknown(String),
}

impl fmt::Display for GraphError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Duplicate(id) => write!(f, "there is already an event `{id}`"),
            Self::Unknown(id) => write!(f, "there is no event `{id}`"),
        }
    }
}

impl Error for GraphError {}

/// The options of an event that has just been added.
pub struct Event<'a> {
    graph: &'a Graph,
    index: usize,
}

impl Event<'_> {
    /// Says what starting it does while it is running.
    pub fn rerun(self, rerun: Rerun) -> Self {
        self.graph.state.borrow_mut().nodes[self.index].rerun = rerun;
        self
    }

    /// Has it start only when a link from each of its parents has fired, and then count afresh.
    /// [`EventGraph::start`] does not wait.
    pub fn wait_for_all(self) -> Self {
        self.graph.state.borrow_mut().nodes[self.index].waits_for_all = true;
        self
    }
}

impl Debug for Event<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Event({:?})", self.graph.state.borrow().nodes[self.index].id)
    }
}

impl EventGraph {
    /// A graph with no event.
    #[track_caller]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds an event, which calls `script` and awaits the result each time it starts. Reports name
    /// it by its id.
    ///
    /// # Errors
    /// If the id is taken.
    #[track_caller]
    pub fn add<F: IntoFuture + 'static>(
        &self,
        id: &str,
        script: impl Fn() -> F + 'static,
    ) -> Result<Event<'_>, GraphError> {
        let graph = &*self.0.runner;
        let mut state = graph.state.borrow_mut();
        let index = state.intern(id);
        if state.nodes[index].script.is_some() {
            return Err(GraphError::Duplicate(id.to_owned()));
        }
        let script = Rc::new(move || {
            let script = script();
            Box::pin(async move { drop(script.await) }) as _
        });
        state.nodes[index].script = Some((script, Location::caller()));
        state.undefined.remove(&index);
        Ok(Event { graph, index })
    }

    /// Adds an event in two parts: `start` makes its state, and `update` gets that and the frame's
    /// length at each frame end until it breaks.
    ///
    /// # Errors
    /// If the id is taken.
    #[track_caller]
    pub fn add_stepped<S: 'static>(
        &self,
        id: &str,
        start: impl Fn() -> S + 'static,
        update: impl Fn(&mut S, f32) -> ControlFlow<()> + 'static,
    ) -> Result<Event<'_>, GraphError> {
        let update = Rc::new(update);
        self.add(id, move || {
            let mut state = start();
            let update = Rc::clone(&update);
            each_frame(move |dt| update(&mut state, dt))
        })
    }

    /// Starts `child` exactly `delay` after `parent` starts or finishes. Links fire in the order
    /// they were added. The events may be added later.
    #[track_caller]
    pub fn link(&self, parent: &str, at: At, delay: impl Seconds, child: &str) -> &Self {
        let mut state = self.0.runner.state.borrow_mut();
        let parent = state.intern(parent);
        let child = state.intern(child);
        let index = state.links.len();
        state.links.push(Link {
            parent,
            child,
            at,
            delay: delay.to_secs(),
            index,
            site: Location::caller(),
        });
        state.nodes[parent].links.push(index);
        state.nodes[child].parents.insert(parent);
        self
    }

    /// Checks the links without running anything.
    ///
    /// # Errors
    /// With the first id that a link names and no event has.
    pub fn check(&self) -> Result<(), GraphError> {
        let state = self.0.runner.state.borrow();
        match state.undefined.first() {
            Some(&index) => Err(GraphError::Unknown(state.nodes[index].id.clone())),
            None => Ok(()),
        }
    }

    fn find(&self, id: &str) -> Result<usize, GraphError> {
        let state = self.0.runner.state.borrow();
        let index = state.ids.get(id).filter(|index| !state.undefined.contains(index));
        index.copied().ok_or_else(|| GraphError::Unknown(id.to_owned()))
    }

    /// Starts an event: in this instant if the graph is being run, and otherwise when it is.
    ///
    /// # Errors
    /// If this id, or any that a link names, is unknown. Nothing starts then.
    pub fn start(&self, id: &str) -> Result<(), GraphError> {
        self.check()?;
        self.0.runner.send(Command::Start(self.find(id)?));
        Ok(())
    }

    /// Holds an event and the pending delays of links to and from it. If it starts meanwhile, it
    /// starts held.
    ///
    /// # Errors
    /// If the id is unknown.
    pub fn pause(&self, id: &str) -> Result<(), GraphError> {
        self.0.runner.set_paused(self.find(id)?, true);
        Ok(())
    }

    /// Undoes [`pause`](Self::pause).
    ///
    /// # Errors
    /// If the id is unknown.
    pub fn resume(&self, id: &str) -> Result<(), GraphError> {
        self.0.runner.set_paused(self.find(id)?, false);
        Ok(())
    }

    /// Ends an event, its queued starts and the pending delays of links to and from it.
    ///
    /// # Errors
    /// If the id is unknown.
    pub fn cancel(&self, id: &str) -> Result<(), GraphError> {
        self.0.runner.cancel(self.find(id)?);
        Ok(())
    }

    /// Whether an event with this id is running.
    pub fn is_running(&self, id: &str) -> bool {
        recorded("is_running", || {
            self.find(id).is_ok_and(|event| self.0.runner.state.borrow().nodes[event].runs > 0)
        })
    }

    /// Runs the graph forever, sleeping whenever it is idle.
    #[track_caller]
    pub fn serve(&self) -> impl FusedFuture<Output = ()> + Debug + use<> {
        action(serve(Rc::clone(&self.0.runner)), Future::poll)
    }

    /// The graph in Graphviz's DOT language. Links from a start are dashed.
    pub fn to_dot(&self) -> String {
        dot::write(&self.0.runner.state.borrow())
    }
}
