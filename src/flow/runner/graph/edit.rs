//! What a graph needs when its events come from data files, which can be reloaded while it runs.

use std::sync::Arc;

use super::EventGraph;

/// Has the reports about an event and its links name a line of a data file.
pub(crate) fn set_event_line(graph: &EventGraph, id: &str, file: &Arc<str>, line: u32) {
    let mut state = graph.0.runner.state.borrow_mut();
    if let Some(&event) = state.ids.get(id) {
        state.nodes[event].line = Some((Arc::clone(file), line));
    }
}

/// Removes an event and the links from it, pending ones included, so that its id can be added
/// again. A link to it stays, and warns if it fires before then.
pub(crate) fn remove_event(graph: &EventGraph, id: &str) {
    if let Ok(event) = graph.find(id) {
        graph.0.runner.remove(event);
    }
}
