//! Running an event graph. Events and links send commands to the script that runs it, so a long
//! chain of links never recurses.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};
use std::rc::Rc;
use std::sync::Arc;

use super::{At, Rerun};
use crate::action::wait::wait;
use crate::director::api::functions::{branch_at, report_warning};
use crate::director::api::script::Script;
use crate::director::leaf::{mark_line, require_steps};
use crate::flow::ext::ActionExt;
use crate::flow::runner::shared::{RunnerState, SharedRunner, count_step};
use crate::util::{BoxFuture, CallSite};

/// An event is a runaway this many steps before the limit. Otherwise a loop of links could end the
/// script that runs the graph, and with it every other event.
const SPARE_STEPS: u32 = 100;

#[derive(Default)]
pub(super) struct EventNode {
    pub id: String,
    pub script: Option<(Rc<dyn Fn() -> BoxFuture<'static>>, CallSite)>,
    /// The data file and line that it is written on, if any.
    pub line: Option<(Arc<str>, u32)>,
    pub rerun: Rerun,
    pub waits_for_all: bool,
    pub links: Vec<usize>,
    pub parents: BTreeSet<usize>,
    pub runs: usize,
    queued: usize,
    paused: bool,
    /// The parents that it has heard from.
    arrived: BTreeSet<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Link {
    pub parent: usize,
    pub child: usize,
    pub at: At,
    pub delay: f64,
    pub site: CallSite,
}

#[derive(Clone, Copy)]
pub(super) enum Command {
    Start(usize),
    Fire(Link),
}

impl Command {
    /// The events whose pause or cancel covers it.
    fn events(self) -> [usize; 2] {
        match self {
            Self::Start(event) => [event; 2],
            Self::Fire(link) => [link.parent, link.child],
        }
    }
}

#[derive(Default)]
pub(super) struct GraphState {
    pub nodes: Vec<EventNode>,
    pub ids: HashMap<String, usize>,
    /// Named by a link, but not added.
    pub undefined: BTreeSet<usize>,
    pub links: Vec<Link>,
    commands: VecDeque<Command>,
    /// The branches that are carrying commands out: running events and pending delays.
    jobs: BTreeMap<u64, (Command, Script)>,
    last_job: u64,
}

impl GraphState {
    pub fn intern(&mut self, id: &str) -> usize {
        *self.ids.entry(id.to_owned()).or_insert_with(|| {
            self.undefined.insert(self.nodes.len());
            self.nodes.push(EventNode { id: id.to_owned(), ..EventNode::default() });
            self.nodes.len() - 1
        })
    }

    fn is_held(&self, command: Command) -> bool {
        command.events().iter().any(|event| self.nodes[*event].paused)
    }
}

#[derive(Default)]
pub(super) struct Graph {
    runner_state: RunnerState,
    /// Never borrowed while a script is steered, since its guards may steer the graph in turn.
    pub state: RefCell<GraphState>,
}

impl SharedRunner for Graph {
    fn runner_state(&self) -> &RunnerState {
        &self.runner_state
    }

    async fn work(self: &Rc<Self>, site: CallSite) {
        let next = || self.state.borrow_mut().commands.pop_front();
        loop {
            while let Some(command) = next() {
                match command {
                    Command::Start(event) => self.start(event),
                    Command::Fire(link) => self.fire(link),
                }
            }
            if self.is_idle() {
                return;
            }
            self.runner_state.changed.next().located(site).await;
        }
    }

    fn abandon(&self) {
        self.state.borrow_mut().commands.clear();
        if !self.is_idle() {
            for node in &mut self.state.borrow_mut().nodes {
                node.queued = 0;
            }
            self.stop_jobs(|_| true);
        }
    }

    fn is_idle(&self) -> bool {
        let state = self.state.borrow();
        state.commands.is_empty() && state.jobs.is_empty()
    }
}

impl Graph {
    pub fn send(&self, command: Command) {
        self.state.borrow_mut().commands.push_back(command);
        self.wake_runner();
    }

    fn wake_runner(&self) {
        self.runner_state.changed.emit(());
    }

    pub fn set_paused(&self, event: usize, paused: bool) {
        let mut state = self.state.borrow_mut();
        state.nodes[event].paused = paused;
        let jobs = state.jobs.values().filter(|(command, _)| command.events().contains(&event));
        let jobs: Vec<_> =
            jobs.map(|(command, script)| (state.is_held(*command), script.clone())).collect();
        drop(state);
        for (held, script) in jobs {
            if held { script.pause() } else { script.resume() }
        }
    }

    pub fn cancel(&self, event: usize) {
        let covered = |command: Command| command.events().contains(&event);
        let mut state = self.state.borrow_mut();
        state.commands.retain(|command| !covered(*command));
        state.nodes[event].queued = 0;
        state.nodes[event].arrived.clear();
        drop(state);
        self.stop_jobs(covered);
    }

    #[cfg(feature = "data")]
    pub fn remove(&self, event: usize) {
        let is_its_own = |command: Command| command.events()[0] == event;
        let mut state = self.state.borrow_mut();
        state.commands.retain(|command| !is_its_own(*command));
        let node = &mut state.nodes[event];
        node.script = None;
        node.queued = 0;
        node.links.clear();
        drop(state);
        self.stop_jobs(is_its_own);
    }

    /// Has the running script's reports name the event's line, if it is from a data file.
    fn mark_line_of(&self, event: usize) {
        if let Some((file, line)) = &self.state.borrow().nodes[event].line {
            mark_line(file, *line, &Arc::default());
        }
    }

    fn stop_jobs(&self, pick: impl Fn(Command) -> bool) {
        let picked =
            |(key, (command, _)): (&u64, &(Command, Script))| pick(*command).then_some(*key);
        let keys: Vec<_> = self.state.borrow().jobs.iter().filter_map(picked).collect();
        for key in keys {
            if let Some(script) = self.end_job(key) {
                script.cancel();
            }
        }
    }

    fn end_job(&self, key: u64) -> Option<Script> {
        let mut state = self.state.borrow_mut();
        let (command, script) = state.jobs.remove(&key)?;

        if let Command::Start(event) = command {
            let node = &mut state.nodes[event];
            node.runs -= 1;
            if node.queued > 0 {
                node.queued -= 1;
                state.commands.push_back(command);
            }
        }
        drop(state);
        self.wake_runner();
        Some(script)
    }

    fn add_job(
        self: &Rc<Self>,
        command: Command,
        site: CallSite,
        work: impl Future<Output = ()> + 'static,
    ) -> Script {
        let graph = Rc::clone(self);
        let key = self.state.borrow().last_job + 1;
        self.state.borrow_mut().last_job = key;
        let script = branch_at(site, work.finally(move || drop(graph.end_job(key))));
        // A branch is refused after a runaway.
        if script.is_running() {
            let mut state = self.state.borrow_mut();
            state.jobs.insert(key, (command, script.clone()));
            if let Command::Start(event) = command {
                state.nodes[event].runs += 1;
            }
        }
        if self.state.borrow().is_held(command) {
            script.pause();
        }
        script
    }

    fn start(self: &Rc<Self>, event: usize) {
        self.mark_line_of(event);
        let mut state = self.state.borrow_mut();
        let node = &mut state.nodes[event];
        let id = node.id.clone();
        let rerun = (node.runs > 0).then_some(node.rerun);
        if rerun == Some(Rerun::Queue) {
            node.queued += 1;
        }
        let script = node.script.clone();
        drop(state);
        let Some((script, site)) = script else {
            return report_warning(super::GraphError::Unknown(id));
        };
        match rerun {
            Some(Rerun::Ignore | Rerun::Queue) => return,
            Some(Rerun::Restart) => self.stop_jobs(|command| match command {
                Command::Start(running) => running == event,
                Command::Fire(link) => link.parent == event && link.at == At::Start,
            }),
            Some(Rerun::Copy) | None => {}
        }
        let graph = Rc::clone(self);
        let run = async move {
            graph.announce(event, At::Start, site).await;
            script().await;
            graph.announce(event, At::Finish, site).await;
        };
        self.add_job(Command::Start(event), site, run).named(id);
    }

    async fn announce(&self, event: usize, at: At, site: CallSite) {
        self.mark_line_of(event);
        // A runaway is held at the step below, before it sends the command that keeps the loop
        // going.
        require_steps(SPARE_STEPS, site);
        self.wake_runner();
        count_step(site).await;
        let state = &mut *self.state.borrow_mut();
        let links = state.nodes[event].links.iter().map(|link| state.links[*link]);
        state.commands.extend(links.filter(|link| link.at == at).map(Command::Fire));
        self.wake_runner();
    }

    fn fire(self: &Rc<Self>, link: Link) {
        self.mark_line_of(link.parent);
        if link.delay != 0.0 {
            let graph = Rc::clone(self);
            let delay = async move {
                graph.mark_line_of(link.parent);
                wait(link.delay).located(link.site).await;
                graph.send(Command::Fire(Link { delay: 0.0, ..link }));
            };
            self.add_job(Command::Fire(link), link.site, delay).named("link");
            return;
        }
        let mut state = self.state.borrow_mut();
        let child = &mut state.nodes[link.child];
        child.arrived.insert(link.parent);
        if !child.waits_for_all || child.arrived.len() == child.parents.len() {
            child.arrived.clear();
            drop(state);
            self.start(link.child);
        }
    }
}
