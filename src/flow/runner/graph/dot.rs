//! An event graph as Graphviz text.

use super::run::GraphState;
use super::{At, Rerun};

fn escaped(text: &str) -> String {
    text.replace('\\', "\\\\")
        .replace('"', "\\\"")
        .replace('&', "&amp;")
        .replace('\n', "\\n")
        .replace('\r', "")
}

pub(super) fn write(state: &GraphState) -> String {
    let mut dot = String::from("digraph events {\n    node [shape=box, style=rounded];\n");
    for node in &state.nodes {
        let notes = [
            (node.rerun == Rerun::Restart, "restarts"),
            (node.rerun == Rerun::Queue, "queues"),
            (node.rerun == Rerun::Copy, "runs copies"),
            (node.waits_for_all, "waits for all"),
            (node.script.is_none(), "unknown"),
        ];
        let notes: String =
            notes.iter().filter(|note| note.0).map(|note| format!("\\n({})", note.1)).collect();
        dot += &format!("    \"{0}\" [label=\"{0}{notes}\"];\n", escaped(&node.id));
    }
    for link in &state.links {
        let (moment, style) = match link.at {
            At::Start => ("start", ", style=dashed"),
            At::Finish => ("finish", ""),
        };
        let delay = if link.delay == 0.0 { String::new() } else { format!(" + {} s", link.delay) };
        let [parent, child] =
            [link.parent, link.child].map(|event| escaped(&state.nodes[event].id));
        dot += &format!("    \"{parent}\" -> \"{child}\" [label=\"{moment}{delay}\"{style}];\n");
    }
    dot + "}\n"
}
