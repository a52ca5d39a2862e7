//! Running an event graph. Events and links give orders to the script that runs it, so a long
//! chain of links never recurses.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};
use std::rc::Rc;

use super::{At, Rerun};
use crate::action::wait::wait;
use crate::director::calls::report_warning;
use crate::director::report::Place;
use crate::director::script::Script;
use crate::flow::ext::ActionExt;
use crate::flow::pattern::{Boxed, Hub, Pattern, branch_at, step};

#[derive(Default)]
pub(super) struct Node {
    pub id: String,
    pub script: Option<(Rc<dyn Fn() -> Boxed>, Place)>,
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
    pub place: Place,
}

#[derive(Clone, Copy)]
pub(super) enum Order {
    Start(usize),
    Fire(Link),
}

impl Order {
    /// The events whose pause or cancel covers it.
    fn events(self) -> [usize; 2] {
        match self {
            Self::Start(event) => [event; 2],
            Self::Fire(link) => [link.parent, link.child],
        }
    }
}

#[derive(Default)]
pub(super) struct State {
    pub nodes: Vec<Node>,
    pub ids: HashMap<String, usize>,
    /// Named by a link, but not added.
    pub undefined: BTreeSet<usize>,
    pub links: Vec<Link>,
    orders: VecDeque<Order>,
    /// The branches that are carrying orders out: running events and pending delays.
    jobs: BTreeMap<u64, (Order, Script)>,
    last_job: u64,
}

impl State {
    pub fn intern(&mut self, id: &str) -> usize {
        *self.ids.entry(id.to_owned()).or_insert_with(|| {
            self.undefined.insert(self.nodes.len());
            self.nodes.push(Node { id: id.to_owned(), ..Node::default() });
            self.nodes.len() - 1
        })
    }

    fn is_held(&self, order: Order) -> bool {
        order.events().iter().any(|event| self.nodes[*event].paused)
    }
}

#[derive(Default)]
pub(super) struct Graph {
    hub: Hub,
    /// Never borrowed while a script is steered, since its guards may steer the graph in turn.
    pub state: RefCell<State>,
}

impl Pattern for Graph {
    fn hub(&self) -> &Hub {
        &self.hub
    }

    async fn work(self: &Rc<Self>) {
        let next = || self.state.borrow_mut().orders.pop_front();
        loop {
            while let Some(order) = next() {
                match order {
                    Order::Start(event) => self.start(event),
                    Order::Fire(link) => self.fire(link),
                }
            }
            if self.is_idle() {
                return;
            }
            self.hub.changed.next().await;
        }
    }

    fn abandon(&self) {
        self.state.borrow_mut().orders.clear();
        if !self.is_idle() {
            self.state.borrow_mut().nodes.iter_mut().for_each(|node| node.queued = 0);
            self.stop_jobs(|_| true);
        }
    }

    fn is_idle(&self) -> bool {
        let state = self.state.borrow();
        state.orders.is_empty() && state.jobs.is_empty()
    }
}

impl Graph {
    pub fn order(&self, orders: impl IntoIterator<Item = Order>) {
        self.state.borrow_mut().orders.extend(orders);
        self.hub.changed.emit(());
    }

    pub fn set_paused(&self, event: usize, paused: bool) {
        let mut state = self.state.borrow_mut();
        state.nodes[event].paused = paused;
        let jobs = state.jobs.values().filter(|(order, _)| order.events().contains(&event));
        let jobs: Vec<_> =
            jobs.map(|(order, script)| (state.is_held(*order), script.clone())).collect();
        drop(state);
        for (held, script) in jobs {
            if held { script.pause() } else { script.resume() }
        }
    }

    pub fn cancel(&self, event: usize) {
        let covered = |order: Order| order.events().contains(&event);
        let mut state = self.state.borrow_mut();
        state.orders.retain(|order| !covered(*order));
        state.nodes[event].queued = 0;
        state.nodes[event].arrived.clear();
        drop(state);
        self.stop_jobs(covered);
    }

    fn stop_jobs(&self, pick: impl Fn(Order) -> bool) {
        let picked = |(key, (order, _)): (&u64, &(Order, Script))| pick(*order).then_some(*key);
        let keys: Vec<_> = self.state.borrow().jobs.iter().filter_map(picked).collect();
        for key in keys {
            self.end_job(key).inspect(Script::cancel);
        }
    }

    fn end_job(&self, key: u64) -> Option<Script> {
        let mut state = self.state.borrow_mut();
        let (order, script) = state.jobs.remove(&key)?;
        let mut again = None;
        if let Order::Start(event) = order {
            let node = &mut state.nodes[event];
            node.runs -= 1;
            if node.queued > 0 {
                node.queued -= 1;
                again = Some(order);
            }
        }
        drop(state);
        self.order(again);
        Some(script)
    }

    fn add_job(
        self: &Rc<Self>,
        order: Order,
        place: Place,
        work: impl Future<Output = ()> + 'static,
    ) -> Script {
        let (graph, key) = (Rc::clone(self), self.state.borrow().last_job + 1);
        self.state.borrow_mut().last_job = key;
        let script = branch_at(work.finally(move || drop(graph.end_job(key))), place);
        // A branch is refused after a runaway.
        if script.is_running() {
            let mut state = self.state.borrow_mut();
            state.jobs.insert(key, (order, script.clone()));
            if let Order::Start(event) = order {
                state.nodes[event].runs += 1;
            }
        }
        if self.state.borrow().is_held(order) {
            script.pause();
        }
        script
    }

    fn start(self: &Rc<Self>, event: usize) {
        let mut state = self.state.borrow_mut();
        let node = &mut state.nodes[event];
        let (id, rerun) = (node.id.clone(), (node.runs > 0).then_some(node.rerun));
        node.queued += usize::from(rerun == Some(Rerun::Queue));
        let script = node.script.clone();
        drop(state);
        let Some((script, place)) = script else {
            return report_warning(super::GraphError::Unknown(id));
        };
        match rerun {
            Some(Rerun::Ignore | Rerun::Queue) => return,
            Some(Rerun::Restart) => self.stop_jobs(|order| match order {
                Order::Start(running) => running == event,
                Order::Fire(link) => link.parent == event && link.at == At::Start,
            }),
            Some(Rerun::Copy) | None => {}
        }
        let graph = Rc::clone(self);
        let run = async move {
            graph.announce(event, At::Start, place).await;
            script().await;
            graph.announce(event, At::Finish, place).await;
        };
        self.add_job(Order::Start(event), place, run).named(id);
    }

    async fn announce(&self, event: usize, at: At, place: Place) {
        // If waking the graph's script is one step too many, this script is stopped before it can
        // give the order that would keep the loop going.
        self.order(None);
        step(place).await;
        let state = &mut *self.state.borrow_mut();
        let links = state.nodes[event].links.iter().map(|link| state.links[*link]);
        state.orders.extend(links.filter(|link| link.at == at).map(Order::Fire));
        self.hub.changed.emit(());
    }

    fn fire(self: &Rc<Self>, link: Link) {
        if link.delay != 0.0 {
            let graph = Rc::clone(self);
            let delay = async move {
                wait(link.delay).located(link.place).await;
                graph.order([Order::Fire(Link { delay: 0.0, ..link })]);
            };
            self.add_job(Order::Fire(link), link.place, delay).named("link");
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
