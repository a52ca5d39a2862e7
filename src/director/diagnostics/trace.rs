//! A finished trace, and its JSON.

use std::fmt::{self, Write};

use crate::director::ids::TaskId;
use crate::director::time::{self, Time};

/// An action looks for a free lane among this many, so that a huge group costs no quadratic time.
const LANES_SEARCHED: usize = 1000;

#[derive(Clone)]
pub(super) struct Span {
    pub task: TaskId,
    pub name: String,
    pub file: String,
    pub line: u32,
    pub start: Time,
    pub end: Time,
}

pub(super) struct ScriptSpans {
    pub script: Span,
    /// In the order of their starts.
    pub actions: Vec<Span>,
}

/// Every script and each action that took time, as spans on the director's clock. It displays as
/// Chrome trace JSON, which [Perfetto](https://ui.perfetto.dev) opens.
///
/// Each script is a thread, with further ones for actions that run side by side. At most a million
/// scripts and a million actions are kept.
pub struct Trace {
    scripts: Vec<ScriptSpans>,
}

impl Trace {
    pub(super) fn new(scripts: Vec<ScriptSpans>) -> Self {
        Self { scripts }
    }

    pub(crate) fn empty() -> Self {
        Self::new(Vec::new())
    }
}

/// Text as a JSON string.
struct Quoted<'a>(&'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        for c in self.0.chars() {
            match c {
                '"' | '\\' | '\0'..' ' => write!(f, "\\u{:04x}", u32::from(c))?,
                _ => f.write_char(c)?,
            }
        }
        f.write_char('"')
    }
}

fn write_thread_name(f: &mut fmt::Formatter<'_>, thread: usize, name: &str) -> fmt::Result {
    f.write_str(",\n")?;
    write!(f, r#"{{"ph":"M","name":"thread_name","pid":1,"tid":{thread},"#)?;
    write!(f, r#""args":{{"name":{}}}}}"#, Quoted(name))
}

fn write_span(f: &mut fmt::Formatter<'_>, thread: usize, kind: &str, span: &Span) -> fmt::Result {
    let start = time::to_duration(span.start).as_micros();
    let length = time::to_duration(span.end).as_micros() - start;
    f.write_str(",\n")?;
    write!(f, r#"{{"ph":"X","cat":"{kind}","name":{},"#, Quoted(&span.name))?;
    write!(f, r#""pid":1,"tid":{thread},"ts":{start},"dur":{length},"#)?;
    write!(f, r#""args":{{"file":{},"line":{}}}}}"#, Quoted(&span.file), span.line)
}

impl fmt::Display for Trace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#"{"traceEvents":["#)?;
        f.write_str(r#"{"ph":"M","name":"process_name","pid":1,"args":{"name":"scripts"}}"#)?;
        let mut first_thread = 1;
        for ScriptSpans { script, actions } in &self.scripts {
            write_thread_name(f, first_thread, &script.name)?;
            write_span(f, first_thread, "script", script)?;
            // The spans of one thread must nest, so actions that overlap go in separate lanes.
            let mut lane_ends = vec![0];
            for action in actions {
                let mut searched = lane_ends.iter().take(LANES_SEARCHED);
                let lane = searched.position(|end| *end <= action.start).unwrap_or(lane_ends.len());
                if lane == lane_ends.len() {
                    lane_ends.push(0);
                    write_thread_name(f, first_thread + lane, &script.name)?;
                }
                lane_ends[lane] = action.end;
                write_span(f, first_thread + lane, "action", action)?;
            }
            first_thread += lane_ends.len();
        }
        f.write_str("]}\n")
    }
}

impl fmt::Debug for Trace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Trace({} scripts)", self.scripts.len())
    }
}
