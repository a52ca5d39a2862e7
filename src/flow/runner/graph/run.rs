//! Running an event graph. Events and links send commands to the script that runs it, so a long
//! chain of links never recurses.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};
use std::panic::Location;
use std::rc::Rc;
use std::sync::Arc;

use super::{At, Rerun};
use crate::action::wait::wait;
use crate::director::api::functions::{branch_at, report_warning};
use crate::director::api::script::Script;
use crate::director::journal::{Loop, compacted, effect, recorded};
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
    pub queued: usize,
    pub paused: bool,
    /// The parents that it has heard from.
    pub arrived: BTreeSet<usize>,
}

#[derive(Clone, Copy)]
pub(super) struct Link {
    pub parent: usize,
    pub child: usize,
    pub at: At,
    pub delay: f64,
    /// Its place among all links.
    pub index: usize,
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
    pub commands: VecDeque<Command>,
    /// The branches that are carrying commands out: running events and pending delays.
    pub jobs: BTreeMap<u64, (Command, Script)>,
    pub last_job: u64,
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
        let work = async |steps: &Loop| loop {
            steps.next(&mut ()).await;
            match recorded("event", || self.next_job()) {
                Step::Start(key, job) => self.start_job(key, &job),
                Step::Wait => self.runner_state.changed.next().located(site).await,
                Step::End => return,
            }
        };
        compacted("events", 0, work).await;
    }

    const IS_DATA: bool = true;

    fn enter_in_journal(self: &Rc<Self>) {
        #[cfg(feature = "save")]
        self.keep_state();
    }

    fn abandon(&self) {
        effect(|| {
            self.state.borrow_mut().commands.clear();
            if !self.is_idle() {
                for node in &mut self.state.borrow_mut().nodes {
                    node.queued = 0;
                }
                self.stop_jobs(|_| true);
            }
        });
    }

    fn is_idle(&self) -> bool {
        let state = self.state.borrow();
        state.commands.is_empty() && state.jobs.is_empty()
    }
}

impl Graph {
    pub fn send(&self, command: Command) {
        effect(|| {
            self.state.borrow_mut().commands.push_back(command);
            self.wake_runner();
        });
    }

    fn wake_runner(&self) {
        self.runner_state.changed.emit(());
    }

    pub fn set_paused(&self, event: usize, paused: bool) {
        effect(|| {
            let mut state = self.state.borrow_mut();
            state.nodes[event].paused = paused;
            let jobs = state.jobs.values().filter(|(command, _)| command.events().contains(&event));
            let jobs: Vec<_> =
                jobs.map(|(command, script)| (state.is_held(*command), script.clone())).collect();
            drop(state);
            for (held, script) in jobs {
                if held { script.pause() } else { script.resume() }
            }
        });
    }

    pub fn cancel(&self, event: usize) {
        effect(|| {
            let covered = |command: Command| command.events().contains(&event);
            let mut state = self.state.borrow_mut();
            state.commands.retain(|command| !covered(*command));
            state.nodes[event].queued = 0;
            state.nodes[event].arrived.clear();
            drop(state);
            self.stop_jobs(covered);
        });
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

    /// Carries out commands until one needs a script of its own.
    fn next_job(&self) -> Step {
        let next = || self.state.borrow_mut().commands.pop_front();
        while let Some(command) = next() {
            let job = match command {
                Command::Start(event) => self.start(event),
                Command::Fire(link) => self.fire(link),
            };
            if let Some(job) = job {
                let mut state = self.state.borrow_mut();
                state.last_job += 1;
                return Step::Start(state.last_job, state.name_of(job));
            }
        }
        if self.is_idle() { Step::End } else { Step::Wait }
    }

    fn start_job(self: &Rc<Self>, key: u64, job: &NamedCommand) {
        let graph = Rc::clone(self);
        let command = self.state.borrow().find(job);
        match command {
            Some(command @ Command::Start(event)) => {
                let Some((script, site)) = self.state.borrow().nodes[event].script.clone() else {
                    return;
                };
                let run = async move {
                    graph.announce(event, At::Start, site).await;
                    script().await;
                    graph.announce(event, At::Finish, site).await;
                };
                self.add_job(key, command, site, run).named(job.event.clone());
            }
            Some(command @ Command::Fire(link)) => {
                let delay = async move {
                    graph.mark_line_of(link.parent);
                    wait(link.delay).located(link.site).await;
                    graph.send(Command::Fire(Link { delay: 0.0, ..link }));
                };
                self.add_job(key, command, link.site, delay).named("link");
            }
            // A load has found that the event is gone.
            None => {}
        }
    }

    fn add_job(
        self: &Rc<Self>,
        key: u64,
        command: Command,
        site: CallSite,
        work: impl Future<Output = ()> + 'static,
    ) -> Script {
        let graph = Rc::clone(self);
        let script = branch_at(site, work.finally(move || drop(graph.end_job(key))));
        effect(|| {
            // A branch is refused after a runaway.
            if script.is_running() {
                self.state.borrow_mut().insert_job(key, command, script.clone());
            }
            if self.state.borrow().is_held(command) {
                script.pause();
            }
        });
        script
    }

    /// Gives the command back if the event is to run now.
    fn start(&self, event: usize) -> Option<Command> {
        self.mark_line_of(event);
        let mut state = self.state.borrow_mut();
        let node = &mut state.nodes[event];
        let rerun = (node.runs > 0).then_some(node.rerun);
        if rerun == Some(Rerun::Queue) {
            node.queued += 1;
        }
        let unknown = node.script.is_none().then(|| node.id.clone());
        drop(state);
        if let Some(id) = unknown {
            report_warning(super::GraphError::Unknown(id));
            return None;
        }
        match rerun {
            Some(Rerun::Ignore | Rerun::Queue) => return None,
            Some(Rerun::Restart) => self.stop_jobs(|command| match command {
                Command::Start(running) => running == event,
                Command::Fire(link) => link.parent == event && link.at == At::Start,
            }),
            Some(Rerun::Copy) | None => {}
        }
        Some(Command::Start(event))
    }

    async fn announce(&self, event: usize, at: At, site: CallSite) {
        self.mark_line_of(event);
        // A runaway is held at the step below, before it sends the command that keeps the loop
        // going.
        require_steps(SPARE_STEPS, site);
        self.wake_runner();
        count_step(site).await;
        effect(|| {
            let state = &mut *self.state.borrow_mut();
            let links = state.nodes[event].links.iter().map(|link| state.links[*link]);
            state.commands.extend(links.filter(|link| link.at == at).map(Command::Fire));
        });
        self.wake_runner();
    }

    /// Gives the command that needs a script, if there is one: the link's delay, or its child.
    fn fire(&self, link: Link) -> Option<Command> {
        self.mark_line_of(link.parent);
        if link.delay != 0.0 {
            return Some(Command::Fire(link));
        }
        let mut state = self.state.borrow_mut();
        let child = &mut state.nodes[link.child];
        child.arrived.insert(link.parent);
        if child.waits_for_all && child.arrived.len() != child.parents.len() {
            return None;
        }
        child.arrived.clear();
        drop(state);
        self.start(link.child)
    }
}

/// What the script that runs a graph does next.
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
enum Step {
    Start(u64, NamedCommand),
    Wait,
    End,
}

/// A command by its events' ids, which mean the same after a patch has added other events.
#[cfg_attr(feature = "save", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct NamedCommand {
    event: String,
    /// Its child, its moment, its delay, and its index among all links.
    link: Option<(String, At, f64, usize)>,
}

impl GraphState {
    pub fn name_of(&self, command: Command) -> NamedCommand {
        let id = |event: usize| self.nodes[event].id.clone();
        match command {
            Command::Start(event) => NamedCommand { event: id(event), link: None },
            Command::Fire(Link { parent, child, at, delay, index, .. }) => {
                NamedCommand { event: id(parent), link: Some((id(child), at, delay, index)) }
            }
        }
    }

    pub fn find(&self, NamedCommand { event, link }: &NamedCommand) -> Option<Command> {
        let event = *self.ids.get(event)?;
        let Some((child, at, delay, index)) = link else {
            return Some(Command::Start(event));
        };
        let site = self.links.get(*index).map_or(Location::caller(), |link| link.site);
        let child = *self.ids.get(child)?;
        Some(Command::Fire(Link {
            parent: event,
            child,
            at: *at,
            delay: *delay,
            index: *index,
            site,
        }))
    }

    pub fn insert_job(&mut self, key: u64, command: Command, script: Script) {
        self.jobs.insert(key, (command, script));
        if let Command::Start(event) = command {
            self.nodes[event].runs += 1;
        }
    }
}
