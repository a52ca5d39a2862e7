//! A graph in a save: its running events and pending delays are data, by their ids. The events'
//! closures come from whoever built it.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::run::{Graph, GraphState, NamedCommand};
use crate::director::api::script::Script;
use crate::director::journal::keep;
use crate::director::journal::recorder::Recorder;

#[derive(Serialize, Deserialize)]
struct SavedGraph {
    /// Only those that are not as they were built.
    events: BTreeMap<String, SavedEvent>,
    commands: Vec<NamedCommand>,
    jobs: Vec<(u64, NamedCommand, Script)>,
    last_job: u64,
}

#[derive(Serialize, Deserialize)]
struct SavedEvent {
    queued: usize,
    paused: bool,
    arrived: Vec<String>,
}

impl Graph {
    /// Has the running script's journal hold the graph's state.
    pub(super) fn keep_state(self: &Rc<Self>) {
        let graph = Rc::downgrade(self);
        let saved = keep("graph", move || Some(graph.upgrade()?.state.borrow().save()));
        if let Some((recorder, saved)) = Recorder::current().zip(saved) {
            // Its events may have yet to be added.
            let graph = Rc::clone(self);
            recorder.after_replay(move || graph.restore(saved));
        }
    }

    fn restore(&self, saved: SavedGraph) {
        let state = &mut *self.state.borrow_mut();
        for node in &mut state.nodes {
            let event = saved.events.get(&node.id);
            node.runs = 0;
            node.queued = event.map_or(0, |event| event.queued);
            node.paused = event.is_some_and(|event| event.paused);
            let arrived = event.into_iter().flat_map(|event| &event.arrived);
            node.arrived = arrived.filter_map(|id| state.ids.get(id).copied()).collect();
        }
        state.commands = saved.commands.iter().filter_map(|command| state.find(command)).collect();
        state.jobs.clear();
        state.last_job = saved.last_job.min(u64::MAX / 4);
        for (key, job, script) in saved.jobs {
            // The guard of a job that the load has dropped will never take it off the list.
            if let Some(command) = state.find(&job).filter(|_| script.has_task()) {
                state.insert_job(key, command, script);
            }
        }
    }
}

impl GraphState {
    fn save(&self) -> SavedGraph {
        let mut events = BTreeMap::new();
        for node in &self.nodes {
            if node.queued > 0 || node.paused || !node.arrived.is_empty() {
                let arrived =
                    node.arrived.iter().map(|parent| self.nodes[*parent].id.clone()).collect();
                events.insert(
                    node.id.clone(),
                    SavedEvent { queued: node.queued, paused: node.paused, arrived },
                );
            }
        }
        let job = |(key, (command, script)): (&u64, &(_, Script))| {
            (*key, self.name_of(*command), script.clone())
        };
        SavedGraph {
            events,
            commands: self.commands.iter().map(|command| self.name_of(*command)).collect(),
            jobs: self.jobs.iter().map(job).collect(),
            last_job: self.last_job,
        }
    }
}
